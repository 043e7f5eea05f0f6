"""What a results folder keeps from one grading to the next."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from settebello.errors import UserError
from settebello_docente.memory.lock import locked
from support.classes import write
from support.school import as_csv, read_csv, worksheet_rows

CLASS = {"Fasulli Omar": 6, "Finti Anna": 4, "Posticci Mei": 10}
ROSTER = "Cognome;Nome\nFinti;Anna\nFasulli;Omar\nPosticci;Mei\nAssenti;Sara\n"
OUTPUT = Path("risultati")


@pytest.fixture(autouse=True)
def handed_in(school):
    school.hand_in("c", CLASS)
    write(Path(), {"elenco.csv": ROSTER, "voti.toml": "voto.minimo = 6\n"})


def kept():
    return sorted(path.name for path in OUTPUT.glob("risultati-precedenti/*"))


def test_settings_stay_until_they_are_dropped(school):
    school.grade("c", "--impostazioni", "voti.toml")
    first = (OUTPUT / "risultati.json").read_bytes()
    assert "Uso le impostazioni" in school.grade("c")
    assert ((OUTPUT / "risultati.json").read_bytes(), kept()) == (first, [])
    printed = school.grade("c", "--dimentica", "impostazioni")
    assert "Finti Anna: 7, base → 4, iniziale (nuove impostazioni)" in printed
    school.grade("c")
    assert kept() == ["risultati-1.csv", "risultati-1.json"]
    rows = read_csv(OUTPUT / "risultati-precedenti/risultati-1.csv", ";")
    assert [row[1] for row in rows] == ["Voto", "8", "7", "10"]


def test_the_lists_stay_even_when_their_files_are_gone(school):
    names = dict(enumerate(["Anna Finti", "Omar Fasulli", "Mei Posticci", "Sara Assenti"], 1))
    write(Path(), {"foglio.csv": as_csv(worksheet_rows(names))})
    school.grade("c", "--elenco", "elenco.csv", "--moodle", "foglio.csv")
    Path("elenco.csv").unlink()
    Path("foglio.csv").unlink()
    school.hand_in("posta", {"allegato": 8})
    assert "Uso l'elenco" in school.grade("posta/allegato.py", "--studente", "sara assenti")
    assert list(school.marks.items()) == [("Assenti Sara", 8), *CLASS.items()]
    assert [row[3] for row in read_csv(OUTPUT / "moodle-voti.csv")[1:]] == ["40", "60", "100", "80"]
    school.grade("c")
    assert school.marks == CLASS | {"Assenti Sara": 8}
    school.grade("c", "--togli", "Assenti Sara", "--dimentica", "elenco", "--dimentica", "moodle")
    assert school.marks == CLASS


def test_a_latecomer_leaves_the_others_as_they_were(school):
    school.grade("c")
    page = (OUTPUT / "studenti/finti-anna.html").read_bytes()
    school.hand_in("tardi", {"Tardivi Zeno": 8, "Assenti Sara": 2})
    assert "Tardivi Zeno: nessun voto → 8" in school.grade("tardi")
    assert (OUTPUT / "studenti/finti-anna.html").read_bytes() == page
    register = [row[0] for row in read_csv(OUTPUT / "registro.csv", ";")[1:]]
    assert (register, kept()) == (["Assenti Sara", *CLASS, "Tardivi Zeno"], [])


def test_a_new_scale_reaches_everyone_and_a_new_seed_says_whom_it_does_not(school):
    school.grade("c")
    school.grade("c/Posticci Mei.py", "--impostazioni", "voti.toml")
    assert school.marks == {"Fasulli Omar": 8, "Finti Anna": 7, "Posticci Mei": 10}
    write(Path(), {"voti.toml": "seme = 3\n"})
    school.grade("c/Posticci Mei.py", "--impostazioni", "voti.toml")
    assert "ricorreggi «Finti Anna.py»" in school.grade("c/Posticci Mei.py")
    assert "ricorreggi" not in school.grade("c")


def test_grading_the_class_again_does_not_undo_a_resubmission(school):
    school.grade("c")
    school.hand_in("tardi", {"Finti Anna": 8})
    assert "(il lavoro è cambiato)" in school.grade("tardi")
    assert "riconsegna «tardi/Finti Anna.py», non «c/Finti Anna.py»" in school.grade("c")
    assert school.marks["Finti Anna"] == 8
    school.grade("c/Finti Anna.py")
    assert school.marks == CLASS


def test_the_right_folder_undoes_one_that_held_nothing_to_mark(school):
    school.grade("c")
    write(Path("relazioni"), {f"{name}.pdf": "%PDF-1.4" for name in CLASS})
    school.grade("relazioni")
    school.grade("c")
    assert school.marks == CLASS


def test_one_file_given_to_two_students_is_pointed_out(school):
    school.grade("c")
    school.hand_in("posta", {"allegato": 8})
    school.grade("posta/allegato.py", "--studente", "Finti Anna")
    again = ["posta/allegato.py", "--studente", "Fasulli Omar"]
    assert 'ripeti con --togli "Finti Anna"' in school.grade(*again)
    assert "Da verificare" not in school.grade(*again, "--togli", "Finti Anna")
    school.grade("c")
    assert school.marks == CLASS | {"Fasulli Omar": 8}


def test_a_file_named_in_the_roster_is_not_the_next_one_of_that_name(school):
    school.hand_in("c", {"conti (1)": 8})
    roster = ROSTER.replace("Nome", "Nome;Consegna").replace("Sara", "Sara;conti (1).py")
    signed = f'{school.work(2)}STUDENTE = "Tardivi Zeno"\n'
    write(Path(), {"elenco.csv": f"{roster}Tardivi;Zeno\n", "tardi/conti (1).py": signed})
    school.grade("c", "--elenco", "elenco.csv")
    school.hand_in("tardi", {"Finti Anna": 4})
    Path("c").rename("spostate")
    for source in ("spostate", "tardi"):
        assert "Da verificare" not in school.grade(source)
    assert school.marks == CLASS | {"Assenti Sara": 8, "Tardivi Zeno": 2}
    printed = school.grade("tardi", "--elenco", "elenco.csv", "--uscita", "altro")
    assert "a Assenti Sara, ma sembra di Tardivi Zeno" in printed


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("{")])
def test_a_lost_memory_is_told_and_loses_no_latecomer(school, spoil):
    school.grade("c")
    school.hand_in("tardi", {"Tardivi Zeno": 8})
    school.grade("tardi")
    spoil(OUTPUT / "memoria/memoria.json")
    assert "manca o è danneggiata" in school.grade("c")
    assert "manca o è danneggiata" not in school.grade("c")
    assert school.marks == CLASS | {"Tardivi Zeno": 8}


def test_a_latecomer_is_compared_with_the_class(school):
    pytest.importorskip("copydetect")
    own = "".join(f"def f{n}(x):\n    return [x * {n} for _ in range({n})]\n" for n in range(15))
    write(
        Path(), {"c/Finti Anna.py": school.work(4) + own, "Tardivi Zeno.py": school.work(8) + own}
    )
    school.grade("c")
    school.grade("Tardivi Zeno.py", "--somiglianze")
    page = (OUTPUT / "somiglianze.html").read_text("utf-8")
    assert "Nessuna coppia" not in page
    assert "Finti Anna" in page


def test_renamed_and_removed_files_leave_no_ghost(school):
    school.grade("c")
    Path("c/Finti Anna.py").rename("c/Finti Annalisa.py")
    Path("c/Posticci Mei.py").unlink()
    printed = school.grade("c")
    assert school.marks == {"Fasulli Omar": 6, "Finti Annalisa": 4}
    assert "prima si chiamava «Finti Anna»" in printed
    assert "Posticci Mei: 10, avanzato → nessun voto" in printed


def test_a_nameless_file_that_is_given_a_name_stays_one_student(school):
    school.hand_in("c", {"conti (1)": 8})
    school.grade("c")
    for arguments in (["c/conti (1).py", "--studente", "Tardivi Zeno"], ["c"]):
        school.grade(*arguments)
        assert school.marks == CLASS | {"Tardivi Zeno": 8}


def test_nameless_files_from_two_places_are_two_students(school):
    school.hand_in("c", {"compito": 8})
    school.hand_in("posta", {"compito": 2})
    for source in ("c", "posta/compito.py", "c", "posta/compito.py"):
        school.grade(source)
    assert school.marks == CLASS | {"compito": 8, "compito [posta/compito.py]": 2}


def test_another_class_is_never_mixed_in(school):
    other = {"Bugiardi Ugo": 2, "Inventati Luca": 8, "Tardivi Zeno": 6}
    school.hand_in("d", other)
    school.grade("c", "--elenco", "elenco.csv")
    assert "un'altra classe" in school.grade("d")
    assert school.marks == other
    assert (OUTPUT / "risultati-precedenti/classe-1/studenti/finti-anna.html").is_file()
    school.retouch("Bugiardi Ugo;5")
    with pytest.raises(UserError, match="un'altra classe"):
        school.grade("c")
    school.grade("c", "--aggiungi")
    assert school.marks == CLASS | other | {"Bugiardi Ugo": 5}


def test_a_fault_keeps_the_mark_of_the_same_work_only(school):
    school.grade("c")
    school.hand_in("c", {"Finti Anna": 8})
    school.is_broken = True
    with pytest.raises(UserError, match="disco"):
        school.grade("c", "--senza-cache")
    assert school.marks == CLASS | {"Finti Anna": None}
    assert kept() == ["risultati-1.csv", "risultati-1.json"]


def test_a_second_run_is_refused_until_the_first_is_killed(school):
    code = (
        "import pathlib; from settebello_docente.memory.lock import locked\n"
        "with locked(pathlib.Path('risultati')): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(UserError, match="Un'altra correzione"):
            school.grade("c")
        first.kill()
    school.grade("c")
    assert school.marks == CLASS


def test_a_disk_without_locks_is_named(monkeypatch, capsys):
    def unsupported(lock):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(FileLock, "acquire", unsupported)
    with locked(OUTPUT):
        assert "non permette di riservare" in capsys.readouterr().out


@pytest.mark.parametrize(
    "left", ["a/.in-uso-da-settebello", "a/.cache-settebello/1.json", "a/3B/risultati.json"]
)
def test_half_written_results_are_not_a_student(school, left):
    write(Path("c"), {left: '{\n "formato": 1,\n "esercizio": "conti"'})
    school.grade("c")
    assert school.marks == CLASS


def test_a_students_own_risultati_json_hides_no_work(school):
    files = {"risultati.json": '{"vinte": 3}', "src/conti.py": school.work(8)}
    write(Path("c/Tardivi Zeno"), files)
    school.grade("c")
    assert school.marks == CLASS | {"Tardivi Zeno": 8}


def fail_to_read(patch, name, path_open=Path.open):
    def failing(path, *arguments, **options):
        if path.name == name and "corso" not in path.parts:
            raise OSError(errno.EIO, "Input/output error")
        return path_open(path, *arguments, **options)

    patch.setattr(Path, "open", failing)


@pytest.mark.parametrize("name", ["conti.py", "aiuti.py", "n.csv"])
def test_a_file_that_the_disk_does_not_yield_gives_no_mark(school, monkeypatch, name):
    work = school.work(8) + "import aiuti\nopen('n.csv')\n"
    files = {"conti.py": work, "bozza.py": school.work(2), "aiuti.py": "X = 1", "n.csv": "1"}
    write(Path("c/Tardivi Zeno"), files)
    school.grade("c")
    with monkeypatch.context() as patch:
        fail_to_read(patch, name)
        assert "Tardivi Zeno: 8, intermedio →" in school.grade_in_vain("c")
    assert school.marks == CLASS | {"Tardivi Zeno": None}
    assert name in school.students["Tardivi Zeno"].message
    school.grade("c")
    assert school.marks == CLASS | {"Tardivi Zeno": 8}


def test_nor_does_it_undo_a_resubmission(school, monkeypatch):
    school.grade("c")
    school.hand_in("tardi", {"Finti Anna": 8})
    school.grade("tardi")
    fail_to_read(monkeypatch, "Finti Anna.py")
    school.grade("c")
    assert school.marks == CLASS | {"Finti Anna": 8}
