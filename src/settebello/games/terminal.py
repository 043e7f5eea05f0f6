"""The game in a terminal: the screen, with the keys listed beside it."""

import shutil
import sys
import textwrap
import time
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from c64card import Frame
from c64card.display import Display
from c64card.keyboard import Keyboard
from c64card.render import to_text
from settebello.errors import UserError
from settebello.games.canvas import BLACK, COLUMNS, Button
from settebello.games.sitting import Sitting
from settebello.text import printable

_LEAVE = Button("escape", "Esci")
_LEAVE_OR_STAY = [Button("s", "Sì, esci"), Button("n", "No, resta")]
_QUESTION_ROW = 21  # below the cards
_MARGIN = 7  # the border on both sides, and a gap
_RESIZE_SECONDS = 0.25


def play_in_terminal(sitting: Sitting) -> None:
    """Raises UserError, once the terminal is restored, if the student's code ended the game."""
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
        raise UserError(sitting.stopped.advised(f"settebello prova {sitting.exercise.name}"))


def _play(sitting: Sitting, keyboard: Keyboard) -> None:
    with Display() as display:
        show = partial(_show, sitting, keyboard, display)
        while not sitting.stopped:
            buttons = [button for button in sitting.buttons() if button.enabled]
            can_leave = all(button.key != _LEAVE.key for button in buttons)
            legend = [*buttons, _LEAVE] if can_leave else buttons
            key = show(sitting.frame(), legend, sitting.pause)
            if key != _LEAVE.key or not can_leave:
                sitting.press(key)
            elif show(_asking_to_leave(sitting), _LEAVE_OR_STAY, 0).lower() == "s":
                return


def _asking_to_leave(sitting: Sitting) -> Frame:
    canvas = sitting.canvas()
    canvas.fill(0, _QUESTION_ROW, COLUMNS, 4, BLACK)
    canvas.label(0, _QUESTION_ROW + 1, "VUOI USCIRE? S/N", BLACK, COLUMNS)
    return canvas.frame()


def _show(
    sitting: Sitting,
    keyboard: Keyboard,
    display: Display,
    frame: Frame,
    buttons: list[Button],
    seconds: float,
) -> str:
    """Keep the screen up until a key, or for `seconds` (then the key is ""), through resizes."""
    until = time.monotonic() + (seconds or float("inf"))
    while (left := until - time.monotonic()) > 0:
        display.draw(_fitted(frame), _legend(sitting, buttons))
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


def _legend(sitting: Sitting, buttons: list[Button]) -> list[str]:
    width = shutil.get_terminal_size().columns - COLUMNS - _MARGIN
    lines = [f"{button.key_name:>5}  {button.label}" for button in buttons]
    # A fixed height, so that the notes do not jump at each move.
    lines += [""] * max(8 - len(lines), 1)
    # The whole path was printed before the game began.
    whose = sitting.origin if sitting.is_solution else f"Giochi con {printable(sitting.path.name)}"
    for note in (whose, *sitting.notes):
        lines += [*textwrap.wrap(note, min(max(width, 20), 60)), ""]
    return lines


def _again(sitting: Sitting) -> str:
    return f"Per riavere le stesse carte aggiungi: --seme {sitting.seed}"
