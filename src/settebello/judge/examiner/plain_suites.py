"""Recognising a suite that only makes calls, so that nothing around a call needs watching."""

import re

from settebello.exercises.model import Suite

_HARMLESS_MODULES = frozenset(
    {"pytest", "settebello.prove", "collections", "contextlib", "copy", "decimal", "fractions"}
    | {"functools", "itertools", "math", "operator", "random", "re", "statistics", "string"}
)
_IMPORT = re.compile(r"\bfrom\s+(\S+)\s+import\b|\bimport\b(.*)")
# What those modules, and the built-ins, offer for patching or listening.
_ARRANGES = re.compile(
    r"warns|deprecated_call|filterwarnings|MonkeyPatch|importorskip|redirect_std|pytest_\w+"
    r"|__builtins__|__import__|\bsetattr\b|\brandom\.\w+\s*=[^=]"
)


def only_calls(suite: Suite) -> bool:
    """Fixtures aside. In doubt it says no, which costs only time."""
    text = "\n".join(suite.files.values())
    harmless = _HARMLESS_MODULES | {file.removesuffix(".py") for file in suite.files}
    # With the student's module itself, and not just names from it, a test can patch it.
    imported = {s or names.strip() for s, names in _IMPORT.findall(text) if s != suite.module}
    return imported <= harmless and not _ARRANGES.search(text)
