// Draws a result, a page of rows at a time.

import type { Chunk, Dialog, Sentence } from "../pkg/rows.js";
import { button, byId, counted, make } from "./dom.js";

const PAGE = 200;
/** A row with more marks than this shows the rest as plain text, so that one huge sentence cannot stall the page. */
const MOST_MARKS = 2000;

export interface Row {
  number: number;
  start: number;
  end: number;
  /** How far its marks go: a paragraph break after it is one of them. */
  reach: number;
  dialog: Dialog[];
  labels: string[];
  /** What copying and downloading give for it. */
  data: Sentence | Chunk | (Dialog & { text: string });
}

export function sentenceRows(sentences: Sentence[], changed: number[]): Row[] {
  const isChanged = new Set(changed);
  return sentences.map((data, index) => {
    const labels = isChanged.has(index) ? ["changed"] : [];
    return { ...data, number: index + 1, reach: data.end + 1, labels, data };
  });
}

export function speechRows(sentences: Sentence[], text: string): Row[] {
  return sentences.flatMap(({ dialog }, index) =>
    dialog.map((span) => {
      const labels = [span.role ?? span.pair, ...(span.continues ? ["continues"] : [])];
      const data = { text: text.slice(span.start, span.end), ...span };
      return { number: index + 1, start: span.start, end: span.end, reach: span.end, dialog: [span], labels, data };
    }),
  );
}

export function chunkRows(chunks: Chunk[]): Row[] {
  return chunks.map((data, index) => {
    const labels = [`${data.size}`, data.cut];
    return { number: index + 1, start: data.start, end: data.end, reach: data.end, dialog: [], labels, data };
  });
}

export class RowList {
  readonly #list = byId("rows");
  readonly #more = byId("more");
  #text = "";
  #marks: Float64Array = new Float64Array();
  rows: Row[] = [];

  constructor(onPick: (offset: number) => void) {
    this.#list.onclick = ({ target }) => {
      if (target instanceof HTMLButtonElement) onPick(Number(target.value));
    };
    this.#list.onkeydown = (event) => this.#step(event);
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && this.#grow()).observe(this.#more);
  }

  show(rows: Row[], text: string, marks: Float64Array, whenEmpty: string): void {
    [this.rows, this.#text, this.#marks] = [rows, text, marks];
    const shown = this.#list.childElementCount;
    this.#list.replaceChildren();
    this.#list.dataset.empty = whenEmpty;
    this.#grow(Math.min(Math.max(shown, PAGE), 5 * PAGE));
    this.select(undefined);
  }

  /** Shows which mark is picked. The marks are one stop for the Tab key, and the arrows move among them. */
  select(offset: number | undefined): void {
    const marks = [...this.#list.querySelectorAll("button")];
    const picked = marks.find((mark) => Number(mark.value) === offset);
    for (const mark of marks) {
      mark.ariaPressed = String(mark === picked);
      mark.tabIndex = mark === (picked ?? marks[0]) ? 0 : -1;
    }
  }

  #step(event: KeyboardEvent): void {
    const by = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (by === undefined || !(event.target instanceof HTMLButtonElement)) return;
    const marks = [...this.#list.querySelectorAll("button")];
    marks[marks.indexOf(event.target) + by]?.focus();
    event.preventDefault();
  }

  #grow(count = PAGE): void {
    const shown = this.#list.childElementCount;
    this.#list.append(...this.rows.slice(shown, shown + count).map((row) => this.#draw(row)));
    const left = this.rows.length - this.#list.childElementCount;
    this.#more.replaceChildren(...(left > 0 ? [button(`Show more: ${counted(left, "row")} left`, () => this.#grow())] : []));
  }

  #draw({ number, start, end, reach, dialog, labels }: Row): HTMLElement {
    const body = make("p", { dir: "auto" });
    let at = start;
    for (const span of dialog) {
      const className = `span ${span.role ?? ""}`;
      const inside = make("span", { className, title: span.role ?? span.pair }, ...this.#pieces(span.start, span.end));
      body.append(...this.#pieces(at, span.start), inside);
      at = span.end;
    }
    body.append(...this.#pieces(at, end, reach));
    const tags = labels.map((label) => make("span", { className: `tag ${label}` }, label));
    return make("li", {}, make("span", { className: "number" }, `${number}`), body, ...tags);
  }

  /** The text from `start` to `end`, with a button for each mark that starts before `reach`. */
  #pieces(start: number, end: number, reach = end): (Node | string)[] {
    const [pieces, marks] = [[] as (Node | string)[], this.#marks];
    let at = start;
    for (let index = firstMark(marks, start); marks[index] < reach && pieces.length < 2 * MOST_MARKS; index += 2) {
      pieces.push(this.#text.slice(at, marks[index]), markButton(this.#text, marks[index], marks[index + 1]));
      at = marks[index + 1];
    }
    return [...pieces, this.#text.slice(at, end)];
  }
}

function firstMark(marks: Float64Array, offset: number): number {
  let [low, high] = [0, marks.length / 2];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = marks[2 * middle] < offset ? [middle + 1, high] : [low, middle];
  }
  return 2 * low;
}

/** A token as it is shown, with a sign for what cannot be seen. */
export function visible(token: string): string {
  if (token === "") return "edge";
  if (token.trim() !== "") return token.replace(/\p{Cf}/gu, "◌");
  return ["␣", "↵"][token.replaceAll("\u2029", "\n\n").split("\n").length - 1] ?? "¶";
}

function markButton(text: string, start: number, end: number): HTMLElement {
  const mark = text.slice(start, end);
  const className = mark.trim() === "" ? "mark blank" : "mark";
  return make("button", { type: "button", className, value: `${start}`, tabIndex: -1 }, visible(mark));
}
