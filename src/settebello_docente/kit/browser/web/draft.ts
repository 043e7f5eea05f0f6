// One student's text for one exercise: saved at each key, with the versions that it replaced.
import type { Exercise } from "./content";
import type { Shelf } from "./shelf";

const KEPT_VERSIONS = 8;
const VERSION_EVERY_MS = 10 * 60_000;
// A change that removes this many characters may be an accident.
const LARGE_CUT = 400;
const AT_ONCE_MS = 200;
const CARRY_AFTER_MS = 500;
const OTHER_TAB = "scritta in un'altra scheda";

interface Saved {
  text: string;
  time: number;
  /** The length of the skeleton that the page had. */
  skeleton: number;
}

export interface Version {
  text: string;
  time: number;
  why: string;
}

export class Draft {
  readonly key: string;
  /** What this tab last read or wrote. */
  private known: Saved;
  private isOwn = false;
  private carrying = 0;

  constructor(
    private readonly shelf: Shelf,
    private readonly exercise: Exercise,
  ) {
    this.key = `work/${exercise.name}`;
    this.known = this.stored();
    const carried = shelf.carried<Saved>(this.key);
    if (carried && carried.time > this.known.time) {
      this.keep(this.known.text, "scritta in un'altra copia della pagina");
      shelf.set(this.key, carried);
      this.known = carried;
    }
  }

  get text(): string {
    return this.known.text;
  }

  /** Whether the work comes from a page with another skeleton. */
  get hasNewSkeleton(): boolean {
    return this.known.skeleton !== this.exercise.skeleton.length;
  }

  /** What another tab has written. If the two wrote at once, this one's text becomes a version. */
  takeOver(): string {
    if (this.isOwn && Date.now() - this.known.time < AT_ONCE_MS) this.keep(this.text, OTHER_TAB);
    this.known = this.stored();
    this.isOwn = false;
    return this.text;
  }

  /** Whether the browser has kept it. */
  write(text: string): boolean {
    if (text === this.text) return true;
    const [old, time] = [this.stored().text, Date.now()];
    const isDue = time - (this.versions()[0]?.time ?? 0) > VERSION_EVERY_MS;
    if (old !== this.text) this.keep(old, OTHER_TAB);
    else if (old.length - text.length > LARGE_CUT) this.keep(old, "prima di un grosso taglio");
    else if (isDue) this.keep(old, "copia automatica");
    this.known = { text, time, skeleton: this.exercise.skeleton.length };
    this.isOwn = true;
    this.carrying ||= setTimeout(() => this.flush(), CARRY_AFTER_MS);
    this.shelf.set("name", this.shelf.student);
    if (this.shelf.set(this.key, this.known)) return true;
    // The storage is full: the work matters more than its older versions.
    this.setVersions(this.versions().slice(0, 1));
    return this.shelf.set(this.key, this.known);
  }

  flush(): void {
    if (this.carrying) this.shelf.carry(this.key, this.known);
    clearTimeout(this.carrying);
    this.carrying = 0;
  }

  /** The newest first. */
  versions(): Version[] {
    return this.shelf.get<Version[]>(`versions/${this.exercise.name}`) ?? [];
  }

  keep(text: string, why: string): void {
    const older = this.versions();
    if (text === this.exercise.skeleton || older[0]?.text === text) return;
    this.setVersions([{ text, time: Date.now(), why }, ...older.filter((v) => v.text !== text)]);
  }

  private setVersions(versions: Version[]): void {
    this.shelf.set(`versions/${this.exercise.name}`, versions.slice(0, KEPT_VERSIONS));
  }

  private stored(): Saved {
    const { skeleton } = this.exercise;
    const saved = this.shelf.get<Saved>(this.key);
    return saved?.time ? saved : { text: skeleton, time: 0, skeleton: skeleton.length };
  }
}
