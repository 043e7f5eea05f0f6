"""Whatever the student's file holds, the game plays or explains."""

import re

import pytest

from c64card.render import to_text
from settebello.errors import UserError
from settebello.exercises import bundled_root, find_exercise
from settebello.files import read_text
from settebello.games import gioca
from settebello.games.sitting import GAMES, open_sitting
from settebello.games.student import StudentCode
from support.playing import enabled, play_deal, press, source, words

STYLES = sorted(
    path for name in GAMES for path in bundled_root().glob(f"soluzioni/{name}/stili/*.py")
)


def line_of(text, fragment):
    return text[: text.index(fragment)].count("\n") + 1


@pytest.mark.parametrize(
    ("name", "done", "method", "level"),
    [
        ("blackjack", None, "Carta.__init__", "iniziale"),
        ("blackjack", "iniziale", "Mano.__init__", "base"),
        ("blackjack", "base", "TavoloBlackjack.__init__", "intermedio"),
        ("scopa", None, "Carta.__init__", "iniziale"),
        ("scopa", "iniziale", "prese_possibili", "base"),
        ("scopa", "base", "conta_punti", "intermedio"),
    ],
)
def test_unfinished_work_says_what_unlocks_the_game(sit, name, done, method, level):
    skeleton = find_exercise(name).skeleton.read_text(encoding="utf-8")
    game = sit(name, source(name, done) if done else skeleton)
    assert str(game.stopped).split("\n")[2:5] == [
        f"{method} è ancora da scrivere.",
        f"Fa parte del livello {level}.",
        "Il gioco si sblocca con il livello intermedio.",
    ]
    assert "IL LIVELLO INTERMEDIO" in to_text(game.frame())


@pytest.mark.parametrize(
    ("old", "new", "explanation"),
    [
        ("totale += carta.valore", "totale += carta.valor", "«valore»"),
        ("def sballata(self):", "def sballata(self)", "Mancano i due punti"),
        ("def carte_visibili(self):", "def carte_visibili():", "manca self"),
        ("self.mazzo = mazzo\n", "self.mazzo = input('?')\n", "i tasti li legge il gioco"),
        ("self.banco.gioca_turno(self.mazzo)", "exit()", "chiude il programma"),
    ],
)
def test_an_error_is_explained_at_the_students_line(sit, old, new, explanation):
    text = source("blackjack", "avanzato", (old, new))
    stopped = sit("blackjack", text).stopped
    assert explanation in str(stopped)
    line, code = line_of(text, new), re.escape(new.strip())
    assert re.match(rf"blackjack\.py, riga {line}\b.*\n *{line} \| +{code}", str(stopped))


@pytest.mark.parametrize(
    ("name", "old", "new", "explanation"),
    [
        ("blackjack", "return visibili.punteggio()", "pass", "punteggio_visibile() è None"),
        ("blackjack", '"inizio"\n', '"Inizio"\n', "TavoloBlackjack.fase è 'Inizio' invece di"),
        ("blackjack", "class Banco(", "class banco(", "Non trovo «Banco»"),
        ("scopa", "    @property\n", "", "Smazzata.finita è un metodo"),
        ("scopa", "return mosse\n", "return []\n", "mosse() restituisce una lista vuota"),
        ("scopa", "mosse.append((carta, []))", "mosse.append(carta)", "invece di una coppia"),
        ("scopa", "self.scope = [0, 0]", "self.scopa = [0, 0]", "Smazzata non ha «scope»"),
    ],
)
def test_a_value_that_cannot_be_drawn_is_named(sit, name, old, new, explanation):
    message = str(sit(name, source(name, "avanzato", (old, new))).stopped)
    assert explanation in message
    assert "_settebello" not in message


def test_an_endless_method_is_stopped(sit, monkeypatch):
    monkeypatch.setattr(StudentCode.call, "__kwdefaults__", {"cpu_seconds": 0.3})
    text = source("blackjack", "avanzato", ("while self.vuole_carta():", "while True:\n"
        "            if not self.vuole_carta(): continue"))  # fmt: skip
    assert "ciclo infinito" in str(sit("blackjack", text).stopped)


def test_a_game_loop_and_prints_in_the_file_do_not_get_in_the_way(sit, capfd):
    loop = "while True:\n    try:\n        input('Carta?')\n    except:\n        print('No')"
    chatty = ('self.fase = "turno"', "self.fase = print('\\x1b[2J') or \"turno\"")
    text = source("blackjack", "avanzato", chatty, then=loop)
    game = sit("blackjack", text)
    press(game, *"nds")
    assert enabled(game) == ["Nuova partita"]
    assert f"riga {line_of(text, loop)}: l'istruzione chiama input()" in game.notes[0]
    assert capfd.readouterr() == ("", "")


def test_a_fault_in_mid_game_then_a_mended_file(sit):
    mistake = ("self.giocatore.fiches += self.puntata", "self.giocatore.fiches += puntata")
    tie = ("if punti_giocatore == punti_banco:", "if self.puntata == 15:")
    never_wins = ("self.banco.mano.sballata() or punti_giocatore > punti_banco", "False")
    game = sit("blackjack", source("blackjack", "avanzato", mistake, tie, never_wins))
    press(game, *"n+ds")
    assert "«puntata»" in str(game.stopped)
    assert f"?ERRORE ALLA RIGA {game.stopped.line}" in to_text(game.frame())
    game.path.write_text(source("blackjack"), encoding="utf-8")
    press(game, "enter")
    assert "PREMI N" in words(game)


def test_a_broken_advanced_level_leaves_the_plain_game(sit):
    game = sit("blackjack", source("blackjack", "avanzato", ("self.puntata *= 2", "puntata *= 2")))
    assert "serve il livello avanzato. blackjack.py, riga" in game.notes[0]
    press(game, *"nd")
    assert "Raddoppia" not in enabled(game)


def test_classes_that_cannot_be_copied_get_a_random_opponent(sit):
    uncopyable = ("self.turno = 0", "self.turno, self.caso = 0, random")
    game = sit("scopa", source("scopa", "avanzato", uncopyable))
    press(game, "enter")
    play_deal(game)
    assert "IL CONTEGGIO" in words(game)
    assert "Il VIC ha giocato a caso" in game.notes[0]


def test_where_the_file_is_looked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "la soluzione" in open_sitting("scopa").origin
    for folder in ("esercizi/scopa", "scopa", "."):
        path = tmp_path / folder / "scopa.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        assert open_sitting("scopa").origin.endswith(f"il tuo codice: {path.relative_to(tmp_path)}")
    monkeypatch.chdir(find_exercise("scopa").root)
    assert "la soluzione" in open_sitting("scopa").origin


def test_a_file_with_another_name_and_a_module_beside_it(tmp_path):
    (tmp_path / "mie_classi.py").write_text(source("scopa"), encoding="utf-16")
    (tmp_path / "Rossi Nicolò.py").write_text("from mie_classi import *\nx = 1 / 0", "utf-8")
    game = open_sitting("scopa", tmp_path / "Rossi Nicolò.py")
    game.start()
    assert "S C O P A" in words(game)
    assert game.notes[0].startswith("Rossi Nicolò.py, riga 2:")
    game.close()


def test_bad_arguments(tmp_path, capsys):
    with pytest.raises(UserError, match="Non trovo il file"):
        open_sitting("scopa", tmp_path)
    gioca("briscola")
    assert "Non conosco l'esercizio «briscola»" in capsys.readouterr().err
    gioca("scopa")
    assert "Apri un terminale" in capsys.readouterr().err


@pytest.mark.parametrize("style", STYLES, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_every_right_solution_gets_the_whole_game(sit, style):
    name = style.parts[-3]
    game = sit(name, read_text(style))
    press(game, *("nds" if name == "blackjack" else ["1", "enter"]))
    assert enabled(game)[0].startswith(("Nuova partita", "Gioca"))
    assert [note for note in game.notes if "saltata" not in note] == []
