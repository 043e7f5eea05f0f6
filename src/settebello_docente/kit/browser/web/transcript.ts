// Runs one command through console.py, and shows what it prints, asks and gets wrong.
import { button, element } from "./dom";
import type { Desk } from "./view";

export interface Command {
  code: string;
  /** Its name in messages. A `.py` runs as that module; anything else shows its last value. */
  file: string;
  is_main?: boolean;
}

interface Reply {
  output: [kind: string, text: string][];
  asks: boolean;
  failure: { html: string; message: string; file: string; lines: number[] } | null;
}

export class Transcript {
  readonly element = element("div", { className: "transcript" });
  /** Gives up waiting for an answer to input(). */
  abandon = () => {};
  private readonly output = element("pre");

  /** Commands given to the same `console` share their variables. */
  constructor(
    private readonly desk: Desk,
    private readonly console: string,
  ) {
    this.element.append(this.output);
  }

  /** Whether it asked for input. `setUp` is what a fresh console would need first. */
  async run(command: Command, setUp: Command[] = []): Promise<boolean> {
    const answers: string[] = [];
    const given = (each: Command) => ({ ...each, console: this.console, answers });
    const earlier = setUp.map((each): [string, object] => ["console.run", given(each)]);
    try {
      for (;;) {
        this.element.ariaBusy = "true";
        const reply = await this.desk.python.call<Reply>("console.run", given(command), earlier);
        this.element.ariaBusy = "false";
        this.show(reply);
        const answer = reply.asks ? await this.ask() : undefined;
        if (answer === undefined) return reply.asks || answers.length > 0;
        answers.push(answer);
      }
    } catch (error) {
      this.element.ariaBusy = "false";
      this.element.append(element("p", { className: "warning" }, (error as Error).message));
      return false;
    }
  }

  private show({ output, failure }: Reply): void {
    // A repeated run prints the same, and a screen reader should hear only what is new.
    let known = this.output.textContent?.length ?? 0;
    for (const [className, text] of output) {
      if (text.length > known)
        this.output.append(element("span", { className }, text.slice(known)));
      known = Math.max(0, known - text.length);
    }
    if (!failure) return;
    this.element.append(element("div", { className: "failure", innerHTML: failure.html }));
    if (failure.file === `${this.desk.exercise.name}.py`) {
      const [line] = failure.lines;
      this.desk.editor.mark(failure);
      this.element.append(button(`Vai alla riga ${line}`, () => this.desk.editor.goTo(line)));
    }
  }

  private ask(): Promise<string | undefined> {
    const question = this.output.textContent?.split("\n").at(-1) || "Risposta per input()";
    const field = element("input", { ariaLabel: question, autocapitalize: "off" });
    const form = element("form", { className: "actions" }, field, element("button", {}, "Invia"));
    return new Promise<string | undefined>((resolve) => {
      this.abandon = () => resolve(undefined);
      form.append(button("Interrompi", this.abandon));
      form.onsubmit = (event) => {
        event.preventDefault();
        resolve(field.value);
      };
      this.element.append(form);
      field.focus();
    }).finally(() => form.remove());
  }
}
