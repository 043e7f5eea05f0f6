"""The files that Python finds in the page. They come compiled, so that it starts sooner."""

import hashlib
import json
import re
import tempfile
import zipfile
from collections.abc import Mapping
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from settebello_docente.archives import Files
from settebello_docente.kit.browser.toolchain import run_script, toolchain
from settebello_docente.kit.wheel import student_files

# Each distribution, and the modules taken from it.
LIBRARIES = {
    "pytest": ("pytest", "_pytest", "py"),
    "pluggy": ("pluggy",),
    "iniconfig": ("iniconfig",),
    "packaging": ("packaging",),
    "pygments": ("pygments",),
    "charset-normalizer": ("charset_normalizer",),
    "py65": ("py65",),
}
_UNUSED = re.compile(
    r"pygments/(lexers/(?!(__init__|_mapping|python|diff)\.py)|styles/[a-z])|py65/(tests|monitor)"
)
_SITE = "site"
_CACHE_TAG = "cpython-314"


def standard_library() -> Files:
    with zipfile.ZipFile(toolchain() / "node_modules/pyodide/python_stdlib.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    compiled = _compiled(files, "lib")
    others = {name: content for name, content in files.items() if name not in compiled}
    return others | {f"{name}c": code for name, code in compiled.items()}


def site_files(exercises: Mapping[str, Files]) -> Files:
    """The student's part of Settebello, with its sources; and the libraries, without."""
    own, libraries = student_files(exercises, with_browser=True), _libraries()
    code = {name: text for name, text in own.items() if "/contenuti/" not in name}
    compiled = _compiled(code | libraries, _SITE)
    return own | {
        _cached_name(name) if name in own else f"{name}c": code for name, code in compiled.items()
    }


def library_licences() -> dict[str, str]:
    licences = {}
    for name in LIBRARIES:
        found = metadata.distribution(name)
        files = (f for f in found.files or () if re.search(r"dist-info/.*LICEN[CS]E", str(f)))
        licences[f"{name} {found.version}"] = "\n".join(f.read_text("utf-8") for f in files)
    return licences


def _libraries() -> Files:
    files = {}
    for module in (module for modules in LIBRARIES.values() for module in modules):
        spec = find_spec(module)
        assert spec and spec.origin
        origin = Path(spec.origin)
        top = origin.parent if spec.submodule_search_locations else origin
        for path in sorted(top.rglob("*.py")) if top.is_dir() else [top]:
            if not _UNUSED.match(name := path.relative_to(top.parent).as_posix()):
                files[name] = path.read_bytes()
    return files


def _cached_name(name: str) -> str:
    path = PurePosixPath(name)
    return str(path.parent / "__pycache__" / f"{path.stem}.{_CACHE_TAG}.pyc")


def _compiled(files: Files, root: str) -> Files:
    """By the page's own Python, since bytecode belongs to one version. Each file is cached."""
    (cache := toolchain() / "bytecode").mkdir(exist_ok=True)
    targets = {
        name: cache / hashlib.sha256(f"{root}/{name}\0".encode() + source).hexdigest()[:24]
        for name, source in files.items()
        if name.endswith(".py")
    }
    jobs = [
        (f"/{root}/{name}", files[name].decode("latin-1"), str(target))
        for name, target in targets.items()
        if not target.is_file()
    ]
    if jobs:
        with tempfile.TemporaryDirectory() as scratch:
            (listed := Path(scratch, "jobs.json")).write_text(json.dumps(jobs), encoding="ascii")
            run_script("compile.mjs", listed)
    return {name: target.read_bytes() for name, target in targets.items()}
