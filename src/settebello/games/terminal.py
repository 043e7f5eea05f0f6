"""The game in a terminal: the screen, with the keys listed beside it."""

import shutil
import sys
import textwrap
import time
from contextlib import closing, suppress
from dataclasses import replace

from c64card import Frame
from c64card.display import Display
from c64card.keyboard import Keyboard
from c64card.render import to_text
from settebello.errors import UserError
from settebello.games.canvas import COLUMNS
from settebello.games.sitting import Sitting

_KEY_NAMES = {"enter": "Invio", "escape": "Esc"}
_MARGIN = 7  # the border on both sides, and a gap
_RESIZE_SECONDS = 0.25


def play_in_terminal(sitting: Sitting) -> None:
    """Raises GameStopped, once the terminal is restored, if the student's code ended the game."""
    try:
        sys.stdin.fileno()
    except (AttributeError, OSError, ValueError):
        raise UserError(
            f"Qui non posso leggere i tasti. Apri un terminale e scrivi: "
            f"settebello gioca {sitting.exercise.name}"
        ) from None
    print(sitting.origin, flush=True)
    with closing(sitting), suppress(KeyboardInterrupt, EOFError):
        sitting.start()
        if not sitting.stopped:
            print(*sitting.notes, _again(sitting), sep="\n", flush=True)
            with Keyboard() as keyboard:
                (_play if sys.stdout.isatty() else _play_as_text)(sitting, keyboard)
    if sitting.stopped:
        raise sitting.stopped


def _play(sitting: Sitting, keyboard: Keyboard) -> None:
    with Display() as display:
        while not sitting.stopped:
            key = _show(sitting, keyboard, display, seconds=sitting.pause)
            if key != "escape" or any(button.key == key for button in sitting.buttons()):
                sitting.press(key)
            elif _show(sitting, keyboard, display, question="VUOI USCIRE? S/N").lower() == "s":
                return


def _show(
    sitting: Sitting, keyboard: Keyboard, display: Display, seconds: float = 0, question: str = ""
) -> str:
    """Keep the screen up until a key, or for `seconds` (then the key is ""), through resizes."""
    frame, until = sitting.frame(question), time.monotonic() + (seconds or float("inf"))
    while (left := until - time.monotonic()) > 0:
        display.draw(_fitted(frame), _legend(sitting))
        if key := keyboard.read(min(left, _RESIZE_SECONDS)):
            return key
    return ""


def _fitted(frame: Frame) -> Frame:
    """The last row is only padding, so the usual terminal of 24 rows is enough."""
    if shutil.get_terminal_size().lines >= frame.rows:
        return frame
    codes, colours = frame.codes[:-COLUMNS], frame.colours[:-COLUMNS]
    return replace(frame, codes=codes, colours=colours, rows=frame.rows - 1)


def _play_as_text(sitting: Sitting, keyboard: Keyboard) -> None:
    """For a pipe: each screen is printed plain, and pauses take no time."""
    while not sitting.stopped:
        print(to_text(sitting.frame()), flush=True)
        sitting.press("" if sitting.pause else keyboard.read() or "")


def _legend(sitting: Sitting) -> list[str]:
    width = shutil.get_terminal_size().columns - COLUMNS - _MARGIN
    keys = {button.key: button.label for button in sitting.buttons() if button.enabled}
    keys.setdefault("escape", "Esci")
    lines = [f"{_KEY_NAMES.get(key, key.upper()):>5}  {label}" for key, label in keys.items()]
    # A fixed height, so that the notes do not jump at each move.
    lines += [""] * max(8 - len(lines), 1)
    for note in (sitting.origin, *sitting.notes):
        lines += [*textwrap.wrap(note, min(max(width, 20), 60)), ""]
    return lines


def _again(sitting: Sitting) -> str:
    return f"Per riavere le stesse carte aggiungi: --seme {sitting.seed}"
