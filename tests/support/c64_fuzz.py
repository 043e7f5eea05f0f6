"""Feeds mutated listings, .prg files, disks and machine code to c64card, under resource caps.

PYTHONPATH=tests python -m support.c64_fuzz KIND SEED COUNT
"""

import json
import random
import sys
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path

from c64card import C64, C64Error
from c64card.basic.rom import ROUTINES
from c64card.basic.tokens import KEYWORDS
from c64card.card import VERSIONS
from c64card.render import to_ansi
from support.c64 import K1, d64, offset, prg, recorded

MEGABYTES, SECONDS_AN_INPUT = 256, 2
PROGRAMS = [case["program"] for case in recorded("basic-cases")["cases"]]
PROGRAMS += [
    f"10 K1={K1}:SYSK1+138\n20 {c['line20']}" for c in recorded("card-edges")["statements"]
]
WORDS = [word.decode() for word in KEYWORDS] + list('():;,"$%.AEI019 \n{}π')
WORDS += ["CARD", "TI$", "1E38", "65535", "32768", "{clr}", "{inst}", "{del}", "\n10 ", "(" * 99]
WORDS += ["\n!-", "{cm a}", "{sh asterisk*99}", "{ctrl 3}", "{ct ", "*", '"aB"', "USR(1)"]
# The cells that the editor, BASIC and CARD trust.
CELLS = [1, 43, 44, 45, 46, 55, 56, 139, 198, 199, 211, 212, 213, 214, 216, 776, 53272, 65535]
CELLS += [631, 632, 785, 786, 788, 789, 56320, 56334]
CELLS += [*range(4096, 4110), *range(K1 + 120, K1 + 138)]
ACTIONS = ["PRINT", "INPUTA$", "GETA", "SYS58640", f"SYS{K1 + 269}", "NEW", "LIST", "RUN", "READA"]
ACTIONS += [f"PRINTCHR$({code});" for code in (17, 19, 20, 29, 34, 145, 148, 157)]
ACTIONS += ['FORI=1TO90:PRINT"X";:NEXT', 'LOAD"*",8', "A=RND(1)", "PRINTFRE(0)", "SYS65520"]
ACTIONS += ["POKE631,13:POKE198,2:END", "A=PEEK(197)+PEEK(56321)", "DIMZ(9)", "A=USR(1)"]


def listing(rng):
    if rng.random() < 0.4:
        pokes = [f"POKE{rng.choice(CELLS)},{rng.choice([0, 24, 25, 79, 255, rng.randrange(256)])}"]
        choices = (rng.choice(pokes * 5 + ACTIONS) for _ in range(25))
        return "".join(f"{number} {choice}\n" for number, choice in enumerate(choices))
    text = rng.choice(PROGRAMS)
    for _ in range(rng.randrange(4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(WORDS) + text[at + rng.randrange(3) :]
    return text


def mutate(rng, data, places):
    data = bytearray(data)
    for _ in range(rng.randrange(5)):
        data[rng.choice(places)] = rng.choice([0, 1, 2, 18, 255, rng.randrange(256)])
    return data[: rng.randrange(len(data))] if rng.random() < 0.1 else data


def make_bas(rng):
    data = listing(rng).encode(rng.choice(["utf-8", "utf-8", "utf-16"]))
    return mutate(rng, data, range(len(data))) if rng.random() < 0.2 else data


def make_prg(rng):
    data = prg(rng.choice(PROGRAMS))
    return mutate(rng, data, range(len(data)))


def make_d64(rng):
    game = prg(rng.choice(PROGRAMS) + "".join(f"\n{900 + n} REM {'X' * 60}" for n in range(9)))
    files = {"GAME": game, "CARD ROUTINES": VERSIONS[1].file(K1), "CARD SYMBOLS": bytes(2050)}
    links = [256 * sector + byte for sector in range(16) for byte in range(4)]
    directory = [offset(18, 1) + 32 * entry + byte for entry in range(4) for byte in range(6)]
    return mutate(rng, d64(files), links + directory * 2)


def make_code(rng):
    """A line of BASIC, then loads, stores, calls to every routine that is served, and noise."""
    code = bytearray()
    for _ in range(rng.randrange(20)):
        routine = rng.choice([*ROUTINES, K1 + 138, K1 + 232, K1 + 269])
        code += bytes([rng.choice([0xA9, 0xA2, 0xA0]), rng.choice([0, 1, 255, rng.randrange(256)])])
        code += rng.choice(
            [b"\x20" + routine.to_bytes(2, "little")] * 4
            + [b"\x8d" + rng.choice([*CELLS, 97, 98, 183]).to_bytes(2, "little")] * 3
            + [rng.randbytes(3)]
        )
    line = "10 SYS2100" + rng.choice(["", ",1,2,3,0", ",USR(1)", ":?USR(-1E38)", ":GOTO10"])
    return prg("1 POKE785,52:POKE786,8\n" + line)[:53].ljust(53, b"\0") + code + b"\x60"


def fuzz(kind, seed, count):
    endings = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"input.{kind}")
        for index in range(count):
            rng = random.Random(f"{seed} {index}")
            path.write_bytes(globals()[f"make_{kind}"](rng))
            c64, start = C64(rng.choice([1, 2]), seed=0), time.process_time()
            try:
                keys = "1,A\n{inst}{up}" + "X" * 50 + "{left}{inst}\n"
                endings[c64.run_file(path, keys=keys, steps=500).reason] += 1
            except C64Error:
                endings["refused"] += 1
            except Exception as error:
                error.add_note(f"input {index}: {path.read_bytes()[:600]!r}")
                raise
            assert len(to_ansi(c64.frame()).split("\n")) == 25, index
            assert time.process_time() - start < SECONDS_AN_INPUT, index
    return endings


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20, MEGABYTES << 20))
    print(json.dumps(fuzz(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))))
