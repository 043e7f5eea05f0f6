// «Apri» and «Versioni»: whatever they replace is kept as a version.
import type { OpenDesk } from "./desk";
import { choice, showDialog } from "./dialog";
import { button, dismiss, element, notify } from "./dom";

// Python refuses a larger file by its size alone.
const MOST_BYTES = 64 << 20;

function base64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("Non riesco a leggere questo file."));
    reader.readAsDataURL(blob);
  });
}

/** `deskOf` gives the desk of an exercise, since the file may be for another. */
export async function openFile(file: File, desk: OpenDesk, deskOf: (name: string) => OpenDesk) {
  try {
    const { name, size } = file;
    const content = await base64(file.slice(0, size > MOST_BYTES ? 0 : size));
    const { source, exercise } = await desk.python.call<{ source: string; exercise: string }>(
      "opening.read",
      { exercise: desk.exercise.name, name, size, content },
    );
    if (desk.closed) return;
    const target = deskOf(exercise);
    target.replace(source, `prima di aprire ${name}`);
    notify("file", `Ho aperto ${name}. Il codice che c'era prima è in «Versioni».`);
    offerNewParts(target);
  } catch (error) {
    notify("file", (error as Error).message);
  }
}

/** For work begun on a page that assigned fewer levels. */
export async function offerNewParts(desk: OpenDesk): Promise<void> {
  const complete = () =>
    desk.python.call<string>("opening.completed", {
      exercise: desk.exercise.name,
      source: desk.editor.text,
    });
  const source = desk.editor.text;
  if ((await complete().catch(() => source)) === source || desk.closed) return;
  const add = button("Aggiungile al mio file", async () => {
    try {
      desk.replace(await complete(), "prima di aggiungere le parti nuove");
      dismiss("parts");
    } catch (error) {
      notify("file", (error as Error).message);
    }
  });
  notify(
    "parts",
    "Lo scheletro di questa pagina ha delle parti che nel tuo file non ci sono.",
    add,
  );
}

export function showVersions(desk: OpenDesk): void {
  const entry = (title: string, text: string, label: string) =>
    element(
      "details",
      { className: "tests" },
      element("summary", {}, title),
      element("pre", { tabIndex: 0 }, text),
      element(
        "p",
        {},
        choice(label, () => desk.replace(text, "prima di tornare indietro")),
      ),
    );
  const versions = desk.draft.versions().map(({ text, time, why }) => {
    const when = new Date(time).toLocaleString("it", { dateStyle: "medium", timeStyle: "short" });
    return entry(`${when}, ${why}`, text, "Torna a questa versione");
  });
  showDialog(
    "Versioni",
    [
      "Se torni a una di queste, il codice di adesso resta qui, come un'altra versione.",
      ...versions,
      entry("Lo scheletro di partenza", desk.exercise.skeleton, "Ricomincia da capo"),
    ],
    choice("Chiudi"),
  );
}
