// The package's files: the runtime, an image for each built-in spec, and two modules that only some programs need.

import type * as chunks from "./wasm/chunks.js";
import type * as compiler from "./wasm/compiler.js";
import type { BuiltIn } from "./wasm/images.js";

export type Chunks = typeof chunks;
export type Compiler = typeof compiler;

/** How an entry gets them: at once in Node, and by a fetch in a page, where the runtime comes with the import. */
export interface Host {
  isAtOnce: boolean;
  startRuntime(): void;
  image(spec: BuiltIn): WebAssembly.Module | Promise<WebAssembly.Module>;
  chunks(): Chunks | Promise<Chunks>;
  compiler(): Compiler | Promise<Compiler>;
}

export let host: Host;

export function setHost(given: Host): void {
  host = given;
}

/** What is made of a file, once. A fetch that failed can be tried again. */
export class Lazy<Value, File = Value> {
  #value?: Value;
  #fetching?: Promise<void>;

  constructor(
    private readonly read: () => File | Promise<File>,
    private readonly open: (file: File) => Value,
  ) {}

  async load(): Promise<void> {
    if (host.isAtOnce || this.#value) return;
    const fetched = async (): Promise<void> => void (this.#value = this.open(await this.read()));
    await (this.#fetching ??= fetched().finally(() => (this.#fetching = undefined)));
  }

  /** `maker` is the class to name if it has yet to be fetched. */
  get(maker: string): Value {
    if (!this.#value && !host.isAtOnce) {
      throw new Error(`this needs more than has been fetched: make it with \`await ${maker}.load(…)\``);
    }
    return (this.#value ??= this.open(this.read() as File));
  }
}
