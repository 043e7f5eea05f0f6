import type { Exercise } from "./content";
import { announce, byId, dismiss, notify } from "./dom";
import { Draft } from "./draft";
import { Editor } from "./editor";
import { showLevels } from "./levels";
import type { Python } from "./python";
import type { Shelf } from "./shelf";
import { Tabs } from "./tabs";
import type { Verdict } from "./verdict";
import type { Desk } from "./view";
import { views } from "./views";

export class OpenDesk implements Desk {
  readonly editor: Editor;
  readonly draft: Draft;
  private readonly tabs: Tabs;
  private readonly listeners: ((verdict: Verdict) => void)[] = [];
  private checking: { source: string; done: Promise<Verdict | undefined> } | undefined;
  private closed = false;

  constructor(
    readonly exercise: Exercise,
    readonly shelf: Shelf,
    readonly python: Python,
  ) {
    const file = `${exercise.name}.py`;
    byId("file").textContent = file;
    document.title = `${exercise.title} · Settebello`;
    this.draft = new Draft(shelf, exercise);
    this.editor = new Editor(byId("editor"), this.draft.read(), file);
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

  close(): void {
    this.closed = true;
    this.editor.view.destroy();
  }

  private async examine(source: string): Promise<Verdict | undefined> {
    document.body.dataset.state = "checking";
    const verdict = await this.python
      .call<Verdict>("checking.check", { exercise: this.exercise.name, source })
      .catch((error: Error) => void notify("python", error.message));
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
