// The entry for bundlers and pages. `english` comes with it, and the rest only on demand.

import { setStarters, start } from "./modules.js";
import * as english from "./wasm/english.js";

async function fetched<Module extends { default(): Promise<unknown> }>(glue: Module | Promise<Module>): Promise<Module> {
  const module = await glue;
  await module.default();
  return module;
}

setStarters(
  {
    english: () => fetched(english),
    chunks: () => fetched(import("./wasm/chunks.js")),
    compiler: () => fetched(import("./wasm/compiler.js")),
  },
  false,
);
await start("english");

export * from "./api.js";
