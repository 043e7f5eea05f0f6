import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { type Mark, marks, setMark } from "./marks";
import { hangingWrap } from "./wrapping";

const STUB = "raise NotImplementedError";
const PHRASES = {
  Find: "Cerca",
  Replace: "Sostituisci con",
  next: "avanti",
  previous: "indietro",
  all: "tutti",
  "match case": "maiuscole",
  regexp: "espressione regolare",
  "by word": "parola intera",
  replace: "sostituisci",
  "replace all": "sostituisci tutti",
  close: "chiudi",
  "Go to line": "Vai alla riga",
  go: "vai",
  "current match": "trovato",
  "on line": "alla riga",
  "replaced $ matches": "$ sostituzioni",
  "replaced match on line $": "sostituito alla riga $",
  "Selection deleted": "Selezione cancellata",
};
// What a tablet's keyboard puts in place of plain quotes.
const CURLY: Record<string, string> = { "“": '"', "”": '"', "‘": "'", "’": "'" };

/** For every field in which Python is written. */
export function pythonEditing(label: string): Extension {
  return [
    python(),
    indentUnit.of("    "),
    indentOnInput(),
    history(),
    drawSelection(),
    bracketMatching(),
    closeBrackets(),
    syntaxHighlighting(classHighlighter),
    EditorState.phrases.of(PHRASES),
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorView.inputHandler.of((view, from, to, text) => {
      if (!Object.hasOwn(CURLY, text)) return false;
      const changes = { from, to, insert: CURLY[text] };
      view.dispatch({ changes, selection: { anchor: from + 1 }, userEvent: "input.type" });
      return true;
    }),
    keymap.of([
      ...closeBracketsKeymap,
      ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
      ...historyKeymap,
    ]),
  ];
}

export class Editor {
  readonly view: EditorView;
  private readonly listeners: (() => void)[] = [];

  constructor(parent: HTMLElement, doc: string, file: string) {
    const extensions = [
      pythonEditing(`Il codice di ${file}`),
      lineNumbers(),
      hangingWrap,
      highlightActiveLine(),
      search({ top: true }),
      marks,
      keymap.of([...searchKeymap, { key: "Tab", run: indentMore, shift: indentLess }]),
      EditorView.contentAttributes.of({ "aria-describedby": "editor-keys" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) for (const listener of this.listeners) listener();
      }),
    ];
    this.view = new EditorView({ parent, doc, extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Only what differs is replaced, so that the cursor stays. It can be undone. */
  set text(text: string) {
    const old = this.text;
    let [from, tail] = [0, 0];
    const shorter = Math.min(old.length, text.length);
    while (from < shorter && old[from] === text[from]) from++;
    while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const insert = text.slice(from, text.length - tail);
    if (old !== text) this.view.dispatch({ changes: { from, to: old.length - tail, insert } });
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  mark(mark: Mark | null): void {
    this.view.dispatch({ effects: setMark.of(mark) });
  }

  /** Brings a line into view, and leaves the cursor alone. */
  reveal(number: number | undefined): void {
    if (!number) return;
    this.view.dispatch({
      effects: EditorView.scrollIntoView(this.line(number).from, { y: "center" }),
    });
  }

  goTo(number: number): void {
    const { text, to } = this.line(number);
    // A line that is still to write is selected, so that typing replaces it.
    const anchor = text.endsWith(STUB) ? to - STUB.length : to;
    this.view.dispatch({ selection: { anchor, head: to } });
    this.reveal(number);
    this.view.focus();
  }

  goToMark(): void {
    const { value, from } = this.view.state.field(marks).iter();
    if (value) this.goTo(this.view.state.doc.lineAt(from).number);
    else this.view.focus();
  }

  apply(command: (view: EditorView) => boolean): void {
    command(this.view);
    this.view.focus();
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }
}
