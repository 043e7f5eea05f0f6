"""Finding exercises: a teacher's course first, then the bundled content."""

from pathlib import Path

from settebello.errors import UserError
from settebello.exercises.manifest import read_exercise
from settebello.exercises.model import MANIFEST, Exercise


def bundled_root() -> Path:
    """The checkout when running from one, so that an editable install is never stale."""
    package = Path(__file__).resolve().parent.parent
    checkout = package.parent.parent
    if package.parent.name == "src" and (checkout / "esercizi").is_dir():
        return checkout
    return package / "contenuti"


def list_exercises(course: Path | None = None) -> list[Exercise]:
    return [read_exercise(root, name) for name, root in _roots_by_name(course).items()]


def own_names(root: Path) -> list[str]:
    """Of the exercises in this very folder, whether or not they can be read."""
    return [name for name, its in _roots_by_name(root).items() if its == root.resolve()]


def exercise_names(course: Path | None = None) -> set[str]:
    return set(_roots_by_name(course))


def find_exercise(name: str, course: Path | None = None) -> Exercise:
    roots = _roots_by_name(course)
    for spelling in (name, name.lower().removesuffix(".py")):
        if spelling in roots:
            return read_exercise(roots[spelling], spelling)
    raise UserError(f"Non conosco l'esercizio «{name}». Quelli disponibili: {', '.join(roots)}.")


def _roots_by_name(course: Path | None) -> dict[str, Path]:
    roots = dict.fromkeys(_names(bundled_root()), bundled_root())
    if course is not None:
        if not (names := _names(course)):
            raise UserError(f"In {course} non ci sono esercizi: cerco esercizi/<nome>/{MANIFEST}.")
        roots |= dict.fromkeys(names, course.resolve())
    return dict(sorted(roots.items()))


def _names(root: Path) -> list[str]:
    return [path.parent.name for path in root.glob(f"esercizi/*/{MANIFEST}")]
