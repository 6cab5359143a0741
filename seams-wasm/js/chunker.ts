import { type Chunks, host, Lazy } from "./files.js";
import { cachedNames, type Chunk, readChunks, type Source } from "./rows.js";
import { choicesOf, Splitter } from "./splitter.js";
import { loader } from "./tables.js";
import { checkText, Tape } from "./tape.js";
import type * as wasm from "./wasm/chunks.js";

export interface ChunkerOptions {
  /** A chunk ends at a lower level sooner than be smaller than this. */
  minSize?: number;
  /** How much of the last chunk starts the next, in whole sentences or clauses. */
  overlap?: number;
  /** Whether a chunk ends at the first sentence end past `minSize`, as speech wants. */
  eager?: boolean;
  /** What sizes count. `chars`, the default, is code points. */
  size?: "chars" | "bytes" | "words" | ((text: string) => number);
  splitter?: Splitter;
}

/** Chunks of a text that arrives in pieces. Without `pause` or `flush`, they are those of the whole text. */
export interface ChunkStream {
  /** The chunks that this piece makes sure. */
  push(piece: string): Chunk[];
  /** For a timeout: as `flush`, but a last word or number that may be unfinished still waits. */
  pause(): Chunk[];
  /** Gives up all that waits, and keeps the dialog state. */
  flush(): Chunk[];
  /** All that are left. What is pushed next is a new text, whose offsets go on from this one's. */
  finish(): Chunk[];
  /** What has been pushed and is in no chunk yet. */
  readonly pending: string;
}

const module = new Lazy(
  () => host.chunks(),
  ({ Chunker, Image, name }: Chunks) => ({ Chunker, imageOf: loader(Image, "Chunker"), names: cachedNames(name) }),
);

function checkSize(name: string, size: number): number {
  if (!Number.isInteger(size) || size < 0 || size >= 2 ** 31) {
    throw new RangeError(`${name} must be a whole number from 0 to 2,147,483,647`);
  }
  return size;
}

/** Cuts text into chunks under a size limit, each ending at the best seam that fits. */
export class Chunker {
  readonly #chunker: wasm.Chunker;
  /** What the size function threw. It cannot pass through WebAssembly, so it waits here. */
  readonly #thrown: unknown[] = [];

  /** In a page, this needs {@link Chunker.load}. */
  constructor(maxSize: number, options: ChunkerOptions = {}) {
    const { minSize = 0, overlap = 0, eager = false, size = "chars", splitter = new Splitter() } = options;
    const [tables, byLines] = choicesOf(splitter);
    const { Chunker, imageOf } = module.get("Chunker");
    const specs = [imageOf(tables), imageOf(tables.fine()), byLines] as const;
    const sizes = [checkSize("maxSize", maxSize), checkSize("minSize", minSize), checkSize("overlap", overlap)] as const;
    const measure = typeof size === "function" ? guarded(size, this.#thrown) : undefined;
    this.#chunker = new Chunker(...specs, ...sizes, eager, measure ? "" : String(size), measure);
  }

  /** As the constructor, but first fetches what chunks need. */
  static async load(maxSize: number, options: ChunkerOptions = {}): Promise<Chunker> {
    const [tables] = choicesOf(options.splitter ?? new Splitter());
    await Promise.all([module.load(), tables.fine().load()]);
    return new Chunker(maxSize, options);
  }

  /** The chunks, exactly as they stand in the text. */
  split(text: string): string[] {
    return this.chunks(text).map((chunk) => chunk.text);
  }

  /** The chunks, with their offsets, sizes and levels. */
  chunks(text: string): Chunk[] {
    return this.#read(() => this.#chunker.chunks(checkText(text)), text);
  }

  /** A stream at the start of a text. */
  stream(): ChunkStream {
    const [live, tape] = [this.#chunker.stream(), new Tape()];
    const take = (rows: () => Float64Array): Chunk[] => {
      const chunks = this.#read(rows, tape);
      tape.forgetBefore(chunks.at(-1)?.start);
      return chunks;
    };
    return {
      push: (piece) => take(() => live.push(tape.push(piece, false), false)),
      pause: () => take(() => live.pause()),
      flush: () => take(() => live.flush()),
      finish: () => take(() => live.push(tape.push("", true), true)),
      get pending() {
        return tape.tail(live.pending());
      },
    };
  }

  #read(rows: () => Float64Array, source: Source): Chunk[] {
    try {
      return readChunks(rows(), source, module.get("Chunker").names);
    } catch (error) {
      throw this.#thrown.length > 0 ? this.#thrown.splice(0)[0] : error;
    }
  }
}

function guarded(size: (text: string) => number, thrown: unknown[]): wasm.Measure {
  return {
    size(text) {
      try {
        const found = size(text);
        if (typeof found === "number" && found >= 0) return found;
        thrown.push(new TypeError("the size function must give a number of 0 or more"));
      } catch (error) {
        thrown.push(error);
      }
      return -1;
    },
  };
}
