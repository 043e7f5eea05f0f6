"""Each «Tocca a te», answered as students do: right in another form, wrong, and without end."""

import re

import nbformat
import pytest

from support.lessons import LESSONS, hurried, read, tagged, text_of

RIGHT, ENDLESS = "✅ Giusto!", "il codice non finisce"
LOOP = "n = 0\nwhile n >= 0:\n    n += 1"
ACES = "10 SYS 49290\n20 FOR S=0 TO 3:CARD 2+9*S,8,1,S:NEXT\n"
# By lesson: the text around an answer, then each answer and what its check must say.
ANSWERS = {
    1: (
        "class Tentativi:\n def __init__(self, n): self.rimasti = n\n def usa(self):",
        {
            "if self.rimasti > 0:\n self.rimasti -= 1\n return 1\nraise ValueError": RIGHT,
            "self.rimasti -= 1\nif self.rimasti < 0: raise ValueError": "a -1, invece che a 0",
            "self.rimasti -= 1\nif self.rimasti == 0: raise ValueError": "troppo presto",
            "if not self.rimasti: raise ValueError\nself.rimasti = 0": "a 0, invece che a 1",
            "self.rimasti = max(0, self.rimasti - 1)": "deve sollevare ValueError",
            "rimasti -= 1": "rimasti",
            "while True:\n try: n = int(input())\n except: pass": "chiama input()",
            "exit()": "chiude il programma",
            LOOP: ENDLESS,
        },
    ),
    2: (
        "class PilaCorta(Pila):\n def __init__(self, nome, posti):\n"
        "  Pila.__init__(self, nome); self._n = posti\n def accetta(self, v, s):",
        {
            "if self._n > len(self.carte): return True": RIGHT,
            "return len(self.carte) <= self._n": "ne prende 3, invece di 2",
            "self._n -= 1\nreturn self._n >= 0": "deve accettarne un'altra",
            LOOP: ENDLESS,
        },
    ),
    3: (
        "class ConRitiro(AltoBasso):\n def ritirati(self):",
        {
            "if self.stato == 'fermo': raise FuoriTempo\nself.stato = 'fermo'": RIGHT,
            "if self.stato == 'fermo': raise FuoriTempo\nself.rispondi('basso'); self.stato = 1": (
                'deve diventare "fermo"'
            ),
            "if hasattr(self, 'via'): raise FuoriTempo\nself.via = self.stato = 'fermo'": (
                "deve essere permesso"
            ),
            "self.stato = 'fermo'": "serve un errore FuoriTempo",
            LOOP: ENDLESS,
        },
    ),
    4: (
        "def disastro(v):",
        {
            "print(v)\nreturn ['basso', 'alto'][v >= 7]": RIGHT,
            "return random.choice(['alto', 'basso']) if v == 7 else attenta(14 - v)": RIGHT,
            "print('basso')": "restituisce None",
            "return 'alto' if v > 10 else 'basso'": "Puoi fare di peggio",
            LOOP: ENDLESS,
        },
    ),
    5: (
        "class Frazione:\n def __init__(self, a, b): self.a, self.b = a, b\n def __eq__(self, f):",
        {
            "if type(f) is not Frazione: return NotImplemented\n"
            "return self.a / self.b == f.a / f.b": RIGHT,
            "return type(f) is Frazione and f.b == 2 * f.a": "invece di",
            "return type(f) is Frazione and self.a // self.b == f.a // f.b": "1/2 == 1/3 dà True",
            "return self.a * f.b == self.b * f.a": "AttributeError",
            "return self == f": "RecursionError",
            LOOP: ENDLESS,
        },
    ),
    6: (
        "def e_scala(t):",
        {
            "a, b, c = sorted(t)\nif a[1] == b[1] == c[1] and c[0] - a[0] == 2: return 1": RIGHT,
            "return all(s == CUORI for v, s in t) and max(t)[0] - min(t)[0] == 2": "di picche",
            "return max(t)[0] - min(t)[0] == 2": "dà True, invece di False",
            LOOP: ENDLESS,
        },
    ),
    7: (
        "class SfidaContata(Sfida):\n @property\n def totale(self):",
        {
            "return 1 + self.giocate + sum(map(len, self.in_mano))": RIGHT,
            "return 7": "le carte sono 8, ma totale dà 7",
            "return 1 + sum(map(len, self.in_mano))": "Dopo una giocata",
            LOOP: ENDLESS,
        },
    ),
    8: (
        "def furbissima(premio, carte):",
        {
            "return furba(furba(premio, carte), carte)": RIGHT,
            "return premio + 2": "ma le sue carte sono",
            "return max(carte)": "Non basta",
            LOOP: ENDLESS,
        },
    ),
    9: (
        "",
        {
            f'{ACES}30 PRINT "{{home}}POKER!"': RIGHT,
            "10 sys 49290\n20 for s=3 to 0 step -1\n30 card 9*s+2,8,1,s\n40 next s": RIGHT,
            ACES.replace("TO 3", "TO 2"): "Non vedo l'asso di cuori",
            f"{ACES}30 PRONT": "?SYNTAX ERROR",
            f"{ACES}30 GOTO 30": "non finisce: l'ho fermato alla riga 30",
            f"{ACES}30 INPUT A": "riga 30 il programma aspetta un tasto",
            f'{ACES}30 GET A$:IF A$="" THEN 30': "aspetta un tasto",
            "10 SYS 64000": "64000",
        },
    ),
}


def written(header, answer):
    if not header:
        return f"POKER = {answer!r}"
    return "\n".join([header, *(f"    {line}" for line in answer.split("\n"))])


@pytest.mark.parametrize("number", ANSWERS)
def test_a_check_judges_what_an_answer_does(execute, tmp_path, number):
    header, answers = ANSWERS[number]
    notebook = read(LESSONS[number - 1])
    index = tagged(notebook, "tocca-a-te")
    check = notebook.cells[index + 1].source
    sources = [notebook.cells[1].source]
    code = [cell.source for cell in notebook.cells[2:index] if cell.cell_type == "code"]
    sources += [source for source in code if re.search("^(class|def) ", source, re.M)]
    for answer in answers:
        sources += [written(header, answer), check]
        if answer == LOOP:
            sources[-2:] = [sources[-2] + hurried(True), check, hurried(False)]
    notebook.cells = list(map(nbformat.v4.new_code_cell, sources))
    said = [text_of(c) for c in execute(notebook, tmp_path).cells if c.source == check]
    for verdict, (answer, wanted) in zip(said, answers.items(), strict=True):
        assert wanted.replace("'", "") in verdict.replace("&#x27;", "").replace("'", ""), answer
        assert ("Giusto" in verdict, "❌" in verdict) == (wanted == RIGHT, wanted != RIGHT), answer
        assert answer != LOOP or "while n &gt;= 0" in verdict
