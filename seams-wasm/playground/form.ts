// The editors and controls, as one piece of work.

import { byId, field, make } from "./dom.js";
import { Editor } from "./editors.js";
import { NO_FILE, SAMPLE, type Work } from "./work.js";

export const AUTO = "auto";
export const FINE = "-fine";

const label = (name: string): string => name[0].toUpperCase() + name.slice(1);
const views = (): HTMLInputElement[] => [...document.querySelectorAll<HTMLInputElement>("[name=view]")];

export class Form {
  /** Called when the user has changed a part of the work. */
  onChange: (part: "text" | "spec" | "choice") => void = () => undefined;
  isAuto = true;
  #path = NO_FILE;
  #builtIns: string[] = [];

  readonly text = new Editor("text", () => {
    this.#path = NO_FILE;
    this.onChange("text");
  });
  /** A spec of one's own names its language, as on the command line. */
  readonly spec = new Editor("spec", () => {
    this.isAuto = false;
    this.onChange("spec");
  });

  constructor() {
    field("paragraphs").oninput = byId("views").oninput = () => this.onChange("choice");
  }

  get work(): Work {
    return {
      spec: this.spec.value,
      text: this.text.value,
      path: this.#path,
      isAuto: this.isAuto,
      paragraphs: field("paragraphs").value,
      view: views().find(({ checked }) => checked)?.value ?? SAMPLE.view,
      onlyChanged: field("only-changed").checked,
      role: field("role").value,
      size: field("size").value,
      theme: document.documentElement.style.colorScheme,
    };
  }

  load(work: Work): void {
    // Faults are placed by offsets in the editor, which has no other line end.
    this.spec.load(work.spec.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
    this.text.load(work.text);
    [this.#path, this.isAuto] = [work.path, work.isAuto];
    for (const name of ["paragraphs", "role", "size"] as const) {
      field(name).value = work[name];
      if (field(name).value !== work[name]) field(name).value = SAMPLE[name];
    }
    this.showView(work.view);
    field("only-changed").checked = work.onlyChanged;
    document.documentElement.style.colorScheme = work.theme;
  }

  showView(view: string): void {
    (views().find(({ value }) => value === view) ?? views()[0]).checked = true;
  }

  toggleTheme(): void {
    const { style } = document.documentElement;
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  }

  get hasLanguages(): boolean {
    return this.#builtIns.length > 0;
  }

  offerLanguages(builtIns: string[]): void {
    this.#builtIns = builtIns;
    const coarse = builtIns.filter((name) => !name.endsWith(FINE)).sort();
    byId("language").append(...coarse.map((value) => make("option", { value }, label(value))));
  }

  /** The built-in spec that the two menus name. For `auto`, it is English until the text's language is known. */
  get language(): string {
    const coarse = field("language").value === AUTO ? "english" : field("language").value;
    return this.#builtIns.find((name) => name === coarse + field("granularity").value) ?? coarse;
  }

  /** Sets the two menus to the built-in spec that is extended. */
  showLanguage(base: string | undefined): void {
    const coarse = base?.replace(FINE, "") ?? "";
    byId(AUTO).textContent = this.isAuto && coarse ? `Automatic: ${label(coarse)}` : "Automatic";
    field("language").value = this.isAuto ? AUTO : coarse;
    field("granularity").value = base?.endsWith(FINE) ? FINE : "";
    field("granularity").disabled = !this.#builtIns.includes(coarse + FINE);
  }
}
