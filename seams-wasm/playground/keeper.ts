// Keeps the user's work: whatever a link, a file or another tab brings, what was there stays as a draft.

import { attempt, button, byId, field, make, tell } from "./dom.js";
import { type Draft, Drafts, type Key, keyFor } from "./drafts.js";
import type { Form } from "./form.js";
import { isSame, SAMPLE, type Work } from "./work.js";

const TAB_SLOT = "seams-draft";
const FORGET = "forget";

export class Keeper {
  readonly #drafts = new Drafts();
  #current: Draft | undefined;
  /** The user's own work, while links stand in its place. */
  #beforeLinks: Draft | undefined;
  #isStored = Promise.resolve(true);

  /** `onLoad` is called when the form holds other work. */
  constructor(
    private readonly form: Form,
    private readonly onLoad: () => void,
  ) {}

  /** Opens this tab's draft, or else the newest. */
  async start(): Promise<void> {
    await this.#drafts.open();
    this.#load((await this.#drafts.read(tabKey())) ?? (await this.#newest()));
  }

  /** Stores the work, if it has changed. */
  save(): void {
    const [old, work] = [this.#current, this.form.work];
    if (!old || isSame(old.work, work)) return;
    const isLinked = old.key?.[3] === "link" && old.work.text === work.text && old.work.spec === work.spec;
    this.#store({ key: keyFor(work, isLinked ? "link" : "own"), work }, old.key ? [old.key] : []);
  }

  /** Another tab may have edited this draft away, so it is stored again, at its old place in time. */
  close(): void {
    const unsaved = this.#current;
    this.save();
    if (this.#current === unsaved && unsaved?.key?.[3] === "own") void this.#drafts.write(unsaved, []);
    this.#drafts.rescue();
  }

  openFile(work: Work): void {
    this.save();
    this.#load({ work });
    this.#store({ key: keyFor(work, "own"), work: this.form.work }, []);
  }

  /** A link's work becomes the user's own only when its text or spec is changed. Until then the next link replaces it. */
  async openLink(work: Work): Promise<void> {
    const links = await this.#drafts.keys("link");
    this.save();
    if (this.#current?.key?.[3] !== "link") this.#beforeLinks = this.#current;
    const wasStored = this.#isStored;
    this.#load({ work });
    this.#store({ key: keyFor(work, "link"), work: this.form.work }, links);
    const goBack = button("Go back to it", () => void attempt(async () => this.#switchTo(this.#beforeLinks ?? (await this.#newest()))));
    tell(`Opened the link. Your earlier work is kept${(await wasStored) ? "" : " only while this notice shows"}.`, goBack);
  }

  async #newest(): Promise<Draft> {
    return (await this.#drafts.read((await this.#drafts.keys("own"))[0])) ?? { work: SAMPLE };
  }

  #switchTo(draft: Draft): void {
    this.save();
    this.#load(draft);
  }

  #load({ key, work }: Draft): void {
    this.form.load(work);
    this.#adopt({ key, work: this.form.work });
    this.onLoad();
  }

  #store(draft: Draft, replaced: Key[]): void {
    this.#isStored = this.#drafts.write(draft, replaced);
    this.#adopt(draft);
    void this.#isStored.then((isStored) => {
      if (!isStored && draft.key?.[3] === "own") tell("The browser did not store your work, so it will not survive a reload.");
    });
  }

  #adopt(draft: Draft): void {
    this.#current = draft;
    setTabKey(draft.key);
    void attempt(() => this.offerEarlier());
  }

  async offerEarlier(): Promise<void> {
    const keys = (await this.#drafts.keys("own")).filter((key) => key[1] !== this.#current?.key?.[1]);
    const when = (time: number): string => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const options = keys.map(([time, , title], index) => make("option", { value: `${index}` }, `${title} · ${when(time)}`));
    const [head, forget] = [make("option", { value: "" }, "Earlier work"), make("option", { value: FORGET }, "Delete all of these…")];
    byId("earlier").replaceChildren(head, ...options, forget);
    byId("earlier").hidden = keys.length === 0;
    byId("earlier").onchange = () => attempt(() => this.#choose(field("earlier").value, keys));
  }

  async #choose(value: string, keys: Key[]): Promise<void> {
    if (value !== FORGET) {
      const draft = await this.#drafts.read(keys[Number.parseInt(value)]);
      if (draft) return this.#switchTo(draft);
    } else if (confirm("Delete all earlier work from this browser? What is open stays.")) {
      // Else what a closed tab has left would bring its draft back.
      await this.#drafts.recover();
      await this.#drafts.write(undefined, keys);
    }
    await this.offerEarlier();
  }
}

function tabKey(): Key | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(TAB_SLOT) ?? "") as Key | null) ?? undefined;
  } catch {
    return undefined;
  }
}

function setTabKey(key: Key | undefined): void {
  try {
    sessionStorage.setItem(TAB_SLOT, JSON.stringify(key ?? null));
  } catch {
    // A reload then opens the newest draft.
  }
}
