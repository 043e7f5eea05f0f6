"""The loop that runs statements, and the entry of typed lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from c64card.basic import statements
from c64card.basic.listing import RUN, Line, read_line
from c64card.basic.machine_code import MachineCode
from c64card.basic.reading import typed_line
from c64card.basic.room import choose_start
from c64card.basic.scanner import COLON
from c64card.basic.state import Halt, Reason, State
from c64card.card import COMMAND_HOOK
from c64card.console import Console
from c64card.errors import BasicError, C64Error
from c64card.memory import DIRECT_LINE, PLAIN_STATEMENTS, STATEMENT_VECTOR


@dataclass(frozen=True)
class Outcome:
    """Why a run ended, on which line, and after how many statements.

    `reason` is "end", "stop", "error" (with BASIC's name for it in `error`), "steps" (the limit
    was reached) or "keys" (the program waits for a key, and the script has no more).
    """

    reason: Reason
    line: int | None
    steps: int
    error: str | None = None


def enter(
    state: State,
    lines: Sequence[Line],
    console: Console,
    steps: int | None,
    *,
    from_file: bool = False,
) -> Outcome:
    """Type lines in. Numbered ones make a new program, which runs unless a later line says RUN."""
    _begin(state, console, steps)
    outcome = Outcome("end", None, 0)
    fresh, must_run = True, False
    if lines and lines[0].number is not None:  # commands before it may arrange memory themselves
        choose_start(state, [line.tokens for line in lines], from_file=from_file)
    for numbered, group in groupby(lines, key=lambda line: line.number is not None):
        if numbered:
            changes = {line.number or 0: line.tokens for line in group}
            _edit(state, changes, fresh)
            fresh, must_run = False, True
            continue
        for line in group:
            outcome = _command(state, line.tokens)
            must_run &= outcome.line is None
            if outcome.reason not in ("end", "stop"):
                return outcome
    return _command(state, RUN.tokens) if must_run else outcome


def call(state: State, address: int, steps: int | None) -> None:
    """SYS for Python callers, who get an exception for any ending but a return."""
    _begin(state, Console(), steps)
    _point_at(state, b"")
    try:
        state.machine_code.sys(address)
    except Halt as halt:
        cause = "aspetta un tasto" if halt.reason == "keys" else f"non finisce in {steps} passi"
        raise C64Error(f"SYS {address}: il codice {cause}.") from None
    except BasicError as error:
        raise C64Error(f"SYS {address}: il BASIC ha dato ?{error} ERROR.") from None


def _begin(state: State, console: Console, steps: int | None) -> None:
    state.begin(console, steps)
    state.machine_code = MachineCode(state)


def _command(state: State, tokens: bytes) -> Outcome:
    """Run a line, then those that it leaves on the screen with a RETURN in the keyboard buffer."""
    outcome, ready = execute(state, tokens), True
    while outcome.reason in ("end", "stop") and state.hardware.controls.has_poked_line():
        state.at_prompt = True
        if ready:
            state.print(b"\rREADY.\r")  # loaders count on the rows that this takes
        line = read_line(typed_line(state).lstrip(b" "))
        state.print(b"\r")
        ready = line.number is None and bool(line.tokens)
        if line.number is not None:
            _edit(state, {line.number: line.tokens}, fresh=False)
        elif ready:
            outcome = execute(state, line.tokens)
    state.at_prompt = False
    return outcome


def _point_at(state: State, tokens: bytes) -> None:
    state.memory.store(DIRECT_LINE, b":" + tokens + b"\0")
    state.text.position, state.line = DIRECT_LINE, None


def execute(state: State, tokens: bytes) -> Outcome:
    """Run a line without a number."""
    _point_at(state, tokens)
    try:
        while _next_statement(state):
            _run_statement(state)
    except Halt as halt:
        if halt.reason == "stop":
            _report(state, b"BREAK")
        elif halt.reason != "end":
            state.unwind()
        return Outcome(halt.reason, state.line, state.steps)
    except BasicError as error:
        state.unwind()
        _report(state, b"?%b  ERROR" % str(error).encode("ascii"))
        return Outcome("error", state.line, state.steps, str(error))
    except C64Error as error:
        state.unwind()
        if state.line is None:
            raise
        raise C64Error(f"Riga {state.line}: {error}") from None
    return Outcome("end", state.line, state.steps)


def _edit(state: State, changes: dict[int, bytes], fresh: bool) -> None:
    try:
        if fresh:
            state.program.store({})
        state.program.edit(changes)
    except BasicError:
        raise C64Error("Il programma è troppo lungo per la memoria del BASIC.") from None
    state.clear()


def _report(state: State, message: bytes) -> None:
    state.print(b"\r" + message + (b"" if state.line is None else b" IN %d" % state.line))


def _next_statement(state: State) -> bool:
    """Step over the colon or the start of a line; False when there is nothing more to run."""
    text = state.text
    if text.accept(COLON):
        return True
    text.expect_end()
    line = state.program.number_at(text.position + 1)
    if line is None:
        return False
    text.position, state.line = text.position + 5, line
    return True


def _run_statement(state: State) -> None:
    text = state.text
    state.step()
    # CARD is seen only here: not after THEN, and not behind a space.
    if (vector := state.memory.word(STATEMENT_VECTOR)) != PLAIN_STATEMENTS:
        routines = state.hardware.card
        if vector != routines.k1 + COMMAND_HOOK:
            raise C64Error(
                f"776 e 777 puntano a {vector}: c64card non conosce altre estensioni che CARD."
            )
        if length := routines.name_length(text.position):
            text.position += length
            statements.card(state)
            return
    while not text.at_end():
        statement = statements.STATEMENTS.get(text.peek(), statements.let)
        text.position += text.peek() in statements.STATEMENTS
        if not statement(state):
            return
