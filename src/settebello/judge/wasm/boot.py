"""Run once, by componentize-py, which then freezes the interpreter as it stands.

Only the modules imported here exist afterwards. The worker's own code comes later, so that
a change to it needs no new build.
"""

import gc
import importlib
import json
import marshal
import pkgutil
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

import wit_world

_PACKAGE = "_settebello_judge"
# They act when imported, or are tools that no student's class uses.
_LEFT_OUT = {
    *("__main__", "antigravity", "this", "test", "idlelib", "turtledemo", "ensurepip", "venv"),
    *("pydoc_data", "_pyrepl"),
}


def _import_tree(name: str) -> None:
    if name.rpartition(".")[2] not in _LEFT_OUT:
        with suppress(Exception):  # it is for another system
            module = importlib.import_module(name)
            for inner in pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}."):
                _import_tree(inner.name)


class _WorkerImporter:
    def __init__(self, code: dict[str, CodeType]) -> None:
        self._code = {f"{_PACKAGE}.{name}": each for name, each in code.items()}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] != _PACKAGE:
            return None
        return ModuleSpec(name, self, is_package=name not in self._code)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if code := self._code.get(module.__name__):
            exec(code, vars(module))


class WitWorld:
    """Bytes cross as Latin-1 text: wasmtime's Python package copies a list item by item."""

    def prepare(self, sources: str) -> str:
        code = {n: compile(text, f"<{n}>", "exec") for n, text in json.loads(sources).items()}
        return marshal.dumps(code).decode("latin-1")

    def serve(self, code: str, thread: int) -> None:
        sys.meta_path.insert(0, _WorkerImporter(marshal.loads(code.encode("latin-1"))))
        importlib.import_module(f"{_PACKAGE}.wasm.guest").main(wit_world.exchange, thread)


for _name in sorted(sys.stdlib_module_names):
    _import_tree(_name)
gc.collect()
gc.freeze()
