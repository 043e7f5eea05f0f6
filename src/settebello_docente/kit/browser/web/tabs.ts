import { byId, element } from "./dom";
import type { Desk, Mounted, View } from "./view";

const KEYS: Record<string, (at: number, count: number) => number> = {
  ArrowLeft: (at, count) => (at + count - 1) % count,
  ArrowRight: (at, count) => (at + 1) % count,
  Home: () => 0,
  End: (_, count) => count - 1,
};

export class Tabs {
  private readonly tabs: { id: string; tab: HTMLElement; panel: HTMLElement; view?: Mounted }[];

  constructor(views: View[], desk: Desk) {
    this.tabs = views.map(({ id, label }) => {
      const tab = element("button", { id: `tab-${id}`, role: "tab" }, label);
      const panel = element("div", { id: `view-${id}`, role: "tabpanel", tabIndex: 0 });
      tab.setAttribute("aria-controls", panel.id);
      panel.setAttribute("aria-labelledby", tab.id);
      tab.onclick = () => this.show(id);
      return { id, tab, panel };
    });
    byId("tabs").replaceChildren(...this.tabs.map(({ tab }) => tab));
    byId("views").replaceChildren(...this.tabs.map(({ panel }) => panel));
    byId("tabs").onkeydown = (event) => this.move(event);
    for (const [at, entry] of this.tabs.entries()) entry.view = views[at].mount(entry.panel, desk);
  }

  show(chosen: string): void {
    for (const { id, tab, panel } of this.tabs) {
      tab.setAttribute("aria-selected", String(id === chosen));
      tab.tabIndex = id === chosen ? 0 : -1;
      // Not `hidden`, which would forget how far it was scrolled.
      panel.classList.toggle("chosen", id === chosen);
    }
    this.tabs.find(({ id }) => id === chosen)?.view?.shown?.();
  }

  private move(event: KeyboardEvent): void {
    const at = this.tabs.findIndex(({ tab }) => tab === event.target);
    const next = this.tabs[KEYS[event.key]?.(at, this.tabs.length)];
    if (!next) return;
    event.preventDefault();
    this.show(next.id);
    next.tab.focus();
  }
}
