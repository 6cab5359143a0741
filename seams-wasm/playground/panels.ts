// Draws why a mark was decided as it was, and the faults, laws and proof of a spec.

import { button, byId, counted, make } from "./dom.js";
import type { Editor } from "./editors.js";
import { visible } from "./marks.js";
import type { Closeup, Fault, Law, Proof, Witness } from "./protocol.js";

const OWN_FILE = "spec.toml";
const MOST_FAULTS = 20;

export function showNoCloseup(): void {
  byId("why").replaceChildren(make("p", { className: "hint" }, "Pick any mark to see why it does or does not cut."));
}

/** It is a stop for the Tab key, so that an early Tab still leads to the mend. */
export function showWait(message: string): void {
  byId("why").replaceChildren(make("p", { className: "hint", tabIndex: 0 }, message));
}

function place({ file, line }: { file: string; line: number }, spec: Editor): HTMLElement | string {
  const label = `${file}, line ${line}`;
  return file === OWN_FILE ? button(label, () => spec.goToLine(line)) : label;
}

export function showCloseup(closeup: Closeup, spec: Editor, onMend: () => void): void {
  const { state, before, mark, after, rule, lines, action, next, abbreviation } = closeup;
  const token = (text: string): HTMLElement => make("code", { className: "token" }, visible(text));
  const tokens = make("span", { dir: "auto" }, ...before.map(token), make("mark", {}, token(mark)), ...after.map(token));
  const facts: [string, ...(Node | string)[]][] = [
    ["State", make("code", {}, state)],
    ["Read", tokens],
    ["Rule", make("code", {}, rule.name), " in ", place(rule, spec)],
    ["Then", make("strong", {}, action), ...(next === state ? [] : [", and go to ", make("code", {}, next)])],
  ];
  const list = make("dl", {}, ...facts.flatMap(([term, ...parts]) => [make("dt", {}, term), make("dd", {}, ...parts)]));
  const mend = Object.assign(button(`Wrong cut? Add “${abbreviation}” to the spec`, onMend), { className: "primary" });
  const canMend = abbreviation !== null && action !== "continue";
  const why = byId("why");
  const hadFocus = why.contains(document.activeElement);
  why.replaceChildren(make("div", {}, ...(canMend ? [mend] : []), list), make("pre", { tabIndex: 0 }, lines));
  if (hadFocus) why.querySelector<HTMLElement>("button, pre")?.focus();
  why.scrollTop = 0;
  why.scrollIntoView({ block: "nearest" });
}

/** The user's own come first, and then those that do not hold. */
export function showLaws(laws: Law[], spec: Editor): void {
  const rank = ({ file, result }: Law): number => (file === OWN_FILE ? 0 : result === "proved" ? 2 : 1);
  byId("laws").replaceChildren(...laws.toSorted((one, other) => rank(one) - rank(other)).map((law) => drawLaw(law, spec)));
}

function drawLaw(law: Law, spec: Editor): HTMLElement {
  const result = make("span", { className: `tag ${law.result}` }, law.result.replace("-", " "));
  const head = make("p", {}, make("strong", {}, law.name), " ", result, " ", make("span", { className: "hint" }, place(law, spec)));
  const except = law.except.length > 0 ? `, except in ${law.except.join(", ")}` : "";
  return make("li", {}, head, make("code", {}, law.says + except));
}

export function showReport(html: string): void {
  // Else its links would be resolved against this page's address.
  (byId("report") as HTMLIFrameElement).srcdoc = html.replace("<head>", '<head><base href="about:srcdoc">');
}

export function showProof({ passed, faults }: Proof, spec: Editor, onTry: (witness: Witness) => void): void {
  const errors = faults.filter(({ severity }) => severity === "error").length;
  const verdict = byId("verdict");
  const isProved = passed && errors === 0;
  verdict.textContent = isProved ? "✓ Proved" : `✗ ${counted(errors, "fault")}`;
  verdict.className = isProved ? "passed" : "failed";
  spec.mark(faults);
  byId("faults").replaceChildren(...faults.slice(0, MOST_FAULTS).map((fault) => drawFault(fault, spec, onTry)));
}

function drawFault(fault: Fault, spec: Editor, onTry: (witness: Witness) => void): HTMLElement {
  const { from, severity, code, message, cure, witness } = fault;
  const line = spec.lineAt(from);
  const head = make("p", {}, button(`Line ${line}`, () => spec.goToLine(line)), make("strong", {}, ` ${severity}[${code}] `), message);
  const item = make("li", { className: severity }, head);
  if (witness) item.append(make("p", {}, "Witness: ", make("code", {}, witness.shown), " ", button("Try it", () => onTry(witness))));
  if (cure) item.append(make("p", { className: "hint" }, cure));
  return item;
}
