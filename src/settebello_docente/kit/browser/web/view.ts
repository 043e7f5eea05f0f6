import type { Exercise } from "./content";
import type { Editor } from "./editor";
import type { Python } from "./python";
import type { Shelf } from "./shelf";
import type { Verdict } from "./verdict";

/** One student at work on one exercise. When either changes, every view is made again. */
export interface Desk {
  exercise: Exercise;
  editor: Editor;
  python: Python;
  /** This student's storage. */
  shelf: Shelf;
  /** Runs the public tests on the editor's text. Undefined if Python could not. */
  check(): Promise<Verdict | undefined>;
  /** Calls `listener` with each new verdict. */
  onVerdict(listener: (verdict: Verdict) => void): void;
  show(view: string): void;
}

/** A tab beside the editor. */
export interface View {
  id: string;
  label: string;
  /** Whether this exercise has it; it does, by default. */
  offered?(exercise: Exercise): boolean;
  /** Fills the tab's panel. */
  mount(panel: HTMLElement, desk: Desk): Mounted | undefined;
}

export interface Mounted {
  /** Each time that the tab is chosen. */
  shown?(): void;
}
