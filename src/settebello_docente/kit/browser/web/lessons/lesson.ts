// An open lesson. Running a cell first runs those above it that are new or changed.
import type { Lesson } from "../content";
import { element } from "../dom";
import type { Desk } from "../view";
import { Cell } from "./cell";
import { type Output, shown } from "./outputs";

interface Reply {
  outputs: Output[];
  /** It was stopped from outside, and Python is as it was before it. */
  stopped: boolean;
}

export class OpenLesson {
  readonly element = element("article", { className: "prose lesson" });
  readonly cells: Cell[] = [];
  /** The text with which each cell last ran, in this `generation` of Python. */
  private readonly ran = new Map<Cell, string>();
  private generation = -1;
  private readonly waiting = new Set<Cell>();
  private queue = Promise.resolve();

  constructor(
    private readonly lesson: Lesson,
    private readonly desk: Desk,
  ) {
    for (const given of lesson.cells) {
      if ("html" in given) {
        this.element.append(element("div", { innerHTML: given.html }));
        continue;
      }
      const [name, key] = [`cella ${this.cells.length + 1}`, `lesson/${lesson.name}/${given.id}`];
      const cell: Cell = new Cell(name, given, desk.shelf, key, () => this.ask(cell));
      this.cells.push(cell);
      this.element.append(cell.element);
    }
    for (const link of this.element.querySelectorAll("a")) link.target = "_blank";
  }

  close(): void {
    this.element.remove();
    for (const cell of this.cells) cell.editor.destroy();
    if (this.generation >= 0) this.desk.python.call("lessons.forget").catch(() => {});
  }

  private ask(cell: Cell): void {
    if (this.waiting.has(cell)) return;
    this.waiting.add(cell);
    cell.output.ariaBusy = "true";
    this.queue = this.queue.then(async () => {
      this.waiting.delete(cell);
      const top = cell.element.getBoundingClientRect().top;
      await this.runDownTo(cell);
      if (!this.waiting.has(cell)) cell.output.ariaBusy = "false";
      this.keepInSight(cell, top);
    });
  }

  /** The outputs above it may have pushed it away; a student who has moved on is left alone. */
  private keepInSight(cell: Cell, top: number): void {
    const isThere = cell.element.contains(document.activeElement);
    if (!isThere || !this.element.parentElement?.classList.contains("chosen")) return;
    this.element.parentElement.scrollBy(0, cell.element.getBoundingClientRect().top - top);
    cell.output.scrollIntoView({ block: "nearest" });
  }

  private async runDownTo(target: Cell): Promise<void> {
    if (this.generation !== this.desk.python.generation) this.ran.clear();
    for (const cell of this.cells.slice(0, this.cells.indexOf(target))) {
      if (!cell.given.isNeededBelow || this.ran.get(cell) === cell.text) continue;
      // Only the cell that was asked for speaks to a screen reader.
      cell.output.ariaLive = "off";
      if (await this.run(cell)) continue;
      target.output.replaceChildren(warning(`Prima correggi la ${cell.name}: ho dovuto fermarla.`));
      return;
    }
    target.output.ariaLive = "polite";
    await this.run(target);
  }

  /** Whether Python reached its end, or an error. */
  private async run(cell: Cell): Promise<boolean> {
    if (!this.element.isConnected) return false;
    const { python } = this.desk;
    const code = cell.text;
    this.ran.delete(cell);
    const earlier = [...this.ran].map(([each, text]) => this.call(each, text));
    try {
      const { outputs, stopped } = await python.call<Reply>(...this.call(cell, code), earlier);
      this.generation = python.generation;
      if (!stopped) this.ran.set(cell, code);
      const parts = await Promise.all(outputs.map((output) => shown(output, this.desk)));
      const done = element("p", { className: "soft" }, "✓ Eseguita.");
      cell.output.replaceChildren(...(parts.length ? parts : [done]));
      return !stopped;
    } catch (error) {
      cell.output.replaceChildren(warning((error as Error).message));
      return false;
    }
  }

  private call(cell: Cell, code: string): [string, object] {
    const work = { exercise: this.desk.exercise.name, source: this.desk.editor.text };
    return ["lessons.run", { lesson: this.lesson.name, file: cell.name, code, ...work }];
  }
}

function warning(text: string): HTMLElement {
  return element("p", { className: "warning" }, text);
}
