import type { Exercise } from "./content";
import { announce, byId, dismiss, notify } from "./dom";
import { Draft } from "./draft";
import { Editor } from "./editor";
import { showLevels } from "./levels";
import { type Python, Stuck } from "./python";
import type { Shelf } from "./shelf";
import { Tabs } from "./tabs";
import type { Verdict } from "./verdict";
import type { Desk } from "./view";
import { views } from "./views";

const NOT_KEPT =
  "⚠ Questo browser non conserva il tuo lavoro: se chiudi la pagina, lo perdi. Scaricalo spesso " +
  "con «Consegna»; per riprenderlo usa «Apri».";

export class OpenDesk implements Desk {
  readonly editor: Editor;
  readonly draft: Draft;
  private readonly tabs: Tabs;
  private readonly listeners: ((verdict: Verdict) => void)[] = [];
  private checking: { source: string; done: Promise<Verdict | undefined> } | undefined;
  closed = false;
  /** The latest text is neither in the browser's storage nor in a downloaded file. */
  isAtRisk = false;
  /** The student has not yet been in the editor. */
  isUntouched = true;

  constructor(
    readonly exercise: Exercise,
    readonly shelf: Shelf,
    readonly python: Python,
  ) {
    const file = `${exercise.name}.py`;
    byId("file").textContent = file;
    document.title = `${exercise.title} · Settebello`;
    this.draft = new Draft(shelf, exercise);
    this.editor = new Editor(byId("editor"), this.draft.text, file);
    this.editor.onChange(() => this.showKept(this.draft.write(this.editor.text), true));
    this.editor.view.contentDOM.addEventListener("focus", () => {
      this.isUntouched = false;
    });
    this.showKept(shelf.set("exercise", exercise.name), false);
    showLevels(exercise);
    const offered = views.filter((view) => view.offered?.(exercise) ?? true);
    this.tabs = new Tabs(offered, this);
    this.show(offered[0].id);
  }

  show(view: string): void {
    this.tabs.show(view);
  }

  onVerdict(listener: (verdict: Verdict) => void): void {
    this.listeners.push(listener);
  }

  check(): Promise<Verdict | undefined> {
    const source = this.editor.text;
    if (this.checking?.source !== source) this.checking = { source, done: this.examine(source) };
    return this.checking.done;
  }

  replace(text: string, why: string): void {
    this.draft.keep(this.editor.text, why);
    this.editor.text = text;
    this.check();
  }

  /** Takes up what the same student has typed in another tab. */
  follow(event: StorageEvent): void {
    if (!this.shelf.isChanged(this.draft.key, event)) return;
    if (event.newValue === null) this.showKept(false, true);
    else this.editor.text = this.draft.takeOver();
  }

  downloaded(): void {
    this.isAtRisk = false;
  }

  close(): void {
    this.closed = true;
    this.draft.flush();
    dismiss("parts");
    this.editor.view.destroy();
  }

  private showKept(kept: boolean, changed: boolean): void {
    const label = kept ? "✓ Salvato in questo browser" : "⚠ Non salvato";
    const isNews = byId("saved").textContent !== label;
    this.isAtRisk = changed && !kept;
    byId("saved").textContent = label;
    if (kept) dismiss("storage");
    else if (isNews) notify("storage", NOT_KEPT);
  }

  private fail(error: Error): undefined {
    notify("python", error.message);
    if (!(error instanceof Stuck) || this.closed) return;
    this.editor.mark({ lines: [error.line], message: error.message });
    this.editor.reveal(error.line);
  }

  private async examine(source: string): Promise<Verdict | undefined> {
    document.body.dataset.state = "checking";
    const verdict = await this.python
      .call<Verdict>("checking.check", { exercise: this.exercise.name, source })
      .catch((error: Error) => this.fail(error));
    if (this.closed) return undefined;
    if (verdict) this.tell(verdict, source);
    if (this.checking?.source === source) {
      this.checking = undefined;
      document.body.dataset.state = "checked";
    }
    return verdict;
  }

  private tell(verdict: Verdict, source: string): void {
    const { step } = verdict;
    dismiss("python");
    if (!verdict.unreadable) showLevels(this.exercise, verdict);
    // Lines typed meanwhile would put the mark in the wrong place.
    if (source === this.editor.text) this.editor.mark(step);
    for (const listener of this.listeners) listener(verdict);
    const passed = Object.values(verdict.levels).flatMap((tests) => tests.map((t) => t.passed));
    const count = `Prove superate: ${passed.filter(Boolean).length} su ${passed.length}.`;
    announce(`${verdict.unreadable ? "" : count} ${step?.summary ?? verdict.praise}`);
  }
}
