// The two code editors. They draw only the lines in view, so a novel stays quick to edit.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { byId } from "./dom.js";
import type { Fault } from "./protocol.js";

const ownDirection = Decoration.line({ attributes: { dir: "auto" } });

/** Each line runs in the direction of its own script. */
const directions = [
  EditorView.perLineTextDirection.of(true),
  EditorView.decorations.compute(["doc"], ({ doc }) =>
    Decoration.set(Array.from({ length: doc.lines }, (_, index) => ownDirection.range(doc.line(index + 1).from))),
  ),
];

export class Editor {
  readonly #view: EditorView;

  constructor(id: "text" | "spec", onChange: () => void) {
    const own: Extension =
      id === "text"
        ? directions
        : [lineNumbers(), lintGutter(), StreamLanguage.define(toml), syntaxHighlighting(classHighlighter)];
    const extensions = [
      own,
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-labelledby": `${id}-title` }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ];
    this.#view = new EditorView({ parent: byId(id), extensions });
  }

  get value(): string {
    return this.#view.state.doc.toString();
  }

  /** It can be undone. */
  set value(insert: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert } });
  }

  mark(faults: Fault[]): void {
    const { state } = this.#view;
    const within = (at: number): number => Math.min(at, state.doc.length);
    const marks = faults.map(({ from, to, severity, message }) => ({ from: within(from), to: within(to), severity, message }));
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  lineAt(offset: number): number {
    const { doc } = this.#view.state;
    return doc.lineAt(Math.min(offset, doc.length)).number;
  }

  goToLine(line: number): void {
    const { doc } = this.#view.state;
    this.#view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).from }, scrollIntoView: true });
    this.#view.focus();
  }
}
