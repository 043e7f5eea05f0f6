"""The kit as a student uses it: its pages, plain pytest, and its wheel on its own."""

import io
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

import settebello
from settebello.exercises import bundled_root, list_exercises
from settebello_docente.kit import kit_files, write_folder
from support.small_course import RIGHT, python

PLAIN = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": ""}


def wheel_of(files):
    (name,) = [name for name in files if name.endswith(".whl")]
    return name, zipfile.ZipFile(io.BytesIO(files[name]))


def test_each_exercise_has_its_handout_skeleton_and_tests(kit):
    for exercise in list_exercises():
        for path in (exercise.handout, exercise.skeleton, *exercise.public_dir.glob("test_*.py")):
            assert kit[f"{exercise.name}/{path.name}"].decode() == path.read_text(encoding="utf-8")
    lessons = {path.name for path in bundled_root().glob("notebooks/lezioni/*.ipynb")}
    assert {name for name in kit if name.endswith(".ipynb")} == {f"lezioni/{n}" for n in lessons}


def test_pages_need_no_other_file_and_have_no_dead_link(kit):
    for name in ("LEGGIMI.html", "blackjack/consegna.html", "scopa/consegna.html"):
        page = kit[name].decode()
        assert set(re.findall(r'src="(.{11})', page)) == {"data:image/"}
        for link in re.findall(r'href="([^"]+)"', page):
            assert f'id="{link[1:]}"' in page or link in kit or link.startswith("https:"), link


def test_plain_pytest_passes_from_the_root_and_from_each_folder(kit, tmp_path):
    write_folder(tmp_path, kit)
    for exercise in list_exercises():
        shutil.copy(exercise.solution, tmp_path / exercise.name)
    for folder in (tmp_path, tmp_path / "blackjack"):
        done = python("-m", "pytest", "-q", cwd=folder, env=PLAIN)
        assert done.returncode == 0, done.stdout


def test_pytest_ignores_stale_bytecode(course, tmp_path):
    write_folder(tmp_path / "kit", kit_files(course))
    work = tmp_path / "kit" / "conti" / "conti.py"
    for source in (RIGHT, RIGHT.replace("2 * n", "5 * n")):
        work.write_text(source)
        os.utime(work, (1e9, 1e9))
        stale = python("-c", "import conti; print(conti.doppio(4))", cwd=work.parent, env=PLAIN)
    assert stale.stdout == "8\n"
    done = python("-P", "-m", "pytest", "-q", "conti", cwd=tmp_path / "kit", env=PLAIN)
    assert "1 failed, 3 passed" in done.stdout


def test_pip_installs_the_wheel_and_prova_finds_the_teachers_own_exercise(course, tmp_path):
    pytest.importorskip("pip")
    folder, site = tmp_path / "kit", tmp_path / "site"
    write_folder(folder, kit_files(course))
    options = ("--no-index", "--no-deps", "--no-compile", "--disable-pip-version-check")
    done = python(
        "-m", "pip", "install", "-r", "requirements.txt", "--target", site, *options, cwd=folder
    )
    assert done.returncode == 0, done.stderr
    shutil.rmtree(course)
    installed = os.environ | {"PYTHONPATH": str(site), "PYTHONUTF8": "1"}
    (script,) = site.glob("bin/settebello*")
    done = python(script, "prova", "conti", cwd=folder, env=installed)
    assert (done.returncode, "doppio è ancora da scrivere" in done.stdout) == (1, True)
    (folder / "conti" / "conti.py").write_text(RIGHT)
    assert python(script, "prova", cwd=folder, env=installed).returncode == 0


def test_a_different_kit_has_a_different_version_so_pip_updates_it(kit, course):
    assert wheel_of(kit)[0] == wheel_of(kit_files())[0] != wheel_of(kit_files(course))[0]


def test_the_wheel_has_every_file_of_the_students_packages(kit):
    source = Path(settebello.__file__).parents[1]
    expected = {
        path.relative_to(source).as_posix()
        for package in ("settebello", "c64card")
        for path in (source / package).rglob("*.*")
        if path.suffix != ".pyc" and path.parent.name not in ("wasm", "browser")
    }
    assert expected - set(wheel_of(kit)[1].namelist()) == set()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_accepts_the_workflow(kit):
    workflow = kit[".github/workflows/prove.yml"]
    done = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True)
    assert done.returncode == 0, done.stdout


def test_the_workflow_installs_the_kits_own_wheel(kit):
    assert f'pip install "{wheel_of(kit)[0]}"' in kit[".github/workflows/prove.yml"].decode()
