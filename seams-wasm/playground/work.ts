// A user's text, spec and choices, and how they come from a link or a file.

export interface Work {
  spec: string;
  /** With the line ends and any byte order mark of its file. */
  text: string;
  /** The file that the text is, or `-` once it has been edited. */
  path: string;
  /** Whether the spec's `extends` follows the text's language. */
  isAuto: boolean;
  paragraphs: string;
  view: string;
  onlyChanged: boolean;
  role: string;
  size: string;
  theme: string;
}

export const NO_FILE = "-";
/** The most characters of text that a link carries. */
export const LINK_TEXT = 2000;
const MAX_LINK_BYTES = 2 << 20;
const MAX_FILE_MB = 20;

export const SAMPLE: Work = {
  spec: `format = 2
extends = "english"

# Change the rules here. They are proved as you type.
# Try picking the stop after “Insp” in the result.
`,
  text: `"Stop! Go back," she said. Mr. Hale did not. He had been on the road since 6 a.m. and meant to reach St. Ives by dark.

"Why?" I asked. "Is the bridge down? It was sound in May."

They call it "the old crossing" (or so Dr. Okoro says. He saw it all). We waited for Insp. Marsh.
`,
  path: NO_FILE,
  isAuto: true,
  paragraphs: "auto",
  view: "sentences",
  onlyChanged: false,
  role: "",
  size: "80",
  theme: "",
};

const FIELDS = Object.keys(SAMPLE) as (keyof Work)[];

export function isSame(one: Work, other: Work): boolean {
  return FIELDS.every((name) => one[name] === other[name]);
}

/** Reads what this release or an earlier one has kept. A choice that is missing takes its default. */
export function parse(kept: unknown): Work {
  const given = kept as Partial<Work> & { byLines?: unknown };
  if (typeof given.spec !== "string" || typeof given.text !== "string") throw new Error("it holds no spec and text");
  const known = FIELDS.filter((name) => typeof given[name] === typeof SAMPLE[name]).map((name) => [name, given[name]]);
  return { ...SAMPLE, isAuto: false, paragraphs: given.byLines === true ? "line" : "auto", ...Object.fromEntries(known) };
}

export async function toLink(work: Work): Promise<string> {
  const packed = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return new URL(`#${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`, location.href).href;
}

export async function fromLink(hash: string): Promise<Work> {
  const bytes = Uint8Array.from(atob(hash.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      if ((size += piece.length) > MAX_LINK_BYTES) throw new Error("it is too large");
      controller.enqueue(piece);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded);
  return parse(await new Response(unpacked).json());
}

/** The text of a file in UTF-8, or in UTF-16 with a byte order mark. */
export async function fromFile(file: File): Promise<string> {
  if (file.size > MAX_FILE_MB * 1e6) throw new Error(`it is over ${MAX_FILE_MB} MB; use the command line`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  const binary = new Error("it is not plain text; the command line reads EPUB and packed files");
  if (encoding === "utf-8" && bytes.includes(0)) throw binary;
  try {
    // The command line's offsets count the byte order mark of UTF-8 alone.
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: encoding === "utf-8" }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 or UTF-16 text; save it as UTF-8, or use the command line");
  }
}
