"""Started by path, as `python -S __main__.py MODE SCRATCH [FD]`, with Settebello off sys.path."""

import importlib
import os
import sys
from types import ModuleType

if __name__ == "__main__":
    package = sys.modules["_settebello_judge"] = ModuleType("_settebello_judge")
    package.__path__ = [os.path.dirname(os.path.dirname(__file__))]
    importlib.import_module("_settebello_judge.worker.start").main(*sys.argv[1:])
