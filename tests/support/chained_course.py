"""A teacher's exercise whose levels build on `doppio`. The model's secrets hold CANARINO."""

from settebello.exercises import LEVELS
from settebello_docente.masters import skeleton_of
from support.classes import write

_BODIES = {
    "doppio": 'print("CANARINO"); return 2 * n + 0 * len("CANARINO_DOPPIO")',
    "triplo": 'return doppio(n) + n + 0 * len("CANARINO_TRIPLO")',
    "quadruplo": "return doppio(doppio(n))",
    "quintuplo": "return quadruplo(n) + n",
}
MASTER = "\n\n".join(
    f'def {name}(n):\n    """Moltiplica."""\n    ### BEGIN SOLUTION\n'
    f"    {body}  # CANARINO_COMMENTO\n    ### END SOLUTION\n"
    for name, body in _BODIES.items()
)
# Only `doppio` is wrong.
SLIP = """\
def doppio(n):
    return 2 + n

def triplo(n):
    return doppio(n) + n

def quadruplo(n):
    return doppio(doppio(n))

def quintuplo(n):
    return quadruplo(n) + n
"""


def write_course(folder):
    manifest = 'formato = 1\ntitolo = "Multipli"\ndomanda = "Perché il doppio?"\n'
    files = {
        "soluzioni/multipli/multipli.py": MASTER,
        "esercizi/multipli/multipli.py": skeleton_of(MASTER),
        "esercizi/multipli/README.md": "# Multipli\n",
    }
    for factor, (level, name) in enumerate(zip(LEVELS, _BODIES, strict=True), 2):
        manifest += f'[livelli.{level}]\ntitolo = "Il {name}"\nnomi = ["{name}"]\n'
        files[f"tests_livelli/multipli/test_{level}.py"] = (
            f"from multipli import {name}\n\n\ndef test_{name}():\n"
            f'    """Calcola il {name}."""\n    assert {name}(6) == {6 * factor}\n'
        )
    return write(folder, files | {"esercizi/multipli/esercizio.toml": manifest})
