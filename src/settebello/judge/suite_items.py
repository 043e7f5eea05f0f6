"""Which of the tests that pytest collected count, under which names, and which share objects.

The judge and plain pytest must agree on all three.
"""

import re
import unittest
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import pytest
from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

_CLASS_SET_UPS = ("setUpClass", "tearDownClass")
_FILE_WORK = re.compile(
    r"(?<![\w.])open\(|\b(tmp_path\w*|tempfile|pathlib|shutil|glob|os|pickle|shelve|sqlite3|"
    r"subprocess|chdir|filecmp|zipfile|gzip|codecs|xml|configparser|tarfile|bz2|lzma|fileinput|"
    r"wave|dbm)\b|\bio\.open\b|"
    # A path that the student's code returns needs no import.
    r"\.((read|write)_(text|bytes)|open|iterdir|rglob|walk|exists|is_file|is_dir|stat|touch|unlink|"
    r"mkdir|rmdir|rename|chmod)\(|\.(replace|(copy|move)(_into)?)\([^,=)]+\)"
)


def uses_files(sources: Iterable[str]) -> bool:
    """Only then is a folder kept in step with the worker's, which costs time at every call."""
    return any(map(_FILE_WORK.search, sources))


def is_set_aside(item: pytest.Function) -> bool:
    """Whether the suite skips it, or expects it to fail, whatever the student wrote."""
    flags = ("__unittest_skip__", "__unittest_expecting_failure__")
    return bool(
        any(getattr(owner, flag, False) for owner in (item.function, item.cls) for flag in flags)
        or evaluate_skip_marks(item)
        or evaluate_xfail_marks(item)
    )


def parameters_of(item: pytest.Function) -> dict[str, Any]:
    return item.callspec.params if hasattr(item, "callspec") else {}


def ids_of(items: Sequence[pytest.Function]) -> dict[pytest.Function, str]:
    """A test's own name, after its class's and then its file's where that is not enough."""
    choices = {}
    for item in items:
        in_file = ".".join([*(n.name for n in item.listchain() if _is_class(n)), item.name])
        choices[item] = item.name, in_file, f"{item.path.stem}.{in_file}"
    uses = Counter(name for names in choices.values() for name in set(names))
    return {
        item: next((name for name in names if uses[name] == 1), names[-1])
        for item, names in choices.items()
    }


def heirs_of(
    items: Sequence[pytest.Function], sharing_files: Collection[Path]
) -> dict[pytest.Function, pytest.Function]:
    """For a test, the next one, if that must find the student's objects as it left them.

    So it is within a class or a file that has a fixture of that scope, or objects of its own.
    """
    scopes = {item: _wide_scopes(item) for item in items}
    files = {*sharing_files, *(item.path for item in items if scopes[item] - {"class"})}
    classes = {item.parent for item in items if scopes[item] and item.cls}
    return {
        first: second
        for first, second in pairwise(items)
        if first.path == second.path
        and (first.path in files or (first.parent is second.parent and first.parent in classes))
    }


def _is_class(node: object) -> bool:
    return isinstance(node, pytest.Class)


def _wide_scopes(item: pytest.Function) -> set[str]:
    scopes: set[str] = set()
    for name, definitions in item._fixtureinfo.name2fixturedefs.items():
        if "setUpClass" in name:  # pytest adds this one to every TestCase
            bases = [base for base in item.cls.__mro__ if base is not unittest.TestCase]
            scopes |= {"class" for base in bases for own in _CLASS_SET_UPS if own in vars(base)}
        elif not definitions[-1].func.__module__.startswith("_pytest.tmpdir"):
            scopes.add(definitions[-1].scope)
    return scopes - {"function"}
