// The entry for Node, where each file can be read when it is first needed.

import { readFileSync } from "node:fs";

import { setHost } from "./files.js";
import * as compiler from "./wasm/compiler.js";
import { initSync } from "./wasm/runtime.js";

const read = (name: string): Buffer => readFileSync(new URL(`wasm/${name}_bg.wasm`, import.meta.url));
let runtime: unknown;

setHost({
  isAtOnce: true,
  startRuntime: () => void (runtime ??= initSync({ module: read("runtime") })),
  image: (spec) => new WebAssembly.Module(readFileSync(spec.url())),
  compiler() {
    compiler.initSync({ module: read("compiler") });
    return compiler;
  },
});

export * from "./api.js";
