// Starts the two interpreters: the one for tests and advice, and the one for the student's code.
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import * as lock from "pyodide/pyodide-lock.json";
import { unpacked } from "../payload";
import { Instance } from "./emscripten";

const STDLIB = "stdlib.zip";
const LOCAL_HEADER = 0x04034b50;
// What both need. The second starts as a copy of the first, so they are imported once.
const COMMON = `
import gc, sys
gc.disable()
sys.path[0] = "/site"
import settebello.browser.guest
`;

export async function startInterpreters(wasm: string, python: string) {
  const [compiled, files] = await Promise.all([
    WebAssembly.compileStreaming(unpacked(wasm, "application/wasm")),
    unpacked(python).then(async (response) => storedFiles(await response.arrayBuffer())),
  ]);
  // Pyodide fetches these two by itself.
  self.fetch = async (address) =>
    new Response(String(address).endsWith("python_stdlib.zip") ? files.get(STDLIB) : null);
  const examinerInstance = new Instance(compiled);
  const examiner = await start(files, { _makeSnapshot: true });
  examiner.runPython(COMMON);
  const guestInstance = new Instance(compiled);
  const guest = await start(files, { _loadSnapshot: examiner.makeMemorySnapshot() });
  return { examiner, examinerInstance, guest, guestInstance };
}

async function start(files: Map<string, Uint8Array>, options: object): Promise<PyodideAPI> {
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    createPyodideModule,
    env: { PYTHONHASHSEED: "0", PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
    stdout() {},
    ...options,
  });
  for (const [name, content] of files) {
    if (name === STDLIB) continue;
    pyodide.FS.mkdirTree(`/${name.slice(0, name.lastIndexOf("/"))}`);
    pyodide.FS.writeFile(`/${name}`, content);
  }
  return pyodide;
}

/** The entries of a zip that is not compressed. */
function storedFiles(zip: ArrayBuffer) {
  const [view, files] = [new DataView(zip), new Map<string, Uint8Array<ArrayBuffer>>()];
  for (let at = 0; view.getUint32(at, true) === LOCAL_HEADER; ) {
    const name = new Uint8Array(zip, at + 30, view.getUint16(at + 26, true));
    const start = at + 30 + name.length + view.getUint16(at + 28, true);
    const size = view.getUint32(at + 18, true);
    files.set(new TextDecoder().decode(name), new Uint8Array(zip, start, size));
    at = start + size;
  }
  return files;
}
