import { element } from "../dom";
import type { View } from "../view";

export const handout: View = {
  id: "handout",
  label: "Traccia",
  mount(panel, { exercise }) {
    panel.append(element("article", { className: "prose", innerHTML: exercise.handout }));
    for (const link of panel.querySelectorAll<HTMLAnchorElement>("a[href]:not([href^='#'])")) {
      link.target = "_blank";
    }
    return undefined;
  },
};

export function scrollToLevel(level: string): void {
  const named = new RegExp(`^\\W*livello\\W+${level}`, "i");
  const headings = document.querySelectorAll("#view-handout :is(h1, h2, h3)");
  [...headings].find((heading) => named.test(heading.textContent ?? ""))?.scrollIntoView();
}
