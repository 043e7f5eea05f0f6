// Compiles Python sources with the page's own Python. The current folder holds node_modules.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("node_modules/pyodide/pyodide.mjs").href);
const pyodide = await loadPyodide();
const bytecode = pyodide.runPython(`
import importlib.util, marshal

def bytecode(name, source):
    unchecked = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    code = compile(source.encode("latin-1"), name, "exec", dont_inherit=True)
    return (unchecked + marshal.dumps(code)).decode("latin-1")

bytecode`);
for (const [name, source, target] of JSON.parse(readFileSync(process.argv[2], "ascii"))) {
  writeFileSync(`${target}.${process.pid}`, bytecode(name, source), "latin1");
  renameSync(`${target}.${process.pid}`, target);
}
