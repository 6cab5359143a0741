// The entry for Node, where each file can be read when it is first needed.

import { readFileSync } from "node:fs";

import { setHost } from "./files.js";
import * as chunks from "./wasm/chunks.js";
import * as compiler from "./wasm/compiler.js";
import * as runtime from "./wasm/runtime.js";

function starter<Module extends { initSync(from: { module: BufferSource }): unknown }>(name: string, module: Module): () => Module {
  let isStarted = false;
  return () => {
    if (!isStarted) module.initSync({ module: readFileSync(new URL(`wasm/${name}_bg.wasm`, import.meta.url)) });
    isStarted = true;
    return module;
  };
}

setHost({
  isAtOnce: true,
  startRuntime: starter("runtime", runtime),
  image: (spec) => new WebAssembly.Module(readFileSync(spec.url())),
  chunks: starter("chunks", chunks),
  compiler: starter("compiler", compiler),
});

export * from "./api.js";
