// One cell of code: its editor, whose text is saved at each key, and the room for its output.
import { indentLess, indentMore } from "@codemirror/commands";
import { Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { CodeCell } from "../content";
import { button, dismiss, element, notify } from "../dom";
import { pythonEditing } from "../editor";
import type { Shelf } from "../shelf";
import { hangingWrap } from "../wrapping";

const NOT_KEPT =
  "⚠ Questo browser non conserva le modifiche alle lezioni: se ti servono, copiale altrove.";

export class Cell {
  readonly element: HTMLElement;
  readonly output = element("div", { className: "output", ariaLive: "polite" });
  readonly editor: EditorView;
  private readonly restore: HTMLButtonElement;
  private isFollowing = false;
  // Tab passes through a cell until the student clicks or types in it.
  private isEngaged = false;

  constructor(
    readonly name: string,
    readonly given: CodeCell,
    private readonly shelf: Shelf,
    private readonly key: string,
    onRun: () => void,
  ) {
    const run = () => {
      onRun();
      return true;
    };
    const keys = keymap.of([
      { key: "Shift-Enter", run },
      { key: "Mod-Enter", run },
      {
        key: "Tab",
        run: (view) => this.isEngaged && indentMore(view),
        shift: (view) => this.isEngaged && indentLess(view),
      },
    ]);
    const extensions = [
      Prec.high(keys),
      pythonEditing(`Il codice della ${name}`),
      lineNumbers(),
      hangingWrap,
      EditorView.contentAttributes.of({ "aria-describedby": "lesson-keys" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.save();
        if (update.docChanged || update.selectionSet) this.isEngaged = update.view.hasFocus;
      }),
    ];
    this.editor = new EditorView({ doc: this.stored(), extensions });
    this.editor.contentDOM.addEventListener("blur", () => {
      this.isEngaged = false;
    });
    this.restore = button("Ripristina", () => this.putBack(), "quiet");
    this.restore.ariaLabel = `Ripristina la ${name}`;
    this.restore.hidden = this.text === given.code;
    const start = button("Esegui", onRun, "run");
    start.ariaLabel = `Esegui la ${name}`;
    const label = element("span", { className: "soft" }, name);
    const actions = element("div", { className: "actions" }, start, label, this.restore);
    this.element = element("div", { className: "cell" }, this.editor.dom, actions, this.output);
  }

  get text(): string {
    return this.editor.state.doc.toString();
  }

  /** Takes up what the same student has typed in another tab. */
  follow(event: StorageEvent): void {
    if (!this.shelf.isChanged(this.key, event) || event.newValue === null) return;
    this.isFollowing = true;
    this.type(this.stored());
    this.isFollowing = false;
  }

  /** Ctrl+Z brings the student's text back. */
  private putBack(): void {
    this.type(this.given.code);
    this.editor.focus();
  }

  private type(insert: string): void {
    this.editor.dispatch({ changes: { from: 0, to: this.editor.state.doc.length, insert } });
  }

  private stored(): string {
    return this.shelf.get<string | null>(this.key) ?? this.given.code;
  }

  private save(): void {
    const isAsGiven = this.text === this.given.code;
    this.restore.hidden = isAsGiven;
    if (this.isFollowing) return;
    this.shelf.set("name", this.shelf.student);
    // An untouched cell is not kept, so that a newer page can improve it.
    if (this.shelf.set(this.key, isAsGiven ? null : this.text)) dismiss("lesson");
    else if (!document.getElementById("notice-lesson")) notify("lesson", NOT_KEPT);
  }
}
