"""Whatever goes wrong in a lesson's cell gets a few lines in Italian, and the lesson goes on."""

import nbformat
import pytest

from settebello.exercises import find_exercise
from support.lessons import LESSONS, hurried, read, tagged

MISHAPS = {
    "nome = input('Chi sei? ')": "chiama input()",
    "import time\nwhile True:\n    time.sleep(60)": "in pausa",
    "import sys; sys.exit(1)": "chiude il programma",
    "for n in range(100_000):\n    print(n)\nprint('fine')": "59\n…\nfine\n⚠️ cella [",
    "print('x' * 10**6)": "ha stampato troppo",
    "while True:\n    display('ancora')": "più di 60 immagini",
    "show([(16, 0)])": "La carta (16, 0) non esiste",
    "show([('7', 0)])": "La carta ('7', 0) non esiste",
    "show((7, 2))": "7 non è una carta",
    "show(7)": "Serve una lista di carte",
    "show([(7, 2)], scale=0)": "La scala deve",
    "c64.card(1, 1, 20, 0)": "il valore deve essere",
    "c64.write(1, 1, 1982)": "un testo tra virgolette",
    "c64.sys(70000)": "L'indirizzo deve",
    "c64.run('10 SYS 64000')": "64000",
    "c64.run('10 GOTO 10');": "non finisce: l'ho fermato alla riga 10",
    "c64.run('10 INPUT A');": "aspetta un tasto alla riga 10",
    "from settebello.lessons import *\ngrafico_a_barre({1: 'a'}, '')": "servono dei numeri",
    "from settebello.practice import *\ncontrolla('scopa')": "nella cartella «lezioni»",
    "controlla('briscola')": "briscola",
    "\n\nif True\n    pass": "riga 1",
    "mai_visto": "esegui prima quella",
    "POKER = '10 SYS 49290:FOR S=0 TO 3:CARD 2+9*S,8,1,S:NEXT'\nverifica('POKER')": "Giusto",
    "POKER = '10 SYS": "virgolett",
    "verifica('POKER')": "❌ La cella di POKER si è fermata",
    "def disastro(v):\n    return 'alto' if v > 7 else 'basso'\n1 / 0": "ZeroDivisionError",
    "verifica('disastro')": "Giusto",
    "verifica('Frazione')": "❌ Non trovo Frazione",
    "class A:\n    def f():\n        pass": "",
    "A().f()": "2 |     def f():",
}
ENDLESS = {
    "while True:\n    print('ciao')": "riga 1",
    "def f():\n    for _ in range(9): pass\nwhile 1:\n    try: f()\n    except: pass": "riga 3",
    "c64.run('10 GOTO 10', steps=None)": "riga 1",
}


def said(execute, folder, number, sources):
    notebook = read(LESSONS[number - 1])
    notebook.cells = [notebook.cells[1], *map(nbformat.v4.new_code_cell, sources)]
    outputs = [cell.outputs for cell in execute(notebook, folder, allow_errors=True).cells[1:]]
    assert [o.ename for each in outputs for o in each if o.output_type == "error"] == []
    return ["".join(o.get("text") or o.data["text/plain"] for o in each) for each in outputs]


def test_a_mishap_is_explained_briefly(execute, tmp_path):
    for text, wanted in zip(said(execute, tmp_path, 9, MISHAPS), MISHAPS.values(), strict=True):
        assert wanted in text
        assert text.count("\n") < 70 and len(text) < 7_000 and "Traceback" not in text


def test_an_endless_cell_is_stopped_at_its_loop(execute, tmp_path):
    texts = said(execute, tmp_path, 9, [hurried(True), *ENDLESS, hurried(False)])
    for text, line in zip(texts[1:-1], ENDLESS.values(), strict=True):
        assert "il codice non finisce" in text and f"], {line}\n" in text


@pytest.mark.parametrize(
    ("addition", "wanted"),
    [
        ("def f(:", "blackjack.py, riga"),
        ("input()", "va sotto if __name__"),
        ("raise SystemExit", "chiude il programma"),
        ("def simula(*_):\n    while True: pass", "while True: pass"),
        ("def simula(*_):\n    print('qui\\n' * 999)\n    return 0", "stampato 150.000 righe"),
    ],
)
def test_a_faulty_file_does_not_stop_the_lesson(execute, tmp_path, addition, wanted):
    solution = find_exercise("blackjack").solution.read_text(encoding="utf-8")
    (tmp_path / "blackjack.py").write_text(f"{solution}\n{addition}\n", encoding="utf-8")
    notebook = read(LESSONS[3])
    cell = notebook.cells[tagged(notebook, "tuo-codice")].source
    text = said(execute, tmp_path, 4, [hurried("while" in addition), cell, hurried(False)])[1]
    assert wanted in text and text.count("\n") < 70
