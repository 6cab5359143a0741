// Finds the tables of a spec. They are kept for the life of the page.

import { type Compiler, host, Lazy } from "./files.js";
import type { Spec } from "./spec.js";
import type { Compiled } from "./wasm/compiler.js";
import { BASES, type BuiltIn, IMAGES } from "./wasm/images.js";
import { is_locale_of, unpack } from "./wasm/runtime.js";

/** The class that tables are for. */
type Maker = "Splitter" | "Chunker";

/** One spec's tables. */
export interface Tables {
  /** Fetches what `image` needs. */
  load(): Promise<void>;
  image(maker: Maker): Uint8Array;
  /** Those that chunks cut a long sentence with. */
  fine(): Tables;
}

const known = new Map<BuiltIn | string, Tables>();
const compiler = new Lazy<Compiler>(() => host.compiler(), (module) => module);

export function tablesOf(spec: Spec): Tables {
  host.startRuntime();
  const key = find(spec);
  let tables = known.get(key);
  if (!tables) known.set(key, (tables = typeof key === "string" ? compiled(key) : builtIn(key)));
  return tables;
}

/** A spec that has an image, or the text of one that must be compiled. */
function find(spec: Spec): BuiltIn | string {
  if (typeof spec !== "string") {
    if (typeof spec?.toml === "string") return spec.toml;
    throw new TypeError("the spec must be a name, or { toml } with the text of a spec");
  }
  if (BASES.includes(spec)) return `format = 2\nextends = "${spec}"`;
  const found =
    IMAGES.find(({ name, code }) => spec === name || spec === code) ??
    IMAGES.find(({ code }) => code && is_locale_of(spec, code));
  if (found) return found;
  throw new Error(`there is no spec ${JSON.stringify(spec)}; there are ${IMAGES.map(({ name }) => name).join(", ")}`);
}

function builtIn(spec: BuiltIn): Tables {
  const image = new Lazy(
    () => host.image(spec),
    (module) => unpack(new Uint8Array(WebAssembly.Module.customSections(module, "image")[0])),
  );
  return { load: () => image.load(), image: (maker) => image.get(maker), fine: () => tablesOf(spec.fine ?? spec.name) };
}

function compiled(toml: string): Tables {
  let spec: Compiled | undefined;
  const from = (image: (spec: Compiled) => Uint8Array): Tables => {
    let bytes: Uint8Array | undefined;
    return {
      load: () => compiler.load(),
      image: (maker) => (bytes ??= image((spec ??= new (compiler.get(maker).Compiled)(toml)))),
      fine: () => fine,
    };
  };
  const fine = from((spec) => spec.fine_image());
  return from((spec) => spec.image());
}

/** Puts each spec's image into one module's memory, once. */
export function loader<Image>(Image: new (bytes: Uint8Array) => Image, maker: Maker): (tables: Tables) => Image {
  const loaded = new Map<Tables, Image>();
  return (tables) => {
    const image = loaded.get(tables) ?? new Image(tables.image(maker));
    loaded.set(tables, image);
    return image;
  };
}
