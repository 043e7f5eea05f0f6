"""Which of the files beside a solution are the exercise's data, and which the students need."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from settebello.judge.model import SuiteError
from settebello_docente.authoring.importing.rehearsal import rehearsal
from settebello_docente.authoring.importing.sources import Sources, named_in, named_one_by_one

_WRITES = re.compile(r"""["'][wax][bt+]*["']|\.write_(text|bytes)\b""")
_LISTS = re.compile(r"\b([ir]?glob|iterdir|listdir|scandir|walk)\(")


def leftovers(sources: Sources) -> list[str]:
    """What an earlier run of the solution wrote: it is an answer, and would pass for anyone's."""
    if not _WRITES.search(sources.solution):
        return []
    suite = sources.tests | sources.helpers
    named = named_one_by_one([sources.solution, *suite.values()], sources.data)

    def without(files: Collection[str]) -> dict[str, bytes]:
        return {name: data for name, data in sources.data.items() if name not in files}

    spare = _spare(named, lambda files: _passes(sources, suite, without(files)))
    # Nothing can be written where a folder of that name stands.
    return [f for f in spare if not _passes(sources, suite, without(spare) | {f"{f}/{f}": b""})]


def for_students(sources: Sources, public_tests: Mapping[str, str]) -> list[str]:
    """A folder that a public test names may also hold the hidden tests' cases and answers."""
    texts = [sources.solution, *public_tests.values()]
    named = named_in(texts, sources.data)
    if any(map(_LISTS.search, public_tests.values())):
        return named  # each file is a case, and with fewer the test would pass all the same
    sure = {*named_in([sources.solution], named), *named_one_by_one(texts, named)}

    def is_enough(spare: Collection[str]) -> bool:
        data = {file: sources.data[file] for file in named if file not in spare}
        return _passes(sources, public_tests, data)

    spare = _spare([file for file in named if file not in sure], is_enough)
    return [file for file in named if file not in spare]


def _spare(files: Sequence[str], can_lack: Callable[[list[str]], bool]) -> list[str]:
    """By halves, since each question is a run of the suite."""
    spare: list[str] = []
    waiting = [[*files]] if files else []
    while waiting:
        if can_lack([*spare, *(group := waiting.pop())]):
            spare += group
        elif half := len(group) // 2:
            waiting += [group[:half], group[half:]]
    return spare


def _passes(sources: Sources, suite: Mapping[str, str], data: Mapping[str, bytes]) -> bool:
    tests = {name: text for name, text in suite.items() if name not in sources.helpers}
    try:
        with rehearsal(sources.name, sources.solution, tests, {**suite, **data}) as trial:
            runs = trial.outcomes(sources.solution).values()
            return all(outcome.passed for own in runs for outcome in own)
    except SuiteError:
        return False
