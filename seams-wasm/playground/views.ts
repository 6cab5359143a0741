// Draws the view that is chosen, and gives its rows for copying.

import { byId, counted, field } from "./dom.js";
import type { Editor } from "./editors.js";
import type { RowList } from "./list.js";
import { showLaws, showReport } from "./panels.js";
import type { Result } from "./protocol.js";
import type { Prover } from "./prover.js";
import { chunkRows, type Row, sentenceRows, speechRows } from "./rows.js";
import { isSame, type Work } from "./work.js";

const NOUNS: Record<string, string | undefined> = { speech: "span", chunks: "chunk" };
const NO_SIZE = "Give a size from 1 to 1,000,000";

export class Views {
  #work: Work | undefined;

  constructor(
    private readonly prover: Prover,
    private readonly list: RowList,
    private readonly spec: Editor,
  ) {}

  /** `origin` changes when the text is another one, and not only an edit of the last. */
  async draw(work: Work, result: Result, origin: number): Promise<void> {
    const isDrawn = this.#work !== undefined && isSame(this.#work, work);
    if (work.view === "proof") {
      if (!isDrawn) showReport(await this.prover.call("report", work.spec));
    } else if (work.view === "laws") {
      if (this.#work?.view !== "laws" || this.#work.spec !== work.spec) showLaws(await this.prover.call("laws", work.spec), this.spec);
    } else {
      await this.#drawRows(work, result, origin);
    }
    this.#work = work;
  }

  async #drawRows(work: Work, result: Result, origin: number): Promise<void> {
    const { view, text, role, size, onlyChanged } = work;
    const rows = await this.#rows(work, result);
    const whenEmpty = view === "speech" ? "No speech, quotation or aside." : lacksSize(work) ? `${NO_SIZE}.` : "Nothing to show.";
    byId("count").textContent = counted(rows.length, NOUNS[view] ?? "sentence");
    byId("changed").textContent = `Only those that your spec changed (${result.changed.length.toLocaleString("en")})`;
    this.list.show([origin, view, role, size, onlyChanged].join(), rows, { text, marks: result.marks }, whenEmpty);
  }

  async #rows(work: Work, { sentences, changed }: Result): Promise<Row[]> {
    const { view, text, role, size, onlyChanged } = work;
    if (view === "chunks") return lacksSize(work) ? [] : chunkRows(await this.prover.call("chunks", Number(size)));
    if (view === "speech") return speechRows(sentences, text).filter(({ labels }) => role === "" || labels[0] === role);
    const rows = sentenceRows(sentences, changed);
    return onlyChanged ? changed.map((index) => rows[index]) : rows;
  }

  /** A row a line. */
  lines(): string {
    return this.list.rows.map(({ text }) => `${text.replace(/\s+/g, " ")}\n`).join("");
  }

  /** The command line's rows for what is listed. A span of speech has that of its sentence. */
  async json(): Promise<string> {
    const { view, path, size } = this.#work as Work;
    const rows = await this.prover.call("jsonRows", path, view === "chunks" ? Number(size) : undefined);
    return Array.from(new Set(this.list.rows.map(({ index }) => index)), (index) => `${rows[index]}\n`).join("");
  }

  /** Fails if there are no rows to give, and says why. */
  checkExport(): void {
    if (this.#work && lacksSize(this.#work)) throw new Error(NO_SIZE.toLowerCase());
    if (!this.#work) throw new Error("there is no result");
  }

  /** Takes away a result that could not be brought up to date. */
  fail(message: string): void {
    this.#work = undefined;
    byId("count").textContent = "";
    this.list.show("", [], { text: "", marks: new Float64Array() }, `No result: ${message}.`);
  }
}

function lacksSize({ view, size }: Work): boolean {
  const [{ min, max }, number] = [field("size"), Number(size)];
  return view === "chunks" && !(Number.isInteger(number) && number >= Number(min) && number <= Number(max));
}
