"""The higher tests whose own work a part of the model does, and which it therefore never earns.

The exercise shows them: a change to the part passes its own level, and they notice it.
"""

import json
import threading
from collections.abc import Mapping

from settebello.exercises import LEVELS
from settebello.judge import Judge, Program
from settebello_docente.grading.follow_through.mutants import mutants_of
from settebello_docente.grading.follow_through.solution import Part, Solution
from settebello_docente.grading.follow_through.stand_ins import stand_in, with_stand_ins

FORMAT = 1


class Spans:
    """Finding them takes seconds for each part, so it is done when first needed, and once."""

    def __init__(self, solution: Solution, stored: str) -> None:
        self._solution = solution
        self._known = dict(_stored(stored, solution.digest))
        self.is_stored = self._known.keys() == solution.parts.keys()
        self._lock = threading.Lock()

    def barred(self, judge: Judge, part: Part) -> frozenset[str]:
        if part.is_given or part.level == len(LEVELS) - 1:
            return frozenset()
        with self._lock:
            if part.name not in self._known:
                self._known[part.name] = self._find(judge.for_nobody(), part)
            return self._known[part.name]

    def to_text(self, judge: Judge) -> str:
        """For every part, as `verifica --aggiorna` stores it."""
        parts = self._solution.parts
        spans = {name: sorted(self.barred(judge, part)) for name, part in parts.items()}
        data = {"formato": FORMAT, "impronta": self._solution.digest, "prove_escluse": spans}
        return json.dumps(data, ensure_ascii=False, indent=1) + "\n"

    def _find(self, judge: Judge, part: Part) -> frozenset[str]:
        solution = self._solution
        model = Program.from_source(judge.suite.module, solution.master)
        own = [c.id for c in judge.checks if LEVELS.index(c.level) == part.level]
        higher = [c.id for c in judge.checks if LEVELS.index(c.level) > part.level]
        made = stand_in(solution, [part])
        unchanged = with_stand_ins(model, {part.owner: made.text})
        # Many mutants loop, and a model that is quick enough need not wait for them.
        for hasty in (True, False):
            sound = judge.passes(unchanged, own + higher, hasty=hasty)
            if sound.issuperset(own + higher):
                break
        if not sound.issuperset(own):
            return frozenset(higher)
        free = [test for test in higher if test in sound]
        callables = {name.rpartition(".")[2] for name in solution.definitions}
        for text in mutants_of(made.maker, callables):
            mutant = with_stand_ins(model, {part.owner: text})
            passed = judge.passes(mutant, own, stop_at_failure=True, hasty=hasty)
            if len(passed) < len(own):
                own.insert(0, own.pop(len(passed)))  # it will probably catch the next one too
            else:
                passed = judge.passes(mutant, free, hasty=hasty)
                free = [test for test in free if test in passed]
        return frozenset(higher).difference(free)


def _stored(text: str, digest: str) -> Mapping[str, frozenset[str]]:
    """Nothing, unless the text is sound and about this very exercise: they can be found again."""
    try:
        data = json.loads(text)
        spans = (
            data["prove_escluse"] if (data["formato"], data["impronta"]) == (FORMAT, digest) else {}
        )
        return {name: frozenset(tests) for name, tests in spans.items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        return {}
