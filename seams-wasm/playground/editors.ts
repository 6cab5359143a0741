// The two code editors. They draw only the lines in view, so a novel stays quick to edit.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { difference } from "./difference.js";
import { byId } from "./dom.js";
import type { Fault } from "./protocol.js";

const QUIET = "adjust";
const ownDirection = Decoration.line({ attributes: { dir: "auto" } });

/** Each line runs in the direction of its own script. */
const directions = [
  EditorView.perLineTextDirection.of(true),
  EditorView.decorations.compute(["doc"], ({ doc }) =>
    Decoration.set(Array.from({ length: doc.lines }, (_, index) => ownDirection.range(doc.line(index + 1).from))),
  ),
];

const tomlSupport = [lineNumbers(), lintGutter(), StreamLanguage.define(toml), syntaxHighlighting(classHighlighter)];

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  /** The editor has only one kind of line end, so what was loaded is kept as it came until it is edited. */
  #value: string | undefined = "";
  #lineEnd = "\n";

  /** `onEdit` hears of each change that can be undone. */
  constructor(id: "text" | "spec", onEdit: () => void) {
    this.#extensions = [
      id === "text" ? directions : tomlSupport,
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-labelledby": `${id}-title` }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (!docChanged) return;
        this.#value = undefined;
        if (!transactions.every((it) => it.isUserEvent(QUIET))) onEdit();
      }),
    ];
    this.#view = new EditorView({ parent: byId(id), extensions: this.#extensions });
    new ResizeObserver(() => this.#keepCursorInView()).observe(byId(id));
  }

  get value(): string {
    const { doc } = this.#view.state;
    return (this.#value ??= doc.sliceString(0, doc.length, this.#lineEnd));
  }

  /** Starts afresh, with nothing to undo. */
  load(value: string): void {
    this.#view.setState(EditorState.create({ doc: value, extensions: this.#extensions }));
    [this.#value, this.#lineEnd] = [value, /\r\n?|\n/.exec(value)?.[0] ?? "\n"];
  }

  /** Changes it as the user would. */
  edit(value: string): void {
    this.#view.dispatch({ changes: difference(this.value, value) });
  }

  /** Changes it with no word to `onEdit`, and nothing to undo. */
  adjust(value: string): void {
    const annotations = Transaction.addToHistory.of(false);
    this.#view.dispatch({ changes: difference(this.value, value), annotations, userEvent: QUIET });
  }

  /** The list of faults takes its room from the editor, while the user types. */
  #keepCursorInView(): void {
    if (this.#view.hasFocus) this.#view.dispatch({ scrollIntoView: true });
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
