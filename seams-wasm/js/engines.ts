// Finds the tables of a spec in the smallest module that will do.

import { get, type Modules } from "./modules.js";
import type { Names } from "./rows.js";
import type { Spec } from "./spec.js";
import type { Engine } from "./wasm/english.js";

/** The class that an engine is for. */
export type Maker = "Splitter" | "Chunker";

export interface Loaded {
  engine: Engine;
  /** Those of the module that it lives in. */
  names: Names;
}

const loaded = new Map<string, Loaded>();
const isEnglish = (spec: Spec): boolean => spec === "english" || spec === "en";
const isEnglishFine = (spec: Spec): boolean => spec === "english-fine" || spec === "en-fine";

export function moduleFor(spec: Spec, maker: Maker): keyof Modules {
  if (typeof spec !== "string" && typeof spec?.toml !== "string") {
    throw new TypeError("the spec must be a name, or { toml } with the text of a spec");
  }
  if (isEnglish(spec)) return maker === "Splitter" ? "english" : "chunks";
  return isEnglishFine(spec) ? "chunks" : "compiler";
}

export function engineFor(spec: Spec, byLines: boolean, maker: Maker): Loaded {
  const key = JSON.stringify([moduleFor(spec, maker), spec, byLines]);
  let found = loaded.get(key);
  if (!found) {
    const engine = byLines ? engineFor(spec, false, maker).engine.by_lines() : open(spec, maker);
    loaded.set(key, (found = { engine, names: get(moduleFor(spec, maker), maker).names }));
  }
  return found;
}

function open(spec: Spec, maker: Maker): Engine {
  if (isEnglish(spec)) return get(moduleFor(spec, maker), maker).Engine.english();
  if (isEnglishFine(spec)) return get("chunks", maker).Engine.english_fine();
  const { Engine } = get("compiler", maker);
  return typeof spec === "string" ? Engine.built_in(spec) : Engine.compile(spec.toml);
}
