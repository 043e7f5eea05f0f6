/** An element. Strings among its children stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", onclick, className }, label);
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** For screen readers. */
export function announce(text: string): void {
  byId("announcer").replaceChildren(element("p", {}, text));
}

/** A message above the work, until it is closed or another of the same `topic` replaces it. */
export function notify(topic: string, text: string, ...actions: HTMLElement[]): void {
  dismiss(topic);
  const close = button("Chiudi", () => dismiss(topic), "quiet");
  const notice = element("div", { id: `notice-${topic}` }, element("p", {}, text));
  notice.append(...actions, close);
  byId("notices").append(notice);
}

export function dismiss(topic: string): void {
  document.getElementById(`notice-${topic}`)?.remove();
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
