import { button, byId, element } from "./dom";

/** A button that closes the dialog, then acts. */
export function choice(label: string, act: () => void = () => {}, className = ""): HTMLElement {
  return button(
    label,
    () => {
      byId<HTMLDialogElement>("dialog").close();
      act();
    },
    className,
  );
}

export function showDialog(title: string, body: (Node | string)[], ...choices: HTMLElement[]) {
  const dialog = byId<HTMLDialogElement>("dialog");
  const heading = element("h2", { id: "dialog-title", tabIndex: -1 }, title);
  const parts = body.map((part) => (typeof part === "string" ? element("p", {}, part) : part));
  dialog.replaceChildren(heading, ...parts, element("div", { className: "actions" }, ...choices));
  dialog.showModal();
  heading.focus();
}
