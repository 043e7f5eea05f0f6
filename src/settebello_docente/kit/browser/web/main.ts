import "./style/index.css";
import { content, type Exercise } from "./content";
import { OpenDesk } from "./desk";
import { byId } from "./dom";
import { Python } from "./python";
import { Shelf } from "./shelf";
import { stillHere, whoIsHere } from "./welcome";

const python = new Python();
const choice = byId<HTMLSelectElement>("exercise");
let desk: OpenDesk | undefined;

function open(exercise: Exercise, shelf: Shelf): void {
  // An interpreter holds one exercise's tests, and one student's console.
  if (desk) python.restart();
  desk?.close();
  const opened = new OpenDesk(exercise, shelf, python);
  desk = opened;
  choice.value = exercise.name;
  opened.editor.onChange(() => opened.draft.write(opened.editor.text));
  opened.check();
}

async function check(): Promise<void> {
  desk?.show("results");
  const line = (await desk?.check())?.step?.lines[0];
  if (line) desk?.editor.reveal(line);
}

async function begin(): Promise<void> {
  const shelf = new Shelf(await whoIsHere());
  const named = (name?: string) => content.exercises.find((each) => each.name === name);
  stillHere(shelf.student);
  byId("who").textContent = shelf.student;
  choice.onchange = () => {
    shelf.set("exercise", choice.value);
    open(named(choice.value) ?? content.exercises[0], shelf);
  };
  open(named(shelf.get("exercise")) ?? content.exercises[0], shelf);
}

byId("check").onclick = check;
python.restart();
begin();
