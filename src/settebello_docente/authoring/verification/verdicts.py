"""Checks of what the suites say about right, unfinished and wrong work."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from settebello.judge import Cause, Outcome, Run
from settebello.judge.run_pytest import direct_verdicts
from settebello_docente.authoring.verification.runs import (
    Bench,
    Finding,
    Trial,
    failed,
    first_failure,
    listed,
)
from settebello_docente.masters import cut_off

# Plain pytest takes a new process for each program, so it gets a sample of the mistakes.
_MISTAKES_COMPARED = 4
_ORDINARY_CAUSES = {Cause.WRONG, Cause.EXCEPTION, Cause.UNWRITTEN, Cause.MISSING}


def right_work(bench: Bench) -> Finding:
    trials = [replace(work, seed=seed) for work in bench.right_work for seed in range(bench.seeds)]
    problems: dict[tuple[str, ...], str] = {}
    for kind, judge in bench.suites.items():
        for trial, run in bench.runs(judge, trials).items():
            is_master = trial.label == bench.right_work[0].label
            mend = "Correggi la soluzione" if is_master else "Correggi o cancella questo stile"
            remedy = f"{mend}, o togli dalla prova ciò che la traccia non chiede."
            for place, problem in _lost(bench, kind, trial, run, failed(run)):
                problems.setdefault((trial.label, place), f"{place}: {problem} {remedy}")
    counts = ", ".join(f"{len(judge.checks)} {kind}" for kind, judge in bench.suites.items())
    return Finding(
        f"Le soluzioni giuste ({len(bench.right_work)}) superano tutte le prove "
        f"({counts or 'nessuna eseguita'}; semi: {bench.seeds})",
        list(problems.values()),
        is_pending=len(bench.suites) < len(bench.folders),
    )


def skeleton(bench: Bench) -> Finding:
    """A public test gives no points, so it may well look at what is already written."""
    free: dict[str, list[str]] = {"nascoste": [], "pubbliche": []}
    problems = []
    for kind, judge in bench.suites.items():
        ((trial, run),) = bench.runs(judge, [bench.skeleton]).items()
        problems += _false_diagnoses(trial, run)
        free[kind] = [
            f"{place}: {trial} supera già le prove {kind} {listed(own)}. Metti tra i marcatori "
            "ciò che la prova controlla, anche una classe intera, o falle controllare di più."
            for place, own in bench.by_test(kind, [o for o in run.outcomes if o.passed])
        ]
    claim = "Lo scheletro non prende punti"
    is_pending = "nascoste" not in bench.suites
    return Finding(claim, free["nascoste"] + problems, free["pubbliche"], is_pending)


def cut_offs(bench: Bench) -> Finding | None:
    levels = bench.exercise.level_names
    levels_done = {
        Trial(f"la soluzione fino al livello {level}", cut_off(bench.exercise, level)): levels[:n]
        for n, level in enumerate(levels[:-1], 1)
    }
    if not levels_done:
        return None
    remedy = "Sposta la prova a un livello più alto, o ciò che usa a uno più basso."
    problems, early = [], dict[str, str]()
    for kind, judge in bench.suites.items():
        (whole,) = bench.runs(judge, bench.right_work[:1]).values()
        passable = {outcome.check for outcome in whole.outcomes if outcome.passed}
        for trial, run in bench.runs(judge, list(levels_done)).items():
            done = levels_done[trial]
            due = [o for o in failed(run) if o.check.level in done and o.check in passable]
            for place, problem in _lost(bench, kind, trial, run, due):
                problems.append(f"{place}: {problem} {remedy}")
            free = [o for o in run.outcomes if o.passed and o.check.level not in done]
            for place, own in bench.by_test(kind, free):
                early.setdefault(
                    place, f"{place}: {trial} supera già le prove {kind} {listed(own)}."
                )
            problems += _false_diagnoses(trial, run)
    claim = "Chi si ferma a un livello supera le prove fin lì"
    return Finding(claim, problems, list(early.values()), "nascoste" not in bench.suites)


def mistakes(bench: Bench) -> Finding | None:
    if not bench.mistakes:
        return None
    problems = []
    for trial, run in bench.runs(bench.hidden, list(bench.mistakes)).items():
        wanted, given = bench.mistakes[trial].diagnosis, _diagnoses(run)
        if run.load_failure:
            problems.append(f"{trial} non è Python valido: {first_failure(failed(run))}")
        elif not failed(run):
            problems.append(f"{trial} supera tutte le prove nascoste: ne manca una che lo scopra.")
        elif wanted and wanted not in given:
            problems.append(
                f"{trial} non riceve la diagnosi «{wanted}» (riceve: "
                f"{', '.join(given) or 'nessuna'}). Fa fallire {listed(failed(run))}."
            )
        elif wanted and given != [wanted]:
            given.remove(wanted)
            problems.append(f"{trial} riceve anche diagnosi non sue: {', '.join(given)}.")
    claim = f"Ogni errore noto ({len(bench.mistakes)}) è scoperto e riceve solo la sua diagnosi"
    return Finding(claim, problems)


def agreement(bench: Bench) -> Finding:
    # Plain pytest has none of the judge's limits: a loop or an exit would stop it.
    wrong = [
        trial
        for trial, run in bench.runs(bench.hidden, list(bench.mistakes)).items()
        if not run.load_failure
        and all(o.failure and o.failure.cause in _ORDINARY_CAUSES for o in failed(run))
    ]
    sample = wrong[:: len(wrong) // _MISTAKES_COMPARED or 1][:_MISTAKES_COMPARED]
    judged = bench.runs(bench.hidden, [*bench.right_work, bench.skeleton, *sample])

    def directly(trial: Trial) -> dict[str, bool]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, bench.exercise.solution.name)
            path.write_text(trial.source, encoding="utf-8")
            return direct_verdicts(bench.exercise, path, trial.seed)

    problems = []
    for (trial, run), direct in zip(judged.items(), bench.map(directly, judged), strict=True):
        differing = [o for o in run.outcomes if direct.get(o.check.id) != o.passed]
        problems += [
            f"{place}, con {trial}: pytest e il giudice non concordano su {listed(own)}. "
            "Vedi «Che cosa può fare una prova» nella guida."
            for place, own in bench.by_test("nascoste", differing)
        ]
    return Finding(f"pytest e il giudice danno gli stessi esiti ({len(judged)} file)", problems)


def _lost(
    bench: Bench, kind: str, trial: Trial, run: Run, lost: list[Outcome]
) -> Iterator[tuple[str, str]]:
    """Where each test is, and why it failed. One fault of the program is one problem."""
    groups = [(bench.shown(bench.folders[kind]), lost)] if run.load_failure and lost else None
    by_fault: dict[object, tuple[str, list[Outcome]]] = {}
    for place, own in groups or bench.by_test(kind, lost):
        failure = own[0].failure
        assert failure
        is_the_programs = failure.place and failure.cause is not Cause.WRONG
        fault = (failure.place, failure.message) if is_the_programs else place
        by_fault.setdefault(fault, (place, []))[1].extend(own)
    for place, own in by_fault.values():
        yield place, f"{trial} non supera le prove {kind} {listed(own)}: {first_failure(own)}"


def _false_diagnoses(trial: Trial, run: Run) -> list[str]:
    given = ", ".join(_diagnoses(run))
    return [f"{trial} non ha errori, ma riceve le diagnosi {given}."] if given else []


def _diagnoses(run: Run) -> list[str]:
    return sorted({o.failure.diagnosis_id for o in run.outcomes if o.failure} - {""})
