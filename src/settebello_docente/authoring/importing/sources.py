"""A teacher's solution and tests as they lie on disk, with the modules and data beside them."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from settebello.errors import UserError
from settebello.files import cannot_read, read_text
from settebello.messages.syntax import explain_syntax_error
from settebello.program.code import parsed
from settebello.program.file_names import is_junk

CONFTEST = "conftest.py"
_KNOWN_MODULES = {*sys.stdlib_module_names, "pytest", "settebello"}
_MOST_DATA_FILES = 200


@dataclass(frozen=True)
class Sources:
    """Tests and helpers go by their name in the exercise, and `origins` tells where each was."""

    name: str
    solution: str
    tests: dict[str, str]
    helpers: dict[str, str]
    data: dict[str, bytes]
    origins: dict[str, Path]


def read_sources(solution: Path, given: Sequence[Path], name: str | None) -> Sources:
    paths = list(dict.fromkeys(path for each in given for path in _test_files(each, solution)))
    folders = list(dict.fromkeys(path.parent for path in (*paths, solution)))
    conftests = [folder / CONFTEST for folder in folders if (folder / CONFTEST).is_file()]
    texts = _read([solution, *paths, *conftests[:1]])
    code = texts.pop(solution)
    if _has_tests(code) and not any(map(_has_tests, texts.values())):
        raise UserError(
            f"{solution} contiene delle prove: scrivi prima la soluzione, poi le prove."
        )
    name = name or _module_under_test(solution, code, texts.values(), folders)
    helpers = _imported_files(texts, folders, name)
    problems = [
        f"{path}, riga {line}: importa «{module}», che non è nella libreria standard. {remedy}"
        for path, text, known, remedy in (
            (solution, code, set(), "La soluzione deve stare tutta in un file, senza pacchetti."),
            *(
                (path, text, {name, *(p.stem for p in helpers)}, _how_to_import(name))
                for path, text in (texts | helpers).items()
            ),
        )
        for module, line in imports_in(text)
        if module not in _KNOWN_MODULES | known
    ]
    if problems:
        raise UserError("\n".join(problems))
    origins = {path.name: path for path in (*helpers, *conftests[:1])}
    supporting = {file: (texts | helpers)[path] for file, path in origins.items()}
    tests = {}
    for path in paths:
        if path not in helpers and path.name != CONFTEST:
            file = _test_name(path, origins)
            tests[file], origins[file] = texts[path], path
    everything = [code, *tests.values(), *supporting.values()]
    return Sources(name, code, tests, supporting, _data(folders, everything), origins)


def imports_in(text: str) -> Iterator[tuple[str, int]]:
    for node in ast.walk(parsed(text)):
        if isinstance(node, ast.Import):
            yield from ((alias.name.partition(".")[0], node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "").partition(".")[0], node.lineno


def named_in(texts: Sequence[str], files: Iterable[str]) -> list[str]:
    """The files whose name, or whose folder if it is named alone, is a string of the code."""
    strings, files = _strings(texts), list(files)
    named = _with_a_name_among(strings, files)
    folders = strings - {file.partition("/")[0] for file in named}
    return named + [
        file for file in files if file not in named and file.rpartition("/")[0] in folders - {""}
    ]


def named_one_by_one(texts: Sequence[str], files: Iterable[str]) -> list[str]:
    return _with_a_name_among(_strings(texts), files)


def _with_a_name_among(strings: set[str], files: Iterable[str]) -> list[str]:
    names = {string.rpartition("/")[2] for string in strings}
    return [file for file in files if file.rpartition("/")[2] in names]


def _strings(texts: Sequence[str]) -> set[str]:
    return {
        node.value.replace("\\", "/").removeprefix("./").strip("/")
        for text in texts
        for node in ast.walk(parsed(text))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }


def _how_to_import(name: str) -> str:
    return f"Le prove possono importare solo quella, pytest, i file lì accanto e «{name}»."


def _test_files(path: Path, solution: Path) -> list[Path]:
    if not path.is_dir():
        if path.resolve() == solution.resolve():
            raise UserError(f"{path} è già la soluzione: le prove devono stare in un altro file.")
        return [path]
    found = sorted({*path.glob("test*.py"), *path.glob("*_test.py")})
    if not found:
        raise UserError(f"In {path} non ci sono file di prove (test_*.py oppure *_test.py).")
    return found


def _read(paths: Iterable[Path]) -> dict[Path, str]:
    texts, problems = {}, []
    for path in paths:
        try:
            if path.suffix.lower() == ".ipynb":
                raise UserError(f"{path} è un notebook: esportalo come file .py.")
            # We save it as UTF-8, whatever it was.
            text = re.sub(r"\A((?:.*\n)?#.*coding[:=] *)[-\w.]+", r"\1utf-8", read_text(path))
            if not parsed(text).body and path.name != CONFTEST:
                raise UserError(f"{path} è vuoto: forse non era stato salvato.")
            texts[path] = text
        except SyntaxError as error:
            problems.append(f"{path}, riga {error.lineno}: {explain_syntax_error(error)}")
        except (ValueError, RecursionError):
            problems.append(f"{path} non è un file Python.")
        except UserError as error:
            problems.append(str(error))
    if problems:
        raise UserError("\n".join(problems))
    return texts


def _has_tests(text: str) -> bool:
    return bool(re.search(r"^\s*def test", text, re.M))


def _module_under_test(solution: Path, code: str, tests: Iterable[str], folders: list[Path]) -> str:
    """What the tests import, whatever the solution's file is called."""
    imported = {module for text in tests for module, _ in imports_in(text)} - _KNOWN_MODULES
    if solution.stem in imported or not imported:
        return solution.stem
    defined = {getattr(node, "name", "") for node in parsed(code).body} - {""}

    def is_helper(module: str) -> bool:
        """A namesake of the solution's definitions is the students' skeleton."""
        path = _beside(module, folders)
        return bool(path and not defined & set(re.findall(r"(?:def|class) (\w+)", read_text(path))))

    candidates = sorted(module for module in imported if not is_helper(module))
    if len(candidates) > 1:
        raise UserError(
            f"Le prove importano {', '.join(candidates)}: di' con --nome qual è il modulo che "
            "scrivono gli studenti."
        )
    return candidates[0] if candidates else solution.stem


def _beside(module: str, folders: list[Path]) -> Path | None:
    paths = (folder / f"{module}.py" for folder in folders)
    return next((path for path in paths if path.is_file()), None)


def _imported_files(texts: dict[Path, str], folders: list[Path], name: str) -> dict[Path, str]:
    """Without the test files that import each other, which are there already."""
    helpers: dict[Path, str] = {}
    waiting = list(texts.values())
    while waiting:
        for module, _ in imports_in(waiting.pop()):
            path = None if module in {name, *_KNOWN_MODULES} else _beside(module, folders)
            if path and path not in helpers:
                helpers |= _read([path])
                waiting.append(helpers[path])
    return helpers


def _test_name(path: Path, taken: dict[str, Path]) -> str:
    stem = re.sub(r"\W+", "_", path.name.partition(".")[0]).strip("_")
    stem = re.sub(r"(?i)^tests?(_|$)|_tests?$", "", stem) or "prove"
    names = (f"test_{'' if n == 1 else f'{n}_'}{stem}.py" for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _data(folders: list[Path], texts: list[str]) -> dict[str, bytes]:
    """Only what the code names: the folder may be a teacher's desktop."""
    beside = {
        path.relative_to(folder).as_posix(): path
        for folder in reversed(folders)
        for pattern in ("*", "*/*")
        for path in sorted(folder.glob(pattern))
        if path.is_file()
        and path.suffix not in (".py", ".pyc")
        and not any(map(is_junk, path.relative_to(folder).parts))
    }
    strings = "\n".join(texts)
    near = (file for file in beside if "/" not in file or file.partition("/")[0] in strings)
    named = named_in(texts, near)
    if len(named) > _MOST_DATA_FILES:
        raise UserError(f"Le prove nominano più di {_MOST_DATA_FILES} file di dati: sono troppi.")
    try:
        return {file: beside[file].read_bytes() for file in named}
    except OSError as error:
        raise cannot_read(error.filename, error) from error
