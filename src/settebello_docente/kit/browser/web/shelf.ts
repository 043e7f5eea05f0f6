// What the browser keeps for each student. Reads and writes are immediate, so a crash loses nothing.
import { carried, carriedKeys, carry } from "./carrier";

const PREFIX = "settebello/1/";

/** «Bianchi Anna» and «anna  bianchi» are the same person. */
function spelling(name: string): string {
  const letters = name.normalize("NFD").replace(/[\p{M}'’`.]/gu, "");
  return letters
    .toLowerCase()
    .split(/[\s,/-]+/)
    .filter(Boolean)
    .sort()
    .join(" ");
}

/** Undefined where the browser refuses. */
export function attempt<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class Shelf {
  private readonly prefix: string;
  // What the browser would not keep lasts at least as long as the tab.
  private readonly refused = new Map<string, string>();

  constructor(readonly student: string) {
    this.prefix = `${PREFIX}${spelling(student)}/`;
  }

  /** The names under which this browser holds something. */
  static students(): string[] {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const names = keys.filter((key) => key.startsWith(PREFIX) && key.endsWith("/name"));
    return names.flatMap((key) => attempt(() => JSON.parse(localStorage[key])) ?? []).sort();
  }

  isOf(name: string): boolean {
    return spelling(name) === spelling(this.student);
  }

  get<Value>(key: string): Value | undefined {
    const text = () => this.refused.get(key) ?? localStorage.getItem(this.prefix + key) ?? "";
    return attempt(() => JSON.parse(text()));
  }

  /** Whether the browser has kept it. */
  set(key: string, value: unknown): boolean {
    const text = JSON.stringify(value);
    try {
      localStorage.setItem(this.prefix + key, text);
      this.refused.delete(key);
      return true;
    } catch {
      this.refused.set(key, text);
      return false;
    }
  }

  /** For a copy of the page that does not see this storage. */
  carry(key: string, value: unknown): void {
    attempt(() => carry(this.prefix + key, JSON.stringify(value)));
  }

  carried<Value>(key: string): Value | undefined {
    return attempt(() => JSON.parse(carried(this.prefix + key)));
  }

  /** Whether another tab has just written `key`. */
  isChanged(key: string, event: StorageEvent): boolean {
    return event.key === this.prefix + key;
  }

  clear(): void {
    for (const key of attempt(carriedKeys) ?? []) if (key.startsWith(this.prefix)) carry(key);
    for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
      if (key.startsWith(this.prefix)) localStorage.removeItem(key);
    }
  }
}
