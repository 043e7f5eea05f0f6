import "./style/index.css";
import { indentLess, indentMore, undo } from "@codemirror/commands";
import { content } from "./content";
import { OpenDesk } from "./desk";
import { choice, showDialog } from "./dialog";
import { byId } from "./dom";
import { handIn } from "./handing-in";
import { offerNewParts, openFile, showVersions } from "./opening";
import { Python } from "./python";
import { Shelf } from "./shelf";
import { leave, watchPresence, whoIsHere } from "./welcome";

const python = new Python();
python.restart();
const shelf = new Shelf(await whoIsHere());
const exercises = byId<HTMLSelectElement>("exercise");
let desk = opened(shelf.get("exercise"));

function opened(name?: string): OpenDesk {
  const exercise = content.exercises.find((each) => each.name === name) ?? content.exercises[0];
  const made = new OpenDesk(exercise, shelf, python);
  exercises.value = exercise.name;
  made.check().then((verdict) => made.isUntouched && made.editor.reveal(verdict?.step?.lines[0]));
  if (made.draft.hasNewSkeleton) offerNewParts(made);
  return made;
}

function deskOf(name: string): OpenDesk {
  if (name === desk.exercise.name) return desk;
  shelf.set("exercise", name);
  desk.close();
  python.restart(); // an interpreter holds the tests of one exercise
  desk = opened(name);
  return desk;
}

async function check(): Promise<void> {
  const asked = desk;
  asked.show("results");
  const verdict = await asked.check();
  if (asked.closed) return;
  asked.editor.reveal(verdict?.step?.lines[0]);
  byId("side").scrollIntoView({ block: "nearest" });
}

function signOut(erase: boolean): void {
  desk.close();
  if (erase) shelf.clear();
  leave();
  location.reload();
}

function sayGoodbye(): void {
  const confirm = () =>
    showDialog(
      "Cancello tutto?",
      ["Il tuo lavoro sparirà da questo computer, per ogni esercizio. L'hai scaricato?"],
      choice("No, torna indietro", () => {}, "primary"),
      choice("Sì, cancella ed esci", () => signOut(true)),
    );
  showDialog(
    "Lasci il computer?",
    [
      desk.isAtRisk
        ? "⚠ Il tuo lavoro non è salvato: se esci lo perdi. Prima scaricalo con «Consegna»."
        : "Il tuo lavoro resta in questo browser, sotto il tuo nome. Per portarlo via usa «Consegna».",
    ],
    choice("Esci", () => signOut(false), "primary"),
    choice("Esci e cancella il mio lavoro", confirm),
    choice("Resta"),
  );
}

const chosenFile = byId<HTMLInputElement>("chosen-file");
const help = byId<HTMLTemplateElement>("help-text").content;
const actions = {
  check,
  open: () => chosenFile.click(),
  versions: () => showVersions(desk),
  "hand-in": () => handIn(desk),
  help: () => showDialog("Aiuto", [help.cloneNode(true)], choice("Chiudi")),
  leave: sayGoodbye,
  indent: () => desk.editor.apply(indentMore),
  outdent: () => desk.editor.apply(indentLess),
  undo: () => desk.editor.apply(undo),
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("who").textContent = shelf.student;
exercises.onchange = () => deskOf(exercises.value);
chosenFile.onchange = async () => {
  for (const file of chosenFile.files ?? []) await openFile(file, desk, deskOf);
  chosenFile.value = "";
};

watchPresence(shelf.student, () =>
  showDialog(
    `Sei ancora ${shelf.student}?`,
    ["La pagina è rimasta aperta per un po'."],
    choice("Sì, sono io", () => {}, "primary"),
    choice("No, cambia persona", () => signOut(false)),
  ),
);
addEventListener("keydown", (event) => {
  const withControl = event.ctrlKey || event.metaKey;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (withControl && (event.key === "Enter" || event.key === "s")) check();
  else if (event.key === "F8") desk.editor.goToMark();
  else return;
  event.preventDefault();
});
addEventListener("pagehide", () => desk.draft.flush());
addEventListener("storage", (event) => desk.follow(event));
addEventListener(
  "beforeunload",
  (event) => desk.isAtRisk && !desk.closed && event.preventDefault(),
);
