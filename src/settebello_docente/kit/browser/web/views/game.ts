// The game on the C64's screen, moved by the code in the editor. The game itself is Python's.
import { Board, type GameView } from "../../../../../settebello/games/board.js";
import { button, element } from "../dom";
import { Stuck } from "../python";
import type { Desk, View } from "../view";

type Call = [name: string, parameters: object];

const SEEDS = 100_000;
const CHANGED = "Hai cambiato il codice: questa partita usa ancora quello di prima.";

export const game: View = {
  id: "game",
  label: "Gioca",
  offered: (exercise) => exercise.gameLevel !== "",
  mount: (panel, desk) => new Game(panel, desk),
};

class Game {
  private readonly host = element("div", { className: "board" });
  private readonly status = element("p", { className: "soft", role: "status" });
  private readonly toLine = button("", () => this.desk.editor.goTo(this.view?.line ?? 0));
  private readonly board: Board;
  private view: GameView | undefined;
  private source: string | undefined;
  private seed = newSeed();
  /** The game so far. With its seed, it brings a fresh Python to the same screen. */
  private calls: Call[] = [];
  private generation = -1;

  constructor(
    panel: HTMLElement,
    private readonly desk: Desk,
  ) {
    this.board = new Board(this.host, (key, turn) => this.press(key, turn), "Un momento…");
    this.board.surroundings = panel;
    this.host.hidden = this.toLine.hidden = true;
    const again = button("Ricomincia da capo", () => this.start(newSeed(), true));
    const actions = element("div", { className: "actions" }, this.toLine, again);
    panel.append(this.host, this.status, actions);
    desk.editor.onChange(() => this.sayIfChanged());
  }

  /** A game under way is never thrown away unasked. */
  shown(): void {
    const isUnderWay = this.calls.length > 1 && !this.view?.fault;
    // The arrows move along the tabs, and must go on doing so.
    const takesKeys = !document.querySelector("#tabs :focus-visible");
    if (!isUnderWay && this.source !== this.desk.editor.text) this.start(this.seed, takesKeys);
    else if (takesKeys) this.board.focus();
  }

  private async start(seed: number, takesKeys: boolean): Promise<void> {
    const [source, focused] = [this.desk.editor.text, document.activeElement];
    [this.seed, this.source, this.calls] = [seed, source, []];
    this.status.textContent = "Preparo il tavolo…";
    await this.play(["playing.start", { exercise: this.desk.exercise.name, source, seed }]);
    if (takesKeys && document.activeElement === focused) this.board.focus();
  }

  private press(key: string, turn: number): void {
    if (!this.host.isConnected) this.board.close();
    // The same seed, so that a mended file meets the same cards.
    else if (this.view?.fault && key === "enter") this.start(this.seed, false);
    else if (this.view?.fault) this.board.show(this.view);
    else this.play(["playing.press", { key, turn }]);
  }

  private async play(call: Call): Promise<void> {
    const { calls } = this;
    try {
      const view = await this.answer(call, calls);
      if (calls === this.calls) this.show(view);
    } catch (error) {
      this.source = undefined;
      if (this.view) this.board.show({ ...this.view, pause: 0 });
      this.status.textContent = (error as Error).message;
    }
  }

  private async answer(call: Call, calls: Call[]): Promise<GameView> {
    const { python, exercise } = this.desk;
    const earlier = [...calls];
    calls.push(call);
    try {
      if (this.generation !== python.generation) {
        for (const each of earlier) await python.call(...each);
      }
      const view = await python.call<GameView>(...call, earlier);
      this.generation = python.generation;
      return view;
    } catch (error) {
      if (!(error instanceof Stuck)) throw error;
      const { message, line } = error;
      return python.call("playing.stopped", { exercise: exercise.name, message, line });
    }
  }

  private show(view: GameView): void {
    this.view = view;
    this.host.hidden = false;
    this.host.classList.toggle("stopped", view.fault !== "");
    this.toLine.hidden = !view.line;
    this.toLine.textContent = `Vai alla riga ${view.line}`;
    this.sayIfChanged();
    this.board.show(view);
  }

  private sayIfChanged(): void {
    if (!this.view) return;
    const text = this.view.fault || this.source === this.desk.editor.text ? "" : CHANGED;
    if (this.status.textContent !== text) this.status.textContent = text;
  }
}

function newSeed(): number {
  return Math.floor(Math.random() * SEEDS);
}
