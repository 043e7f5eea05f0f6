"""Putting the page together."""

import base64
import gzip
import json
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from markupsafe import Markup

from settebello.exercises import Exercise
from settebello_docente.archives import Files, zipped
from settebello_docente.kit.browser.lessons import described_lessons
from settebello_docente.kit.browser.licences import licences
from settebello_docente.kit.browser.runtime import site_files, standard_library
from settebello_docente.kit.browser.toolchain import WEB, run_script, toolchain
from settebello_docente.kit.pages import html_of
from settebello_docente.templating import page_templates

PAGE = "Settebello.html"


def browser_page(
    exercises: Sequence[Exercise], public: Mapping[str, Files], lessons: Mapping[str, Files]
) -> bytes:
    """For each exercise, `public` has what students may see, and `lessons` its notebooks."""
    bundles = _bundles()
    python = {
        "stdlib.zip": zipped(standard_library(), compression=zipfile.ZIP_STORED),
        **{f"site/{name}": content for name, content in site_files(public).items()},
    }
    payloads = {
        "worker": bundles["worker.js"],
        "wasm": (toolchain() / "node_modules/pyodide/pyodide.asm.wasm").read_bytes(),
        "python": zipped(python, compression=zipfile.ZIP_STORED),
    }
    content = {
        "exercises": [_described(each, public[each.name], lessons[each.name]) for each in exercises]
    }
    page = page_templates(WEB).get_template("page.html.j2")
    return page.render(
        style=Markup(bundles["main.css"].decode()),
        script=Markup(bundles["main.js"].decode()),
        content=content,
        payloads={name: _address(data) for name, data in payloads.items()},
        licences=licences(json.loads(bundles["packages.json"])),
    ).encode()


def _bundles() -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        run_script("bundle.mjs", scratch)
        return {path.name: path.read_bytes() for path in Path(scratch).iterdir()}


def _described(exercise: Exercise, public: Files, lessons: Files) -> dict[str, object]:
    """An `Exercise` of web/content.ts."""
    return {
        "name": exercise.name,
        "title": exercise.title,
        "levels": [{"name": level.name, "title": level.title} for level in exercise.levels],
        "gameLevel": exercise.game_level if exercise.game_level in exercise.level_names else "",
        "handout": html_of(public[exercise.handout.name].decode(), public, {}),
        "skeleton": public[exercise.skeleton.name].decode(),
        "lessons": described_lessons(lessons),
    }


def _address(data: bytes) -> Markup:
    packed = base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
    return Markup(f"data:application/gzip;base64,{packed}")
