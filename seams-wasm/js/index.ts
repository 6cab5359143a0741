// The entry for bundlers and pages. The runtime and `english` come with it, and the rest only on demand.

import { setHost } from "./files.js";
import { tablesOf } from "./tables.js";
import start from "./wasm/runtime.js";

const runtime = start();

async function started<Module extends { default(): Promise<unknown> }>(glue: Promise<Module>): Promise<Module> {
  const module = await glue;
  await module.default();
  return module;
}

setHost({
  isAtOnce: false,
  startRuntime() {},
  async image(spec) {
    const [response] = await Promise.all([fetch(spec.url()), runtime]);
    if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
  },
  chunks: () => started(import("./wasm/chunks.js")),
  compiler: () => started(import("./wasm/compiler.js")),
});
await tablesOf("english").load();

export * from "./api.js";
