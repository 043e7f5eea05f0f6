"""Gradescope's results.json. The bundle's run_autograder runs this module."""

import json
import sys
from pathlib import Path
from typing import Any

from settebello.feedback.problems import problems_of
from settebello.feedback.text import problem_text
from settebello.files import write_atomically
from settebello.judge.model import JudgeFault
from settebello.text import printable
from settebello_docente.grading.results import Results
from settebello_docente.grading.results_file import read_results
from settebello_docente.reports.wording import followed_sentence, number
from settebello_docente.submissions.model import State


def gradescope_results(results: Results, visibility: str) -> dict[str, Any]:
    """Whether the file could be read shows at once; the hidden tests follow `visibility`."""
    (student,) = results.students
    if student.state is State.FAULT:  # with no results.json Gradescope reports a fault, not a zero
        raise JudgeFault(student.message)
    score = student.score
    news = [student.message or f"Ho letto {Path(student.file).name}.", *student.notices]
    started = bool(score) and not student.load_failure
    tests = [_test("Consegna", started, "\n".join(news), "visible")]
    if score and student.mark is not None:
        problems = problems_of(student.outcomes) if started else []
        for level in results.levels:
            own = [o for o in student.outcomes if o.check.level == level.name]
            passed = sum(outcome.passed for outcome in own)
            texts = [f"Prove superate: {passed} su {len(own)}."]
            if points := score.followed_points.get(level.name):
                texts.append(followed_sentence(points))
            texts += [problem_text(p) for p in problems if p.check.level == level.name]
            if started and passed < len(own) and len(texts) == 1:
                texts.append("Le altre falliscono per un errore spiegato in un altro livello.")
            name = f"{level.name.capitalize()}: {level.title}"
            tests.append(
                _test(name, passed == len(own), "\n\n".join(texts), visibility)
                | {
                    "score": score.level_points[level.name],
                    "max_score": results.settings.points[level.name],
                }
            )
        verdict = f"Voto: {number(student.mark)}. Livello: {student.level or 'nessuno'}."
        if student.provisional:
            verdict += f" Il voto è provvisorio: {student.provisional}."
        tests.append(_test("Voto", student.mark >= results.settings.pass_mark, verdict, visibility))
    # Gradescope has no way to say "no mark", so work that cannot be read scores 0 there.
    return {"score": score.points if score else 0, "stdout_visibility": "hidden", "tests": tests}


def _test(name: str, passed: bool, output: str, visibility: str) -> dict[str, Any]:
    return {
        "name": name,
        "status": "passed" if passed else "failed",
        "output": printable(output),
        "output_format": "text",
        "visibility": visibility,
    }


if __name__ == "__main__":
    source, destination, shown = sys.argv[1:]
    report = gradescope_results(read_results(Path(source)), shown)
    write_atomically(Path(destination), json.dumps(report, indent=1))
