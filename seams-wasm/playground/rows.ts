// The rows of each view of a result.

import type { Chunk, Dialog, Sentence } from "../pkg/rows.js";

export interface Row {
  /** The index of its sentence or chunk. */
  index: number;
  start: number;
  end: number;
  dialog: Dialog[];
  labels: string[];
  /** What copying gives for it. */
  text: string;
  /** Whether a paragraph break just after it is shown as its mark. */
  ownsBreak?: boolean;
}

export function sentenceRows(sentences: Sentence[], changed: number[]): Row[] {
  const isChanged = new Set(changed);
  return sentences.map((it, index) => ({ ...it, index, labels: isChanged.has(index) ? ["changed"] : [], ownsBreak: true }));
}

export function speechRows(sentences: Sentence[], text: string): Row[] {
  return sentences.flatMap(({ dialog }, index) =>
    dialog.map((span) => {
      const { start, end, role, pair, continues } = span;
      const labels = [role ?? pair, ...(continues ? ["continues"] : [])];
      return { index, start, end, dialog: [span], labels, text: text.slice(start, end) };
    }),
  );
}

export function chunkRows(chunks: Chunk[]): Row[] {
  return chunks.map(({ start, end, size, cut, plain }, index) => {
    return { index, start, end, dialog: [], labels: [`${size}`, cut], text: plain };
  });
}
