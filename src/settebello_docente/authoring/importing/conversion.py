"""All the files of an imported exercise, by their path in the course."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from settebello.errors import UserError
from settebello.exercises import LEVELS
from settebello.exercises.model import MANIFEST
from settebello.feedback.text import failure_line
from settebello.judge.model import Outcome, SuiteError
from settebello.program.code import parsed
from settebello.program.syntax_tree import DefinitionNode
from settebello.text import one_line, shorten
from settebello_docente.authoring.importing import drafts
from settebello_docente.authoring.importing.cutting import Written, extract, only, words_in
from settebello_docente.authoring.importing.data import for_students, leftovers
from settebello_docente.authoring.importing.levels import Division, chosen_tests, divided
from settebello_docente.authoring.importing.marking import asked_names, marked, names_bound
from settebello_docente.authoring.importing.rehearsal import Rehearsal, rehearsal
from settebello_docente.authoring.importing.sources import Sources, named_in
from settebello_docente.masters import marker_problems, skeleton_of

_PUBLIC_HEADER = "# Prove pubbliche: quelle dell'insegnante possono provare anche altri casi.\n"
_REWRITE = (
    "Dove il giudice e pytest non concordano riscrivi la prova: vedi «Valori, classi e confronti» "
    "in nuovi-esercizi.md."
)


@dataclass(frozen=True)
class Choices:
    title: str | None = None
    levels: Sequence[str] = ()
    public: Sequence[str] = ()
    from_nothing: bool = False


@dataclass
class Converted:
    files: dict[str, str | bytes] = field(default_factory=dict)
    # What was decided for the teacher.
    notes: list[str] = field(default_factory=list)


def converted(sources: Sources, choices: Choices) -> Converted:
    written = leftovers(sources)
    sources = replace(sources, data={n: d for n, d in sources.data.items() if n not in written})
    try:
        others: dict[str, str | bytes] = {**sources.helpers, **sources.data}
        with rehearsal(sources.name, sources.solution, sources.tests, others) as trial:
            result = _Conversion(sources, choices, trial).result
    except SuiteError as error:
        own = (replace(r, file=str(sources.origins.get(r.file, r.file))) for r in error.refusals)
        raise UserError("\n".join(map(str, own)) or str(error)) from error
    if written:
        result.notes.append(f"Non ho copiato i file che nascono dalle prove: {', '.join(written)}.")
    return result


class _Conversion:
    def __init__(self, sources: Sources, choices: Choices, trial: Rehearsal) -> None:
        self._sources, self._choices, self._trial = sources, choices, trial
        self._suite = sources.tests | sources.helpers
        self._tested = words_in(*map(parsed, self._suite.values()))
        self.result, name = Converted(), sources.name
        self._tests = self._passed_by_the_solution()
        self._dropped: set[Written] = set()
        master = self._master()
        asked = asked_names(master, self._tested)
        division = divided(choices.levels, sources, master, asked, self._tests, trial)
        title = choices.title or drafts.title_of(name, master)
        public = {
            MANIFEST: drafts.manifest(title, division.names),
            "README.md": drafts.handout(name, title, master, division.names, self._tested),
            f"{name}.py": skeleton_of(master),
        }
        tests = self._public_tests(master, division)
        shared = for_students(sources, tests)
        secret = sources.data.keys() - {*shared}
        self._add("soluzioni", {f"{name}.py": master})
        self._add("esercizi", {**{file: sources.data[file] for file in shared}, **public, **tests})
        self._add("tests_livelli", {**sources.helpers, **self._hidden_tests(division)})
        self._add("tests_livelli", {file: sources.data[file] for file in secret})
        for kind, files in (("che vanno anche agli studenti", shared), ("nascosti", secret)):
            if files:
                self.result.notes.append(f"File di dati {kind}: {', '.join(sorted(files))}.")

    def _add(self, part: str, files: Mapping[str, str | bytes]) -> None:
        self.result.files |= {f"{part}/{self._sources.name}/{n}": files[n] for n in files}

    def _place(self, test: Written) -> str:
        return f"{self._sources.origins[test.file]}, riga {test.line}"

    def _passed_by_the_solution(self) -> list[Written]:
        outcomes = self._trial.outcomes(self._sources.solution)
        by_pytest = self._trial.pytests_verdicts()
        problems, remedies = [], set()
        for test, own in outcomes.items():
            doubtful = (o for o in own if o.failure or by_pytest.get(o.check.id) is False)
            if outcome := next(doubtful, None):
                problem, remedy = _objection(test, outcome, by_pytest.get(outcome.check.id, False))
                problems.append(f"{self._place(test)}: {problem}")
                remedies.add(remedy)
        if problems:
            raise UserError("\n".join([*problems, *sorted(remedies)]))
        if idle := [test.dotted for test, own in outcomes.items() if not own]:
            self.result.notes.append(f"Non contano, perché pytest le salta: {', '.join(idle)}.")
        return [test for test, own in outcomes.items() if own]

    def _master(self) -> str:
        """A skeleton that passes a test holds an answer, so it loses what that test looks at."""
        solution = self._sources.solution
        if problems := marker_problems(solution):
            raise UserError("\n".join(f"Nella soluzione, {problem}" for problem in problems))
        if skeleton_of(solution).strip() != solution.strip():
            return solution
        body = parsed(solution).body
        names = [name for node in body for name in names_bound(node) if name != "STUDENTE"]
        definitions = [node.name for node in body if isinstance(node, DefinitionNode)]
        left_out = definitions if self._choices.from_nothing else []

        def earned(*more: str) -> set[Written]:
            return self._trial.earning(
                skeleton_of(marked(solution, self._tested, [*left_out, *more]))
            )

        free = earned()
        always = free and earned(*names)
        with_gaps = asked_names(marked(solution, self._tested), self._tested)
        for name in sorted(names, key=with_gaps.__contains__):
            if free - always and (fewer := earned(name)) < free:
                self.result.notes.append(
                    f"{name} non è nello scheletro, e lo scrive tutto lo studente: altrimenti "
                    f"{_listed(free - fewer)} darebbe punti a chi non ha fatto niente."
                )
                left_out, free = [*left_out, name], fewer
        if free:
            self.result.notes.append(
                f"Ho lasciato fuori ciò che riesce anche senza scrivere niente: {_listed(free)}."
            )
            self._tests = [test for test in self._tests if test not in free]
        self._dropped = free
        if not self._tests:
            raise UserError(f"Nessuna prova dipende dal modulo «{self._sources.name}».")
        return marked(solution, self._tested, left_out)

    def _hidden_tests(self, division: Division) -> dict[str, str]:
        files: dict[str, str] = {}
        for file, text in self._sources.tests.items():
            own = [test for test in self._trial.nodes if test.file == file]
            levels = [n for n in division.names if n in map(division.tests.get, own)]
            for level in levels:
                # A skipped test stays with the first of its file.
                kept = [t for t in own if division.tests.get(t, levels[0]) == level]
                name = _at_level(file, level, files) if len(division.names) > 1 else file
                files[name] = only(file, text, {*kept} - self._dropped)
        return files

    def _public_tests(self, master: str, division: Division) -> dict[str, str]:
        chosen: set[Written] = set()
        for pattern in (
            p for option in self._choices.public for p in option.replace(",", " ").split()
        ):
            if not (found := chosen_tests(pattern, self._tests, self._sources)):
                raise UserError(
                    f"--pubblica: «{pattern}» non è una prova, una classe o un file di prove. "
                    f"Le prove sono: {_listed(self._tests)}."
                )
            chosen.update(found)
        extracted = extract(self._suite, chosen) if chosen else {}
        helpers = extracted.keys() & self._sources.helpers.keys()
        files = {file: _PUBLIC_HEADER + extracted[file] for file in helpers}
        for level in division.names:
            own = [test for test in chosen if division.tests[test] == level]
            for file, text in (extract(self._suite, own) if own else {}).items():
                if file in self._sources.tests:
                    name = _at_level(f"test_{self._sources.name}.py", level, files)
                    files[name] = _PUBLIC_HEADER + text
            if not own:
                name = _at_level(f"test_{self._sources.name}.py", level, files)
                files[name] = self._presence_tests(master, division, level, name)
        hidden = len(self._tests) - len(chosen)
        self.result.notes.append(
            f"Prove pubbliche: {_listed(chosen)}. Contano per il voto, con le altre {hidden}."
            if chosen
            else f"Le tue prove ({hidden}) restano tutte nascoste. Quelle pubbliche guardano solo "
            "che ogni parte sia scritta: per darne di vere usa --pubblica, o scrivile in esercizi/."
        )
        return files

    def _presence_tests(self, master: str, division: Division, level: str, file: str) -> str:
        name = self._sources.name
        text = drafts.presence_tests(name, master, lambda part: division.level_of(part) == level)
        data = {n: self._sources.data[n] for n in named_in([master], self._sources.data)}
        with rehearsal(name, master, {file: text}, data) as trial:
            telling = trial.passing(master) - trial.passing(skeleton_of(master))
        if not telling:
            own = [test for test in self._tests if division.tests[test] == level]
            raise UserError(
                f"Per il livello {level} serve una prova pubblica: scegline una con --pubblica, "
                f"tra {_listed(own)}."
            )
        return only(file, text, telling)


def _objection(test: Written, outcome: Outcome, passes_pytest: bool) -> tuple[str, str]:
    """What is wrong, and what to do about it."""
    if not outcome.failure:
        return f"la soluzione supera {test.dotted} nel giudice, ma non con pytest.", _REWRITE
    why = shorten(one_line(failure_line(outcome.failure)), 300)
    if passes_pytest:
        return f"la soluzione supera {test.dotted} con pytest, ma non nel giudice. {why}", _REWRITE
    return (
        f"la soluzione non supera {test.dotted}. {why}",
        "Correggi la soluzione, oppure la prova.",
    )


def _at_level(file: str, level: str, taken: Mapping[str, object]) -> str:
    stem = re.sub(rf"_({'|'.join(LEVELS)})$", "", PurePath(file).stem)
    names = (f"{stem}{'' if n == 1 else f'_{n}'}_{level}.py" for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _listed(tests: Collection[Written]) -> str:
    return shorten(", ".join(t.dotted for t in sorted(tests, key=lambda t: (t.file, t.line))), 400)
