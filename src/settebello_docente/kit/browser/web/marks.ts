// The next thing to fix, shown in the editor at its line. It goes once that line is edited.
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { element } from "./dom";

export interface Mark {
  lines: number[];
  message: string;
  /** Still to write, and so not a mistake. */
  unwritten?: boolean;
}

class Note extends WidgetType {
  constructor(private readonly mark: Mark) {
    super();
  }

  toDOM(): HTMLElement {
    const { unwritten, message } = this.mark;
    const note = element("div", { className: `line-note ${unwritten ? "to-write" : "to-fix"}` });
    note.append(element("b", { ariaHidden: "true" }, "▲ "), message.replaceAll("`", ""));
    return note;
  }
}

function decorations(mark: Mark, { doc }: EditorState): DecorationSet {
  const lines = mark.lines.filter((n) => n >= 1 && n <= doc.lines).map((n) => doc.line(n));
  const marked = Decoration.line({ class: `marked ${mark.unwritten ? "to-write" : "to-fix"}` });
  const note = Decoration.widget({ widget: new Note(mark), block: true, side: 1 });
  const notes = lines.slice(0, 1).map((line) => note.range(line.to));
  return Decoration.set([...lines.map((line) => marked.range(line.from)), ...notes], true);
}

export const setMark = StateEffect.define<Mark | null>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes, state, startState }) {
    for (const effect of effects) {
      if (!effect.is(setMark)) continue;
      return effect.value ? decorations(effect.value, state) : Decoration.none;
    }
    for (const at = shown.iter(); at.value; at.next()) {
      const line = startState.doc.lineAt(at.from);
      if (changes.touchesRange(line.from, line.to)) return Decoration.none;
    }
    return shown.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
