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
  /** The built-in spec that it extends. */
  base: string | null;
  faults: Fault[];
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
  withBase(toml: string, name: string): string | undefined;
  split(text: string, byLines: boolean): Result;
  chunks(max: number): Chunk[];
  why(offset: number): Closeup;
  mend(offset: number): string | undefined;
  report(toml: string): string;
}

export interface Request {
  name: keyof Calls;
  args: unknown[];
}

export type Reply = { value: unknown } | { error: string; isFatal: boolean };
