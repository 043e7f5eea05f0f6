// What a cell shows. The messages are Python's; `html` is already escaped.
import { borderOf, type Frame, paint } from "../../../../../c64card/render/screen.js";
import { button, element } from "../dom";
import type { Desk } from "../view";

export type Output =
  | { kind: "text"; text: string }
  | { kind: "picture"; frame: Frame; scale: number; border: boolean; alt: string }
  | { kind: "chart"; svg: string; alt: string }
  | { kind: "failure"; html: string; file: string; line: number }
  | { kind: "progress"; level: string | null }
  | { kind: "game" };

export async function shown(output: Output, desk: Desk): Promise<HTMLElement> {
  switch (output.kind) {
    case "text":
      return element("pre", {}, output.text);
    case "picture": {
      const canvas = element("canvas", { role: "img", ariaLabel: output.alt });
      paint(canvas, output.frame);
      canvas.style.width = `${canvas.width * output.scale}px`;
      if (output.border) canvas.style.border = `1rem solid ${borderOf(output.frame)}`;
      return canvas;
    }
    case "chart": {
      const src = `data:image/svg+xml,${encodeURIComponent(output.svg)}`;
      return element("img", { src, alt: output.alt });
    }
    case "failure": {
      const isInTheEditor = output.file === `${desk.exercise.name}.py`;
      const failure = element("div", { className: "failure", innerHTML: output.html });
      failure.append(...toLines(isInTheEditor ? [output.line] : [], desk));
      return failure;
    }
    case "progress":
      return progress(output.level, desk);
    case "game":
      return desk.exercise.gameLevel
        ? button("Apri la scheda «Gioca»", () => openGame(desk), "primary")
        : element("p", {}, "In questa pagina il gioco non c'è.");
  }
}

async function progress(level: string | null, desk: Desk): Promise<HTMLElement> {
  const verdict = await desk.check();
  if (!verdict) throw new Error("Le prove non sono finite: leggi l'avviso in cima alla pagina.");
  const innerHTML = await desk.python.call<string>("lessons.progress", { level });
  const report = element("div", { className: "failure progress", innerHTML });
  // The count beside each bar says the same.
  for (const bar of report.querySelectorAll("progress")) bar.ariaHidden = "true";
  report.append(...toLines(verdict.step?.lines ?? [], desk));
  return report;
}

function toLines(lines: number[], { editor }: Desk): HTMLElement[] {
  return lines.map((line) => button(`Vai alla riga ${line}`, () => editor.goTo(line)));
}

function openGame(desk: Desk): void {
  document.getElementById("tab-game")?.focus();
  desk.show("game");
}
