"""All that grades one exercise on a bare machine, with no copy from PyPI."""

import json
import pkgutil
from collections.abc import Iterator
from modulefinder import ModuleFinder
from pathlib import Path
from typing import Any

import settebello_docente
from settebello.exercises import Exercise, list_exercises
from settebello.exercises.manifest import manifest_text
from settebello.exercises.model import MANIFEST
from settebello.files import read_text
from settebello_docente.archives import Files
from settebello_docente.grading.follow_through.model import SPANS_FILE, Model
from settebello_docente.grading.model_check import require_pytests_verdicts
from settebello_docente.grading.settings import FORMAT, read_settings
from settebello_docente.kit.wheel import student_wheel
from settebello_docente.masters import skeleton_of
from settebello_docente.requirements import CI, with_versions
from settebello_docente.templating import filled

# What the scripts in templates/ run. All that these import goes with them, and nothing else.
_ENTRY_POINTS = (
    "__main__",
    "cli.correggi",
    "cli.esporta",
    "grading.prepare",
    "platforms.gradescope",
)


def grader_files(exercise: Exercise, settings: Path | None, isolation: str | None = None) -> Files:
    """`correggi.sh` at its root is the way in."""
    # A mistake in the settings or in the model should show now, not on the service.
    model = Model.read(exercise) if holds_model(exercise, settings) else None
    read_settings(settings).fitted(exercise)
    wheel_name, wheel = student_wheel({}, with_wasm=True)
    name, suite = exercise.name, exercise.hidden_suite()
    # From the master: a teacher who tried the exercise has written answers in the skeleton.
    skeleton = exercise.solution if exercise.solution.is_file() else exercise.skeleton
    texts = {
        "requirements.txt": "\n".join([f"./{wheel_name}", *with_versions(CI), ""]),
        "voti.toml": _settings_text(settings),
        # A student's repository holds the other exercises too: their manifests tell them apart.
        **{
            f"corso/esercizi/{e.name}/{MANIFEST}": read_text(e.public_dir / MANIFEST)
            for e in list_exercises(exercise.root)
        },
        f"corso/esercizi/{name}/{MANIFEST}": manifest_text(exercise),
        f"corso/esercizi/{name}/{name}.py": skeleton_of(read_text(skeleton)),
        **{f"corso/tests_livelli/{name}/{file}": text for file, text in suite.files.items()},
    }
    if suite.data:  # a file is data only if the handout names it
        texts[f"corso/esercizi/{name}/README.md"] = "".join(f"- `{file}`\n" for file in suite.data)
    options = [f"--isolamento={isolation}"] if isolation else []
    if model:
        if not model.was_verified(suite):  # with its spans, the bundle passes for verified
            require_pytests_verdicts(model, suite, 0, "processo")
        options.append("--esigi-isolamento")
        texts[f"corso/soluzioni/{name}/{name}.py"] = model.master
        texts[f"corso/soluzioni/{name}/{SPANS_FILE}"] = model.spans_text()
    return {
        wheel_name: wheel,
        "correggi.sh": template("correggi.sh", esercizio=name, opzioni=" ".join(options)),
        **{path: text.encode() for path, text in texts.items()},
        **{f"corso/esercizi/{name}/{file}": data for file, data in suite.data.items()},
        **{f"corso/tests_livelli/{name}/{file}": data for file, data in suite.hidden_data.items()},
        **_software(),
    }


def _settings_text(path: Path | None) -> str:
    """Profiles never go to a platform, nor do the comments that may speak of them."""
    if not path:
        return "formato = 1\n"
    if not (settings := read_settings(path)).profiles:
        return read_text(path)
    return "".join(_toml_lines({"formato": FORMAT} | settings.to_json()))


def _toml_lines(values: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _toml_lines(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {json.dumps(value, ensure_ascii=False)}\n"


def holds_model(exercise: Exercise, settings: Path | None) -> bool:
    return read_settings(settings).rules.follow_through and exercise.solution.is_file()


def _software() -> Files:
    root = Path(settebello_docente.__file__).parent
    neighbours = [m.name for m in pkgutil.iter_modules([str(root.parent)]) if m.name != root.name]
    finder = ModuleFinder([str(root.parent)], excludes=neighbours)
    for module in _ENTRY_POINTS:
        finder.import_hook(f"{root.name}.{module}")
    modules = {
        Path(vars(module)["__file__"])
        for name, module in finder.modules.items()
        if name.startswith(root.name)
    }
    folders = {module.parent / "templates" for module in modules}
    templates = {path for folder in folders for path in folder.glob("*") if path.is_file()}
    return {
        f"software/{path.relative_to(root.parent).as_posix()}": path.read_bytes()
        for path in sorted(modules | templates)
    }


def template(name: str, **blanks: str) -> bytes:
    return filled(Path(__file__).parent / "templates" / name, **blanks)
