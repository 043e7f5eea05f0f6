// One student's text for one exercise: saved at each key, with the versions that it replaced.
import type { Exercise } from "./content";
import type { Shelf } from "./shelf";

const KEPT_VERSIONS = 8;
const VERSION_EVERY_MS = 10 * 60_000;
// A change that removes this many characters may be an accident.
const LARGE_CUT = 400;
const AT_ONCE_MS = 200;

export interface Version {
  text: string;
  time: number;
  why: string;
}

export class Draft {
  /** The text that this tab last read or wrote. */
  private known: string;
  private writtenAt = 0;
  readonly key: string;

  constructor(
    private readonly shelf: Shelf,
    private readonly exercise: Exercise,
  ) {
    this.key = `work/${exercise.name}`;
    this.known = this.stored();
  }

  read(): string {
    this.known = this.stored();
    return this.known;
  }

  /** What another tab has written. If the two wrote at once, this one's text becomes a version. */
  takeOver(): string {
    if (Date.now() - this.writtenAt < AT_ONCE_MS)
      this.keep(this.known, "scritta in un'altra scheda");
    return this.read();
  }

  /** Whether the work was begun on a page with another skeleton. It says so once. */
  hasNewSkeleton(): boolean {
    const [key, { skeleton }] = [`skeleton/${this.exercise.name}`, this.exercise];
    const before = this.shelf.get<number>(key) ?? skeleton.length;
    this.shelf.set(key, skeleton.length);
    return before !== skeleton.length;
  }

  /** Whether the browser has kept it. */
  write(text: string): boolean {
    const stored = this.stored();
    if (text === this.known) return true;
    if (stored !== this.known) this.keep(stored, "scritta in un'altra scheda");
    else if (stored.length - text.length > LARGE_CUT)
      this.keep(stored, "prima di un grosso taglio");
    else if (Date.now() - (this.versions()[0]?.time ?? 0) > VERSION_EVERY_MS) {
      this.keep(stored, "copia automatica");
    }
    this.known = text;
    this.writtenAt = Date.now();
    this.shelf.set("name", this.shelf.student);
    return this.shelf.set(this.key, text);
  }

  /** The newest first. */
  versions(): Version[] {
    return this.shelf.get<Version[]>(`versions/${this.exercise.name}`) ?? [];
  }

  keep(text: string, why: string): void {
    const older = this.versions();
    if (text === this.exercise.skeleton || older[0]?.text === text) return;
    const versions = [{ text, time: Date.now(), why }, ...older.filter((v) => v.text !== text)];
    this.shelf.set(`versions/${this.exercise.name}`, versions.slice(0, KEPT_VERSIONS));
  }

  private stored(): string {
    return this.shelf.get<string>(this.key) ?? this.exercise.skeleton;
  }
}
