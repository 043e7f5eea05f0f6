"""Which libraries go with each part that is installed elsewhere. Versions are pyproject.toml's."""

import re
from collections.abc import Iterable
from importlib import metadata

STUDENT = ("cattrs", "charset-normalizer", "click", "pillow", "psutil", "py65", "pytest", "rich")
# The student wheel's extra, for notebooks.
LESSONS = ("anywidget", "ipython", "jupyterlab", "matplotlib", "traitlets")
# What grading on a CI service adds to the student's wheel.
CI = (
    *("ipython", "jinja2", "markupsafe", "pygments", "xlsxwriter"),
    *("componentize-py", "filelock", "platformdirs", "wasmtime"),
)


def with_versions(names: Iterable[str]) -> list[str]:
    declared = {name_in(line): line for line in metadata.requires("settebello") or ()}
    # An editable install knows only what pyproject.toml said when it was installed.
    return [declared.get(name, name).partition(";")[0] for name in names]


def name_in(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement, maxsplit=1)[0].lower()
