// Who is at the computer. A new tab always asks, so nobody meets another's work by accident.
import { button, byId } from "./dom";
import { attempt, Shelf } from "./shelf";

const KEY = "settebello/1/present";
// A tab that the browser reopens after longer than this may have somebody else in front of it.
const AWAY_MS = 20 * 60_000;

/** Calls `onReturn` when somebody touches a page that was left open. */
export function watchPresence(student: string, onReturn: () => void): void {
  let last = Date.now();
  stillHere(student);
  for (const kind of ["keydown", "pointerdown", "wheel"]) {
    const seen = () => {
      if (Date.now() - last > AWAY_MS) onReturn();
      last = Date.now();
      stillHere(student);
    };
    addEventListener(kind, seen, true);
  }
}

function stillHere(student: string): void {
  attempt(() => sessionStorage.setItem(KEY, JSON.stringify({ student, time: Date.now() })));
}

export function leave(): void {
  attempt(() => sessionStorage.removeItem(KEY));
}

export async function whoIsHere(): Promise<string> {
  const present = attempt(() => JSON.parse(sessionStorage[KEY]));
  return Date.now() - present?.time < AWAY_MS ? present.student : ask();
}

function ask(): Promise<string> {
  const [dialog, field] = [byId<HTMLDialogElement>("welcome"), byId<HTMLInputElement>("student")];
  const [lost, known] = [byId<HTMLDetailsElement>("lost"), Shelf.students()];
  const choose = (name: string) => () => {
    field.value = name;
    field.focus();
  };
  field.value = "";
  lost.open = false;
  byId("known").replaceChildren(...known.map((name) => button(name, choose(name))));
  byId("known-title").hidden = !known.length;
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.oncancel = (event) => event.preventDefault();
    dialog.onclose = () => dialog.showModal();
    dialog.onsubmit = () => {
      dialog.onclose = null;
      resolve(field.value.trim().replace(/\s+/g, " "));
    };
  });
}
