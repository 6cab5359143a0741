// The three WebAssembly modules. Each can do all that those before it can, and is larger.

import { cachedNames, type Names } from "./rows.js";
import type * as chunks from "./wasm/chunks.js";
import type * as compiler from "./wasm/compiler.js";
import type * as english from "./wasm/english.js";

export interface Modules {
  english: typeof english;
  chunks: typeof chunks;
  compiler: typeof compiler;
}

export type Started<Name extends keyof Modules> = Modules[Name] & { names: Names };

/** How an entry starts a module: at once in Node, and after a fetch in a page. */
export type Starters = { [Name in keyof Modules]: () => Modules[Name] | Promise<Modules[Name]> };

let starters: Starters;
const started = new Map<keyof Modules, unknown>();
const starting = new Map<keyof Modules, Promise<void>>();
let canStartAtOnce = false;

export function setStarters(given: Starters, atOnce: boolean): void {
  [starters, canStartAtOnce] = [given, atOnce];
}

function keep(name: keyof Modules, module: Modules[keyof Modules]): void {
  started.set(name, { ...module, names: cachedNames(module.name) });
}

/** Starts a module, unless it has been. A fetch that failed can be tried again. */
export async function start(name: keyof Modules): Promise<void> {
  if (canStartAtOnce || started.has(name)) return;
  const fetched = async (): Promise<void> => keep(name, await starters[name]());
  if (!starting.has(name)) starting.set(name, fetched().finally(() => starting.delete(name)));
  await starting.get(name);
}

/** `maker` is the class to name if the module has yet to be fetched. */
export function get<Name extends keyof Modules>(name: Name, maker: string): Started<Name> {
  if (!started.has(name)) {
    if (!canStartAtOnce) throw new Error(`this needs more than has been fetched: make it with \`await ${maker}.load(…)\``);
    keep(name, starters[name]() as Modules[Name]);
  }
  return started.get(name) as Started<Name>;
}
