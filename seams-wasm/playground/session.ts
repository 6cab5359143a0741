// Keeps what is shown in step with the text and the spec.

import { attempt, byId, field, reason, tell } from "./dom.js";
import { AUTO, FINE, type Form } from "./form.js";
import { RowList } from "./list.js";
import { showCloseup, showNoCloseup, showProof, showWait } from "./panels.js";
import type { Proof, Result, Witness } from "./protocol.js";
import { LoadError, Prover } from "./prover.js";
import { Views } from "./views.js";
import { NO_FILE } from "./work.js";

/** How long typing must pause before the result follows, in milliseconds. */
const PAUSE = 250;

export class Session {
  readonly #prover = new Prover();
  readonly #list = new RowList((offset) => this.#pick(offset));
  readonly #views: Views;

  #timer: ReturnType<typeof setTimeout> | undefined;
  #tasks: Promise<void> = Promise.resolve();
  /** How many changes there have been, and how many of them the result shows. */
  #changes = 0;
  #drawn = 0;
  /** Counts the times that another text has taken the place of the last. */
  #origin = 0;
  #proved: { toml: string; passed: boolean } | undefined;
  #hasPassed = false;
  #result: Result | undefined;
  /** A witness that is shown in place of the text. */
  #trial: Witness | undefined;
  /** A mark to pick once the next result is there. */
  #wanted: number | undefined;

  /** `onPause` is called when the work has come to rest. */
  constructor(
    private readonly form: Form,
    private readonly onPause: () => void,
  ) {
    this.#views = new Views(this.#prover, this.#list, form.spec);
  }

  changed(): void {
    this.#changes++;
    byId("result").ariaBusy = "true";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.settle(), PAUSE);
  }

  /** The form holds other work. */
  loaded(): void {
    [this.#proved, this.#trial, this.#wanted] = [undefined, undefined, undefined];
    this.#origin++;
    this.changed();
    void this.settle();
  }

  /** Brings the result up to date now. */
  settle(): Promise<void> {
    clearTimeout(this.#timer);
    this.onPause();
    return this.#enqueue(() => this.#catchUp());
  }

  /** The rows of the work as it stands, even if it has only just been changed. */
  async export(format: "text" | "json"): Promise<string> {
    await this.settle();
    this.#views.checkExport();
    return format === "text" ? this.#views.lines() : this.#views.json();
  }

  /** Follows the menus of language and speech. */
  chooseLanguage(): void {
    const [{ form }, isAuto] = [this, field("language").value === AUTO];
    const name = form.language;
    this.changed();
    void this.#enqueue(async () => {
      const toml = await this.#prover.call("withBase", form.spec.value, name);
      if (toml === undefined) return tell("To pick a language, the spec must be TOML that extends a built-in one.");
      form.spec.adjust(toml);
      form.isAuto = isAuto;
    });
    void this.settle();
  }

  /** Shows a witness in place of the text, or with none the text again. */
  try(witness: Witness | undefined): void {
    if (witness === this.#trial) return;
    [this.#trial, this.#wanted] = [witness, witness?.mark];
    if (witness) this.form.showView("sentences");
    this.#origin++;
    this.changed();
  }

  /** The worker holds one text and one spec, so tasks take turns. */
  #enqueue(task: () => Promise<void>): Promise<void> {
    return (this.#tasks = this.#tasks.then(() => attempt(task)));
  }

  async #catchUp(): Promise<void> {
    const changes = this.#changes;
    if (changes === this.#drawn) return;
    await this.#update().catch((error: unknown) => {
      this.#views.fail(reason(error));
      if (!byId("rows").checkVisibility()) tell(`That did not work: ${reason(error)}.`);
    });
    this.#drawn = changes;
    if (changes === this.#changes) byId("result").ariaBusy = "false";
  }

  async #update(): Promise<void> {
    await this.#followLanguage();
    const [trial, origin, wanted] = [this.#trial, this.#origin, this.#wanted];
    const work = { ...this.form.work, ...(trial && { text: trial.text, path: NO_FILE, paragraphs: "blank", onlyChanged: false }) };
    this.#wanted = undefined;
    if (work.spec !== this.#proved?.toml) await this.#prove(work.spec);
    this.#result = await this.#prover.call("split", work.text, work.paragraphs);
    byId("result").dataset.view = work.view;
    byId("trial").hidden = !trial;
    await this.#views.draw(work, this.#result, origin);
    showNoCloseup();
    if (wanted !== undefined && this.#result.marks.includes(wanted)) await attempt(() => this.#explain(wanted));
  }

  /** The language is written into the spec, so that a download of that splits as the page does. */
  async #followLanguage(): Promise<void> {
    const [{ form }, prover] = [this, this.#prover];
    if (!form.hasLanguages) form.offerLanguages(await prover.call("builtIns"));
    const [toml, changes] = [form.spec.value, this.#changes];
    let base = await prover.call("baseOf", toml);
    if (form.isAuto && base) {
      base = (await prover.call("languageOf", form.text.value, base.endsWith(FINE))) ?? base;
      const followed = (await prover.call("withBase", toml, base)) ?? toml;
      if (changes === this.#changes && followed !== toml) form.spec.adjust(followed);
    }
    if (changes !== this.#changes) return;
    form.showLanguage(base);
    this.onPause();
  }

  async #prove(toml: string): Promise<void> {
    const proof = await this.#prover.call("prove", toml).catch(tooCostly);
    this.#proved = { toml, passed: proof.passed };
    this.#hasPassed ||= proof.passed;
    showProof(proof, this.form.spec, (witness) => this.try({ ...witness }));
    byId("stale").hidden = proof.passed;
    const standIn = this.#hasPassed ? "the last one that was proved" : "a built-in one";
    byId("stale").textContent = `The spec has faults. This is the result of ${standIn}.`;
  }

  #pick(offset: number): void {
    const result = this.#result;
    this.#list.select(offset);
    showWait("Finding the rule…");
    void this.#enqueue(async () => {
      if (result === this.#result) await this.#explain(offset);
    });
  }

  async #explain(offset: number): Promise<void> {
    const closeup = await this.#prover.call("why", offset).catch((error: unknown) => {
      showNoCloseup();
      throw error;
    });
    const result = this.#result;
    showCloseup(closeup, this.form.spec, () => {
      // The button goes at once, so it cannot be pressed twice, and the focus must not go with it.
      this.#list.select(offset)?.focus({ preventScroll: true });
      showWait("Mending…");
      void this.#enqueue(async () => {
        if (result === this.#result) await this.#mend(offset);
      });
    });
    this.#list.select(offset)?.scrollIntoView({ block: "nearest" });
  }

  async #mend(offset: number): Promise<void> {
    const changes = this.#drawn;
    const mended = this.#proved?.passed ? await this.#prover.call("mend", offset) : undefined;
    // The entry went into the proved spec, which must not take the place of later edits.
    if (changes !== this.#changes) return;
    if (mended === undefined) {
      tell(this.#proved?.passed ? "No entry in a word list takes this cut away. It needs a rule." : "Mend the spec's faults first.");
      return this.#explain(offset);
    }
    this.#wanted = offset;
    this.form.spec.edit(mended);
  }
}

function tooCostly(error: unknown): Proof {
  if (error instanceof LoadError) throw error;
  const message = `this spec is too costly to prove here: ${reason(error)}`;
  return { passed: false, faults: [{ from: 0, to: 0, severity: "error", code: "limit", message, cure: null, witness: null }] };
}
