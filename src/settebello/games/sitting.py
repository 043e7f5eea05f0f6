"""One sitting at a game: whose code is played, and starting again after a fault."""

import os
import random
from collections.abc import Callable, Sequence
from pathlib import Path

from c64card import Frame
from settebello.errors import UserError
from settebello.exercises import Exercise, find_exercise
from settebello.games.blackjack.game import Blackjack
from settebello.games.canvas import BLACK, FACE_DOWN, RED, Button, Canvas
from settebello.games.model import Game
from settebello.games.scopa.game import Scopa
from settebello.games.student import GameStopped, StudentCode
from settebello.practice.work import find_folder
from settebello.program.work import work_in
from settebello.text import printable

GAMES: dict[str, Callable[[StudentCode], Game]] = {"blackjack": Blackjack, "scopa": Scopa}
_RELOAD = Button("enter", "Rileggi il file")


class Sitting:
    """A game that never raises for the student's code: it shows `stopped` and offers a reload."""

    def __init__(self, exercise: Exercise, path: Path, seed: int, why: Sequence[str] = ()) -> None:
        self._why = [printable(notice) for notice in why]
        self.exercise = exercise
        self.path = path
        self.seed = seed
        self.stopped: GameStopped | None = None
        self._code: StudentCode | None = None
        self._game: Game | None = None

    @property
    def is_solution(self) -> bool:
        return self.path == self.exercise.solution

    @property
    def origin(self) -> str:
        if self.is_solution:
            return "Giochi con la soluzione dell'insegnante"
        return printable(f"Giochi con il tuo codice: {_short(self.path)}")

    @property
    def notes(self) -> list[str]:
        return self._why + (self._code.notes if self._code else [])

    @property
    def pause(self) -> float:
        return self._game.pause if self._game else 0

    def start(self) -> None:
        """Read the file, afresh each time. The seed stays, so a fault can be met again."""
        self.close()
        self.stopped = None
        self._guarded(self._load)

    def close(self) -> None:
        if self._code:
            self._code.close()
        self._code = self._game = None

    def press(self, key: str) -> None:
        """During a pause, any key cuts it short."""
        if not (game := self._game):
            if key == _RELOAD.key:
                self.start()
        elif game.pause:
            self._guarded(game.advance)
        else:
            self._guarded(lambda: game.press(key.lower()))

    def buttons(self) -> list[Button]:
        return self._game.buttons() if self._game else [_RELOAD]

    def canvas(self) -> Canvas:
        canvas = Canvas()
        if self._game:
            self._game.draw(canvas)
        else:
            self._draw_halt(canvas)
        return canvas

    def frame(self) -> Frame:
        return self.canvas().frame()

    def _load(self) -> None:
        self._code = StudentCode(self.exercise, self.path, self.seed)
        self._game = GAMES[self.exercise.name](self._code)

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except GameStopped as stopped:
            self.stopped = stopped
            self.close()

    def _draw_halt(self, canvas: Canvas) -> None:
        canvas.fan(1, [FACE_DOWN] * 5)
        if not self.stopped:
            canvas.dialog(14, ["PARTITA CHIUSA"], BLACK)
            canvas.news.append("Partita chiusa.")
        elif self.stopped.unwritten:
            level = f"IL LIVELLO {self.exercise.game_level}"
            canvas.dialog(13, ["IL GIOCO SI SBLOCCA CON", "", level], BLACK)
        else:
            where = f"ALLA RIGA {self.stopped.line}" if self.stopped.line else "NEL PROGRAMMA"
            canvas.dialog(13, [f"?ERRORE {where}", "", "LA SPIEGAZIONE E' QUI SOTTO"], RED)
        canvas.button(_RELOAD, (7, 20, 26, 3), [f"{_RELOAD.label} ({_RELOAD.key_name})"])


def open_sitting(
    name: str, file: Path | None = None, seed: int | None = None, course: Path | None = None
) -> Sitting:
    exercise = find_exercise(name, course)
    if exercise.name not in GAMES or not exercise.game_level:
        raise UserError(f"«{exercise.name}» non ha un gioco. Si gioca a: {', '.join(GAMES)}.")
    if seed is None:
        seed = new_seed()
    elif not isinstance(seed, int):
        raise UserError(f"Il seed deve essere un numero intero, non {seed!r}.")
    path, why = _source(exercise, file)
    return Sitting(exercise, path, seed, why)


def new_seed() -> int:
    return random.SystemRandom().randrange(100_000)


def _source(exercise: Exercise, file: Path | None) -> tuple[Path, Sequence[str]]:
    """The file to play with, and the notices that explain the choice."""
    if file is not None:
        if not file.is_file():
            raise UserError(f"Non trovo il file {file}.")
        if file.suffix.lower() != ".py":
            raise UserError(f"{file} non è un programma Python: serve un file .py.")
        return file.absolute(), ()
    folder = find_folder(exercise) or find_folder(exercise, Path("esercizi"))
    work = work_in(exercise, folder) if folder else None
    # The skeleton that a teacher hands out is nobody's work.
    if exercise.solution.is_file() and (not work or work.path == exercise.skeleton):
        return exercise.solution, ()
    if work:
        return work.path, work.notices
    raise UserError(
        f"Non trovo {exercise.name}.py: spostati nella cartella del kit, "
        "oppure indica il file con --file (in un notebook, con file=)."
    )


def _short(path: Path) -> Path:
    here = Path.cwd()
    return Path(os.path.relpath(path, here)) if path.is_relative_to(here.parent) else path
