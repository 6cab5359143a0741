// What the page and its worker say to each other.

import type { Chunk, Sentence } from "../pkg/rows.js";

export interface Witness {
  shown: string;
  text: string;
  mark: number;
}

export interface Fault {
  from: number;
  to: number;
  severity: "error" | "warning";
  code: string;
  message: string;
  cure: string | null;
  witness: Witness | null;
}

export interface Proof {
  passed: boolean;
  faults: Fault[];
}

export interface Law {
  name: string;
  file: string;
  line: number;
  says: string;
  except: string[];
  result: "proved" | "failed" | "waived" | "not-run";
}

/** A text as the last proved spec splits it. */
export interface Result {
  sentences: Sentence[];
  /** The indices of the sentences that the built-in spec alone does not give. */
  changed: number[];
  /** The start and the end of each mark. */
  marks: Float64Array;
}

export interface Closeup {
  state: string;
  before: string[];
  mark: string;
  after: string[];
  rule: { name: string; file: string; line: number };
  lines: string;
  action: string;
  next: string;
  abbreviation: string | null;
}

export interface Calls {
  builtIns(): string[];
  prove(toml: string): Proof;
  languageOf(text: string, isFine: boolean): string | undefined;
  baseOf(toml: string): string | undefined;
  withBase(toml: string, name: string): string | undefined;
  split(text: string, paragraphs: string): Result;
  chunks(max: number): Chunk[];
  jsonRows(path: string, max: number | undefined): string[];
  why(offset: number): Closeup;
  mend(offset: number): string | undefined;
  laws(toml: string): Law[];
  report(toml: string): string;
}

export interface Request {
  name: keyof Calls;
  args: unknown[];
}

export type Reply = { value: unknown } | { error: string; isFatal: boolean };
