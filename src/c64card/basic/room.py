"""Where a new program starts: above CARD's symbols, or at 2049 if it has no use for them."""

import re

from c64card.basic.state import State
from c64card.basic.tokens import TOKEN
from c64card.memory import MEMORY_TOP, SYMBOLS, SYMBOLS_SIZE

_SYS, _DIM, _FRE, _REM, _PLUS = (
    re.escape(bytes([TOKEN[word]])) for word in ("SYS", "DIM", "FRE", "REM", "+")
)
_CARD_FILE = re.compile(rb"CARD (SYMBOLS|ROUTINES)")
_FREE_TEXT = re.compile(rb'"[^"\0]*"?|%b[^\0]*| ' % _REM)
_OWN_CODE = re.compile(rb"%b\(?2[01]\d\d(?!\d)" % _SYS)  # as in 10 SYS 2064
_MINDS_MEMORY = re.compile(b"|".join([_DIM, _FRE]))
_USUAL_START = SYMBOLS + SYMBOLS_SIZE + 1


def choose_start(state: State, lines: list[bytes], *, from_file: bool) -> None:
    """A file gets the machine that it was written for. A typed listing gets the one that was
    asked for, with CARD, unless it minds how much memory there is."""
    hardware, memory = state.hardware, state.memory
    if memory.symbols_aside is not None and state.program.start == SYMBOLS + 1:
        hardware.take_symbols_back()
    if state.program.start != _USUAL_START or hardware.card.in_use():
        return
    text = b"\0".join(lines)
    code = _FREE_TEXT.sub(b"", text)
    too_long = _USUAL_START + len(text) + 4 * len(lines) + 3 > memory.word(MEMORY_TOP)
    wants_room = from_file or too_long or _MINDS_MEMORY.search(code)
    if _OWN_CODE.search(code) or (wants_room and not _uses_card(state, text, code)):
        hardware.set_symbols_aside()


def _uses_card(state: State, text: bytes, code: bytes) -> bool:
    card = state.hardware.card
    calls = (rb"%d|%b%d" % (entry, _PLUS, entry - card.k1) for entry in card.entries)
    call = rb"%b[^:\0]{0,20}(%b)(?!\d)" % (_SYS, b"|".join(calls))
    return bool(_CARD_FILE.search(text) or re.search(call, code))
