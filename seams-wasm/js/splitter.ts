import { cachedNames, readSentences, type Sentence } from "./rows.js";
import type { Spec } from "./spec.js";
import { loader, type Tables, tablesOf } from "./tables.js";
import { checkText, Tape } from "./tape.js";
import { Engine, Image, name } from "./wasm/runtime.js";

export interface SplitterOptions {
  /** What ends a paragraph: a blank line, which is the default, or every line end. */
  paragraphs?: "blank" | "line";
}

/** Sentences of a text that arrives in pieces. Any way of pushing gives those of the whole text. */
export interface SentenceStream {
  /** The sentences that this piece decides. */
  push(piece: string): Sentence[];
  /** All that are left. What is pushed next is a new text, whose offsets go on from this one's. */
  finish(): Sentence[];
}

const [imageOf, names] = [loader(Image, "Splitter"), cachedNames(name)];
const choices = new WeakMap<Splitter, [Tables, boolean]>();

/** A splitter's tables, and whether each line is a paragraph. */
export function choicesOf(splitter: Splitter): [Tables, boolean] {
  const found = choices.get(splitter);
  if (!found) throw new TypeError("splitter must be a Splitter");
  return found;
}

/** Splits text by one spec. */
export class Splitter {
  readonly #engine: Engine;

  /** In a page, a spec other than `english` needs {@link Splitter.load}. */
  constructor(spec: Spec = "english", { paragraphs = "blank" }: SplitterOptions = {}) {
    if (paragraphs !== "blank" && paragraphs !== "line") throw new TypeError('paragraphs must be "blank" or "line"');
    const [tables, byLines] = [tablesOf(spec), paragraphs === "line"];
    this.#engine = new Engine(imageOf(tables), byLines);
    choices.set(this, [tables, byLines]);
  }

  /** As the constructor, but first fetches what the spec needs. */
  static async load(spec: Spec = "english", options: SplitterOptions = {}): Promise<Splitter> {
    await tablesOf(spec).load();
    return new Splitter(spec, options);
  }

  /** The sentences, exactly as they stand in the text. */
  split(text: string): string[] {
    const bounds = this.#engine.bounds(checkText(text));
    const sentences = new Array<string>(bounds.length / 2);
    for (let at = 0; at < sentences.length; at++) sentences[at] = text.slice(bounds[2 * at], bounds[2 * at + 1]);
    return sentences;
  }

  /** The sentences, with their offsets and dialog. */
  sentences(text: string): Sentence[] {
    return readSentences(this.#engine.sentences(checkText(text)), text, names);
  }

  /** A stream at the start of a text. */
  stream(): SentenceStream {
    const [stream, tape] = [this.#engine.stream(), new Tape()];
    const take = (piece: string, isLast: boolean): Sentence[] => {
      const sentences = readSentences(stream.push(tape.push(piece, isLast), isLast), tape, names);
      tape.forgetBefore(sentences.at(-1)?.end);
      return sentences;
    };
    return { push: (piece) => take(piece, false), finish: () => take("", true) };
  }
}

let english: Splitter | undefined;

/** The sentences of English text. */
export function split(text: string): string[] {
  return (english ??= new Splitter()).split(text);
}
