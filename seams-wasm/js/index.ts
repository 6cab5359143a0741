// The entry for bundlers and pages. The runtime and `english` come with it, and the rest only on demand.

import { tablesOf } from "./engines.js";
import { setHost } from "./files.js";
import start from "./wasm/runtime.js";

const runtime = start();

setHost({
  isAtOnce: false,
  startRuntime() {},
  async image(spec) {
    const [response] = await Promise.all([fetch(spec.url()), runtime]);
    if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
  },
  async compiler() {
    const module = await import("./wasm/compiler.js");
    await module.default();
    return module;
  },
});
await tablesOf("english").load();

export * from "./api.js";
