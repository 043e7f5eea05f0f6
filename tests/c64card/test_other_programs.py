"""What programs that were not written for CARD count on."""

import pytest
from click.testing import CliRunner

from c64card import C64, petscii
from c64card.cli import c64card
from c64card.glyphs import builtin
from support.c64 import K1, cells, d64, output, prg, rows


@pytest.fixture
def run(tmp_path):
    def run(data, *options, name="a.bas"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return CliRunner().invoke(c64card, ["run", str(tmp_path / name), *options])

    return run


@pytest.mark.parametrize("address", [197, 203])
@pytest.mark.parametrize(
    ("key", "shown"),
    [
        *[("a", "10  0"), (" ", "60  0"), ("\n", "1  0"), ("{f1}", "4  0"), ("2", "59  0")],
        *[("q", "62  0"), ("{up}", "7  1"), ("?", "55  1"), ("{cm a}", "10  2"), ("{red}", "8  4")],
    ],
)
def test_the_matrix_code_of_a_key(address, key, shown):
    assert output(f"10 K=PEEK({address}):IF K=64 THEN 10\n20 ?K;PEEK(653)", keys=key) == shown


def test_each_key_goes_down_and_comes_up_and_reaches_the_buffer():
    listing = "10 K=PEEK(197):IFK=64THEN10\n20 IFPEEK(197)<>64THEN20\n30 GETA$:?K;A$;:GOTO10"
    c64 = C64()
    assert c64.run(listing, keys="aaz").reason == "keys"
    assert rows(c64) == [" 10 A 10 A 12 Z"]


def test_scanning_the_matrix_through_the_ports():
    assert output("10 POKE56320,253:PRINTPEEK(56321)", keys="a") == "251"


@pytest.mark.parametrize(("port", "idle"), [(56320, 127), (56321, 255)])
def test_arrows_and_space_are_the_joysticks(port, idle):
    listing = f"10 J={idle}-PEEK({port}):IFJ=0THEN10\n20 ?J;:WAIT{port},J:GOTO10"
    c64 = C64()
    assert c64.run(listing, keys="{up}{down}{left}{right} ").reason == "keys"
    assert (rows(c64), c64.peek(198)) == ([" 1  2  4  8  16"], 0)


def test_a_game_that_reads_both_gets_each_press_once(run):
    listing = '10 GETA$:J=PEEK(56320):IFA$=""ANDJ=127THEN10\n20 PRINTLEN(A$);J'
    assert run(listing, "--keys", "{up}").stdout == " 1  127\n"
    assert run(listing, "--keys", "{up}", "--joystick").stdout == " 0  126\n"


def test_the_joystick_works_after_a_menu_of_keys():
    listing = "10 GETA$\n20 J=PEEK(56320):IFJ=127THEN20\n30 PRINTA$;J"
    assert output(listing, keys="1 ") == "1 111"


def test_a_look_at_the_joystick_loses_no_scripted_key():
    assert output("10 J=PEEK(56320):POKE198,0:WAIT198,1:GETA$:PRINTA$", keys="a") == "A"


def test_all_of_basics_memory_without_card(run):
    assert output('10 DIM A(7500):PRINT"YOUR CARD"') == "YOUR CARD"
    listing = "10 PRINTPEEK(44);FRE(0)+65536+PEEK(45)-1"
    assert run(listing).stdout == run(prg(listing), name="a.prg").stdout == " 8  38911\n"
    assert run("".join(f"{n} REM{'X' * 94}\n" for n in range(385))).exit_code == 0


@pytest.mark.parametrize("call", [f"K1={K1}:SYS K1 + 138", "SYS49290"])
def test_a_program_that_uses_card_has_less(run, call):
    assert "OUT OF MEMORY" in run(f"10 {call}:DIM A(7500)").stdout


def test_card_is_still_there_after_a_program_took_its_place():
    c64 = C64()
    c64.run("10 DIM A(7500):S=49290:SYS S:CARD0,0,1,0")
    assert (c64.peek(44), c64.peek(1024), c64.frame().symbols) == (8, 78, None)
    c64.run("10 CARD0,0,1,0")
    assert (c64.peek(44), bytes(cells(c64, 2048, 2048))) == (16, builtin("card"))


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("{cm a}{sh asterisk*3}{ctrl 3}", [176, 192, 192, 192, 28]),
        ("{sh -}{cm -}{cm +*2}{sh space}{cm pound}{sh @}", [221, 220, 166, 166, 160, 168, 186]),
        ("{ct a}{ct up arrow}{arrow left}{^*2}{cm 1}{ctrl 0}", [1, 30, 95, 94, 94, 129, 146]),
    ],
)
def test_the_escapes_of_cbm_prg_studio(text, codes):
    assert list(petscii.encode(text)) == codes


@pytest.mark.parametrize(
    ("listing", "codes"),
    [
        ('!- A "game" {of mine}\n10 PRINT"aQ"', [1, 81]),
        ('!-\n10 print"aQ"', [1, 81]),
        ('10 READA$:PRINT"{clear}aQQ"A$:DATA B', [1, 81, 81, 2]),
        ('10 PRINT"{home}abQ"', [1, 2, 81]),
        ('10 PRINT"{clear}AQ"', [1, 17]),
        ('10 PRINT"{clr}Qui"', [17, 21, 9]),
        ('10 PRINT"Qui"', [17, 21, 9]),
    ],
)
def test_a_capital_in_a_string_is_a_graphic_only_in_a_tools_listing(listing, codes):
    c64 = C64()
    c64.run(listing)
    assert cells(c64, 1024, len(codes)) == codes


def test_a_loader_types_its_own_commands(run):
    loader = (
        '10 Q$=CHR$(34):PRINT"{clr}{down*2}POKE44,16:POKE4096,0:NEW"\n'
        '20 PRINT"{down*2}LOAD"Q$"GAME"Q$",8":PRINT"{down*4}RUN{home}";\n'
        "30 FORI=0TO2:POKE631+I,13:NEXT:POKE198,3"
    )
    disk = d64({"START": prg(loader), "GAME": prg('10 PRINT"AT"PEEK(44)')})
    assert run(disk, name="a.d64").stdout.split("\n") == [
        *["", "READY.", "POKE44,16:POKE4096,0:NEW", "", "READY.", 'LOAD"GAME",8', ""],
        *["SEARCHING FOR GAME", "LOADING", "READY.", "RUN", "AT 16", ""],
    ]


def test_a_program_types_a_line_into_itself():
    listing = '10 ?"{clr}{down*2}20 ?6*7":?"RUN20{home}";:POKE631,13:POKE632,13:POKE198,2'
    assert output(listing).split("\n") == ["READY.", "20 ?6*7", "RUN20", " 42"]


def test_a_loader_that_starts_itself_is_stopped():
    listing = "10 POKE631,82:POKE632,213:POKE633,13:POKE198,3"
    assert C64().run(listing, steps=99).reason == "steps"


def test_a_return_that_the_player_left_types_nothing():
    assert output('10 POKE198,0:WAIT198,1:PRINT"A"', keys="\n") == "A"


RECIPE = f"10 K1={K1}:POKEK1+132,9:POKEK1+133,9:SYSK1+269:SYSK1+269"


def test_poking_the_position_under_routines_2_gets_one_word(run):
    result = run(RECIPE)
    assert (result.exit_code, result.stderr.count("--routines 1")) == (0, 1)
    assert not run(RECIPE, "--routines", "1").stderr
    assert not run(f"10 K1={K1}:SYSK1+232,1,1,1,1:POKEK1+134,2:SYSK1+269").stderr
    with pytest.warns(UserWarning, match="routines=1"):
        C64().run(RECIPE)
