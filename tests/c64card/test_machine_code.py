"""SYS, USR and interrupts, on the 6502."""

import subprocess
import sys

import pytest
from py65.assembler import Assembler
from py65.devices.mpu6502 import MPU

from c64card import C64, C64Error
from support.c64 import K1, cells, d64, prg, rows


def assemble(source, address=828):
    code = []
    for instruction in source.split(";"):
        code += Assembler(MPU()).assemble(instruction.strip(), address + len(code))
    return code


def machine(source, address=828, **options):
    c64 = C64(**options)
    for offset, byte in enumerate(assemble(source, address)):
        c64.poke(address + offset, byte)
    return c64


@pytest.mark.filterwarnings("ignore:Il programma scrive la posizione")
@pytest.mark.parametrize(("routines", "x", "y"), [(1, 5, 3), (2, 5 + 6, 3 + 8)])
def test_the_manuals_use_draws_the_same_bytes_as_the_statement(routines, x, y):
    by_code, by_statement = C64(routines), C64(routines)
    by_code.run("10 FORI=828TO831:READB:POKEI,B:NEXT:DATA216,76,13,193")
    for value in range(16):
        for suit in range(4):
            pokes = f"POKEK+132,{x}:POKEK+133,{y}:POKEK+134,{value}:POKEK+135,{suit}"
            assert by_code.run(f"10 K={K1}:SYSK+150:{pokes}:SYS828").reason == "end"
            by_statement.run(f"10 SYS{K1}+138:CARD5,3,{value},{suit}")
            assert by_code.frame() == by_statement.frame()


def test_code_deals_cards_in_a_loop_from_relocated_routines():
    loop = "STX $8084; STX $8086; JSR $810D; INX; CPX #$0E; BNE $0341; RTS"
    c64, expected = machine(f"JSR $808A; LDX #$01; {loop}", routines=1, k1=32768), C64(1)
    c64.sys(828)
    for value in range(1, 14):
        expected.card(value, 8, value, 3)
    assert c64.frame() == expected.frame()


def test_k1_plus_232_reads_the_text_after_the_sys():
    c64, expected = machine("JSR $C096; JMP $C0E8"), C64()
    c64.run("10 SYS828,1,2,12,3")
    expected.card(1, 2, 12, 3)
    assert c64.frame() == expected.frame()


def test_code_that_overwrites_card_is_run_instead_of_it():
    c64 = machine("INX;" * 300 + "RTS", K1)
    c64.sys(K1)
    assert (c64.peek(781), c64.frame().charset) == (300 - 256, "upper")


@pytest.mark.parametrize(
    ("source", "line", "keys", "screen"),
    [
        ("TAY; INY; SEC; RTS", "POKE780,7:SYS828:PRINTPEEK(782);PEEK(783)AND1", "", [" 8  1"]),
        ("LDA #$01; STA $0428; RTS", "SYS828", "", ["", "A"]),
        ("JSR $E544; LDA #$41; JMP ($0326)", 'PRINT"XXX":SYS828', "", ["A"]),
        ("CLC; LDX #$01; LDY #$02; JSR $FFF0; LDA #$01; JMP $BDCD", "SYS828", "", ["", "  257"]),
        ("JSR $FFE4; BEQ $033C; JMP $FFD2", "SYS828", "k", ["K"]),
        (
            "JSR $FFCF; STA $02; JMP $FFCF",
            "SYS828:PRINTPEEK(2)PEEK(780)",
            "a\n",
            ["A 65  13"],
        ),
        ("LDA $C5; CMP #$40; BEQ $033C; RTS", "SYS828:PRINTPEEK(780)", "a", [" 10"]),
        ("LDA #$02; LDY #$00; JMP $AB1E", "POKE2,72:POKE3,0:SYS828", "", ["H"]),
        ("JSR $AEFD; JSR $AD8A; JSR $B7F7; LDX $14; JMP $BDCD", "SYS828,999+1", "", ["1000"]),
        ("JSR $B7F1; LDA #$00; JMP $BDCD", "SYS828,6*7", "", ["42"]),
        ("JSR $B7F1; RTS", "SYS828", "", ["", "?SYNTAX  ERROR IN 10"]),
        ("JSR $FFDB; JSR $FFDE; RTS", "POKE781,2:SYS828:PRINTPEEK(781);TI$", "", [" 2 000008"]),
        ("LDA $D012; CMP #$FA; BNE $033C; LDA $D011; BPL $0343; RTS", "SYS828:?1", "", [" 1"]),
        ("RTS", "PRINTUSR(-1.5);USR(0);USR(1E30)", "", ["-1.5  0  1E+30"]),
        ("INC $61; RTS", "PRINTUSR(USR(π))", "", [" 12.5663706"]),
        ("JSR $B1AA; INY; JMP $B391", "PRINTUSR(-300);USR(4.7)", "", ["-299  5"]),
    ],
)
def test_code_and_the_routines_that_it_calls(source, line, keys, screen):
    c64 = machine(source)
    c64.run(f"10 POKE785,60:POKE786,3:{line}", keys=keys)
    assert rows(c64) == screen


def test_ram_under_a_rom_runs_once_the_rom_is_banked_out():
    c64 = machine("DEC $01; JSR $A000; INC $01; RTS")
    c64.run("10 POKE40960,232:POKE40961,96:SYS828")
    assert c64.peek(781) == 1


def test_a_prg_that_is_one_sys_and_its_code_loads_another_file(tmp_path):
    name = "LDA #$01; LDX #$02; LDY #$00; JSR $FFBD; LDX #$08; LDY #$01; JSR $FFBA"
    code = assemble(f"LDA #$42; STA $02; {name}; LDA #$00; JMP $FFD5", 2061)
    (tmp_path / "a.d64").write_bytes(
        d64({"A": prg("10 SYS2061") + bytes(code), "B": b"\0\4\17\13"})
    )
    c64 = C64()
    assert (c64.run_file(tmp_path / "a.d64").reason, rows(c64)) == ("end", ["OK"])


@pytest.mark.parametrize(("timer", "counts"), [(1, range(45, 61)), (0, [0])])
def test_an_interrupt_handler_runs_beside_basic(timer, counts):
    c64 = machine("INC $02; JMP $EA31")
    c64.run(f"10 POKE56334,0:POKE788,60:POKE789,3:POKE56334,{timer}\n20 IFTI<62THEN20")
    assert c64.peek(2) in counts


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("JSR $E123", r"57635 \(\$E123\) è una routine della ROM"),
        ("JMP $A000", r"40960 \(\$A000\) è una routine della ROM"),
        ("LDA $ECF0", r"legge 60656 \(\$ECF0\)"),
        ("NOP", r"a 829 \(\$033D\) c'è 0 \(BRK\)"),
        ("LDA #$02; STA $0341", r"a 833 \(\$0341\) c'è 2, che non è un'istruzione"),
        ("SED; JMP $C10D", "CLD"),
    ],
)
def test_what_cannot_run_is_named(source, cause):
    with pytest.raises(C64Error, match=f"Riga 10: SYS 828: .*{cause}"):
        machine(source).run("10 SYS828")


@pytest.mark.parametrize(
    ("source", "reason", "cause"),
    [
        ("JMP $033C", "steps", "non finisce"),
        ("JSR $033C", "steps", "non finisce"),
        ("JSR $FFE4; BEQ $033C; RTS", "keys", "aspetta un tasto"),
    ],
)
def test_a_loop_is_stopped(source, reason, cause):
    c64 = machine(source)
    outcome = c64.run("10 SYS828", steps=300)
    assert (outcome.reason, outcome.line) == (reason, 10)
    with pytest.raises(C64Error, match=cause):
        c64.sys(828, steps=300)


def test_a_counted_wait_for_a_key_is_not_cut_short():
    c64 = machine("LDX #$C8; LDA $C5; DEX; BNE $033E; RTS")
    assert c64.run("10 SYS828").reason == "end"
    assert cells(c64, 780, 2) == [64, 0]


def test_only_machine_code_needs_py65():
    code = f"""
import sys, c64card
sys.modules["py65"] = None
c64 = c64card.C64()
print(c64.run("10 SYS{K1}+138:SYS{K1}+269:SYS58692").reason)
try:
    c64.sys(828)
except c64card.C64Error as error:
    print(ascii(error))
"""
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said.startswith("end\n") and "serve py65" in said
