"""Checks of what the suites say about right, unfinished and wrong work."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from settebello.judge import Cause, Run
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
            if lost := failed(run):
                problems.setdefault(
                    (trial.label, kind, listed(lost)),
                    f"{trial} non supera le prove {kind} {listed(lost)}: {first_failure(lost)}.",
                )
    counts = f"{len(bench.hidden.checks)} nascoste, {len(bench.public.checks)} pubbliche"
    return Finding(
        f"Le soluzioni giuste ({len(bench.right_work)}) superano tutte le prove "
        f"({counts}; semi: {bench.seeds})",
        list(problems.values()),
    )


def skeleton(bench: Bench) -> Finding:
    problems = list(_passes_exactly(bench, {bench.skeleton: ()}))
    return Finding("Lo scheletro non supera nessuna prova", problems)


def cut_offs(bench: Bench) -> Finding:
    levels = bench.exercise.level_names
    levels_done = {
        Trial(f"la soluzione fino al livello {level}", cut_off(bench.exercise, level)): levels[:n]
        for n, level in enumerate(levels[:-1], 1)
    }
    problems = list(_passes_exactly(bench, levels_done))
    return Finding("Chi si ferma a un livello supera le prove fin lì, e nessun'altra", problems)


def mistakes(bench: Bench) -> Finding:
    problems = []
    for trial, run in bench.runs(bench.hidden, list(bench.mistakes)).items():
        wanted, given = bench.mistakes[trial].diagnosis, _diagnoses(run)
        if run.load_failure:
            problems.append(f"{trial} non è Python valido: {first_failure(failed(run))}.")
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
        if differing := [o for o in run.outcomes if direct.get(o.check.id) != o.passed]:
            problems.append(f"{trial}: pytest e il giudice non concordano su {listed(differing)}.")
    return Finding(f"pytest e il giudice danno gli stessi esiti ({len(judged)} file)", problems)


def _passes_exactly(bench: Bench, levels_done: Mapping[Trial, Sequence[str]]) -> Iterator[str]:
    for kind, judge in bench.suites.items():
        for trial, run in bench.runs(judge, list(levels_done)).items():
            done = levels_done[trial]
            lost = [o for o in failed(run) if o.check.level in done or run.load_failure]
            if lost:
                yield f"{trial} non supera le prove {kind} {listed(lost)}: {first_failure(lost)}."
            if free := [o for o in run.outcomes if o.passed and o.check.level not in done]:
                yield f"{trial} supera già le prove {kind} {listed(free)}."
            if given := _diagnoses(run):
                yield f"{trial} non ha errori, ma riceve le diagnosi {', '.join(given)}."


def _diagnoses(run: Run) -> list[str]:
    return sorted({o.failure.diagnosis_id for o in run.outcomes if o.failure} - {""})
