// The lessons of this exercise, one at a time.
import { element } from "../dom";
import { OpenLesson } from "../lessons/lesson";
import type { View } from "../view";

const KEYS = "Maiusc+Invio esegue la cella in cui scrivi. Per uscirne: Esc, poi Tab.";

export const lessons: View = {
  id: "lessons",
  label: "Lezioni",
  offered: (exercise) => exercise.lessons.length > 0,
  mount(panel, desk) {
    const all = desk.exercise.lessons;
    const key = `lesson-open/${desk.exercise.name}`;
    const options = all.map(({ name, title }) => element("option", { value: name }, title));
    const menu = element("select", { ariaLabel: "Lezione" }, ...options);
    menu.value = (all.find(({ name }) => name === desk.shelf.get(key)) ?? all[0]).name;
    let open: OpenLesson | undefined;
    const show = () => {
      open?.close();
      open = new OpenLesson(all[menu.selectedIndex], desk);
      panel.append(open.element);
    };
    menu.onchange = () => {
      desk.shelf.set(key, menu.value);
      show();
    };
    addEventListener("storage", (event) => {
      if (panel.isConnected) for (const cell of open?.cells ?? []) cell.follow(event);
    });
    panel.append(menu, element("p", { id: "lesson-keys", className: "soft" }, KEYS));
    return { shown: () => open ?? show() };
  },
};
