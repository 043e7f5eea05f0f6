"""The student's part of the software, as a wheel.

Written by hand from the installed files, because a build backend would need the network
and a checkout. The format is a zip with three small text files.
"""

import base64
import csv
import hashlib
import io
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

import c64card
import settebello
from settebello_docente.archives import Files, zipped
from settebello_docente.requirements import LESSONS, STUDENT, with_versions

# What each package holds besides its modules.
_DATA = {
    c64card: ("glyphs/*.txt", "render/*.js", "py.typed"),
    settebello: ("games/*.js", "py.typed"),
}
# In a teacher's install this folder, inside the package, has the solutions and hidden tests.
_CONTENT = "contenuti"
# Only grading needs the WebAssembly worker.
_WASM = "settebello/judge/wasm/"
_BROWSER = "settebello/browser/"
_WHEEL = "Wheel-Version: 1.0\nGenerator: settebello\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_SCRIPTS = "[console_scripts]\nsettebello = settebello.cli:main\nc64card = c64card.__main__:main\n"


def student_wheel(exercises: Mapping[str, Files], *, with_wasm: bool = False) -> tuple[str, bytes]:
    """The wheel's file name and bytes, given each exercise's public files."""
    files = student_files(exercises, with_wasm=with_wasm)
    # pip skips a version that it already has, so a different kit needs a different one.
    digest = hashlib.sha256(_record(files).encode()).hexdigest()
    version = f"{settebello.__version__}+kit.h{digest[:8]}"
    info = f"settebello-{version}.dist-info"
    files[f"{info}/METADATA"] = _metadata(version).encode()
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    files[f"{info}/entry_points.txt"] = _SCRIPTS.encode()
    if licence := metadata.distribution("settebello").read_text("licenses/LICENSE"):
        files[f"{info}/licenses/LICENSE"] = licence.encode()
    files[f"{info}/RECORD"] = f"{_record(files)}{info}/RECORD,,\n".encode()
    return f"settebello-{version}-py3-none-any.whl", zipped(files)


def student_files(
    exercises: Mapping[str, Files], *, with_wasm: bool = False, with_browser: bool = False
) -> Files:
    """The software and the exercises, as they are installed."""
    unwanted = (*([] if with_wasm else [_WASM]), *([] if with_browser else [_BROWSER]))
    return {n: data for n, data in _software().items() if not n.startswith(unwanted)} | {
        f"settebello/{_CONTENT}/esercizi/{name}/{path}": content
        for name, public in exercises.items()
        for path, content in public.items()
    }


def _software() -> Files:
    files = {}
    for package, data in _DATA.items():
        root = Path(str(package.__file__)).parent
        for path in sorted(path for pattern in ("**/*.py", *data) for path in root.glob(pattern)):
            if path.relative_to(root).parts[0] != _CONTENT:
                files[path.relative_to(root.parent).as_posix()] = path.read_bytes()
    return files


def _metadata(version: str) -> str:
    lines = [
        "Metadata-Version: 2.1",
        "Name: settebello",
        f"Version: {version}",
        "Summary: The student's part of Settebello",
        "License: MIT",
        "Requires-Python: >=3.11",
        "Provides-Extra: lezioni",
        *(f"Requires-Dist: {name}" for name in with_versions(STUDENT)),
        *(f'Requires-Dist: {name}; extra == "lezioni"' for name in with_versions(LESSONS)),
    ]
    return "\n".join(lines) + "\n"


def _record(files: Files) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        writer.writerow([name, f"sha256={digest.decode()}", len(content)])
    return table.getvalue()
