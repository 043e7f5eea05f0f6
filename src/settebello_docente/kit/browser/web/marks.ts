// The next thing to fix, shown in the editor at its line. It goes once that line is edited.
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export interface Mark {
  lines: number[];
  message: string;
  /** Still to write, and so not a mistake. */
  unwritten?: boolean;
}

function decorations(mark: Mark, { doc }: EditorState): DecorationSet {
  const lines = mark.lines.filter((n) => n >= 1 && n <= doc.lines).map((n) => doc.line(n));
  const kind = `marked ${mark.unwritten ? "to-write" : "to-fix"}`;
  // The style sheet draws the note: beside a widget, Chromium would swallow the next line break.
  const note = { "data-note": mark.message.replaceAll("`", "") };
  const marked = lines.map((line, at) =>
    Decoration.line({ class: kind, attributes: at ? {} : note }).range(line.from),
  );
  return Decoration.set(marked, true);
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
