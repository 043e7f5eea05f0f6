"""From what the teacher says of the levels to a level for every name and every test."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import LEVELS, Exercise, Level
from settebello.program.code import parsed
from settebello_docente.authoring.importing.cutting import Written
from settebello_docente.authoring.importing.marking import is_private
from settebello_docente.authoring.importing.rehearsal import Rehearsal
from settebello_docente.authoring.importing.sources import Sources
from settebello_docente.masters import definitions_in, partly_written

USUAL_LEVEL = "base"


@dataclass(frozen=True)
class Division:
    names: dict[str, list[str]]
    tests: dict[Written, str]

    def level_of(self, dotted_name: str) -> str | None:
        levels = tuple(Level(level, "", tuple(names)) for level, names in self.names.items())
        return Exercise("", "", Path(), levels).level_of(dotted_name)

    def is_within(self, levels: Collection[str], dotted_name: str) -> bool:
        return self.level_of(dotted_name) in (None, *levels)


def chosen_tests(pattern: str, tests: Collection[Written], sources: Sources) -> list[Written]:
    return [test for test in tests if test.answers_to(pattern, sources.origins[test.file])]


def divided(
    options: Sequence[str],
    sources: Sources,
    master: str,
    asked: list[str],
    tests: list[Written],
    rehearsal: Rehearsal,
) -> Division:
    """A name goes with the first tests that need it, a test with the last name that it needs."""
    levels, of_name, of_test = _stated(options, sources, master, tests)

    def first_needing(name: str) -> str | None:
        if not of_test:
            return None
        lacking = partly_written(master, lambda other: not f"{other}.".startswith(f"{name}."))
        needing = of_test.keys() - rehearsal.passing(lacking)
        return min((of_test[test] for test in needing), key=LEVELS.index, default=None)

    for name in asked if len(levels) > 1 else ():
        if name not in of_name:
            of_name[name] = first_needing(name) or levels[0]
    if of_test and len(levels) > 1:
        for name, _ in definitions_in(parsed(master)):
            owner, _, method = name.rpartition(".")
            is_open = owner in of_name and name not in of_name and not is_private(method)
            if is_open and (level := first_needing(name)) and level != of_name[owner]:
                of_name[name] = level
    of_name = dict.fromkeys(asked, levels[0]) | of_name
    names = {level: [name for name in of_name if of_name[name] == level] for level in levels}
    division = Division(names, of_test)
    for count, level in enumerate(levels[:-1], 1):
        source = partly_written(master, partial(division.is_within, levels[:count]))
        for test in rehearsal.passing(source) & {*tests}:
            of_test.setdefault(test, level)
    for test in tests:
        of_test.setdefault(test, levels[-1])
    if empty := [level for level in levels if level not in of_test.values()]:
        raise UserError(
            f"Nessuna prova finisce nel livello {' né '.join(empty)}: le prove che usano quei nomi "
            "ne usano anche di un livello più alto, o non ce ne sono. Cambia --livello."
        )
    return division


def _stated(
    options: Sequence[str], sources: Sources, master: str, tests: list[Written]
) -> tuple[list[str], dict[str, str], dict[Written, str]]:
    of_test = {t: level for t in tests for level in LEVELS if t.file.endswith(f"_{level}.py")}
    named, of_name, problems = set(of_test.values()), dict[str, str](), []
    defined = [name for name, _ in definitions_in(parsed(master))]
    for option in options:
        level, _, items = option.partition("=")
        if (level := level.strip().lower()) not in LEVELS:
            problems.append(f"--livello {option}: prima di = va uno tra {', '.join(LEVELS)}.")
            continue
        named.add(level)
        for item in items.replace(",", " ").split():
            names = [item] * (item in defined) or [n for n in defined if n.endswith(f".{item}")]
            chosen = [] if names else chosen_tests(item, tests, sources)
            if not (names or chosen):
                problems.append(
                    f"--livello {level}: «{item}» non è una classe, un metodo o una funzione della "
                    "soluzione, né una prova, una classe o un file di prove."
                )
            of_name |= dict.fromkeys(names, level)
            of_test |= dict.fromkeys(chosen, level)
    if problems:
        raise UserError("\n".join(problems))
    return [level for level in LEVELS if level in named] or [USUAL_LEVEL], of_name, of_test
