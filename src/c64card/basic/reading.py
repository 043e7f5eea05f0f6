"""READ, INPUT and GET: three sources of items for a list of variables."""

from collections.abc import Iterator

from c64card import petscii
from c64card.basic import channels
from c64card.basic.expressions import assign, place
from c64card.basic.scanner import COMMA, QUOTE, SEMICOLON, Scanner
from c64card.basic.state import Halt, State
from c64card.basic.tokens import TOKEN
from c64card.basic.variables import Literal, Place, is_string
from c64card.errors import BasicError


def read(state: State) -> None:
    data = state.data
    for target in _targets(state):
        if not data.accept(COMMA):
            _find_data(state)
        if not _take_item(state, data, target):
            state.line = state.data_line
            raise BasicError("SYNTAX")


def input_(state: State) -> None:
    text, prompt = state.text, b""
    if text.peek() == QUOTE:
        prompt = text.string()
        text.expect(SEMICOLON)
    refuse_direct(state)
    start = text.position
    while not _fill_from_keyboard(state, prompt):
        state.print(b"?REDO FROM START\r")
        text.position = start


def input_file(state: State) -> None:
    channels.select(state, channels.KEYBOARD)
    refuse_direct(state)
    items = Scanner(bytearray(1))
    for target in _targets(state):
        if not items.accept(COMMA):
            while not (items := _typed_items(state)).text[0]:
                pass
        if not _take_item(state, items, target):
            raise BasicError("FILE DATA")


def get(state: State) -> None:
    refuse_direct(state)
    if state.text.accept(ord("#")):
        channels.select(state, channels.KEYBOARD)
    for target in _targets(state):
        key = state.hardware.controls.take_key()
        typed = bytes([key] if key else [])
        if is_string(target.name):
            assign(state, target, typed)
        elif not _take_item(state, Scanner(bytearray(typed + b"\0")), target):
            state.line = None  # a C64 reports this one without a line number
            raise BasicError("SYNTAX")
        if key is None:
            state.found_no_key()


def refuse_direct(state: State) -> None:
    if state.line is None:
        raise BasicError("ILLEGAL DIRECT")


def _targets(state: State) -> Iterator[Place]:
    yield place(state)
    while not state.text.at_end():
        state.text.expect(COMMA)
        yield place(state)


def _take_item(state: State, items: Scanner, target: Place) -> bool:
    """Assign the next item, and say whether it was well formed."""
    if is_string(target.name):
        string = items.string()
        assign(state, target, Literal(string) if items is state.data else string)
    else:
        assign(state, target, items.number())
    return items.at_end() or items.peek() == COMMA


def _find_data(state: State) -> None:
    data = state.data
    while True:
        data.skip_statement()
        if not data.peek():
            state.data_line = state.program.number_at(data.position + 1)
            if state.data_line is None:
                raise BasicError("OUT OF DATA")
            data.position += 4
        data.position += 1
        if data.accept(TOKEN["DATA"]):
            return


def _fill_from_keyboard(state: State, prompt: bytes) -> bool:
    items = _ask(state, prompt)
    if not items.text[0]:  # RETURN alone leaves the variables as they are
        state.text.skip_statement()
        return True
    for index, target in enumerate(_targets(state)):
        if index and not items.accept(COMMA):
            items = _ask(state, b"?")
        if not _take_item(state, items, target):
            return False
    if items.peek():
        state.print(b"?EXTRA IGNORED\r")
    return True


def _ask(state: State, prompt: bytes) -> Scanner:
    state.print(prompt + b"?" + petscii.RIGHT)
    items = _typed_items(state)
    state.print(b"\r")
    return items


def _typed_items(state: State) -> Scanner:
    return Scanner(bytearray(typed_line(state) + b"\0"))


def typed_line(state: State) -> bytes:
    controls = state.hardware.controls

    def next_key() -> int:
        key = controls.take_key()
        if key is None and (key := controls.console.wait()) is None:
            raise Halt("keys")
        return key

    line = state.hardware.editor.read_line(next_key)
    controls.release()
    return line
