// Keeps what is shown in step with the text and the spec.

import { byId, counted, field, reason, tell } from "./dom.js";
import { Editor } from "./editors.js";
import { showCloseup, showNoCloseup, showProof } from "./panels.js";
import type { Proof, Result, Witness } from "./protocol.js";
import { Prover } from "./prover.js";
import { chunkRows, type Row, RowList, sentenceRows, speechRows } from "./rows.js";
import { store, type Work } from "./work.js";

/** How long typing must pause before the result follows, in milliseconds. */
const PAUSE = 250;

export class Session {
  readonly prover = new Prover();
  readonly text = new Editor("text", () => this.changed());
  readonly spec = new Editor("spec", () => this.changed());
  readonly list = new RowList((offset) => void this.#attempt(() => this.#pick(offset)));
  /** Called after each proof. */
  onProof: (proof: Proof) => void = () => undefined;

  #timer: ReturnType<typeof setTimeout> | undefined;
  #updates: Promise<void> = Promise.resolve();
  #proved: { toml: string; passed: boolean } | undefined;
  #hasPassed = false;
  #shown: { text: string; result: Result } | undefined;
  /** A mark to pick once the next result is there. */
  #wanted: number | undefined;
  #isStored = true;

  get work(): Work {
    return { spec: this.spec.value, text: this.text.value, byLines: field("by-lines").checked };
  }

  set work({ spec, text, byLines }: Work) {
    field("by-lines").checked = byLines;
    [this.spec.value, this.text.value] = [spec, text];
  }

  get view(): string {
    return document.querySelector<HTMLInputElement>("[name=view]:checked")?.value ?? "sentences";
  }

  changed(): void {
    clearTimeout(this.#timer);
    byId("result").ariaBusy = "true";
    const timer = setTimeout(() => {
      this.#updates = this.#updates.then(async () => {
        if (timer === this.#timer) await this.#attempt(() => this.#update());
        if (timer === this.#timer) byId("result").ariaBusy = "false";
      });
    }, PAUSE);
    this.#timer = timer;
  }

  save(): void {
    const wasStored = this.#isStored;
    this.#isStored = store("work", this.work);
    if (wasStored && !this.#isStored) tell("The browser has no room for this text, so it will not survive a reload.");
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      tell(`That did not work: ${reason(error)}.`);
    }
  }

  async #update(): Promise<void> {
    const { spec, text, byLines } = this.work;
    this.save();
    if (spec !== this.#proved?.toml) await this.#prove(spec);
    if (this.#hasPassed) this.#shown = { text, result: await this.prover.call("split", text, byLines) };
    await this.#draw(spec);
    const wanted = this.#wanted;
    this.#wanted = undefined;
    if (wanted !== undefined && this.#shown?.result.marks.includes(wanted)) await this.#pick(wanted);
  }

  async #prove(toml: string): Promise<void> {
    const proof = await this.prover.call("prove", toml).catch((error: unknown): Proof => {
      const message = `this spec is too costly to prove here: ${reason(error)}`;
      const fault = { from: 0, to: 0, severity: "error", code: "limit", message, cure: null, witness: null } as const;
      return { passed: false, base: null, faults: [fault] };
    });
    this.#proved = { toml, passed: proof.passed };
    this.#hasPassed ||= proof.passed;
    showProof(proof, this.spec, (witness) => this.#try(witness));
    this.onProof(proof);
    byId("stale").hidden = proof.passed;
    byId("stale").textContent = this.#hasPassed
      ? "The spec has faults. This is the result of the last one that was proved."
      : "The spec has faults, so there is no result yet.";
  }

  async #draw(toml: string): Promise<void> {
    const view = this.view;
    byId("result").dataset.view = view;
    showNoCloseup();
    if (view === "proof") {
      (byId("report") as HTMLIFrameElement).srcdoc = await this.prover.call("report", toml);
    } else if (this.#shown) {
      const { text, result } = this.#shown;
      const rows = await this.#rows(view, text, result);
      const [noun, whenEmpty] = { speech: ["span", "No speech, quotation or aside."], chunks: ["chunk"] }[view] ?? ["sentence"];
      byId("count").textContent = counted(rows.length, noun);
      byId("changed").textContent = `Only those that your spec changed (${result.changed.length.toLocaleString("en")})`;
      this.list.show(rows, text, result.marks, whenEmpty ?? "Nothing to show.");
    }
  }

  async #rows(view: string, text: string, { sentences, changed }: Result): Promise<Row[]> {
    if (view === "chunks") {
      return field("size").reportValidity() ? chunkRows(await this.prover.call("chunks", field("size").valueAsNumber)) : [];
    }
    if (view === "speech") {
      const role = field("role").value;
      return speechRows(sentences, text).filter(({ labels }) => role === "" || labels[0] === role);
    }
    const rows = sentenceRows(sentences, changed);
    return field("only-changed").checked ? changed.map((index) => rows[index]) : rows;
  }

  async #pick(offset: number): Promise<void> {
    this.list.select(offset);
    const closeup = await this.prover.call("why", offset);
    showCloseup(closeup, this.spec, () => void this.#attempt(() => this.#mend(offset)));
  }

  async #mend(offset: number): Promise<void> {
    const toml = this.#proved?.passed ? this.#proved.toml : undefined;
    const mended = toml === undefined ? undefined : await this.prover.call("mend", offset);
    // The entry goes into the proved spec, which must not take the place of later edits.
    if (toml !== this.spec.value) return tell("Mend the spec's faults first.");
    if (mended === undefined) return tell("No entry in a word list takes this cut away. It needs a rule.");
    this.#wanted = offset;
    this.spec.value = mended;
  }

  /** Puts a witness before the text, where it can be undone. */
  #try({ text, mark }: Witness): void {
    this.#wanted = mark;
    this.text.value = `${text}\n\n${this.text.value}`;
  }
}
