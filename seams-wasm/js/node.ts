// The entry for Node, where each module can be read when it is first needed.

import { readFileSync } from "node:fs";

import { setStarters } from "./modules.js";
import * as chunks from "./wasm/chunks.js";
import * as compiler from "./wasm/compiler.js";
import * as english from "./wasm/english.js";

function starter<Module extends Pick<typeof english, "initSync">>(name: string, module: Module): () => Module {
  return () => {
    module.initSync({ module: readFileSync(new URL(`wasm/${name}_bg.wasm`, import.meta.url)) });
    return module;
  };
}

setStarters(
  { english: starter("english", english), chunks: starter("chunks", chunks), compiler: starter("compiler", compiler) },
  true,
);

export * from "./api.js";
