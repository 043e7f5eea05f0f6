import { element } from "../dom";
import type { View } from "../view";

const NO_TERMINAL =
  "In questa pagina non servono comandi: usa il pulsante Prova e le schede qui sopra.";

export const handout: View = {
  id: "handout",
  label: "Traccia",
  mount(panel, { exercise }) {
    panel.append(element("article", { className: "prose", innerHTML: exercise.handout }));
    const commands = [...panel.querySelectorAll("code")];
    const command = commands.find((code) => code.textContent?.startsWith("settebello "));
    command?.closest("article > *")?.after(element("p", { className: "hint" }, NO_TERMINAL));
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
