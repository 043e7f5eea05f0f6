"""Every file of the kit, by its path inside it."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from settebello.errors import UserError
from settebello.exercises import Exercise, bundled_root, find_exercise, list_exercises
from settebello.exercises.locator import exercise_names
from settebello.files import read_text
from settebello.program.file_names import LESSONS
from settebello_docente.archives import Files
from settebello_docente.kit.pages import page_of, pictures_in
from settebello_docente.kit.public import public_files
from settebello_docente.kit.templates import template
from settebello_docente.kit.wheel import student_wheel

_SOFTWARE = "software"
# The pages of the manual that students get.
_GUIDES = ("guida-studente.md", "giocare.md")


def kit_files(
    course: Path | None = None,
    *,
    only: Sequence[str] = (),
    up_to: str | None = None,
    browser: bool = False,
) -> Files:
    chosen = [find_exercise(name, course) for name in only] or list_exercises(course)
    try:
        exercises = [exercise.up_to(up_to) for exercise in chosen]
    except UserError as error:
        raise UserError(f"{error} Scegli gli esercizi del kit con --solo.") from error
    public = {exercise.name: public_files(exercise) for exercise in exercises}
    for name in public.keys() & {LESSONS, _SOFTWARE}:
        raise UserError(f"«{name}» è già una cartella del kit: cambia nome all'esercizio.")
    wheel_name, wheel = student_wheel(public)
    wheel_path = f"{_SOFTWARE}/{wheel_name}"
    files = {
        wheel_path: wheel,
        "requirements.txt": template("requirements.txt", wheel=wheel_path),
        "pytest.ini": template("pytest.ini", exercises=" ".join(public)),
        ".gitignore": template("gitignore.txt"),
        ".vscode/settings.json": template("vscode.json"),
        ".github/workflows/prove.yml": template("prove.yml", wheel=wheel_path),
    }
    for exercise in exercises:
        files |= _work_folder(exercise, public[exercise.name])
    lessons = _lessons([bundled_root(), *([course] if course else [])])
    names = exercise_names(course)
    lessons = _without(names - public.keys(), lessons)
    if browser:
        from settebello_docente.kit.browser import PAGE, browser_page

        of_each = {name: _without(names - {name}, lessons) for name in public}
        files[PAGE] = browser_page(exercises, public, of_each)
    return files | _guides() | lessons


def _without(exercises: set[str], lessons: Files) -> Files:
    return {name: text for name, text in lessons.items() if not _uses(text, exercises)}


def _uses(lesson: bytes, exercises: set[str]) -> bool:
    """A lesson that imports, checks or plays an exercise cannot run without it."""
    cells = (cell for cell in json.loads(lesson)["cells"] if cell["cell_type"] == "code")
    code = "\n".join("".join(cell.get("source", "")) for cell in cells)
    return any(re.search(rf"""(\(["']|import |from ){name}\b""", code) for name in exercises)


def _work_folder(exercise: Exercise, public: Files) -> Files:
    files = {name: content for name, content in public.items() if not name.endswith(".toml")}
    handout = public[exercise.handout.name].decode()
    files["consegna.html"] = page_of(handout, exercise.title, public, {})
    own = [public["conftest.py"]] if "conftest.py" in public else []
    files["conftest.py"] = b"\n\n".join([*own, template("conftest.txt")])
    files[".vscode/settings.json"] = template("vscode.json")
    return {f"{exercise.name}/{name}": content for name, content in files.items()}


def _guides() -> Files:
    """As one page: JupyterLab, where students open it, refuses to follow a link to another."""
    docs = bundled_root() / "docs" / "studenti"
    text = "\n".join(read_text(docs / source) for source in _GUIDES)
    present = [path for path in pictures_in(text) if (docs / path).is_file()]
    pictures = {path: (docs / path).read_bytes() for path in present}
    title = text.partition("\n")[0].lstrip("# ")
    links = {"giocare.md": "#giocare-con-le-tue-classi"}
    return {"LEGGIMI.html": page_of(text, title, pictures, links)}


def _lessons(roots: list[Path]) -> Files:
    return {
        f"{LESSONS}/{path.name}": _without_outputs(path)
        for root in roots
        for path in sorted(root.glob(f"notebooks/{LESSONS}/*.ipynb"))
    }


def _without_outputs(path: Path) -> bytes:
    """Run by a teacher, a lesson may have printed lines of the solution."""
    try:
        notebook = json.loads(read_text(path))
        notebook["metadata"].pop("widgets", None)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
        content = text.encode()
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(f"{path} non è un notebook leggibile.") from None
    if "BEGIN SOLUTION" in text or "BEGIN HIDDEN TESTS" in text:
        raise UserError(f"{path} contiene soluzioni o prove nascoste: non può andare nel kit.")
    return content
