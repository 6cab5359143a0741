// Where two versions of a text differ.

export interface Difference {
  from: number;
  to: number;
  insert: string;
}

/** The one replacement that turns `old` into `fresh`, and leaves their common ends alone. */
export function difference(old: string, fresh: string): Difference {
  const most = Math.min(old.length, fresh.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === fresh[from]) from++;
  while (from + tail < most && old[old.length - 1 - tail] === fresh[fresh.length - 1 - tail]) tail++;
  return { from, to: old.length - tail, insert: fresh.slice(from, fresh.length - tail) };
}

/** Where an offset of `old` is in `fresh`. One inside what was replaced stays, as far as it can. */
export function moved(offset: number, old: string, fresh: string): number {
  if (old === fresh) return offset;
  const { from, to, insert } = difference(old, fresh);
  return offset >= to ? offset + fresh.length - old.length : Math.min(offset, from + insert.length);
}
