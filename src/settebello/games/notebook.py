"""The game in a notebook.

A widget's output is saved as a reference, which reads "model not found" once its kernel is gone.
So in Jupyter the output becomes a plain picture, and notebook.js puts the game in its place for
as long as the widget lives.
"""

import atexit
import re
import threading
import uuid
from base64 import b64encode
from importlib.resources import files
from typing import Any

from anywidget import AnyWidget
from IPython.display import display, update_display
from traitlets import Bool, Dict, Unicode, observe

from c64card import Frame
from c64card.render import to_png
from settebello.games.board import Board
from settebello.games.canvas import BLACK, SHOWY_HAND, Canvas
from settebello.games.sitting import Sitting

_SCRIPTS = (
    files("c64card.render") / "screen.js",
    files("settebello.games") / "board.js",
    files("settebello.games") / "notebook.js",
)
_PLAY_AGAIN = "Per giocare, esegui questa cella."
# Running the cell again ends the last game of that exercise, and so its process.
_open: dict[str, "GameWidget"] = {}
# The browser's messages may come on another thread than the cells.
_busy = threading.RLock()


class GameWidget(AnyWidget):
    # anywidget takes one module, so ours are joined and no longer import each other.
    _esm = re.sub(r"(?m)^import .*", "", "".join(js.read_text("utf-8") for js in _SCRIPTS))
    view = Dict().tag(sync=True)
    tag = Unicode().tag(sync=True)
    lives_in_picture = Bool(False).tag(sync=True)

    def __init__(self, sitting: Sitting) -> None:
        next_step = f'esegui la cella con controlla("{sitting.exercise.name}")'
        self._board = Board(sitting, next_step, f"{sitting.origin} (seed={sitting.seed})")
        self._png = b64encode(to_png(_cover(sitting.exercise.name), scale=2)).decode("ascii")
        super().__init__(view=self._board.view(), tag=f"settebello-{uuid.uuid4().hex}")
        self.on_msg(self._pressed)

    def show(self) -> None:
        widget, metadata = self._repr_mimebundle_() or ({}, {})
        display(widget | self._still(), raw=True, metadata=metadata, display_id=self.tag)

    def end(self) -> None:
        self._board.sitting.close()
        self.view = self._board.view()

    def _pressed(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        with _busy:
            self._board.press(message["key"], message["turn"])
            self.view = self._board.view()

    @observe("lives_in_picture")
    def _leave_the_picture(self, change: object) -> None:
        picture = f'<img src="data:image/png;base64,{self._png}" alt="Lo schermo del gioco">'
        html = f"<div><{self.tag}>{picture}<p>{_PLAY_AGAIN}</p></{self.tag}></div>"
        with _busy:
            update_display({"text/html": html, **self._still()}, raw=True, display_id=self.tag)

    def _still(self) -> dict[str, str]:
        return {"image/png": self._png, "text/plain": self.view["fault"] or _PLAY_AGAIN}


def _cover(name: str) -> Frame:
    """The saved picture takes no click and no key, so it shows no button."""
    canvas = Canvas()
    canvas.fan(3, SHOWY_HAND)
    canvas.dialog(16, [" ".join(name), "", "ESEGUI LA CELLA PER GIOCARE"], BLACK)
    return canvas.frame()


def play_in_notebook(sitting: Sitting) -> None:
    name = sitting.exercise.name
    with _busy:
        if earlier := _open.pop(name, None):
            earlier.end()
        atexit.register(sitting.close)
        sitting.start()
        _open[name] = GameWidget(sitting)
        _open[name].show()
