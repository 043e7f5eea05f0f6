// A prompt for trying one's own classes. The file is loaded afresh whenever it has changed.
import { Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { button, element } from "../dom";
import { pythonEditing } from "../editor";
import { type Command, Transcript } from "../transcript";
import type { Desk, View } from "../view";

const NAME = "console";
const KEPT_ENTRIES = 60;

export const consoleView: View = {
  id: "console",
  label: "Console",
  mount(panel, desk) {
    new Console(panel, desk);
    return undefined;
  },
};

class Console {
  private readonly log = element("div", { className: "log", role: "log", ariaLabel: "Risposte" });
  private readonly prompt: EditorView;
  private readonly history: string[] = [];
  private recalled = 0;
  private loaded = { source: "", generation: -1 };
  private queue = Promise.resolve();
  private running: Transcript | undefined;

  constructor(
    private readonly panel: HTMLElement,
    private readonly desk: Desk,
  ) {
    const keys = keymap.of([
      { key: "Enter", run: () => this.isComplete() && this.submit() },
      { key: "ArrowUp", run: () => this.recall(-1) },
      { key: "ArrowDown", run: () => this.recall(1) },
    ]);
    const extensions = [
      Prec.high(keys),
      EditorView.lineWrapping,
      pythonEditing("Un comando per la console"),
      placeholder("Scrivi del Python e premi Invio"),
    ];
    this.prompt = new EditorView({ extensions });
    const file = `${desk.exercise.name}.py`;
    const intro = `Qui provi ciò che hai scritto in ${file}. La freccia ↑ riprende un comando.`;
    panel.append(
      element("p", { className: "soft" }, intro),
      this.log,
      element(
        "div",
        { className: "prompt" },
        element("b", { ariaHidden: "true" }, ">>>"),
        this.prompt.dom,
      ),
      element(
        "div",
        { className: "actions" },
        button("Esegui il file", () => this.enqueue(() => this.load(true))),
        button("Pulisci", () => this.enqueue(async () => this.log.replaceChildren())),
      ),
    );
  }

  /** As at Python's prompt, a block ends with an empty line. */
  private isComplete(): boolean {
    const { doc, selection } = this.prompt.state;
    const last = doc.line(doc.lines);
    const opensBlock = /:\s*(#.*)?$/.test(last.text) || /^\s+\S/.test(last.text);
    return !opensBlock && (doc.lines === 1 || selection.main.head >= last.from);
  }

  private submit(): boolean {
    const code = this.prompt.state.doc.toString().trim();
    if (!code) return true;
    if (code !== this.history.at(-1)) this.history.push(code);
    this.recalled = this.history.length;
    this.type("");
    this.enqueue(async () => {
      await this.load(false);
      const file = `comando ${this.history.length}`;
      const shown = element(
        "pre",
        { className: "command" },
        `>>> ${code.replaceAll("\n", "\n... ")}`,
      );
      await this.run({ code, file }, shown);
    });
    return true;
  }

  private recall(step: number): boolean {
    const { doc, selection } = this.prompt.state;
    const next = this.recalled + step;
    const atEdge = doc.lineAt(selection.main.head).number === (step < 0 ? 1 : doc.lines);
    if (!atEdge || next < 0 || next > this.history.length) return false;
    this.recalled = next;
    this.type(this.history[next] ?? "");
    return true;
  }

  private type(insert: string): void {
    const changes = { from: 0, to: this.prompt.state.doc.length, insert };
    this.prompt.dispatch({ changes, selection: { anchor: insert.length } });
  }

  private enqueue(job: () => Promise<unknown>): void {
    this.running?.abandon();
    this.queue = this.queue.then(async () => {
      await job();
      this.panel.scrollTop = this.panel.scrollHeight;
    });
  }

  private async load(asMain: boolean): Promise<void> {
    const { editor, python } = this.desk;
    const { source, generation } = this.loaded;
    if (!asMain && source === editor.text && generation === python.generation) return;
    const command = this.fileCommand();
    const again = generation < 0 ? "" : " Le variabili di prima non ci sono più.";
    const note = `${asMain ? "Eseguo" : "Carico"} ${command.file}.${again}`;
    const heading = element("p", { className: "soft" }, note);
    await python.call("console.forget", { console: NAME }).catch(() => {});
    await this.run({ ...command, is_main: asMain }, heading);
    this.loaded = { source: command.code, generation: python.generation };
  }

  private fileCommand(): Command {
    return { code: this.desk.editor.text, file: `${this.desk.exercise.name}.py` };
  }

  private async run(command: Command, heading: HTMLElement): Promise<void> {
    const transcript = new Transcript(this.desk, NAME);
    this.log.append(element("div", {}, heading, transcript.element));
    while (this.log.children.length > KEPT_ENTRIES) this.log.firstElementChild?.remove();
    this.running = transcript;
    const setUp = command.file.endsWith(".py") ? [] : [this.fileCommand()];
    if (await transcript.run(command, setUp)) this.prompt.focus();
    this.running = undefined;
  }
}
