"""Marks with several parts, and profiles, across regradings."""

import csv
import json
import re
import tomllib
from pathlib import Path

import openpyxl
import pytest

from settebello.errors import UserError
from settebello.exercises import find_exercise
from settebello_docente.ci.bundle import grader_files
from settebello_docente.grading.results_file import read_results
from settebello_docente.grading.settings import read_settings
from settebello_docente.nbgrader_course.course import Course
from settebello_docente.platforms.github import job_summary
from settebello_docente.platforms.junit import junit_xml
from support.classes import by_student, write

ANNA, OMAR, MEI = "Finti Anna", "Fasulli Omar", "Posticci Mei"
PARTS = "[parti]\nprogettazione = 20\norale = 20\n"
FOLDER = Path("risultati")


def graded(school, settings, profile="", *options):
    school.hand_in("consegne", {ANNA: 8, OMAR: 6, MEI: 10})
    roster = f"Studente;Profilo\n{ANNA};-\n{OMAR};{profile}\n{MEI};\n"
    write(Path(), {"voti.toml": settings, "elenco.csv": roster})
    return school.grade("consegne", "--impostazioni=voti.toml", "--elenco=elenco.csv", *options)


def fill(*rows, header="Studente;Voto;Commento;Livello;Progettazione;Orale"):
    write(FOLDER, {"ritocchi.csv": "\n".join([header, *rows, ""])})


def text(name):
    return (FOLDER / name).read_text("utf-8-sig")


def late(school, *options):
    """A grading in which only Mei's work is at hand."""
    return school.grade(f"consegne/{MEI}.py", *options)


def test_a_mark_is_provisional_everywhere_until_its_parts_are_there(school):
    assert "Voti provvisori, da non mettere nel registro: 3." in graded(school, PARTS)
    assert text("ritocchi.csv").startswith("Studente;Voto;Commento;Livello;Progettazione;Orale\n")
    results = read_results(FOLDER / "risultati.json")
    for name in ("classe.html", "registro.csv", "studenti/finti-anna.html", "risultati.json"):
        assert "provvisorio" in text(name)
    assert "provvisorio" in job_summary(results) and b"provvisorio" in junit_xml(results)

    fill(f"{ANNA};;;;Base;7", f"{OMAR};;;;;10", f"{MEI};9;;;;")
    assert f"{ANNA}: 8 provvisorio, intermedio → 7, base (progettazione, orale)" in late(school)
    assert school.marks == {ANNA: 7, OMAR: 7, MEI: 9}
    assert [name for name, s in school.students.items() if s.provisional] == [OMAR]
    page = text("studenti/finti-anna.html")
    assert "provvisorio" not in page and "qualche ripetizione" in page
    row = next(r for r in csv.reader(text("registro.csv").splitlines(), delimiter=";") if ANNA in r)
    assert row == [ANNA, "7", "75", "base", "", "", "8", "6", "7"]
    assert "Nessun voto è cambiato" in school.grade("consegne")

    late(school, "--dimentica=impostazioni")
    assert school.marks == {ANNA: 8, OMAR: 6, MEI: 9}
    assert not any(student.provisional for student in school.students.values())


def test_without_weights_nothing_is_read_or_stored(school):
    fill(f"{ANNA};;;;bravina;martedì")
    assert "Per ora tutti sono valutati come la classe" in graded(school, "", "Informatica")
    assert school.marks == {ANNA: 8, OMAR: 6, MEI: 10}
    assert not re.search('parti"|criteri|provvisorio|fuori_voto', text("risultati.json"))


def test_an_edited_form_gains_the_columns(school):
    fill(f'{ANNA},,"Bene, davvero."', header="Classe 4B\nStudente,Voto,Commento,,")
    assert "una colonna per: Progettazione, Orale" in graded(school, PARTS)
    assert text("ritocchi.csv").splitlines()[1:3] == [
        "Studente,Voto,Commento,Progettazione,Orale",
        f'{ANNA},,"Bene, davvero."',
    ]
    (FOLDER / "ritocchi.csv").unlink()
    book = openpyxl.Workbook()
    book.active.append(["Studente", "Voto", "Commento", "Orale"])
    book.active.append([ANNA, None, None, 4, "nota"])
    book.save(FOLDER / "ritocchi.xlsx")
    late(school)
    header = next(openpyxl.load_workbook(FOLDER / "ritocchi.xlsx").active.values)
    assert header[3:] == ("Orale", None, "Progettazione")
    assert school.marks[ANNA] == 7


def test_a_part_knows_the_work_that_it_judged(school):
    graded(school, PARTS)
    fill(f"{ANNA};;;;8;8")
    late(school)
    school.hand_in("consegne", {ANNA: 10})
    assert f"Il lavoro di {ANNA} è cambiato dopo il tuo ritocco" in school.grade("consegne")


@pytest.mark.parametrize("typed", ["assente", "11", "06/07/2026", "base 7"])
def test_a_part_that_is_no_mark_is_refused(school, typed):
    fill(f"{ANNA};;;;;{typed}")
    with pytest.raises(UserError, match="riga 2: nella colonna Orale"):
        graded(school, PARTS)


@pytest.mark.parametrize(
    ("profile", "mark", "level"),
    [
        ('fino_a = "base"', 10, "base"),
        ("pesi = { iniziale = 75 }", 7, "base"),
        ("voto = { minimo = 4 }", 7, "base"),
        ("VOTO = { massimo = 30, minimo = 0 }", 15, "iniziale"),
        ("", 6, "base"),
    ],
)
def test_a_profile_holds_for_one_student_and_is_remembered(school, profile, mark, level):
    graded(school, f"[profili.PDP]\n{profile}\n", "p.d.p.")
    for regrade in (lambda: late(school), lambda: school.grade("consegne")):
        Path("voti.toml").unlink(missing_ok=True)
        Path("elenco.csv").unlink(missing_ok=True)
        assert "Nessun voto è cambiato" in regrade()
        assert school.marks == {ANNA: 8, OMAR: mark, MEI: 10}
        assert (school.students[OMAR].level, school.students[OMAR].to_regrade) == (level, False)


def test_a_profile_comes_and_goes_without_the_work_at_hand(school):
    graded(school, '[profili.PDP]\nfino_a = "base"\n')
    for profile, mark in (("PDP", 10), ("", 6)):
        write(Path(), {"elenco.csv": f"Studente;Profilo\n{ANNA};\n{OMAR};{profile}\n{MEI};\n"})
        assert "(nuove impostazioni)" in late(school)
        assert (school.marks[OMAR], school.students[OMAR].to_regrade) == (mark, False)


def test_a_profile_may_go_further_than_the_class(school):
    graded(school, '[profili.oltre]\nfino_a = "avanzato"\n', "", "--fino-a=base")
    write(Path(), {"elenco.csv": f"Studente;Profilo\n{ANNA};\n{OMAR};oltre\n{MEI};\n"})
    late(school)
    assert school.students[OMAR].provisional == "alcuni livelli sono ancora da correggere"
    school.grade("consegne")
    assert school.marks == {ANNA: 10, OMAR: 6, MEI: 10}
    assert not school.students[OMAR].provisional
    assert "Il quadrato" in text("studenti/fasulli-omar.html")
    assert "Il quadrato" not in text("studenti/finti-anna.html")


def test_parts_and_overrides_follow_the_profile(school):
    fill(f"{OMAR};;;;avanzato;assente", f"{ANNA};;;;7/10;")
    graded(school, f"{PARTS}[profili.x]\nparti.orale = 0\nvoto = {{massimo=30, minimo=0}}", "x")
    assert (school.marks[OMAR], school.students[OMAR].provisional) == (18, "")
    assert by_student(FOLDER)[ANNA]["parti"] == {"progettazione": {"voto": 7}}


def test_no_file_names_a_profile_and_no_list_singles_it_out(school):
    settings = f'{PARTS}[profili.CANARINO]\nfino_a = "base"\nparti.orale = 0\n'
    shown = graded(school, settings, "CANARINO")
    files = [p for p in FOLDER.rglob("*") if p.is_file() and p.parent.name != "memoria"]
    assert [p for p in files if re.search(rb"(?i)canarino|profil", p.read_bytes())] == []
    assert "CANARINO" not in shown
    results = read_results(FOLDER / "risultati.json")
    assert junit_xml(results).count(b"<testcase") == 3 * 4
    assert b'name="livello"' not in junit_xml(results)
    rows = [row.split("|")[3:] for row in job_summary(results).splitlines()[4:7]]
    assert rows[0] == rows[1] == rows[2]
    assert len(re.findall(f'<th scope="row">{OMAR}</th><td class="[nf]"', text("classe.html"))) == 2

    bundle = grader_files(find_exercise("conti", school.course), Path("voti.toml"))["voti.toml"]
    assert b"CANARINO" not in bundle
    assert tomllib.loads(bundle.decode())["parti"] == {"progettazione": 20, "orale": 20}


def test_an_unknown_or_lost_profile_changes_no_mark(school):
    with pytest.raises(UserError, match=r"riga 3: il profilo «PDD» non è tra .*\(PDP\)"):
        graded(school, "[profili.PDP]\nvoto.minimo = 4\n", "PDD")
    graded(school, "[profili.PDP]\nvoto.minimo = 4\n", "PDP")
    stored = json.loads(text("risultati.json"))
    with pytest.raises(UserError, match="riga 3: il profilo «PDP» non è nelle impostazioni"):
        late(school, "--dimentica=impostazioni")
    write(Path(), {"altro.csv": f"Studente\n{ANNA}\n{OMAR}\n{MEI}\n"})
    with pytest.raises(UserError, match="manca un elenco con la colonna Profilo"):
        late(school, "--elenco=altro.csv")
    (FOLDER / "memoria/memoria.json").unlink()
    with pytest.raises(UserError, match="manca un elenco con la colonna Profilo"):
        late(school)
    assert json.loads(text("risultati.json")) == stored


@pytest.mark.parametrize(
    ("old", "new", "mark"), [("7;;;;", "70;;;;", 70), (";;;base;4", ";;;base;40", 56)]
)
def test_a_number_does_not_pass_to_another_scale(school, old, new, mark):
    fill(f"{OMAR};{old}", f"{ANNA};;Brava;;base;base")
    graded(school, PARTS)
    write(Path(), {"voti.toml": f"{PARTS}[voto]\nminimo = 20\nmassimo = 100\n"})
    with pytest.raises(UserError, match=f"«{OMAR}» su 10, ma ora il massimo è 100"):
        late(school, "--impostazioni=voti.toml")
    fill(f"{OMAR};{new}", f"{ANNA};;Brava;;base;base")
    late(school, "--impostazioni=voti.toml")
    assert school.marks == {ANNA: 72, OMAR: mark, MEI: 100}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("parti.orale = 0.2", "parti.orale» è una percentuale"),
        ("parti = {orale = 50, progettazione = 50}", "non lascia niente alle prove"),
        ("parti = {prove = 50, orale = 20}", "parti.prove» deve valere 80"),
        ("parti.scritto = 20", "parti.scritto» non esiste"),
        ('rubrica.orale.ottimo = "Sa."', "rubrica.orale.ottimo» non esiste"),
        ("profili.PDP.seme = 1", "profili.PDP.seme» non esiste"),
        ("profili.PDP.voto.minimo = 11", "profili.PDP.voto.minimo» vale 11"),
        ('profili.PDP = "base"', "profili.PDP» deve essere una tabella"),
    ],
)
def test_wrong_settings_name_their_key(tmp_path, settings, message):
    with pytest.raises(UserError, match=message):
        read_settings(write(tmp_path, {"voti.toml": settings}) / "voti.toml")


def test_an_nbgrader_course_refuses_what_it_would_ignore(tmp_path):
    write(tmp_path, {"settebello.toml": "formato = 1\n", "impostazioni.toml": PARTS})
    with pytest.raises(UserError, match="«parti» non vale in un corso nbgrader"):
        Course.read(tmp_path).settings()
