"""A course folder: settebello.toml, the teacher's settings and the assignments that are ours."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from nbformat import NotebookNode

from settebello.errors import UserError
from settebello.exercises import LEVELS, Exercise, find_exercise
from settebello.tables import Table
from settebello_docente.grading.settings import (
    FIRST_RULES,
    NEW_RULES,
    Rules,
    Settings,
    settings_from,
)
from settebello_docente.nbgrader_course.notebooks import (
    GRADE_PREFIX,
    assigned_up_to,
    exercise_of,
    read_notebook,
    role_of,
)

if TYPE_CHECKING:  # nbgrader takes seconds to import, and writing a course does not need it
    from nbgrader.coursedir import CourseDirectory

FORMAT = 1
COURSE_FILE = "settebello.toml"
SETTINGS_FILE = "impostazioni.toml"
CONFIG_FILE = "nbgrader_config.py"
_CACHE_FOLDER = ".cache-autograde"


@dataclass(frozen=True)
class Course:
    root: Path
    # The teacher's own exercises, as `--esercizi` names them.
    exercises: Path | None = None
    points_per_late_day: float = 0
    # Where the settings name none. A course made by the first release keeps that one's.
    rules: Rules = NEW_RULES

    @classmethod
    def read(cls, root: Path) -> "Course":
        if not (root / COURSE_FILE).is_file():
            raise UserError(
                f"«{root}» non è un corso di Settebello: manca {COURSE_FILE}. "
                "Preparalo con «settebello corso»."
            )
        table = Table.read(root / COURSE_FILE)
        table.check_format(FORMAT)
        table.allow_only("formato", "esercizi", "punti_per_giorno_di_ritardo", "nuove_regole")
        exercises = root / named if (named := table.text("esercizi", "")) else None
        if exercises and not exercises.is_dir():
            raise table.error("esercizi", f"indica «{exercises}», che non è una cartella")
        penalty = table.values.get("punti_per_giorno_di_ritardo", 0)
        if type(penalty) not in (int, float) or not 0 <= penalty < float("inf"):
            problem = "deve essere un numero da 0 in su, senza virgolette"
            raise table.error("punti_per_giorno_di_ritardo", problem)
        is_new = table.get("nuove_regole", bool, "true oppure false, senza virgolette", False)
        return cls(root, exercises, penalty, NEW_RULES if is_new else FIRST_RULES)

    @property
    def rules_notice(self) -> str:
        if self.rules != FIRST_RULES or self.settings().rules != FIRST_RULES:
            return ""
        return (
            "Questo corso usa ancora le regole della versione che lo ha creato, così i voti non "
            "cambiano. Con quelle nuove un errore si paga una volta sola e il livello segue il "
            f"voto: per averle scrivi «nuove_regole = true» in {self.root / COURSE_FILE}."
        )

    def settings(self) -> Settings:
        if not (self.root / SETTINGS_FILE).exists():
            return Settings(rules=self.rules)
        table = Table.read(self.root / SETTINGS_FILE)
        settings = settings_from(table, self.rules)
        if settings.parts or settings.profiles:
            raise table.error(
                "parti" if settings.parts else "profili",
                "non vale in un corso nbgrader, dove i punti si ritoccano nel suo registro: "
                "toglila, oppure usa «settebello correggi» senza --nbgrader",
            )
        return settings

    def settings_of(self, exercise: Exercise, points: dict[str, float]) -> Settings:
        """An assignment's levels and `points` are those of its cells, which nbgrader recorded."""
        settings, path = self.settings(), self.root / SETTINGS_FILE
        table = Table.read(path) if path.exists() else Table(path, {})
        if exercise.up_to(settings.up_to) != exercise:
            problem = (
                "non corrisponde ai livelli di questo compito: toglila, oppure usa il compito "
                "che «settebello corso» prepara con quella chiave"
            )
            raise table.error("fino_a", problem)
        if (fitted := settings.fitted(exercise)).points == points:
            return fitted
        if "pesi" in map(str.lower, table.values):
            problem = (
                "non dà ai livelli i punti che hanno nel notebook del compito: toglila, "
                "oppure cambia i punti del notebook e ripeti generate_assignment"
            )
            raise table.error("pesi", problem)
        weights = dict.fromkeys(LEVELS, 0.0) | points
        return replace(settings, weights=weights, assigned={} if weights == points else points)


@dataclass(frozen=True)
class CourseAssignment:
    """`template` is the notebook as released, and `notebook_id` its name."""

    coursedir: "CourseDirectory"
    name: str
    notebook_id: str
    template: NotebookNode
    exercise: Exercise
    settings: Settings

    @classmethod
    def read(cls, coursedir: "CourseDirectory", name: str) -> "CourseAssignment":
        found = our_notebook(coursedir, coursedir.release_directory, name)
        if found is None:
            raise UserError(
                f"Il compito «{name}» non è ancora stato generato: "
                f"esegui «nbgrader generate_assignment {name} --force»."
            )
        path, template = found
        course = Course.read(Path(coursedir.root))
        exercise = find_exercise(str(exercise_of(template)), course.exercises)
        exercise = exercise.up_to(assigned_up_to(template))
        points = {
            role_of(c): c.metadata.nbgrader.get("points") for c in template.cells if role_of(c)
        }
        weights = {}
        for level in exercise.level_names:
            if (weight := points.get(GRADE_PREFIX + level)) is None:
                raise UserError(f"In {path} manca la cella con i punti «{GRADE_PREFIX}{level}».")
            weights[level] = weight
        if not any(weights.values()):
            raise UserError(f"In {path} nessun livello vale dei punti.")
        return cls(
            coursedir, name, path.stem, template, exercise, course.settings_of(exercise, weights)
        )

    @property
    def cache(self) -> Path:
        """Outside release/ and feedback/, and what they are copied from: runs show hidden tests."""
        return Path(self.coursedir.root, _CACHE_FOLDER, self.name)

    def submitted(self, student_id: str) -> Path:
        return folder(self.coursedir, self.coursedir.submitted_directory, student_id, self.name)

    def autograded(self, student_id: str) -> Path:
        return folder(self.coursedir, self.coursedir.autograded_directory, student_id, self.name)


def path_problem(root: Path) -> str:
    """nbgrader searches with its own path as a pattern, in which [2026] is one digit."""
    for part in root.resolve().parts:
        if not fnmatchcase(part, part):
            return (
                f"nbgrader non trova i file in un percorso con le parentesi quadre, come «{part}»: "
                "rinomina quella cartella, per esempio con le tonde, o scegline un'altra."
            )
    return ""


def folder(coursedir: "CourseDirectory", step: str, student_id: str, assignment: str) -> Path:
    return Path(coursedir.format_path(step, student_id, assignment))


def our_notebook(
    coursedir: "CourseDirectory", step: str, assignment: str
) -> tuple[Path, NotebookNode] | None:
    paths = sorted(folder(coursedir, step, ".", assignment).glob("*.ipynb"))
    for path in paths:
        if exercise_of(notebook := read_notebook(path)):
            if len(paths) > 1:
                raise UserError(f"In {path.parent} deve esserci un solo notebook: {path.name}.")
            return path, notebook
    return None


def is_ours(coursedir: "CourseDirectory", assignment: str) -> bool:
    """A course may also hold ordinary nbgrader assignments, which are left to nbgrader."""
    steps = (coursedir.release_directory, coursedir.source_directory)
    return any(our_notebook(coursedir, step, assignment) for step in steps)
