"""A teacher's course with one tiny exercise. Every secret in it holds the word CANARINO."""

import subprocess
import sys

from settebello.exercises import LEVELS
from settebello_docente.masters import skeleton_of

NAMES = dict(zip(LEVELS, ("doppio", "triplo", "meta", "quadrato"), strict=True))
ANSWERS = {"doppio": "2 * n", "triplo": "3 * n", "meta": "n // 2", "quadrato": "n * n"}
MASTER = "\n\n".join(
    f'def {name}(n):\n    """Calcola."""\n    ### BEGIN SOLUTION\n'
    f"    return {answer}  # CANARINO\n    ### END SOLUTION\n"
    for name, answer in ANSWERS.items()
)
SKELETON = skeleton_of(MASTER)
RIGHT = "\n\n".join(f"def {name}(n):\n    return {answer}\n" for name, answer in ANSWERS.items())


def write_course(root):
    files = {
        "esercizi/conti/esercizio.toml": 'formato = 1\ntitolo = "Conti"\n'
        + "".join(
            f'[livelli.{level}]\ntitolo = "Il {name}"\nnomi = ["{name}"]\n'
            f'suggerimenti = ["Pensa al {name}."]\n'
            for level, name in NAMES.items()
        ),
        "esercizi/conti/README.md": "# Conti\n\n![Uno schema](figure/lo%20schema.svg)\n",
        "esercizi/conti/figure/lo schema.svg": "<svg/>",
        "esercizi/conti/conti.py": SKELETON,
        "soluzioni/conti/conti.py": MASTER,
        "tests_livelli/conti/test_base.py": "def test_nascosta():\n    assert 'CANARINO'\n",
    }
    for (level, name), expected in zip(NAMES.items(), (8, 12, 2, 16), strict=True):
        files[f"esercizi/conti/test_conti_{level}.py"] = (
            f"from conti import {name}\n\n\ndef test_{name}():\n"
            f'    """Il {name} di 4.\n\n    Primo aiuto per {name}."""\n'
            f"    assert {name}(4) == {expected}\n"
        )
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def python(*arguments, cwd, env=None):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
