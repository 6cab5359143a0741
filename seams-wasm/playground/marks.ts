// Draws one row, with a control for each of its marks.

import { make } from "./dom.js";
import type { Row } from "./rows.js";

/** A row with more marks than this shows the rest as plain text, so that one huge sentence cannot stall the page. */
const MOST_MARKS = 2000;

export interface Marked {
  text: string;
  /** The start and the end of each mark. */
  marks: Float64Array;
}

export function drawRow({ index, start, end, dialog, labels, ownsBreak }: Row, marked: Marked): HTMLElement {
  const body = make("p", { dir: "auto" });
  let at = start;
  for (const span of dialog) {
    const className = `span ${span.role ?? ""}`;
    const inside = make("span", { className, title: span.role ?? span.pair }, ...pieces(marked, span.start, span.end));
    body.append(...pieces(marked, at, span.start), inside);
    at = span.end;
  }
  body.append(...pieces(marked, at, end), ...(ownsBreak ? breakAt(marked, end) : []));
  const tags = labels.map((label) => make("span", { className: `tag ${label}` }, label));
  return make("li", {}, make("span", { className: "number" }, `${index + 1}`), body, ...tags);
}

/** The text from `start` to `end`, each character once. */
function pieces({ text, marks }: Marked, start: number, end: number): (Node | string)[] {
  const found: (Node | string)[] = [];
  let at = start;
  for (let index = firstMark(marks, start); marks[index] < end && found.length < 2 * MOST_MARKS; index += 2) {
    const [from, to] = [marks[index], Math.min(marks[index + 1], end)];
    const mark = text.slice(from, to);
    found.push(text.slice(at, from), control(from, mark, mark));
    at = to;
  }
  return [...found, text.slice(at, end)];
}

/** Whitespace belongs to no sentence, so a break that is a mark gets only its sign. */
function breakAt({ text, marks }: Marked, offset: number): HTMLElement[] {
  const index = firstMark(marks, offset);
  const mark = marks[index] === offset ? text.slice(offset, marks[index + 1]) : "";
  return /^\s+$/.test(mark) ? [control(offset, mark, "")] : [];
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
  return ["␣", "↵"][token.replaceAll("\u2029", "\n\n").split(/\r\n?|\n/).length - 1] ?? "¶";
}

function control(offset: number, mark: string, content: string): HTMLElement {
  const element = make("span", { className: "mark", role: "button", ariaPressed: "false", tabIndex: -1 }, content);
  element.dataset.at = `${offset}`;
  if (/^[\s\p{Cf}]+$/u.test(mark)) element.dataset.sign = visible(mark);
  return element;
}
