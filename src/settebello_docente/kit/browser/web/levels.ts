// The strip that shows how far each level is.
import type { Exercise } from "./content";
import { byId, element } from "./dom";
import { score, type Verdict } from "./verdict";

export function showLevels({ levels }: Exercise, verdict?: Verdict): void {
  const items = levels.map(({ name, title }) => {
    const [value, max] = verdict ? score(verdict, name) : [0, 0];
    const [done, current] = [verdict && value === max, verdict?.step?.level === name];
    const count = verdict ? `${value}/${max}` : "…";
    return element(
      "li",
      { className: done ? "done" : "", ariaCurrent: current ? "step" : null, title },
      element(
        "b",
        {},
        element("i", { ariaHidden: "true" }, done ? "✓ " : current ? "► " : ""),
        name,
      ),
      element("span", { className: "topic" }, title),
      element("span", { className: "count" }, count),
      element("progress", { max: max || 1, value, ariaHidden: "true" }),
    );
  });
  byId("levels").replaceChildren(...items);
}
