"""Everything that was recorded from the original CARD and the C64's own BASIC."""

from hashlib import sha256

import pytest

from c64card import C64
from c64card.layouts import card_codes
from support.c64 import K1, cells, recorded, rows

EDGES = recorded("card-edges")

# ROUTINES 2 wraps x and y modulo 256 and takes a string for them. We refuse both.
BUGS_OF_ROUTINES_2 = {
    "CARD250,248,1,0": ("ILLEGAL QUANTITY", [16, 8, 4, 3]),
    "CARD255,0,1,0": ("ILLEGAL QUANTITY", [16, 8, 4, 3]),
    "CARD256,256,1,0": ("ILLEGAL QUANTITY", [16, 8, 4, 3]),
    "CARD260,0,1,0": ("ILLEGAL QUANTITY", [16, 8, 4, 3]),
    "CARD-256,0,1,0": ("ILLEGAL QUANTITY", [16, 8, 4, 3]),
    "CARD-250,0,1,0": ("ILLEGAL QUANTITY", [16, 8, 4, 3]),
    "CARD65535,0,1,0": ("ILLEGAL QUANTITY", [16, 8, 4, 3]),
    'CARD"A",0,1,0': ("TYPE MISMATCH", [16, 8, 4, 3]),
    'CARD0,"A",1,0': ("TYPE MISMATCH", [6, 8, 4, 3]),
}


def digest(data):
    return sha256(data).hexdigest()


def message(c64):
    return "".join(rows(c64)[:2])


def as_shown(output):
    return output.replace("\x1d", " ").rstrip()


@pytest.mark.parametrize("routines", [1, 2])
def test_all_64_faces(routines):
    faces = recorded("card-layouts")["cards"]
    assert len(faces) == 64
    c64 = C64(routines)
    for face in faces:
        c64.card(3, 2, face["value"], face["suit"])
        starts = [40 * row + 3 for row in range(2, 11)]
        assert [cells(c64, 1024 + start, 7) for start in starts] == face["codes"]
        assert [cells(c64, 55296 + start, 7) for start in starts] == [[face["colour"]] * 7] * 9
        assert [list(row) for row in card_codes(face["value"], face["suit"])] == face["codes"]


def through_python(c64, kind, *arguments):
    if kind == "card":
        c64.card(*arguments)
    elif kind == "poke":
        c64.poke(K1 + arguments[0], arguments[1])
    else:
        c64.sys(K1 + 269)


def through_basic(c64, kind, *arguments):
    start = {"card": "CARD", "poke": "POKEK1+", "redraw": "SYSK1+269"}[kind]
    outcome = c64.run(f"10 K1={K1}:SYSK1+138\n20 {start}{','.join(map(str, arguments))}")
    assert outcome.reason == "end"


@pytest.mark.filterwarnings("ignore:Il programma scrive la posizione")
@pytest.mark.parametrize("perform", [through_python, through_basic])
def test_sequences(perform):
    for sequence in recorded("card-sequences")["sequences"]:
        c64 = C64(sequence["routines"])
        for cell in range(1000):
            c64.poke(1024 + cell, sequence["initial"]["screen"])
            c64.poke(55296 + cell, sequence["initial"]["colour"])
        for operation in sequence["ops"]:
            perform(c64, *operation)
        frame = c64.frame()
        assert digest(frame.codes) == sequence["screen_sha256"], sequence["seed"]
        assert digest(frame.colours) == sequence["colour_sha256"], sequence["seed"]
        assert cells(c64, K1 + 132, 6) == sequence["final_params"], sequence["seed"]


def test_switches():
    for switch in EDGES["switches"]:
        c64 = C64(switch["routines"])
        for address, byte in switch["before"].items():
            c64.poke(int(address), byte)
        c64.sys(K1 + switch["offset"])
        after = {address: c64.peek(int(address)) for address in switch["before"]}
        assert after == switch["before"] | switch["written"], switch


@pytest.mark.parametrize("routines", [1, 2])
def test_statements(routines):
    for case in EDGES["statements"]:
        line, expected = case["line20"], case[f"routines{routines}"]
        if routines == 2 and line in BUGS_OF_ROUTINES_2:
            error, params = BUGS_OF_ROUTINES_2[line]
            expected = {"output": f"?{error}  ERROR IN 20", "drew": False, "params": params}
        c64 = C64(routines)
        outcome = c64.run(f"10 K1=49152:SYSK1+138\n20 {line}")
        drew = set(c64.frame().colours) != {14}
        shown = f"?{outcome.error}  ERROR IN 20" if outcome.error else "" if drew else message(c64)
        assert shown == as_shown(expected["output"]), line
        assert (drew, cells(c64, K1 + 132, 4)) == (expected["drew"], expected["params"]), line
        assert drew or message(c64) == shown, line


def test_renaming():
    for installed, used, output, params in EDGES["rename"]:
        c64 = C64(1)
        for index, letter in enumerate(installed.encode(), 1):
            c64.poke(K1 + 119 + index, letter + 128 * (index == len(installed)))
        c64.run(f"10 K1=49152:SYSK1+138\n20 {used}1,2,3,0")
        assert (message(c64), cells(c64, K1 + 132, 4)) == (as_shown(output), params), used


@pytest.mark.parametrize("case", recorded("basic-cases")["cases"], ids=lambda case: case["name"])
def test_basic(case):
    c64 = C64()
    c64.run(case["program"], keys=case.get("input", ""))
    assert rows(c64) == (case["screen"] or [""])
    assert digest(c64.frame().codes) == case["screen_sha256"]
    assert digest(c64.frame().colours) == case["colour_sha256"]
