"""What a submission that loops costs, and whether slow right work keeps its points.

python benchmarks/loops.py [--isolamento wasm] [CASE ...]

Each case is one `settebello correggi` of one Blackjack file, from start-up to reports, then one
`settebello prova`. CPU time is that of all their processes.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from textwrap import indent

from settebello.exercises import find_exercise
from settebello_docente.demo.editing import unmarked

MASTER = unmarked(find_exercise("blackjack").solution.read_text(encoding="utf-8"))
IN_CARTA, IN_PUNTEGGIO = "        self.seme = seme\n", "        totale = 0\n"
EVERYWHERE = (IN_CARTA, "        self.carte = []\n", "        self.nome = nome\n")
UNPROVED = "n = 1\nwhile n % 2: n += 2"
SHUFFLE = "        random.shuffle(self._carte)\n"
SWAPS = """c = self._carte
for _ in range(1000 if c else 0):
    i, j = random.randint(0, len(c) - 1), random.randint(0, len(c) - 1)
    c[i], c[j] = c[j], c[i]"""


def with_code(code: str, *before: str, source: str = MASTER) -> str:
    for line in before:
        assert line in source
        source = source.replace(line, f"{indent(code, ' ' * 8)}\n{line}", 1)
    return source


SLOW = with_code(SWAPS, SHUFFLE)
CASES = {
    "right": MASTER,
    "pass": with_code("while True: pass", *EVERYWHERE),
    "counter": with_code("n = 0\nwhile True: n += 1", *EVERYWHERE),
    "prints": with_code("n = 0\nwhile True:\n    n += 1\n    print(n)", *EVERYWHERE),
    "appends": with_code("x = []\nwhile True: x.append(1)", *EVERYWHERE),
    "runaway": with_code("n = 1\nwhile n != 0: n += 2", *EVERYWHERE),
    "unproved": with_code(UNPROVED, IN_CARTA),
    "unproved-thrice": with_code(UNPROVED, *EVERYWHERE),
    "growing-for": with_code("x = [1]\nfor n in x: x.append(n)", IN_CARTA),
    "c-call": with_code("sum(range(10**13))", IN_PUNTEGGIO),
    "swaps": SLOW,
    "swaps-and-loop": with_code(UNPROVED, IN_PUNTEGGIO, source=SLOW),
}


def timed(folder: str, *arguments: str) -> str:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, started = cpu(), time.perf_counter()
    command = [sys.executable, "-m", "settebello_docente", *arguments]
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL)
    return f"{cpu() - before:5.1f} s of CPU, {time.perf_counter() - started:5.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--isolamento", default="processo")
    parser.add_argument("cases", nargs="*", default=CASES)
    options = parser.parse_args()
    for name in options.cases:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "consegne", "Finta Anna", "blackjack.py")
            file.parent.mkdir(parents=True)
            file.write_text(CASES[name], encoding="utf-8")
            how = "--isolamento", options.isolamento
            grading = timed(folder, "correggi", "blackjack", "consegne", *how)
            results = json.loads(Path(folder, "risultati", "risultati.json").read_bytes())
            tests = [test["esito"] == "superata" for test in results["consegne"][0]["prove"]]
            practice = timed(str(file.parent), "prova", "blackjack")
        passed = f"{sum(tests):2} of {len(tests)} pass"
        print(f"{name:16} {passed}; correggi {grading}; prova {practice}", flush=True)


if __name__ == "__main__":
    main()
