import type { Source } from "./rows.js";

export function checkText(text: unknown): string {
  if (typeof text !== "string") throw new TypeError(`the text must be a string, not ${typeof text}`);
  return text;
}

/** The end of a text that arrives in pieces, as it was given. */
export class Tape implements Source {
  #text = "";
  #forgotten = 0;
  #heldBack = "";

  /** Gives what can be passed on. Half of a surrogate pair waits for the other half. */
  push(piece: string, isLast: boolean): string {
    const whole = this.#heldBack + checkText(piece);
    const endsInHalf = !isLast && (whole.charCodeAt(whole.length - 1) & 0xfc00) === 0xd800;
    this.#text += piece;
    this.#heldBack = endsInHalf ? whole.slice(-1) : "";
    return endsInHalf ? whole.slice(0, -1) : whole;
  }

  slice(start: number, end: number): string {
    return this.#text.slice(start - this.#forgotten, end - this.#forgotten);
  }

  /** The last `length` units that were passed on, and any that wait. */
  tail(length: number): string {
    return this.#text.slice(this.#text.length - this.#heldBack.length - length);
  }

  forgetBefore(offset: number | undefined): void {
    if (offset === undefined) return;
    this.#text = this.#text.slice(offset - this.#forgotten);
    this.#forgotten = offset;
  }
}
