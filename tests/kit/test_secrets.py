"""The kit holds no solution, hidden test, diagnosis or teacher's code, however wrapped."""

import ast
import base64
import gzip
import html
import io
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest

import settebello_docente
from settebello.errors import UserError
from settebello.exercises import bundled_root, list_exercises
from settebello_docente.archives import zipped
from settebello_docente.kit import kit_files
from support.page import needs_npm
from support.small_course import MASTER, python

TEACHER = Path(settebello_docente.__file__).parent


def unwrapped(name, data):
    """Every text in a file: inside archives, notebooks, pages and their embedded pictures."""
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for inner in archive.namelist():
                yield from unwrapped(f"{name}/{inner}", archive.read(inner))
        return
    text = data.decode("utf-8", "replace")
    if name.endswith(".ipynb"):
        text += "\n".join(strings_in(json.loads(text)))
    if name.endswith(".html"):
        for number, part in enumerate(re.findall(r";base64,([\w+/=]{4,})", text)):
            yield from unwrapped(f"{name}/{number}", base64.b64decode(part))
        for content in re.findall(r'<script type="application/json"[^>]*>(.*?)</script>', text):
            for number, string in enumerate(strings_in(json.loads(content))):
                yield from unwrapped(f"{name}/text-{number}.html", string.encode())
                yield f"{name}/text-{number}", string
        text = html.unescape(re.sub(r"<[^>]*>", "", text))
    yield name, text


def strings_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif isinstance(value, str):
        yield value


def texts_of(files):
    return dict(found for name, data in files.items() for found in unwrapped(name, data))


def passages(text, length):
    """The shortest runs of lines with that many characters; one short line proves nothing."""
    lines = [
        "".join(line.partition("  # ")[0].split())
        for line in text.split("\n")
        if line.strip() and not line.lstrip().startswith(("import ", "from ", "#"))
    ]
    for start in range(len(lines)):
        passage = ""
        for line in lines[start : start + length]:
            if len(passage := passage + line) >= length:
                yield passage
                break


def secrets():
    """Each secret text, and how many characters of it in a row count as a copy."""
    for exercise in list_exercises():
        master = exercise.solution.read_text(encoding="utf-8")
        for block in re.findall(r"### BEGIN SOLUTION\n(.*?)### END SOLUTION", master, re.S):
            yield block, 60
        given = set(exercise.skeleton.read_text(encoding="utf-8").split("\n"))
        for path in [*exercise.solution_dir.glob("stili/*.py"), *exercise.hidden_dir.glob("*.py")]:
            lines = path.read_text(encoding="utf-8").split("\n")
            yield "\n".join(line for line in lines if line not in given), 200
        for mistakes in exercise.solution_dir.glob("*.toml"):
            yield mistakes.read_text(encoding="utf-8"), 80
        for path in exercise.hidden_dir.glob("*.py"):
            for probe in ast.parse(path.read_text(encoding="utf-8")).body:
                if isinstance(probe, ast.FunctionDef) and "@diagnosi(" in ast.unparse(probe):
                    yield f'"""{ast.get_docstring(probe)}"""', 50
    for path in TEACHER.rglob("*.py"):
        yield path.read_text(encoding="utf-8"), 200


@pytest.fixture(scope="module")
def leaks():
    wanted = {}
    for text, length in secrets():
        wanted.setdefault(length, set()).update(passages(text, length))
    return lambda files: [
        (name, passage)
        for name, text in texts_of(files).items()
        for length, known in wanted.items()
        for passage in known.intersection(passages(text, length))
    ]


def test_no_passage_of_any_secret_is_in_the_kit(kit, leaks):
    assert leaks(kit) == []


@needs_npm
def test_no_secret_is_in_the_unpacked_page(course, leaks):
    page = {"Settebello.html": kit_files(course, browser=True)["Settebello.html"]}
    assert leaks(page) == []
    texts = texts_of(page)
    assert [name for name, text in texts.items() if "CANARINO" in text] == []
    assert [name for name in texts if re.search("soluzioni|tests_livelli|docente", name)] == []
    assert any(name.endswith("contenuti/esercizi/conti/test_conti_base.py") for name in texts)
    assert "def doppio(n):" in "".join(text for name, text in texts.items() if "/text-" in name)


def test_the_search_finds_each_kind_of_secret_in_nested_archives(leaks):
    for exercise in list_exercises():
        hidden = [path for path in exercise.hidden_dir.glob("*.py") if path.stat().st_size > 1000]
        for path in (exercise.solution, *hidden):
            cell = json.dumps({"cells": [{"source": [path.read_text(encoding="utf-8")]}]})
            assert leaks({"a.zip": zipped({"b.whl": zipped({"c.ipynb": cell.encode()})})})
    assert leaks({"x.txt": (TEACHER / "grading" / "marks.py").read_bytes()})


def test_only_known_kinds_of_file_ship(kit):
    names = list(texts_of(kit))
    secret = r"soluzioni|tests_livelli|docente|compiti|diagnosi|errori\.toml|__pycache__|\.pyc"
    assert [name for name in names if re.search(secret, name)] == []
    assert any(name.endswith(".whl/settebello/judge/pool.py") for name in names)


def test_what_a_teacher_leaves_lying_around_stays_out(course):
    public = course / "esercizi" / "conti"
    for name in ("appunti.txt", "risposte.py", "figure/lavagna.png", "__pycache__/conti.pyc"):
        (public / name).parent.mkdir(exist_ok=True)
        (public / name).write_text("CANARINO")
    (public / "conti.py").write_text("def doppio(n):\n    return 2 * n  # CANARINO\n")
    cell = {"cell_type": "code", "source": "1", "outputs": [{"text": "CANARINO"}]}
    lesson = course / "notebooks" / "lezioni" / "conti.ipynb"
    lesson.parent.mkdir(parents=True)
    lesson.write_text(json.dumps({"metadata": {"widgets": "CANARINO"}, "cells": [cell]}))
    texts = texts_of(kit_files(course))
    assert {"conti/conti.py", "lezioni/conti.ipynb", "conti/figure/lo schema.svg"} <= set(texts)
    assert [name for name, text in texts.items() if "CANARINO" in text] == []


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("soluzioni/conti/conti.py", "def doppio(n):\n    return 2 * n\n", "soluzione intera"),
        ("soluzioni/conti/conti.py", MASTER.replace("BEGIN S", "BEGIN_S"), "dovrebbe essere"),
        ("esercizi/conti/test_copia_base.py", MASTER, "è una copia di"),
        ("esercizi/conti/README.md", "![x](../../soluzioni/conti/x.png)", "porta fuori"),
        ("esercizi/conti/README.md", "![x](manca.png)", "Non trovo"),
        ("notebooks/lezioni/x.ipynb", "[]", "non è un notebook"),
        (
            "notebooks/lezioni/x.ipynb",
            json.dumps({"metadata": {}, "cells": [{"cell_type": "code", "source": MASTER}]}),
            "contiene soluzioni",
        ),
    ],
    ids=range(7),
)
def test_a_course_that_would_leak_or_is_broken_is_refused(course, name, text, complaint):
    (course / name).parent.mkdir(parents=True, exist_ok=True)
    (course / name).write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=complaint):
        kit_files(course)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_link_to_a_hidden_test_is_refused(course):
    link = course / "esercizi" / "conti" / "test_altre_base.py"
    link.symlink_to(course / "tests_livelli" / "conti" / "test_base.py")
    with pytest.raises(UserError, match="porta fuori"):
        kit_files(course)


def test_an_installed_copy_with_the_secrets_inside_the_package_gives_the_same_kit(kit, tmp_path):
    site, skip = tmp_path / "site", shutil.ignore_patterns("__pycache__")
    shutil.copytree(TEACHER.parent, site, ignore=skip)
    for name in ("esercizi", "soluzioni", "tests_livelli", "notebooks", "docs"):
        shutil.copytree(bundled_root() / name, site / "settebello/contenuti" / name, ignore=skip)
    done = python("-m", "settebello_docente", "kit", tmp_path / "kit.zip", cwd=site)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(tmp_path / "kit.zip") as archive:
        assert {name: archive.read(name) for name in kit} == kit
        assert set(archive.namelist()) - set(kit) == {".settebello-kit.json"}
