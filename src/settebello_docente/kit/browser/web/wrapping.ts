// A long line wraps under its own start, so that the indentation can still be read.
import { Decoration, EditorView } from "@codemirror/view";

const HANG = 2;
const DEEPEST = 24;

export const hangingWrap = [
  EditorView.lineWrapping,
  EditorView.decorations.of(({ state, viewport }) => {
    const lines = [];
    for (let at = viewport.from; at <= viewport.to; ) {
      const line = state.doc.lineAt(at);
      const hang = Math.min(line.text.search(/[^ ]|$/), DEEPEST) + HANG;
      lines.push(Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(line.from));
      at = line.to + 1;
    }
    return Decoration.set(lines);
  }),
];
