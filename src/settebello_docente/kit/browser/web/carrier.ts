// Firefox gives each file its own storage, but lets files share cookies. So a copy of the work
// travels in cookies, and a newer copy of the page finds it. Other browsers ignore them.
const PIECE = 3600;
const MOST_PIECES = 30;
const YEAR = 365 * 24 * 3600;

function cookies(): Map<string, string> {
  return new Map(document.cookie.split("; ").map((pair) => pair.split("=") as [string, string]));
}

/** With no text, it forgets. */
export function carry(key: string, text = ""): void {
  // Under any other address they would be sent to a server.
  if (location.protocol !== "file:") return;
  const [name, held] = [encodeURIComponent(key), cookies()];
  const value = encodeURIComponent(text).replaceAll("%20", "+");
  for (let n = 0; n < MOST_PIECES; n++) {
    const piece = value.slice(n * PIECE, (n + 1) * PIECE);
    if (piece === (held.get(`${name}.${n}`) ?? "")) continue;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API does not work under file:
    document.cookie = `${name}.${n}=${piece};path=/;max-age=${piece ? YEAR : 0}`;
  }
}

/** It throws, or gives a broken text, if the browser has dropped a piece. */
export function carried(key: string): string {
  const [name, held] = [encodeURIComponent(key), cookies()];
  let value = "";
  for (let n = 0; held.has(`${name}.${n}`); n++) value += held.get(`${name}.${n}`);
  return decodeURIComponent(value.replaceAll("+", " "));
}

export function carriedKeys(): string[] {
  const firsts = [...cookies().keys()].filter((name) => name.endsWith(".0"));
  return firsts.map((name) => decodeURIComponent(name.slice(0, -2)));
}
