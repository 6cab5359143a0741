// Shows rows a page at a time, and keeps the reader's place and focus among them.

import { moved } from "./difference.js";
import { byId, counted } from "./dom.js";
import { drawRow, type Marked } from "./marks.js";
import type { Row } from "./rows.js";

const PAGE = 200;
const STEPS: Record<string, number | undefined> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function markOf(target: EventTarget | null): HTMLElement | undefined {
  return target instanceof HTMLElement && target.matches(".mark") ? target : undefined;
}

export class RowList {
  readonly #scroll = byId("scroll");
  readonly #list = byId("rows");
  readonly #more = byId("more");
  #marked: Marked = { text: "", marks: new Float64Array() };
  #subject = "";
  rows: Row[] = [];

  constructor(onPick: (offset: number) => void) {
    this.#list.onclick = ({ target }) => {
      const mark = markOf(target);
      if (mark) onPick(Number(mark.dataset.at));
    };
    this.#list.onkeydown = (event) => this.#press(event);
    this.#list.addEventListener("focusin", ({ target }) => this.#makeStop(markOf(target)));
    new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && this.#grow()).observe(this.#more);
  }

  /** While the `subject` is the same, the list stays at its place in the text. */
  show(subject: string, rows: Row[], marked: Marked, whenEmpty: string): void {
    const place = subject === this.#subject ? this.#place(marked.text) : undefined;
    const focused = markOf(document.activeElement);
    [this.#subject, this.rows, this.#marked] = [subject, rows, marked];
    const top = place ? Math.max(rows.findLastIndex(({ start }) => start <= place.offset), 0) : 0;
    this.#list.replaceChildren();
    this.#list.dataset.empty = whenEmpty;
    this.#grow(top + PAGE);
    this.#scroll.scrollTop = 0;
    if (place) this.#scroll.scrollTop = this.#depth(this.#list.children[top]) - place.depth;
    this.#makeStop(this.#list.children[top]?.querySelector(".mark") ?? this.#list.querySelector(".mark"));
    if (focused) this.#mark(Number(focused.dataset.at))?.focus({ preventScroll: true });
  }

  /** Shows which mark is picked, and gives it. */
  select(offset: number): HTMLElement | null {
    this.#list.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
    const mark = this.#mark(offset);
    mark?.setAttribute("aria-pressed", "true");
    this.#makeStop(mark);
    return mark;
  }

  #mark(offset: number): HTMLElement | null {
    return this.#list.querySelector(`[data-at="${offset}"]`);
  }

  /** How far a row is below the top of what is in view. */
  #depth(row: Element | undefined): number {
    return row ? row.getBoundingClientRect().top - this.#scroll.getBoundingClientRect().top : 0;
  }

  /** Where the row at the top of the view starts in `text`. */
  #place(text: string): { offset: number; depth: number } | undefined {
    if (this.#scroll.scrollTop === 0) return undefined;
    const drawn = [...this.#list.children];
    const top = Math.max(drawn.findLastIndex((row) => this.#depth(row) <= 0), 0);
    return { offset: moved(this.rows[top].start, this.#marked.text, text), depth: this.#depth(drawn[top]) };
  }

  /** The marks are one stop for the Tab key. */
  #makeStop(mark: Element | null | undefined): void {
    if (!mark) return;
    this.#list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    mark.setAttribute("tabindex", "0");
  }

  #press(event: KeyboardEvent): void {
    const [mark, by] = [markOf(event.target), STEPS[event.key]];
    if (!mark) return;
    if (by !== undefined) {
      const marks = [...this.#list.querySelectorAll<HTMLElement>(".mark")];
      marks[marks.indexOf(mark) + by]?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      mark.click();
    } else {
      return;
    }
    event.preventDefault();
  }

  #grow(count = PAGE): void {
    const shown = this.#list.childElementCount;
    for (const row of this.rows.slice(shown, shown + count)) this.#list.append(drawRow(row, this.#marked));
    const left = this.rows.length - this.#list.childElementCount;
    this.#more.textContent = left > 0 ? `${counted(left, "row")} to come` : "";
  }
}
