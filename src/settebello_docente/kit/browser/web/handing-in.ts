// «Consegna». It needs no Python, so the work can be taken out even where Python does not start.
import type { OpenDesk } from "./desk";
import { choice, showDialog } from "./dialog";
import { download, element, notify } from "./dom";
import { score } from "./verdict";

const SIGNATURE = /^STUDENTE *(?:: *str *)?= *(["'])((?:\\.|(?!\1).)*)\1/m;

function signed(source: string, name: string): string {
  const line = `STUDENTE = ${JSON.stringify(name)}`;
  if (SIGNATURE.test(source)) return source.replace(SIGNATURE, () => line);
  // At the end, so that every line keeps its number.
  return `${source.trimEnd()}\n\n${line}\n`;
}

export function handIn(desk: OpenDesk): void {
  const { editor, exercise, shelf } = desk;
  const written = editor.text.match(SIGNATURE)?.[2].replace(/\\(.)/g, "$1").trim();
  const field = element("input", { value: written || shelf.student, maxLength: 80 });
  const state = element("p", { role: "status" }, "Provo il tuo codice…");
  const save = () => {
    const name = field.value.trim() || shelf.student;
    const file = `${exercise.name}_${name.replace(/[^\p{L}\p{N}\p{M}'-]+/gu, "_")}.py`;
    download(file, signed(editor.text, name));
    desk.downloaded();
    notify("file", `Trovi ${file} tra i download. Ora mandalo all'insegnante, come ti ha chiesto.`);
  };
  const isOther = written && !shelf.isOf(written);
  const warning = `⚠ Il file è firmato «${written}», ma qui sei «${shelf.student}»: controlla.`;
  showDialog(
    `Consegna ${exercise.title}`,
    [
      state,
      ...(isOther ? [element("p", { className: "warning" }, warning)] : []),
      element("label", {}, "Firma: cognome e nome", field),
      "La pagina non spedisce niente: scarica il file da dare all'insegnante. Con «Apri» puoi " +
        "anche usarlo per continuare su un altro computer.",
    ],
    choice("Scarica il file", save, "primary"),
    choice("Annulla"),
  );
  desk.check().then((verdict) => {
    const levels =
      verdict && exercise.levels.map((l) => `${l.name} ${score(verdict, l.name).join("/")}`);
    const passed = levels ? `Prove superate: ${levels.join(", ")}.` : "";
    state.textContent = verdict?.unreadable ? `⚠ ${verdict.step?.summary}` : passed;
  });
}
