"""The table of statements, and those that neither jump nor read."""

from collections.abc import Callable, Iterator

from c64card import petscii
from c64card.basic import channels, flow, reading
from c64card.basic.expressions import (
    address,
    as_string,
    assign,
    byte,
    evaluate,
    float_name,
    number,
    place,
    subscripts,
)
from c64card.basic.numerals import format_number
from c64card.basic.scanner import CLOSE, COMMA, LAST_LINE, OPEN, SEMICOLON
from c64card.basic.state import Halt, State
from c64card.basic.tokens import TOKEN, expand
from c64card.errors import BasicError, C64Error
from c64card.memory import PROGRAM_END

_ZONE = 10  # a comma in PRINT moves on to a multiple of this


def let(state: State) -> None:
    target = place(state)
    state.text.expect(TOKEN["="])
    assign(state, target, evaluate(state))


def card(state: State) -> None:
    def parameters() -> Iterator[float]:
        for index in range(4):
            if index:
                state.text.expect(COMMA)
            yield number(state)

    state.hardware.card.draw(parameters())


def _print(state: State, skip: bytes = petscii.RIGHT) -> None:
    text, editor, newline = state.text, state.hardware.editor, True
    while not text.at_end():
        newline, column = False, editor.column
        if text.accept(COMMA):
            state.print(skip * (_ZONE - column % _ZONE))
        elif (tab := text.accept(TOKEN["TAB("])) or text.accept(TOKEN["SPC("]):
            count = byte(state) - (column if tab else 0)
            text.expect(CLOSE)
            state.print(skip * count)
        elif not text.accept(SEMICOLON):
            value, newline = evaluate(state), True
            state.print(value if isinstance(value, bytes) else format_number(value) + skip)
    if newline:
        state.print(b"\r")


def _print_file(state: State) -> None:
    channels.select(state, channels.SCREEN)
    _print(state, skip=b" ")


def _dim(state: State) -> None:
    while True:
        name = state.text.name()
        if state.text.accept(OPEN):
            state.variables.dimension(name, subscripts(state))
        else:
            state.variables.simple(name)
        if not state.text.accept(COMMA):
            return


def _def(state: State) -> None:
    text = state.text
    text.expect(TOKEN["FN"])
    name = float_name(state)
    reading.refuse_direct(state)
    text.expect(OPEN)
    parameter = float_name(state)
    text.expect(CLOSE)
    text.expect(TOKEN["="])
    state.variables.define(name, parameter, text.position)
    text.skip_statement()


def _address_and_byte(state: State) -> tuple[int, int]:
    where = address(state)
    state.text.expect(COMMA)
    return where, byte(state)


def _wait(state: State) -> None:
    where, mask = _address_and_byte(state)
    flip = byte(state) if state.text.accept(COMMA) else 0
    while not (state.peek(where) ^ flip) & mask:
        state.step()


def _clr(state: State) -> None:
    state.text.expect_end()
    state.clear()


def _new(state: State) -> None:
    state.text.expect_end()
    state.program.store({})
    state.clear()
    raise Halt("end")


def _list(state: State) -> None:
    text = state.text
    first = last = text.line_number()
    if text.accept(TOKEN["-"]):
        last = text.line_number()
    text.expect_end()
    for _, line, tokens in state.program.lines():
        if first <= line <= (last or LAST_LINE):
            state.step()
            state.print(b"\r%d %b" % (line, expand(tokens)))
    state.print(b"\r")
    raise Halt("end")


def _load(state: State) -> None:
    text, direct = state.text, state.line is None
    name = b"" if text.at_end() else as_string(evaluate(state))
    device = byte(state) if text.accept(COMMA) else 1
    in_place = byte(state) if text.accept(COMMA) else 0
    if device not in (1, 8):
        raise BasicError("ILLEGAL DEVICE NUMBER" if device < 4 else "DEVICE NOT PRESENT")
    if device == 8 and not name:
        raise BasicError("MISSING FILE NAME")
    if direct:
        state.print(b"\rSEARCHING FOR " + name)
    prg = state.hardware.find_file(name or b"*")
    if direct:
        state.print(b"\rLOADING" if state.at_prompt else b"\rLOADING\r")
    end = state.hardware.load(prg, None if in_place else state.program.start)
    state.program.relink()
    if direct:
        state.memory.set_word(PROGRAM_END, end)  # hence the NEW that follows machine code
        state.clear()
        raise Halt("end")
    # Inside a program, LOAD starts it again and keeps the variables.
    state.restore()
    state.unwind()
    state.jump(state.program.start)


def _save_or_verify(state: State) -> None:
    raise C64Error("SAVE e VERIFY non sono disponibili: c64card non scrive su dischi e nastri.")


_BY_KEYWORD: dict[str, Callable[[State], bool | None]] = {
    "END": flow.end,
    "FOR": flow.for_,
    "NEXT": flow.next_,
    "DATA": lambda state: state.text.skip_statement(),
    "INPUT": reading.input_,
    "DIM": _dim,
    "READ": reading.read,
    "LET": let,
    "GOTO": flow.goto,
    "RUN": flow.run,
    "IF": flow.if_,
    "RESTORE": State.restore,
    "GOSUB": flow.gosub,
    "RETURN": flow.return_,
    "REM": lambda state: state.text.skip_line(),
    "STOP": flow.stop,
    "ON": flow.on,
    "WAIT": _wait,
    "LOAD": _load,
    "DEF": _def,
    "POKE": lambda state: state.memory.poke(*_address_and_byte(state)),
    "PRINT": _print,
    "CONT": flow.cont,
    "LIST": _list,
    "CLR": _clr,
    "SYS": lambda state: state.machine_code.sys(address(state)),
    "OPEN": channels.open_,
    "CLOSE": channels.close,
    "GET": reading.get,
    "NEW": _new,
    "GO": flow.go,
    "INPUT#": reading.input_file,
    "PRINT#": _print_file,
    "CMD": _print_file,
    "SAVE": _save_or_verify,
    "VERIFY": _save_or_verify,
}
STATEMENTS = {TOKEN[keyword]: statement for keyword, statement in _BY_KEYWORD.items()}
