// A game in a browser: the C64's screen, with a real button over all that is painted as one.
import { borderOf, paint } from "../../c64card/render/screen.js";

/** @typedef {number[]} Area Column, row, width and height, in characters. */
/**
 * @typedef {object} Control
 * @property {string} key
 * @property {string} label
 * @property {boolean} enabled
 * @property {boolean} repeats
 * @property {boolean | null} on
 * @property {Area} area
 */
/**
 * What `Board.view` in board.py gives.
 * @typedef {object} GameView
 * @property {number} turn
 * @property {import("../../c64card/render/screen.js").Frame} frame
 * @property {number} pause Seconds until the game goes on by itself; 0 at the player's move.
 * @property {Control[]} buttons
 * @property {{key: string, area: Area}[]} shortcuts For a pointer: the buttons can do the same.
 * @property {string[]} news The screen in words.
 * @property {string} details More words, which are read only on request.
 * @property {string} fault
 * @property {number} line
 * @property {string[]} notes
 */

/** @type {Record<string, string>} */
const KEY_NAMES = {
  Enter: "enter",
  Escape: "escape",
  Backspace: "backspace",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
const GO_ON = "";
const SCALE = 4;
const DOUBLE_TAP_MS = 350;
const PATIENCE_MS = 5000;
const MARKUP = `
<style>
  :host(:not([hidden])) { display: block; max-width: 680px; line-height: 1.5; }
  #game { padding: 2.94%; border-radius: 8px; outline: none; touch-action: manipulation;
    user-select: none; -webkit-user-select: none; }
  #game:focus-within { outline: 3px solid #1c1640; outline-offset: -3px; }
  #screen { position: relative; }
  canvas { display: block; width: 100%; }
  #screen :is(button, span) { position: absolute; padding: 0; border: 0; background: none;
    cursor: pointer; forced-color-adjust: none; }
  #screen [aria-disabled="true"] { cursor: default; }
  #screen button:focus-visible { outline: 3px solid #000; box-shadow: inset 0 0 0 3px #edf171; }
  @media (hover: hover) {
    #screen [aria-disabled="false"]:hover { box-shadow: inset 0 0 0 3px #edf171; }
  }
  p { margin: 0.25em 0; overflow-wrap: anywhere; }
  #keys { font-weight: 600; }
  #game:focus-within + #keys { visibility: hidden; }
  @media (pointer: coarse) { #keys { display: none; } }
  pre:not(:empty) { padding: 8px; border-left: 4px solid #c46c71; margin: 0.5em 0; }
  pre { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; }
  #news { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
</style>
<div id="game" part="table" tabindex="0" role="group" aria-label="Il gioco" lang="it">
  <div id="screen">
    <canvas role="img"></canvas>
    <div id="news" aria-live="polite"></div>
    <div id="shortcuts" aria-hidden="true"></div>
    <div id="buttons"></div>
  </div>
</div>
<p id="keys">Per giocare con la tastiera, fai prima clic sul tavolo.</p>
<p id="late" role="status"></p>
<pre id="fault" role="alert"></pre>
<div id="notes"></div>`;

export class Board {
  /** @type {Element | null} While this has the focus, letters and digits go to the game too. */
  surroundings = null;
  /** @type {GameView | undefined} */
  #view;
  /** @type {string[]} Keys typed while the last one waits for its answer. */
  #typedAhead = [];
  #isWaiting = false;
  #timer = 0;
  #lastTap = Number.NEGATIVE_INFINITY;
  #closed = new AbortController();
  #root;
  #send;
  #lateNotice;

  /**
   * @param {HTMLElement} host
   * @param {(key: string, turn: number) => void} send Its answer comes to `show`.
   * @param {string} lateNotice What to say when an answer is long in coming.
   */
  constructor(host, send, lateNotice) {
    this.#send = send;
    this.#lateNotice = lateNotice;
    this.#root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    this.#root.innerHTML = MARKUP;
    const game = this.#part("game");
    game.onclick = (event) => this.#clicked(event);
    game.onmousedown = (event) => {
      event.preventDefault(); // or the button would keep the focus, and take the next Enter
      this.focus();
    };
    // On the window and capturing, to come before any shortcut of the page around.
    const options = { capture: true, signal: this.#closed.signal };
    addEventListener("keydown", (event) => this.#typed(event), options);
  }

  /** @param {GameView} view */
  show(view) {
    this.#view = view;
    this.#setWaiting(false);
    const canvas = /** @type {HTMLCanvasElement} */ (this.#root.querySelector("canvas"));
    paint(canvas, view.frame, SCALE);
    canvas.setAttribute("aria-label", `Lo schermo del Commodore 64. ${view.details}`.trim());
    this.#part("game").style.background = borderOf(view.frame);
    this.#showControls(view);
    showLines(this.#part("news"), view.news);
    showLines(this.#part("notes"), view.notes);
    showText(this.#part("fault"), view.fault);
    const next = this.#typedAhead.shift();
    if (next !== undefined) this.#press(next);
    else if (view.pause) this.#timer = setTimeout(() => this.#press(GO_ON), 1000 * view.pause);
  }

  focus() {
    this.#part("game").focus({ preventScroll: true });
  }

  close() {
    this.#closed.abort();
    clearTimeout(this.#timer);
  }

  /** @param {string} id */
  #part(id) {
    return /** @type {HTMLElement} */ (this.#root.getElementById(id));
  }

  /** @param {GameView} view */
  #showControls({ buttons, shortcuts, frame }) {
    const focused = this.#root.activeElement?.getAttribute("data-key");
    if (focused) this.focus();
    const made = buttons.map(({ key, label, enabled, on, area }) => {
      const button = over("button", key, area, frame);
      button.setAttribute("aria-label", label);
      button.setAttribute("aria-disabled", String(!enabled));
      button.setAttribute("aria-keyshortcuts", key === "+" ? "Plus" : key);
      if (on !== null) button.setAttribute("aria-pressed", String(on));
      button.tabIndex = enabled ? 0 : -1;
      return button;
    });
    this.#part("buttons").replaceChildren(...made);
    this.#part("shortcuts").replaceChildren(
      ...shortcuts.map(({ key, area }) => over("span", key, area, frame)),
    );
    made.find((button) => button.dataset.key === focused && !button.tabIndex)?.focus();
  }

  /** @param {MouseEvent & {pointerType?: string}} event */
  #clicked(event) {
    const key = /** @type {HTMLElement} */ (event.target).dataset.key;
    const isTap = event.pointerType === "touch";
    const isSecond = event.detail > 1 || (isTap && event.timeStamp - this.#lastTap < DOUBLE_TAP_MS);
    if (isTap) this.#lastTap = event.timeStamp;
    if (key && this.#repeats(key)) this.#pressInTurn(key);
    else if (isSecond || this.#isWaiting) return;
    else if (this.#view?.pause) this.#press(GO_ON);
    else if (key) this.#press(key);
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    const path = event.composedPath();
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (isChord) return;
    if (path[0] === this.surroundings && /^\S$/.test(event.key)) this.focus();
    else if (!path.includes(this.#part("game"))) return;
    event.stopPropagation();
    const key = event.key.length === 1 ? event.key : KEY_NAMES[event.key];
    if (!key) return;
    event.preventDefault();
    const focused = /** @type {HTMLElement} */ (path[0]).dataset.key;
    const meant = focused && (key === "enter" || key === " ") ? focused : key;
    if (!event.repeat || this.#repeats(meant)) this.#pressInTurn(meant);
  }

  /** @param {string} key */
  #repeats(key) {
    return this.#view?.buttons.some((button) => button.key === key && button.repeats);
  }

  /** @param {string} key */
  #pressInTurn(key) {
    if (!this.#isWaiting) this.#press(key);
    // In a pause a key only says "go on", and must not become the next move.
    else if (!this.#view?.pause) this.#typedAhead.push(key);
  }

  /** @param {string} key */
  #press(key) {
    if (!this.#view || this.#closed.signal.aborted) return;
    this.#setWaiting(true);
    this.#send(key, this.#view.turn);
  }

  /** @param {boolean} isWaiting */
  #setWaiting(isWaiting) {
    this.#isWaiting = isWaiting;
    this.#part("buttons").setAttribute("aria-busy", String(isWaiting));
    clearTimeout(this.#timer);
    const late = this.#part("late");
    showText(late, "");
    if (isWaiting) this.#timer = setTimeout(() => showText(late, this.#lateNotice), PATIENCE_MS);
  }
}

/**
 * An element that lies over a part of the screen, and stands for a key.
 * @param {"button" | "span"} tag
 * @param {string} key
 * @param {Area} area
 * @param {GameView["frame"]} frame
 */
function over(tag, key, [x, y, width, height], { columns, rows }) {
  const made = document.createElement(tag);
  made.dataset.key = key;
  made.style.left = `${(100 * x) / columns}%`;
  made.style.top = `${(100 * y) / rows}%`;
  made.style.width = `${(100 * width) / columns}%`;
  made.style.height = `${(100 * height) / rows}%`;
  return made;
}

/**
 * Lines that stay are left alone, so that a screen reader says only what is new.
 * @param {HTMLElement} parent
 * @param {string[]} lines
 */
function showLines(parent, lines) {
  while (parent.children.length > lines.length) parent.lastElementChild?.remove();
  for (const [at, line] of lines.entries()) {
    showText(parent.children[at] ?? parent.appendChild(document.createElement("p")), line);
  }
}

/**
 * @param {Element} element
 * @param {string} text
 */
function showText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
