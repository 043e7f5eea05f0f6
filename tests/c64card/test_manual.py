"""Each way of using CARD that its manual describes, in listings of our own."""

import pytest

from c64card import C64
from support.c64 import K1, cells

TABLE = "100 K1=49152:POKE53281,5:POKE53280,0:PRINTCHR$(147)\n"
# Rows of cards for ever; the suit is left to chance, and is no whole number.
DEAL = """\
120 FOR V=1 TO 14:R=INT((V-1)/5)
130 {draw}(V-1-5*R)*8,R*8,V,4*RND(0)
140 NEXT:GOTO 120
"""
RENAME = """\
500 L=LEN(N$):IF L<1 OR L>8 THEN STOP
510 FOR P=0 TO L-1:C=ASC(MID$(N$,P+1,1))
520 POKE K1+120+P,C OR 128*-(P=L-1):NEXT P:RETURN
"""
BY_COMMAND = TABLE + "110 SYS K1+138:REM COMANDO\n" + DEAL.format(draw="CARD")
BY_SYS = TABLE + "110 SYS K1+150\n" + DEAL.format(draw="SYS K1+232,")
RENAMED = TABLE + '110 N$="CARTA":GOSUB 500:SYS K1+138\n' + DEAL.format(draw="CARTA") + RENAME
OVER_THE_EDGES = BY_COMMAND.replace("*8,R*8", "*9-6,R*10-1")


@pytest.mark.parametrize("routines", [1, 2])
@pytest.mark.parametrize(
    "program",
    [BY_COMMAND, BY_SYS, RENAMED, OVER_THE_EDGES],
    ids=["command", "sys", "renamed", "edges"],
)
def test_a_program_draws_cards_for_ever(routines, program):
    c64 = C64(routines, seed=1)
    outcome = c64.run(program, steps=400)
    if routines == 1 and program is OVER_THE_EDGES:
        assert outcome.error == "ILLEGAL QUANTITY"
        return
    frame = c64.frame()
    assert outcome.reason == "steps"
    assert (frame.charset, frame.border) == ("card", 0)
    assert frame.codes.count(127) > 100
    assert bytes(cells(c64, K1 + 120, 5)) == (b"CART\xc1" if program is RENAMED else b"CAR\xc4\0")


def test_a_program_works_relocated():
    c64 = C64(1, k1=4096)
    loading = (
        'POKE43,126\nPOKE44,18\nLOAD"CARD SYMBOLS",8,1\nLOAD"CARD ROUTINES",8,1\nPOKE4733,0\nNEW\n'
    )
    outcome = c64.run(loading + RENAMED.replace("49152", "4096"), steps=200)
    assert (outcome.reason, 127 in c64.frame().codes) == ("steps", True)


def test_the_loading_sequence_and_single_lines():
    c64 = C64(1)
    parts = "SYMBOLS", "ROUTINES", "ROUTINES 2"
    loads = [f'LOAD "CARD {part}",{device},1' for part in parts for device in (1, 8)]
    commands = ["POKE 44,16", *loads, "POKE 4096,0\nNEW", f"K1={K1}:N=7:SYS K1+138"]
    commands += ["IF N>6 THEN:CARD 9,4,N,2", "POKE K1+136,13"]
    assert [c64.run(command).reason for command in commands] == ["end"] * len(commands)
    assert 127 in c64.frame().codes
    assert cells(c64, K1 + 132, 5) == [9 + 6, 4 + 8, 7, 2, 13]  # x and y count from -6 and -8


def test_the_renaming_subroutine_refuses_an_empty_name():
    assert C64().run(RENAME).reason == "stop"
