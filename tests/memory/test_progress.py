"""The history that a results folder keeps, and the page of progress."""

import html
import json
import re
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from settebello.errors import UserError
from settebello_docente.cli.progressi import command
from settebello_docente.memory import folder_memory
from support.classes import write

HISTORY = Path("risultati/memoria/storia.json")
CLASS = {"Finti Anna": 4, "Fasulli Omar": 6, "Posticci Mei": 10}


def progress(*arguments):
    said = CliRunner().invoke(command, arguments or ["risultati"], catch_exceptions=False).output
    return said, Path("progressi.html").read_text("utf-8")


def text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def paths(*folders):
    """For each student, a line for each assignment, with no levels."""
    cards = re.findall(
        r'id="studente-\d+">\s*<h3>(.*?)</h3>(.*?)</section>', progress(*folders)[1], re.S
    )
    return [
        (
            text(name),
            *(text(cell).split(" · ")[0] for cell in re.findall("<td>(.*?)</td>", card, re.S)),
        )
        for name, card in cards
    ]


def stuck(*folders):
    return dict(re.findall(r">([^<>]+)</a> \(da (\d+) consegne\)", progress(*folders)[1]))


def a_day_later(monkeypatch):
    class Tomorrow(date):
        @staticmethod
        def today():
            return date.today() + timedelta(days=1)

    monkeypatch.setattr(folder_memory, "date", Tomorrow)


@pytest.fixture
def graded(school):
    school.hand_in("consegne", CLASS)
    school.grade("consegne")
    return school


def test_each_new_work_is_a_step_and_the_class_moves_with_it(graded):
    graded.hand_in("tardi", {"Finti Anna": 8, "Tardivi Zeno": 2})
    graded.grade("tardi")
    assert paths() == [
        ("Fasulli Omar", "6"),
        ("Finti Anna", "4 → 8"),
        ("Posticci Mei", "10"),
        ("Tardivi Zeno", "2"),
    ]
    assert "3 → 4 su 4 6,67 → 6,5 1 " in text(progress()[1])


def test_a_regrading_that_changes_nothing_changes_no_byte(graded, monkeypatch):
    graded.hand_in("consegne", {"Finti Anna": 8})
    graded.grade("consegne")
    before = HISTORY.read_bytes(), progress()
    a_day_later(monkeypatch)
    graded.grade("consegne", "--senza-cache")
    assert (HISTORY.read_bytes(), progress()) == before


def test_the_teachers_word_corrects_a_step_and_adds_none(graded):
    write(Path(), {"voti.toml": "[parti]\norale = 50\n"})
    graded.hand_in("consegne", {"Finti Anna": 6})
    graded.grade("consegne", "--impostazioni", "voti.toml")
    assert paths()[1] == ("Finti Anna", "4 → 6 provvisorio")
    rows = "Studente;Voto;Commento;Orale\nFinti Anna;;;8\nFasulli Omar;7;;\n"
    write(Path("risultati"), {"ritocchi.csv": rows})
    graded.grade("consegne")
    assert paths()[1] == ("Finti Anna", "4 → 7")


def test_an_override_shows_the_mark_that_it_replaced(graded):
    graded.retouch("Fasulli Omar;7;;")
    graded.grade("consegne")
    assert paths()[0] == ("Fasulli Omar", "7 (ricorretto, era 6)")
    graded.retouch()
    graded.grade("consegne")
    assert paths()[0] == ("Fasulli Omar", "6 (ricorretto, era 7)")


def test_stuck_is_the_same_first_problem_in_another_work(graded):
    assert stuck() == {}
    graded.hand_in("consegne", {"Finti Anna": 4, "Posticci Mei": 10})
    graded.grade("consegne")
    graded.hand_in("seconde", CLASS | {"Fasulli Omar": 4})
    graded.grade("seconde", "--uscita", "dopo")
    assert stuck("risultati", "dopo") == {"Finti Anna": "3"}


def test_a_folder_graded_further_holds_two_assignments(school, monkeypatch):
    school.hand_in("consegne", CLASS)
    school.grade("consegne")
    school.grade("consegne", "--fino-a", "base")  # it had been forgotten
    assert paths()[0] == ("Fasulli Omar", "10")
    a_day_later(monkeypatch)
    school.grade("consegne", "--fino-a", "avanzato")
    assert paths()[0] == ("Fasulli Omar", "10", "6")


def test_a_path_follows_a_new_name_and_leaves_with_its_student(graded):
    graded.hand_in("consegne", {"Finti Anna": 8})
    graded.grade("consegne")
    Path("consegne/Finti Anna.py").rename("consegne/Finti Annamaria.py")
    Path("consegne/Posticci Mei.py").unlink()
    graded.grade("consegne")
    assert paths() == [("Fasulli Omar", "6"), ("Finti Annamaria", "4 → 8")]
    assert "5 → 7" in text(progress()[1])


def test_another_class_starts_afresh_and_the_first_keeps_its_history(graded):
    graded.hand_in("consegne", {"Finti Anna": 8})
    graded.grade("consegne")
    graded.hand_in("altre", {"Finti Anna": 2})
    graded.grade("altre", "--dimentica", "classe")
    assert paths() == [("Finti Anna", "2")]
    assert ("Finti Anna", "4 → 8") in paths("risultati/risultati-precedenti/classe-1")


def test_a_fault_is_no_step(graded):
    graded.hand_in("consegne", {"Finti Anna": 8})
    graded.grade_in_vain("consegne")
    graded.grade("consegne")
    assert paths()[1] == ("Finti Anna", "4 → 8")


def test_only_a_whole_name_joins_two_folders(school):
    first = {"Finti Anna": 4, "Fasulli Omar": 4, "Rosa Martino": 4, "Martino Rosa": 6}
    school.hand_in("prime", first | {"Posticci Mei": 4, "compito": 4})
    second = {"anna_finti": 8, "Fasulli": 8, "Martino Rosa": 8, "Posticci Mei 2": 8, "compito": 8}
    school.hand_in("seconde", second)
    school.grade("prime", "--uscita", "uno")
    school.grade("seconde", "--uscita", "due")
    joined = [path for path in paths("uno", "due") if "–" not in path]
    assert joined == [("anna_finti", "4", "8")]
    said = progress("uno", "due")[0]
    assert "«Fasulli» e «Fasulli Omar»" in said and "non è certo chi sia «compito»" in said


def test_a_profile_shows_its_scale_and_never_its_name(school):
    settings = '[profili.Riservato]\nfino_a = "base"\nvoto = { massimo = 100 }\n'
    roster = "Studente;Profilo\nFasulli Omar;Riservato\nFinti Anna;\nPosticci Mei;\nAssenti Sara;\n"
    write(Path(), {"voti.toml": settings, "elenco.csv": roster})
    school.hand_in("consegne", CLASS)
    school.grade("consegne", "--impostazioni", "voti.toml", "--elenco", "elenco.csv")
    assert paths()[:2] == [("Assenti Sara", "non consegnato"), ("Fasulli Omar", "100 su 100")]
    page = progress()[1]
    assert "Niente da sistemare.Fasulli Omar; Posticci Mei" in text(page)
    assert "riservato" not in (page + HISTORY.read_text()).lower()


def test_names_stay_text_and_links_lead_somewhere(graded):
    name = '<img src=x onerror="alert(1)"> Zeno'
    graded.hand_in("tardi", {"compito": 6})
    graded.grade("tardi/compito.py", "--studente", name)
    Path("risultati").rename("4ª #B & C")
    page = progress("4ª #B & C")[1]
    assert "<img" not in page and name in text(page)
    links = [unquote(html.unescape(link)) for link in re.findall(r'href="([^#].*?)"', page)]
    assert len(links) == 5 and all(Path(link).is_file() for link in links)


@pytest.mark.parametrize(
    "damage",
    ["", "[]", '{"formato": 1, "compiti": 3}', '"correzione": 7', '"massimo": 0', '"voto": NaN'],
)
def test_a_damaged_history_is_set_aside_and_costs_no_mark(graded, damage):
    if damage.startswith('"'):
        damage = re.sub(damage.split()[0] + r" [\d.]+", damage, HISTORY.read_text())
    HISTORY.write_text(damage)
    assert "danneggiato" in progress()[0] and len(paths()) == 3
    assert "danneggiato" in graded.grade("consegne") and graded.marks == CLASS
    assert Path("risultati/risultati-precedenti/storia-1.json").read_text() == damage
    assert "danneggiato" not in progress()[0]


def test_a_newer_history_is_refused(graded):
    HISTORY.write_text(json.dumps({"formato": 2}))
    for run in (progress, lambda: graded.grade("consegne")):
        with pytest.raises(UserError, match="versione più recente"):
            run()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["consegne"], "non è una cartella di risultati"),
        (["niente"], "Non trovo"),
        (["."], '"risultati"'),
        (["risultati", "--uscita", "voti.csv"], "il nome di una pagina"),
        (["risultati", "--uscita", "risultati/classe.html"], "esiste già"),
    ],
)
def test_a_wrong_path_gets_a_message(graded, arguments, message):
    with pytest.raises(UserError, match=message):
        progress(*arguments)
