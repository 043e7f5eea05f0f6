import json
import shutil

import pytest
from click.testing import CliRunner

from settebello.errors import UserError
from settebello.exercises import find_exercise
from settebello_docente.cli.torneo import command
from settebello_docente.scopa.tournament.entrants import read_entrants

SCOPA = find_exercise("scopa", None)
RANDOM = "import random\ndef scegli(vista):\n    return random.choice(vista.mosse)\n"


def torneo(*words):
    arguments = ["--processi", "1", "--smazzate", "4", "--seed", "3", *map(str, words)]
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def report(*words):
    return json.loads(torneo("--json", *words))


def write(path, text=RANDOM, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding=encoding)
    return path


def names(*paths):
    return [entrant.name for entrant in read_entrants(map(str, paths), SCOPA)[0]]


def test_the_json_has_the_fixed_fields_and_avido_leads_random_play_as_published():
    (match,) = report("avido", "casuale", "--smazzate", 600)["incontri"]
    assert list(match) == ["a", "b", "smazzate", "margine", "intervallo"]
    assert (match["a"], match["b"], match["smazzate"]) == ("avido", "casuale", 600)
    assert abs(match["margine"] - 1.68) < match["intervallo"] < 0.25


def test_swapping_two_players_swaps_the_margin():
    one, other = (report(*pair)["incontri"][0] for pair in (("c64", "avido"), ("avido", "c64")))
    assert one["margine"] == -other["margine"] != 0


def test_results_depend_on_the_seed_and_not_on_the_workers(tmp_path):
    players = (write(tmp_path / "anna.py"), "casuale", "--smazzate", 52)
    alone = report(*players)
    assert report(*players, "--processi", 2) == alone
    assert report(*players, "--seed", 4)["incontri"] != alone["incontri"]


def test_an_odd_number_of_deals_is_rounded_up():
    assert report("avido", "casuale", "--smazzate", 5)["incontri"][0]["smazzate"] == 6


def test_a_class_folder_from_submissions_to_terminal_and_page(tmp_path):
    folder, page = tmp_path / "consegne", tmp_path / "torneo.html"
    write(folder / "Anna" / "scopa.py", SCOPA.solution.read_text(encoding="utf-8"))
    write(folder / "Niccolò [b].py", "# perché\n" + RANDOM, "cp1252")
    write(folder / "Carla.py", "def scegli(vista):\n    return 3\n")
    write(folder / "Dario.pdf", "%PDF")
    shown = torneo(folder, "--pagina", page)
    for text in (shown, page.read_text(encoding="utf-8")):
        assert "Niccolò [b]" in text
        assert "8 smazzate" in text
        assert "ha restituito 3." in text
        assert "«Dario.pdf»" in text
    assert "Dario: «Dario.pdf»" in shown
    assert names(shutil.make_archive(folder, "zip", folder)) == ["Anna", "Carla", "Niccolò [b]"]


def test_a_strategy_may_import_the_students_scopa_but_gets_no_rivals_file(tmp_path):
    write(tmp_path / "scopa.py", SCOPA.solution.read_text(encoding="utf-8"))
    write(tmp_path / "rivale.py")
    source = (
        "import scopa\ndef scegli(vista):\n"
        "    assert type(vista.mano[0]) is scopa.Carta\n    return vista.mosse[0]\n"
    )
    mine = write(tmp_path / "mia.py", source)
    assert [row["a_tavolino"] for row in report(mine, "avido")["classifica"]] == [[], []]
    assert "rivale.py" not in read_entrants([str(mine), "avido"], SCOPA)[0][0].player.files
    assert names(tmp_path) == ["mia", "rivale"]


def test_every_player_gets_a_name_of_its_own(tmp_path):
    signed = write(tmp_path / "x" / "scopa.py", 'STUDENTE = "Rossi Ada"\n' + RANDOM)
    unsigned, namesake = write(tmp_path / "Bruno" / "scopa.py"), write(tmp_path / "avido.py")
    assert names(signed, unsigned, "Avido", namesake) == [
        "Rossi Ada",
        "Bruno",
        "avido",
        "avido (2)",
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["avido"], "almeno due giocatori"),
        (["avido", "casule"], "Forse volevi dire «casuale»"),
        (["avido", "manca.py"], "Non trovo il giocatore «manca.py»"),
        (["avido", "casuale", "--pagina", "anna.py"], "deve finire con .html"),
        (["avido", "casuale", "--tempo", "nan"], "numero di secondi"),
    ],
)
def test_bad_arguments_are_explained(words, message):
    with pytest.raises(UserError, match=message):
        torneo(*words)
