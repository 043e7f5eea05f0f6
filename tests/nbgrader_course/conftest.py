import csv
import shutil
import sys
from types import SimpleNamespace

import pytest

from support.nbgrader_class import STUDENTS, column, guide_commands
from support.nbgrader_shell import Shell


@pytest.fixture(scope="session")
def shell(tmp_path_factory):
    if sys.platform == "win32":
        pytest.skip("nbgrader's exchange refuses Windows, and these tests fork")
    shell = Shell(tmp_path_factory.mktemp("jupyter"))
    yield shell
    shell.close()


@pytest.fixture(scope="session")
def cycle(shell, tmp_path_factory):
    """The stock cycle, run once with the guide's own command lines. Tests only read it."""
    home = tmp_path_factory.mktemp("cycle")
    course, desks, said = home / "quarta-b", home / "desks", {}

    def run(line, folder=course, more=""):
        assert line in guide_commands()
        said[line] = shell.run(f"{line} {more}", folder)

    run("settebello corso quarta-b", home)
    run("nbgrader generate_assignment blackjack")
    run("nbgrader release_assignment blackjack")
    (first := desks / "first").mkdir(parents=True)
    (first / "nbgrader_config.py").write_text(
        f'c.CourseDirectory.course_id = "quarta-b"\nc.Exchange.root = "{course / "exchange"}"\n',
        encoding="utf-8",
    )
    run("nbgrader fetch_assignment blackjack", first)
    for student, work in STUDENTS.items():
        shutil.copytree(first, desks / student)
        work(desks / student / "blackjack")
        who = f"--student {student} --Exchange.cache={desks / student / 'cache'}"
        run("nbgrader submit blackjack", desks / student, who)
    run("nbgrader validate blackjack/blackjack.ipynb", desks / "in_both")
    run("nbgrader collect blackjack --update")
    shutil.copytree(course, home / "collected")
    run("nbgrader autograde blackjack")
    run("nbgrader generate_feedback blackjack --force")
    run("nbgrader release_feedback blackjack")
    for student in ("in_file", "renamed"):
        who = f"--student {student} --Exchange.cache={desks / student / 'cache'}"
        run("nbgrader fetch_feedback blackjack", desks / student, who)
    run("nbgrader export")
    with (course / "grades.csv").open(encoding="utf-8", newline="") as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file)}
    return SimpleNamespace(
        course=course,
        collected=home / "collected",
        desks=desks,
        said=said,
        rows=rows,
        points=column(course, "auto_score"),
    )


@pytest.fixture
def course_with(cycle, tmp_path):
    """A copy of the graded course that a test may change, with only some of the submissions."""

    def copy(*students):
        course = shutil.copytree(cycle.course, tmp_path / "quarta-b")
        for student in STUDENTS.keys() - students:
            shutil.rmtree(course / "submitted" / student)
        return course

    return copy
