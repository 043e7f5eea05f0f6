"""Every kind of faulty file, name and zip, graded in one run of the real command."""

import io
import json
import re
import stat
import sys
import unicodedata
import zipfile
from urllib.parse import unquote

import pytest

from settebello.exercises import find_exercise
from settebello_docente.archives import zipped
from settebello_docente.demo.editing import signed, unmarked, with_body
from settebello_docente.masters import cut_off
from support.classes import by_student, settebello, write

BLACKJACK = find_exercise("blackjack")
RIGHT = unmarked(BLACKJACK.solution.read_text(encoding="utf-8"))
SKELETON = BLACKJACK.skeleton.read_text(encoding="utf-8")
SCOPA = find_exercise("scopa").solution.read_text(encoding="utf-8")
SPLIT_AT = RIGHT.index("class Mano")
CARDS, REST = RIGHT[:SPLIT_AT], RIGHT[SPLIT_AT:]
MARKUP = "<img src=x onerror=alert(1)>\x1b[2J[bold]"
POSIX = sys.platform != "win32"


def notebook(*cells):
    cells = [cell if isinstance(cell, dict) else {"source": cell} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "code", "metadata": {}} | cell for cell in cells]})


def zip_with_link(name):
    buffer, link = io.BytesIO(), zipfile.ZipInfo(name)
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(link, "altrove.py")
        archive.writestr("blackjack.py", RIGHT)
    return buffer.getvalue()


def nested(depth):
    data = zipped({"blackjack.py": RIGHT})
    for _ in range(depth - 1):
        data = zipped({"dentro.zip": data})
    return data


def claiming_size(size):
    """A zip whose index says that its only member expands to `size` bytes."""
    data = bytearray(zipped({"dati.bin": bytes(1000)}))
    at = data.index(b"PK\1\2") + 24
    data[at : at + 4] = size.to_bytes(4, "little")
    return bytes(data)


GRADE_CELL = {"source": "Carta = None", "metadata": {"nbgrader": {"grade": True}}}
FULL_MARKS = {
    "cp1252": {"blackjack.py": RIGHT.encode("cp1252", "replace")},
    "utf16": {"blackjack.py": RIGHT.encode("utf-16")},
    "bom_crlf": {"blackjack.py": RIGHT.replace("\n", "\r\n").encode("utf-8-sig")},
    "tab": {"blackjack.py": RIGHT.replace("    ", "\t")},
    "maiuscola": {"Blackjack.PY": RIGHT},
    "copia": {"blackjack (1).py": RIGHT},
    "trattino": {"blackjack-1.py": RIGHT},
    "txt": {"blackjack.py.txt": RIGHT},
    "altro_nome": {"compito di Anna": RIGHT},
    "sottocartella": {"a/b/blackjack.py": RIGHT, "relazione.pdf": "%PDF"},
    "spazzatura": {
        "blackjack.py": RIGHT,
        **{
            f"{junk}/blackjack.py": "class Carta: 1"
            for junk in (".venv", "__MACOSX", "__pycache__")
        },
        **{"ambiente/pyvenv.cfg": "", "ambiente/lib/blackjack.py": "class Carta: 1"},
    },
    "zip_annidato": {"compito.zip": nested(3)},
    "zip_con_venv": {"compito.zip": zip_with_link(".venv/bin/python")},
    "moduli": {"carte.py": CARDS, "blackjack.py": "from carte import *\n" + REST},
    "pacchetto": {"gioco/carte.py": CARDS, "blackjack.py": "from gioco.carte import *\n" + REST},
    "pacchetto_con_nomi_strani": {
        "c.zip": zipped(
            {"g/c.py": CARDS, "blackjack.py": "from g.c import *\n" + REST}
            | dict.fromkeys(("g/c.py/x.py", f"g/{'x' * 300}.py", "g/a:b?.py"), "")
        )
    },
    "senza_principale": {"carte.py": CARDS, "tavolo.py": "from carte import *\n" + REST},
    "a_rovescio": {"blackjack.py": CARDS, "tavolo.py": "from blackjack import *\n" + REST},
    "random_accanto": {"blackjack.py": RIGHT, "random.py": "print('provo i numeri a caso')"},
    "notebook": {
        "lavoro.ipynb": notebook(
            "%pip install x\n!dir", CARDS, "%%bash\nls", "1 +", GRADE_CELL, REST
        )
    },
}
CHOICES = {
    "scheletro_con_altre_parole": (
        {"blackjack.py": SKELETON.replace("Già scritto", "È già pronto"), "finale.py": RIGHT},
        "finale.py",
        "scheletro",
    ),
    "due_versioni": ({"blackjack.py": SKELETON, "finale.py": RIGHT}, "finale.py", "scheletro"),
    "piu_avanti": (
        {"blackjack.py": cut_off(BLACKJACK, "base"), "blackjack (2).py": RIGHT},
        "blackjack (2).py",
        "più parti svolte",
    ),
    "nome_giusto": (
        {"blackjack.py": RIGHT, "a_vecchio.py": RIGHT.replace("<= 16", "<= 17")},
        "blackjack.py",
        "nome richiesto",
    ),
    "solo_notebook": (
        {"blackjack.py": signed(SKELETON, "Io"), "blackjack.ipynb": notebook(RIGHT)},
        "blackjack.ipynb",
        "scheletro",
    ),
    "solo_file": (
        {"mio.py": RIGHT, "blackjack.ipynb": notebook(SKELETON, "print(Carta)")},
        "mio.py",
        "scheletro",
    ),
    "entrambi": (
        {"blackjack.py": RIGHT, "blackjack.ipynb": notebook(RIGHT)},
        "blackjack.py",
        "Non ho corretto «entrambi/blackjack.ipynb»",
    ),
}
NO_MARK = {
    "vuoto": ({"blackjack.py": ""}, "vuota", "vuoto"),
    "commenti": ({"blackjack.py": "# da fare\n"}, "vuota", "vuoto"),
    "solo_spazzatura": ({".DS_Store": "x"}, "vuota", "nessun file"),
    "scopa": ({"scopa.py": SCOPA}, "altro_esercizio", "Scopa"),
    "scopa_rinominata": ({"blackjack.py": SCOPA}, "altro_esercizio", "Scopa"),
    "ciao": ({"blackjack.py": "print('ciao')"}, "altro_esercizio", "non sembra"),
    "rientrato": ({"a.py": "def main():\n    class Carta: pass"}, "formato_errato", "rientrate"),
    "pdf": ({"blackjack.pdf": "%PDF-1.4"}, "formato_errato", "documento"),
    "word": ({"blackjack.docx": zipped({"word/document.xml": ""})}, "formato_errato", "documento"),
    "pdf_rinominato": ({"blackjack.py": "%PDF-1.4"}, "formato_errato", "PDF"),
    "rar": ({"compito.rar": "Rar!"}, "formato_errato", "solo gli zip"),
    "zip_troncato": ({"c.zip": nested(1)[:-30]}, "illeggibile", "danneggiato"),
    "zip_rotto_e_scheletro": ({"c.zip": "PK", "blackjack.py": SKELETON}, "illeggibile", "c.zip"),
    "notebook_rotto": ({"blackjack.ipynb": notebook(RIGHT)[:-9]}, "illeggibile", "danneggiato"),
    "zip_che_esce": ({"c.zip": zipped({"a/../../b.py": RIGHT})}, "rifiutata", "esce"),
    "zip_che_esce_dos": ({"c.zip": zipped({"..\\b.py": RIGHT})}, "rifiutata", "esce"),
    "zip_assoluto": ({"c.zip": zipped({"/b.py": RIGHT})}, "rifiutata", "esce"),
    "zip_con_link": ({"c.zip": zip_with_link("mio.py")}, "rifiutata", "collegamento"),
    "zip_enorme": ({"c.zip": claiming_size(3 * 10**9)}, "rifiutata", "200 MB"),
    "zip_profondo": ({"c.zip": nested(4)}, "rifiutata", "limite è 3"),
    "zip_affollato": (
        {"c.zip": zipped(dict.fromkeys((f"{n}.x" for n in range(5001)), ""))},
        "rifiutata",
        "5000",
    ),
    "file_enorme": ({"blackjack.py": RIGHT + "#" * 10**6}, "rifiutata", "1 MB"),
}
ODD_NAMES = ["D'Angelo, Zoë (3A) [bis]", "=1+1", "王芳", *([MARKUP, "con"] if POSIX else [])]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("classe")
    folder = root / "consegne"
    rows = FULL_MARKS | {name: row[0] for name, row in (CHOICES | NO_MARK).items()}
    for student, files in rows.items():
        write(folder / student, files)
    noisy = with_body(SKELETON, "Carta.__init__", f"raise RuntimeError({MARKUP!r})")
    write(folder, {f"{name}.py": noisy for name in ODD_NAMES})
    write(
        folder,
        {
            "blackjack (7).py": signed(SKELETON, "Dall'Orto Anna"),
            unicodedata.normalize("NFD", "Niccolò/blackjack.py"): SKELETON,
            "niccolò.pdf": "%PDF",
            "sintassi.py": RIGHT.replace("mescola(self):", "mescola(self)"),
            "elenco.csv": "cognome;nome",
        },
    )
    if POSIX:
        (folder / "collegamento").mkdir()
        (folder / "collegamento/blackjack.py").symlink_to(folder / "tab/blackjack.py")
        (folder / "cartella_collegata").symlink_to(folder / "tab")
    done = settebello("correggi", "blackjack", folder, "--uscita", root / "uscita")
    assert done.returncode == 0, done.stderr
    return by_student(root / "uscita"), root / "uscita", done.stdout


@pytest.mark.parametrize("student", FULL_MARKS)
def test_right_work_gets_full_marks(graded, student):
    result = graded[0][student]
    assert (result["stato"], result["voto"], result["livello"]) == ("corretta", 10, "avanzato")
    assert not any("Più file" in notice for notice in result["avvisi"])


@pytest.mark.parametrize("student", CHOICES)
def test_a_choice_is_reported_with_its_reason(graded, student):
    _, chosen, reason = CHOICES[student]
    result = graded[0][student]
    assert (result["voto"], result["file"]) == (10, f"{student}/{chosen}")
    if reason == "scheletro":  # an untouched one is no rival
        assert result["avvisi"] == []
    else:
        assert chosen in result["avvisi"][0]
        assert reason in result["avvisi"][0]


@pytest.mark.parametrize("student", NO_MARK)
def test_unusable_work_has_a_state_and_no_mark(graded, student):
    _, state, words = NO_MARK[student]
    result = graded[0][student]
    assert (result["stato"], result["voto"], result["punti"]) == (state, None, None)
    assert words in result["messaggio"]


@pytest.mark.skipif(not POSIX, reason="Windows needs a privilege to make links")
@pytest.mark.parametrize("student", ["collegamento", "cartella_collegata"])
def test_a_link_to_a_classmate_is_not_followed(graded, student):
    assert graded[0][student]["stato"] == "rifiutata"


def test_a_syntax_error_is_located(graded):
    result = graded[0]["sintassi"]
    line = RIGHT[: RIGHT.index("mescola(self):")].count("\n") + 1
    assert 0 < result["punti"] < 100
    assert f"sintassi.py, riga {line}" in result["avvisi"][0]


def test_names(graded):
    students = graded[0]
    assert {*ODD_NAMES, "Dall'Orto Anna", "Niccolò"} <= students.keys()
    assert sum("iccol" in name for name in students) == 1
    assert "elenco" not in students
    assert "uguale allo scheletro" in students["Dall'Orto Anna"]["avvisi"][0]
    assert "elenco.csv" in graded[2]


def test_every_student_has_a_page_linked_from_the_class(graded):
    students, output, _ = graded
    links = set(re.findall('href="(studenti/.*?)"', (output / "classe.html").read_text("utf-8")))
    assert len(links) == len(students)
    assert {output / unquote(link) for link in links} == set(output.glob("studenti/*"))


def test_markup_stays_text(graded):
    _, output, terminal = graded
    pages = "".join(page.read_text("utf-8") for page in output.rglob("*.html"))
    assert "&lt;img src=x" in pages
    assert "<img src=x" not in pages
    assert "\x1b" not in pages + terminal
    assert not POSIX or r"\x1b[2J[bold]" in terminal
