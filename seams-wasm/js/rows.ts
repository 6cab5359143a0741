// Reads the flat arrays of `src/rows.rs` into objects.

/** A stretch of a sentence that is inside quotation marks or brackets. Offsets are in UTF-16 units. */
export interface Dialog {
  start: number;
  end: number;
  /** The spec's name for the pair of marks. */
  pair: string;
  /** `quoted` is for titles and scare quotes. It is `null` if the spec does not say. */
  role: "speech" | "quoted" | "aside" | null;
  /** Whether the speech runs on into the next paragraph. */
  continues: boolean;
}

/** One sentence. `text` is exactly `slice(start, end)` of the whole text. */
export interface Sentence {
  text: string;
  start: number;
  end: number;
  dialog: Dialog[];
}

/** One chunk. `text` is exactly `slice(start, end)` of the whole text. */
export interface Chunk {
  text: string;
  start: number;
  end: number;
  size: number;
  /** The level at which it ended, such as `paragraph`, `sentence` or `clause`. */
  cut: string;
  /** What to embed or speak, and what `size` measures: the text, less any page number or running head. */
  plain: string;
}

/** A whole text, or the end of one that arrives in pieces. */
export interface Source {
  slice(start: number, end: number): string;
}

/** The name of a pair, a role or a level, by its number in rows. */
export type Names = (number: number) => string;

export function cachedNames(name: (number: number) => string | undefined): Names {
  const known: string[] = [];
  return (number) => (known[number] ??= name(number) ?? "");
}

export function readSentences(rows: Float64Array, source: Source, names: Names): Sentence[] {
  const sentences: Sentence[] = [];
  for (let at = 0; at < rows.length; ) {
    const start = rows[at++];
    const dialog: Dialog[] = [];
    for (let left = rows[at++]; left > 0; left--, at += 5) {
      const role = rows[at + 3] < 0 ? null : (names(rows[at + 3]) as Dialog["role"]);
      const continues = rows[at + 4] > 0;
      dialog.push({ start: rows[at], end: rows[at + 1], pair: names(rows[at + 2]), role, continues });
    }
    const end = rows[at++];
    sentences.push({ text: source.slice(start, end), start, end, dialog });
  }
  return sentences;
}

export function readChunks(rows: Float64Array, source: Source, names: Names): Chunk[] {
  const chunks: Chunk[] = [];
  for (let at = 0; at < rows.length; at += 5 + Math.max(rows[at + 4], 0)) {
    const [start, end, length] = [rows[at], rows[at + 1], rows[at + 4]];
    const text = source.slice(start, end);
    const plain = length < 0 ? text : fromUnits(rows.subarray(at + 5, at + 5 + length));
    chunks.push({ text, start, end, size: rows[at + 2], cut: names(rows[at + 3]), plain });
  }
  return chunks;
}

function fromUnits(units: Float64Array): string {
  return Array.from(units, (unit) => String.fromCharCode(unit)).join("");
}
