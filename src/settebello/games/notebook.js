// The front end of notebook.py's widget.
import { Board } from "./board.js";

/**
 * The part of anywidget's model that is used here.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(content: unknown) => void} send
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

const NO_ANSWER =
  "Il gioco non risponde. Se un'altra cella è in esecuzione, aspetta che finisca; " +
  "se hai riavviato il kernel, esegui di nuovo la cella del gioco.";

/**
 * @param {Model} model
 * @param {HTMLElement} host
 */
function mount(model, host) {
  const board = new Board(host, (key, turn) => model.send({ key, turn }), NO_ANSWER);
  const show = () => board.show(model.get("view"));
  model.on("change:view", show);
  show();
  const unmount = () => {
    model.off("change:view", show);
    board.close();
  };
  return { board, unmount };
}

/**
 * A new game names its keys, so it must get them: to the notebook, R and D are commands.
 * @param {Board} board
 * @param {HTMLElement} host
 */
function takeKeys(board, host) {
  const active = /** @type {HTMLElement | null} */ (document.activeElement);
  const isWriting = active?.isContentEditable
    ? active.textContent && !active.querySelector(".cm-placeholder")
    : active?.matches("input, textarea");
  const { top, bottom } = host.getBoundingClientRect();
  if (!isWriting && bottom > 0 && top < innerHeight) board.focus();
}

/**
 * Makes the saved picture come alive, wherever and whenever the notebook shows it.
 * @param {{model: Model}} widget
 */
function initialize({ model }) {
  // Colab and VS Code keep outputs in frames of their own: there `render` does the work.
  if (!document.getElementById("jupyter-config-data") || customElements.get(model.get("tag"))) {
    return;
  }
  let isNew = !model.get("lives_in_picture");
  class LivePicture extends HTMLElement {
    unmount = () => {};

    connectedCallback() {
      const { board, unmount } = mount(model, this);
      this.unmount = unmount;
      board.surroundings = this.closest(".jp-Cell");
      if (isNew) requestAnimationFrame(() => takeKeys(board, this));
      isNew = false;
    }

    disconnectedCallback() {
      this.unmount();
    }
  }
  customElements.define(model.get("tag"), LivePicture);
  model.set("lives_in_picture", true);
  model.save_changes();
}

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  return mount(model, el.appendChild(document.createElement("div"))).unmount;
}

export default { initialize, render };
