"""The golden transcript: all that a student is told about each known mistake.

Rewrite it, then read the diff:    TRANSCRIPT_REWRITE=1 pytest tests/transcript
Only the cases with these words:   TRANSCRIPT_ONLY="_str_,mazzo_senza_re" pytest tests/transcript
The two can be combined. With neither, one case in six is checked; TRANSCRIPT_ONLY="" checks all,
which takes several minutes.
Only released commands and names are driven, so internals may move.
No case may loop for ever: the line at which it is stopped would differ from run to run.
"""

import difflib
import io
import os
import re
import sys
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import click
import pytest
from bs4 import BeautifulSoup

from settebello.cli import main
from settebello.exercises import LEVELS, find_exercise
from settebello.judge import Judge
from settebello.practice import controlla, controlla_compito
from settebello_docente.authoring.mistakes import known_mistakes
from support.classes import settebello, write
from support.transcript_text import (
    Abridger,
    html_lines,
    levels_passed,
    page_lines,
    terminal_lines,
)

GOLDEN = Path(__file__).parents[1] / "transcript" / "golden"
# Python's own error messages are quoted, and they change with its version.
RECORDED_WITH = (3, 11)
ALL_HINTS = 20
# These are written out whole, to hold the layout that the other cases leave out.
IN_FULL = ("skeleton", "solution")


def known_cases(name):
    exercise = find_exercise(name)
    return {
        "skeleton": exercise.skeleton.read_text(encoding="utf-8"),
        "solution": exercise.solution.read_text(encoding="utf-8"),
    } | {mistake.name: mistake.source for mistake in known_mistakes(exercise)}


def beginner_cases(name, slips):
    return {slip.name: slip.source() for slip in slips if slip.exercise == name}


def check_transcript(name, kind, cases, folder):
    if sys.version_info[:2] != RECORDED_WITH:
        pytest.skip("the transcript quotes the error messages of another version of Python")
    words = os.environ.get("TRANSCRIPT_ONLY", "").split(",")
    chosen = {case: source for case, source in cases.items() if any(w in case for w in words)}
    if not {"TRANSCRIPT_ONLY", "TRANSCRIPT_REWRITE"} & os.environ.keys():
        chosen = {case: cases[case] for case in cases if case in (*IN_FULL, *list(cases)[::6])}
    if not chosen:
        pytest.skip("TRANSCRIPT_ONLY names none of these cases")
    path = GOLDEN / f"{name}-{kind}.txt"
    before = path.read_text(encoding="utf-8") if path.exists() else ""
    sections = {
        section.partition("\n")[0]: section for section in re.split(r"(?m)^=== ", before)[1:]
    } | _record(find_exercise(name), chosen, folder)
    after = "".join(f"=== {sections[case]}" for case in cases if case in sections)
    if os.environ.get("TRANSCRIPT_REWRITE"):
        path.write_text(after, encoding="utf-8", newline="\n")
    elif after != before:
        pytest.fail(f"{path.name} differs.\n{_diff(before, after)}\n\n{__doc__}", pytrace=False)


def _diff(before, after):
    """Each hunk is headed by the name of its case."""
    old, shown = before.splitlines(), []
    for line in list(difflib.unified_diff(old, after.splitlines(), n=1, lineterm=""))[2:]:
        if hunk := re.match(r"@@ -(\d+)", line):
            above = reversed(old[: int(hunk[1]) + 1])
            line = "@@ " + next((text for text in above if text.startswith("=== ")), "")
        shown.append(line)
    return "\n".join(shown)


def _record(exercise, cases, folder):
    # Apart from the class's files, among which `prova` could choose too.
    pages = _graded_pages(exercise, cases, folder / "docente")
    (folder := folder / "studente").mkdir()
    sections = {}
    with _judges_kept_running(), chdir(folder):
        checks = []
        for suite in (exercise.public_suite(), exercise.hidden_suite()):
            with Judge(suite, workers=1) as judge:
                checks += judge.checks
        for case, source in cases.items():
            write(folder, {f"{exercise.name}.py": source})
            abridger = Abridger(exercise, checks, source, in_full=case in IN_FULL)
            status, prova = _prova(exercise.name)
            level, cell = _assignment_cell(exercise.name, prova)
            lesson = _lesson_cell(exercise.name)
            parts = {
                f"prova (exit {status})": abridger.alone(prova),
                "controlla": abridger.beside(prova, lesson),
                f"controlla_compito ({level})": abridger.beside(prova, cell),
                "correggi": abridger.alone(page_lines(pages[case])),
            }
            lines = [case]
            for title, said in parts.items():
                lines += [f"--- {title}" if said else f"--- {title}: same as prova", *said]
            sections[case] = "\n".join(lines) + "\n\n"
    return sections


def _prova(name):
    with (
        mock.patch("sys.argv", ["settebello", "prova", name, "-" + "s" * ALL_HINTS]),
        mock.patch.dict(os.environ, COLUMNS="2000"),
        redirect_stdout(io.StringIO()) as out,
        pytest.raises(SystemExit) as ending,
    ):
        main()
    return ending.value.code or 0, terminal_lines(click.unstyle(out.getvalue()))


def _lesson_cell(name):
    import ipykernel  # noqa: F401 (its presence is what tells a notebook from a terminal)

    with mock.patch("IPython.display.display") as display:
        controlla(name)
    return html_lines(BeautifulSoup(display.call_args.args[0]["text/html"], "html.parser"))


def _assignment_cell(name, prova):
    """The first level's cell that fails, which it does by writing to stderr; or else the last."""
    passed = levels_passed(prova)
    for level in [level for level in LEVELS if level not in passed] or LEVELS[-1:]:
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            controlla_compito(name, level, ALL_HINTS)
        if err.getvalue():
            return f"{level} fails", terminal_lines(out.getvalue() + err.getvalue())
    return "all pass", terminal_lines(out.getvalue())


def _graded_pages(exercise, cases, folder):
    """One run of `correggi`, on a class with a student for each case."""
    letters = str.maketrans("0123456789", "abcdefghij")
    students = {f"Caso N{n:03}".translate(letters): case for n, case in enumerate(cases)}
    handed_in, results = folder / "consegne", folder / "risultati"
    write(handed_in, {f"{who}/{exercise.name}.py": cases[case] for who, case in students.items()})
    done = settebello("correggi", exercise.name, handed_in, "--uscita", results)
    assert done.returncode == 0, done.stderr
    pages = {}
    for path in results.glob("studenti/*.html"):
        page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        if page.h1 and (case := students.get(page.h1.get_text().strip())):
            pages[case] = page
    return pages


@contextmanager
def _judges_kept_running():
    """Every Judge of one suite is the same started one, and answers an equal question once."""
    start, run, passes = Judge.__init__, Judge.run, Judge.passes
    started, runs = {}, {}

    def share(judge, suite, *arguments, **options):
        if suite.digest not in started:
            start(judge, suite, *arguments, **options)
            started[suite.digest] = judge
        judge.__dict__ = started[suite.digest].__dict__

    def run_once(judge, program, seed=0):
        if (key := (judge.suite.digest, program.digest, seed)) not in runs:
            runs[key] = run(judge, program, seed)
        return runs[key]

    def try_once(judge, program, tests, seed=0, **options):
        tests = tuple(tests)
        if (key := (judge.suite.digest, program.digest, seed, tests, *options.items())) not in runs:
            runs[key] = passes(judge, program, tests, seed, **options)
        return runs[key]

    with ExitStack() as stack:
        stack.callback(lambda: [judge.close() for judge in started.values()])
        stack.enter_context(
            mock.patch.multiple(
                Judge, __init__=share, run=run_once, passes=try_once, close=lambda judge: None
            )
        )
        yield
