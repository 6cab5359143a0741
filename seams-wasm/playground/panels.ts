// Draws why a mark was decided as it was, and the faults of a spec.

import { button, byId, counted, make } from "./dom.js";
import type { Editor } from "./editors.js";
import type { Closeup, Fault, Proof, Witness } from "./protocol.js";
import { visible } from "./rows.js";

const OWN_FILE = "spec.toml";
const MOST_FAULTS = 20;

export function showNoCloseup(): void {
  byId("why").replaceChildren(make("p", { className: "hint" }, "Pick any mark to see why it does or does not cut."));
}

export function showCloseup(closeup: Closeup, spec: Editor, onMend: () => void): void {
  const { state, before, mark, after, rule, lines, action, next, abbreviation } = closeup;
  const token = (text: string): HTMLElement => make("code", { className: "token" }, visible(text));
  const tokens = make("span", { dir: "auto" }, ...before.map(token), make("mark", {}, token(mark)), ...after.map(token));
  const place = `${rule.file}, line ${rule.line}`;
  const facts: [string, ...(Node | string)[]][] = [
    ["State", make("code", {}, state)],
    ["Read", tokens],
    ["Rule", make("code", {}, rule.name), " in ", rule.file === OWN_FILE ? button(place, () => spec.goToLine(rule.line)) : place],
    ["Then", make("strong", {}, action), ...(next === state ? [] : [", and go to ", make("code", {}, next)])],
  ];
  const list = make("dl", {}, ...facts.flatMap(([term, ...parts]) => [make("dt", {}, term), make("dd", {}, ...parts)]));
  const mend = Object.assign(button(`Wrong cut? Add “${abbreviation}” to the spec`, onMend), { className: "primary" });
  const canMend = abbreviation !== null && action !== "continue";
  byId("why").replaceChildren(make("div", {}, list, ...(canMend ? [mend] : [])), make("pre", { tabIndex: 0 }, lines));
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
