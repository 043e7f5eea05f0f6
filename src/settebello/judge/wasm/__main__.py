"""Started by path, as `python -S __main__.py INTERPRETER SCRATCH LIBRARIES [FD]`."""

import importlib
import os
import sys
from types import ModuleType

if __name__ == "__main__":
    package = sys.modules["_settebello_judge"] = ModuleType("_settebello_judge")
    package.__path__ = [os.path.dirname(os.path.dirname(__file__))]
    sys.path.append(sys.argv.pop(3))
    importlib.import_module("_settebello_judge.wasm.host").main(*sys.argv[1:])
