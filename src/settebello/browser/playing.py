"""The game, on the text in the editor. Each function gives a `GameView` of games/board.js."""

from typing import Any

from settebello.browser.checking import saved
from settebello.exercises import find_exercise
from settebello.games.board import Board
from settebello.games.sitting import Sitting
from settebello.games.student import GameStopped

_NEXT_STEP = "premi «Prova»."
_board: Board | None = None


def start(exercise: str, source: str, seed: int) -> dict[str, Any]:
    board = _new_board(exercise, source, seed)
    board.sitting.start()
    return board.view()


def press(key: str, turn: int) -> dict[str, Any]:
    assert _board is not None
    _board.press(key, turn)
    return _board.view()


def stopped(exercise: str, message: str, line: int) -> dict[str, Any]:
    """The screen of a game that the script had to stop, together with its Python."""
    board = _new_board(exercise, "", 0)
    board.sitting.stopped = GameStopped(message, line)
    return board.view()


def _new_board(exercise: str, source: str, seed: int) -> Board:
    global _board
    if _board:
        _board.sitting.close()
    _board = Board(Sitting(find_exercise(exercise), saved(exercise, source), seed), _NEXT_STEP)
    return _board
