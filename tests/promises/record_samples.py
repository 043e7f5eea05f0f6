"""Have the installed Settebello write the samples in released/. Every person is made up."""

import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

from nbgrader.api import Gradebook

from settebello.exercises import bundled_root, find_exercise
from settebello.judge import Judge, Program, run_to_json
from support.classes import write
from support.released import RELEASED, verdicts
from support.school import as_csv, worksheet_rows

SETTINGS = """\
formato = 1
seme = 7

[voto]
minimo = 3
massimo = 10
sufficienza = 6.5
passo = 0.25
arrotondamento = "vicino"

[pesi]
iniziale = 40
base = 30
intermedio = 20
avanzato = 10

[soglie]
base = 50
"""
SKIPPING_TEST = '''

def test_niente_monete():
    """Per 0 centesimi non serve nessuna moneta."""
    if in_monete(0) is None:
        pytest.skip("in_monete non restituisce ancora niente")
    assert list(in_monete(0)) == []
'''
TAKE, LACK = "self.saldo -= centesimi", "return max(self.obiettivo - self.saldo, 0)"
# Between them, these edits of the solution fail for every cause.
EDITS = {
    "Anna Finti": {},
    "Bruno Fittizi": {"self.saldo += centesimi": "self.saldo = centesimi; print('metto')"},
    "Carla Inventati": {TAKE: "self.sado -= centesimi", "def in_monete": "def monete"},
    "Dario Immaginari": {TAKE: "raise NotImplementedError", LACK: "input()", "return monete": ""},
    "Elena Supposti": {TAKE: "raise SystemExit", LACK: "bytearray(10**12)"},
    "Fabio Presunti": {
        LACK: "while True: pass",
        TAKE: "import os, sys; sys.modules[os.name]._exit(3)",
    },
    "Niccolò D'Esempio": {"def manca(self):": "def manca(self)"},
}
ABSENT = "Zeno Assenti"


def run(line, folder="."):
    subprocess.run(shlex.split(line), cwd=folder, check=True)


def zipped(files, comment=b""):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def store(sample, folder, leave_out="__pycache__"):
    paths = [path for path in sorted(Path(folder).rglob("*")) if path.is_file()]
    files = {p.as_posix(): p.read_bytes() for p in paths if not re.search(leave_out, p.as_posix())}
    for name, content in files.items():
        for local in (Path.cwd(), bundled_root(), sys.prefix):
            assert os.fsencode(local) not in content, f"{name} names {local}"
    (RELEASED / f"{sample}.zip").write_bytes(zipped(files))


def store_json(name, entries):
    """One entry a line."""
    lines = (json.dumps({key: value}, ensure_ascii=False)[1:-1] for key, value in entries.items())
    (RELEASED / f"{name}.json").write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


def solution(name, course=None):
    text = find_exercise(name, course).solution.read_text("utf-8")
    return re.sub(r" *### (BEGIN|END) SOLUTION\n", "", text)


def work_of(student):
    text = solution("salvadanaio", Path("miei"))
    for old, new in EDITS[student].items():
        assert old in text
        text = text.replace(old, new)
    return text


def exercises():
    run("settebello nuovo salvadanaio --corso miei")
    with open("miei/tests_livelli/salvadanaio/test_avanzato.py", "a", encoding="utf-8") as file:
        file.write(SKIPPING_TEST)
    run("settebello verifica salvadanaio --corso miei")
    store("exercises", "miei")
    with Judge(find_exercise("salvadanaio", Path("miei")).hidden_suite()) as judge:
        program = Program.from_source("salvadanaio", work_of("Carla Inventati"))
        store_json("run", run_to_json(judge.run(program)))


def results():
    work = {student: ("salvadanaio.py", work_of(student)) for student in EDITS} | {
        "Gaia Vuoti": ("salvadanaio.py", ""),
        "Ivo Scambiati": ("blackjack.py", solution("blackjack")),
        "Lia Formati": ("salvadanaio.pdf", "%PDF-1.4"),
        "Marco Guasti": ("salvadanaio.ipynb", '{"cells": ['),
        "Olga Respinti": ("lavoro.zip", zipped({"../salvadanaio.py": "saldo = 0"})),
    }
    numbers = dict(enumerate([*work, ABSENT], 101))
    files = {
        f"consegne/{student}_{number}_assignsubmission_file/{work[student][0]}": work[student][1]
        for number, student in numbers.items()
        if student != ABSENT
    }
    roster = [("Nome", "Cognome"), *(student.split() for student in numbers.values())]
    sheets = {"elenco.csv": as_csv(roster, ";"), "moodle.csv": as_csv(worksheet_rows(numbers))}
    write(Path("classe"), files | sheets | {"voti.toml": SETTINGS})
    grade = (
        "settebello correggi salvadanaio consegne --corso ../miei --elenco elenco.csv "
        "--moodle moodle.csv --impostazioni voti.toml --somiglianze"
    )
    run(grade, "classe")
    form = Path("classe/risultati/ritocchi.csv")
    filled = form.read_bytes().replace(b"Bruno;;", "Bruno;7,5;Più ordine".encode())
    form.write_bytes(filled.replace(b"Zeno;;", b"Zeno;;Recupera a marzo"))
    run(grade, "classe")
    store("results", "classe")


def nbgrader():
    course = Path("miei/quarta-b")
    write(course, {"impostazioni.toml": SETTINGS})
    run(f"settebello corso {course} --corso miei")
    for name in ("salvadanaio", "blackjack"):
        run(f"nbgrader generate_assignment {name}", course)
    # One student works in the file, and one in the notebook's cells.
    in_file = course / "submitted/fittizi/salvadanaio"
    shutil.copytree(course / "release/salvadanaio", in_file)
    answer = "Così il saldo non va sotto zero."
    write(in_file, {"salvadanaio.py": work_of("Bruno Fittizi"), "risposta.txt": answer})
    notebook = (course / "source/blackjack/blackjack.ipynb").read_bytes()
    skeleton = (course / "release/blackjack/blackjack.py").read_bytes()
    in_cells = course / "submitted/finti/blackjack"
    write(in_cells, {"blackjack.ipynb": notebook, "blackjack.py": skeleton})
    for name in ("salvadanaio", "blackjack"):
        run(f"nbgrader autograde {name}", course)
    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        cell = "risposta", "salvadanaio", "salvadanaio", "fittizi"
        grade = book.find_grade(*cell)
        grade.manual_score, grade.needs_manual_grade = 8, False
        book.find_comment(*cell).manual_comment = "Risposta chiara"
        book.db.commit()
    run("nbgrader export", course)
    store("nbgrader", course, "__pycache__|source/scopa|release/blackjack/(test|READ)|immagini")


def kit():
    run("settebello kit kit")
    begun = solution("blackjack").replace('STUDENTE = ""', 'STUDENTE = "Finti Anna"')
    write(Path("kit"), {"blackjack/blackjack.py": begun, "appunti.txt": "I miei appunti"})
    store("kit", "kit", r"\.whl$|\.html$")


def ci():
    options = "--corso miei --impostazioni classe/voti.toml"
    run(f"settebello ci github salvadanaio ci/github {options}")
    run(f"settebello ci gradescope salvadanaio ci/gradescope.zip {options}")
    software = r"\.whl$|software/"
    with zipfile.ZipFile("ci/gradescope.zip") as archive:
        kept = {n: archive.read(n) for n in archive.namelist() if not re.search(software, n)}
    Path("ci/gradescope.zip").write_bytes(zipped(kept, archive.comment))
    store("ci", "ci", software)


def solutions():
    write(Path("svolti"), {f"{name}.py": solution(name) for name in ("blackjack", "scopa")})
    store("solutions", "svolti")


def demo():
    run("settebello demo --uscita demo")
    with chdir("demo"):
        store("demo", ".", r"^(?!.*LEGGIMI-demo)")
        classes = {name: verdicts(Path(name)) for name in ("blackjack", "scopa")}
    store_json("demo", {f"{e}/{s}": v for e, group in classes.items() for s, v in group.items()})


if __name__ == "__main__":
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for record in (exercises, results, nbgrader, kit, ci, solutions, demo):
            record()
