// The verdict: the next thing to do, its hints, and each test. The advice is Python's.
import { button, element } from "../dom";
import { type Step, score, type Verdict } from "../verdict";
import type { Desk, View } from "../view";
import { scrollToLevel } from "./handout";

export const results: View = {
  id: "results",
  label: "Prove",
  mount(panel, desk) {
    panel.append(element("p", { className: "soft" }, "Python si sta avviando: un momento…"));
    let [rule, hintsShown] = ["", 0];
    let before: Verdict | undefined;
    desk.onVerdict((verdict) => {
      const { step } = verdict;
      if (step?.rule !== rule) [rule, hintsShown] = [step?.rule ?? "", 0];
      const notices = verdict.notices.filter((text) => !(step && text.includes(step.message)));
      panel.replaceChildren(
        ...cheers(before, verdict, desk),
        ...notices.map((text) => element("p", { className: "warning" }, `⚠ ${text}`)),
        step ? nextStep(step, desk) : element("p", { className: "cheer" }, `★ ${verdict.praise}`),
        element("div", { className: "failure", innerHTML: verdict.output }),
        hints(step?.hints ?? [], hintsShown, () => hintsShown++),
        ...(verdict.unreadable ? [] : everyTest(verdict, desk)),
      );
      panel.scrollTop = 0;
      if (!verdict.unreadable) before = verdict;
    });
    return undefined;
  },
};

function cheers(before: Verdict | undefined, now: Verdict, { exercise }: Desk): HTMLElement[] {
  if (!before || !now.step) return [];
  const gained = exercise.levels.map(({ name }) => score(now, name)[0] - score(before, name)[0]);
  const current = exercise.levels.findIndex(({ name }) => name === now.step?.level);
  const completed = exercise.levels.findLast((_, at) => at < current && gained[at] > 0);
  const more = gained.reduce((sum, each) => sum + each);
  if (more <= 0) return [];
  const tests = more === 1 ? "Una prova superata in più." : `${more} prove superate in più.`;
  const text = completed ? `★ Livello ${completed.name} completato!` : `✓ ${tests}`;
  return [element("p", { className: "cheer" }, text)];
}

function nextStep(step: Step, desk: Desk): HTMLElement {
  const lines = step.lines.map((n) => button(`Vai alla riga ${n}`, () => desk.editor.goTo(n)));
  const reread = button(`Rileggi il livello ${step.level}`, () => {
    desk.show("handout");
    scrollToLevel(step.level);
    document.getElementById("view-handout")?.focus({ preventScroll: true });
  });
  return element(
    "section",
    { id: "next-step", className: step.unwritten ? "to-write" : "to-fix" },
    element("h2", {}, "La prossima cosa da fare"),
    element("p", { className: "rule", innerHTML: step.rule }),
    element("div", { className: "failure", innerHTML: step.html }),
    element("div", { className: "actions" }, ...lines, reread),
  );
}

function hints(all: string[], shown: number, onAsked: () => void): HTMLElement {
  const list = element("div", { className: "hints" });
  const add = () => {
    const number = list.querySelectorAll(".hint").length + 1;
    const title = element("b", {}, `Suggerimento ${number} di ${all.length}`);
    const text = element("p", { innerHTML: all[number - 1] });
    const hint = element("div", { className: "hint", tabIndex: -1 }, title, text);
    ask.before(hint);
    ask.textContent = "Un altro suggerimento";
    ask.hidden = number === all.length;
    return hint;
  };
  const ask = button("Dammi un suggerimento", () => {
    onAsked();
    add().focus();
  });
  if (all.length) list.append(ask);
  for (const _ of all.slice(0, shown)) add();
  return list;
}

function everyTest(verdict: Verdict, { exercise }: Desk): HTMLElement[] {
  const levels = exercise.levels.map(({ name, title }) => {
    const [passed, total] = score(verdict, name);
    const tests = verdict.levels[name].map((test) =>
      element(
        "li",
        { className: test.passed ? "passed" : "" },
        element(
          "b",
          { role: "img", ariaLabel: test.passed ? "superata" : "non superata" },
          test.passed ? "✓" : "○",
        ),
        element("span", { innerHTML: test.rule }),
      ),
    );
    const summary = element("summary", {}, `${title}: ${passed} su ${total}`);
    return element("details", { className: "tests" }, summary, element("ul", {}, ...tests));
  });
  return [element("h2", {}, "Tutte le prove"), ...levels];
}
