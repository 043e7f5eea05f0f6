"""The register, overrides and what goes back to Moodle, through the command."""

import zipfile

import openpyxl
import pytest

from settebello.errors import UserError
from settebello_docente.archives import zipped
from settebello_docente.grading.results_file import read_results, write_results
from support.classes import RIGHT, by_student, write
from support.school import WORKSHEET_HEADER, WRONG, as_csv, read_csv, worksheet_rows

PARTICIPANTS = {7: "Zoe De Finti", 8: "Anna Posticci", 9: "Sara Assenti", 10: "Omar Fasulli"}
MOODLE = {
    "Zoe De Finti_7_assignsubmission_file/conti.py": RIGHT,
    "Anna Posticci_8_assignsubmission_file/conti.py": WRONG,
    "Omar Fasulli_10_assignsubmission_file/conti.pdf": "",
}
COMMENT = "=SOMMA(1;2) <b>più</b>"
OVERRIDES = f'Studente;Voto;Commento\nposticci anna;8,25;"{COMMENT}"\nFasulli Omar;6;\n'


@pytest.fixture
def output(tmp_path):
    sheet = as_csv(worksheet_rows(PARTICIPANTS, "30,00"))
    write(tmp_path, {"moodle.zip": zipped(MOODLE), "foglio.csv": sheet})
    return tmp_path / "risultati"


def test_an_override_survives_regrading_and_shows_everywhere(correggi, output):
    correggi("moodle.zip", "--moodle", "foglio.csv")
    assert [row[0] for row in read_csv(output / "ritocchi.csv", ";")][:2] == [
        "Studente",
        "Sara Assenti",
    ]
    write(output, {"ritocchi.csv": OVERRIDES})
    correggi("moodle.zip", "--moodle", "foglio.csv")
    printed = correggi("moodle.zip", "--moodle", "foglio.csv", "--senza-cache")
    added = "Sara Assenti;;\nZoe De Finti;;\n"
    assert (output / "ritocchi.csv").read_text(encoding="utf-8-sig") == OVERRIDES + added
    assert "8,25" in printed

    students = by_student(output)
    anna, sara = students["Anna Posticci"], students["Sara Assenti"]
    assert (anna["voto"], anna["voto_automatico"], anna["punti"]) == (8.25, 8, 75)
    assert (sara["stato"], sara["voto"], sara["punti"]) == ("non_consegnata", None, None)
    write_results(output / "copia.json", read_results(output / "risultati.json"))
    assert (output / "copia.json").read_bytes() == (output / "risultati.json").read_bytes()

    note = "voto dell'insegnante (dalle prove: 8)"
    assert (output / "registro.csv").read_bytes().startswith(b"\xef\xbb\xbfStudente;Voto;")
    assert read_csv(output / "registro.csv", ";")[1:] == [
        ["Sara Assenti", "", "", "", "non consegnato", ""],
        ["Zoe De Finti", "10", "100", "avanzato", "", ""],
        ["Omar Fasulli", "6", "", "base", "formato sbagliato, voto dell'insegnante", ""],
        ["Anna Posticci", "8,25", "75", "intermedio", note, f"'{COMMENT}"],
    ]
    tab = openpyxl.load_workbook(output / "registro.xlsx").active
    assert [cell.value for cell in tab["B"]] == ["Voto", None, 10, 6, 8.25]
    assert (tab["F5"].value, tab["F5"].data_type) == (COMMENT, "s")

    assert [(row[3], row[7]) for row in read_csv(output / "moodle-voti.csv")[1:]] == [
        ("30", ""),
        ("24.75", "&#61;SOMMA(1;2) &lt;b&gt;più&lt;/b&gt;"),
        ("", ""),
        ("18", ""),
    ]
    with zipfile.ZipFile(output / "moodle-commenti.zip") as archive:
        # As Moodle's importer reads a name: five parts, of which the second is the participant.
        parts = {name: name.split("/")[0].split("_", 4) for name in archive.namelist()}
        assert {tuple(p[2:]) for p in parts.values()} == {("assignsubmission", "file", "")}
        sent = {p[1]: archive.read(name).decode() for name, p in parts.items()}
    assert set(sent) == {"7", "8", "10"}
    assert "Posticci" not in sent["7"]
    pages = [output / "classe.html", output / "studenti/anna-posticci.html"]
    for page in (sent["8"], *(path.read_text(encoding="utf-8") for path in pages)):
        assert ">8,25<" in page
        assert "&lt;b&gt;più" in page


def test_a_resaved_worksheet_goes_back_as_moodle_wants_it(correggi, output, tmp_path):
    _, *rows = worksheet_rows(PARTICIPANTS)
    rows[1][3], rows[2][3], rows[2][7] = "50,00", "40,00", "Recupero"
    resaved = [["Voti"], [], [cell.upper() for cell in WORKSHEET_HEADER], *rows]
    roster = "Cognome;Nome\nPosticci;Anna\nDe Finti;Zoe\nFasulli;Omar\nAggiunti;Ugo\n"
    by_hand = {"Posticci Anna.py": WRONG, "Aggiunti.py": RIGHT}
    write(tmp_path, {"foglio.csv": as_csv(resaved, ";", "cp1252"), "elenco.csv": roster})
    write(tmp_path / "consegne", by_hand)
    printed = correggi("consegne", "--moodle", "foglio.csv", "--elenco", "elenco.csv")
    header, *filled = read_csv(output / "moodle-voti.csv")
    assert [header[i] for i in (0, 3, 6, 7)] == [WORKSHEET_HEADER[i] for i in (0, 3, 6, 7)]
    rows[1][3] = "80"
    assert filled == rows
    assert "Posticci Anna aveva 50,00" in printed
    assert "Aggiunti Ugo non è nel foglio" in printed


@pytest.mark.parametrize("others", [{70: "Zoe De Finti"}, {7: "Anna Posticci", 8: "Zoe De Finti"}])
def test_another_assignments_worksheet_is_refused(correggi, output, tmp_path, others):
    write(tmp_path, {"foglio.csv": as_csv(worksheet_rows(others))})
    with pytest.raises(UserError, match="un altro compito"):
        correggi("moodle.zip", "--moodle", "foglio.csv")
    assert not output.exists()


def test_edits_are_kept_and_stale_exports_go(correggi, output):
    write(output, {"registro.xlsx": "mio"})
    with pytest.raises(UserError, match="esiste già"):
        correggi("moodle.zip")
    (output / "registro.xlsx").unlink()
    correggi("moodle.zip", "--moodle", "foglio.csv")
    write(output, {"registro.csv": "con i miei voti"})
    assert "registro.csv era stato modificato" in correggi("moodle.zip", "--dimentica", "moodle")
    kept = {path.name: path.read_bytes() for path in output.glob("risultati-precedenti/reg*")}
    assert kept == {"registro-1.csv": b"con i miei voti"}
    assert len(read_csv(output / "registro.csv", ";")) == 4
    assert not (output / "moodle-voti.csv").exists()


def test_doubts_reach_the_teacher_and_no_student(correggi, output, tmp_path):
    write(tmp_path, {"elenco.csv": "Finti Anna\nFinti Luca\n", "consegne/Finti.py": RIGHT})
    doubt = "può essere di Finti Anna o di Finti Luca"
    assert doubt in correggi("consegne", "--elenco", "elenco.csv")
    assert doubt in (output / "classe.html").read_text(encoding="utf-8")
    assert "Luca" not in (output / "studenti/finti.html").read_text(encoding="utf-8")
    assert all("da verificare" in row[4] for row in read_csv(output / "registro.csv", ";")[1:])
