"""Run once, by componentize-py, which then freezes the interpreter as it stands.

Only the modules imported here exist afterwards.
"""

import gc
import importlib
import pkgutil
import sys
from contextlib import suppress

import wit_world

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


class WitWorld:
    def serve(self, thread: int) -> None:
        _guest.main(wit_world.exchange, thread)


for _name in sorted(sys.stdlib_module_names):
    _import_tree(_name)
_guest = importlib.import_module("_settebello_judge.wasm.guest")
gc.collect()
gc.freeze()
