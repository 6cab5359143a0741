// Proves and splits, off the main thread.

import { cachedNames, readChunks, readSentences, type Sentence } from "../pkg/rows.js";
import start, { name, Workbench } from "../target/playground/playground.js";
import type { Calls, Closeup, Law, Proof, Reply, Request } from "./protocol.js";

const names = cachedNames(name);
const starting = start({ module_or_path: "playground_bg.wasm" }).then(() => calls(new Workbench()));

function calls(workbench: Workbench): Calls {
  let text = "";
  return {
    builtIns: () => Workbench.built_ins(),
    prove: (toml) => JSON.parse(workbench.prove(toml)) as Proof,
    languageOf: (text, isFine) => Workbench.language_of(text, isFine),
    baseOf: (toml) => Workbench.base_of(toml),
    withBase: (toml, base) => Workbench.with_base(toml, base),
    split(newText, paragraphs) {
      workbench.set_text((text = newText), paragraphs);
      const sentences = readSentences(workbench.sentences(), text, names);
      return { sentences, changed: changed(sentences, workbench.baseline()), marks: workbench.marks() };
    },
    chunks: (max) => readChunks(workbench.chunks(max), text, names),
    jsonRows: (path, max) => workbench.json_rows(path, max),
    why: (offset) => JSON.parse(workbench.why(offset)) as Closeup,
    mend: (offset) => workbench.mend(offset),
    laws: (toml) => JSON.parse(Workbench.laws(toml)) as Law[],
    report: (toml) => workbench.report(toml),
  };
}

function changed(sentences: Sentence[], baseline: Float64Array | undefined): number[] {
  if (!baseline) return [];
  const ends = new Map<number, number>();
  for (let at = 0; at < baseline.length; at += 2) ends.set(baseline[at], baseline[at + 1]);
  return sentences.flatMap(({ start, end }, index) => (ends.get(start) === end ? [] : [index]));
}

async function answer({ name, args }: Request): Promise<Reply> {
  try {
    return { value: ((await starting)[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    // After a trap, such as running out of memory, the module's state cannot be trusted.
    const isFatal = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    return { error: error instanceof Error ? error.message : String(error), isFatal };
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => postMessage(await answer(data));
