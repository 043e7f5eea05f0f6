"""The game in Jupyter: the pixel screen, and a real button for each key."""

import atexit
import html
import threading
import time

import ipywidgets as widgets
from IPython.display import display

from c64card.render import to_png
from settebello.games.model import Button
from settebello.games.sitting import Sitting

# A thinner border than the C64's, so that screen and buttons fit a small laptop together.
_SCREEN_LAYOUT = {"width": "calc(100% - 4px)", "border": "18px solid #56ac4d"}
# Running the cell again ends the last game of that exercise, and so its process.
_open: dict[str, "Board"] = {}


class Board:
    def __init__(self, sitting: Sitting) -> None:
        self._session = sitting
        self._busy = threading.Lock()
        self._keys: dict[widgets.Button, str] = {}
        self._pool: list[widgets.Button] = []
        self._screen = widgets.Image(value=self._picture(), layout=_SCREEN_LAYOUT)
        self._row = widgets.HBox(layout={"flex_flow": "row wrap", "min_height": "40px"})
        self._text = widgets.HTML()
        self.widget = widgets.VBox(
            [self._screen, self._row, self._text], layout={"max_width": "680px"}
        )
        self._show()

    def close(self) -> None:
        with self._busy:
            self._session.close()
            self._show()

    def _click(self, button: widgets.Button) -> None:
        with self._busy:
            if button.disabled or button not in self._keys:
                return  # a click that set off before the buttons changed
            self._session.press(self._keys[button])
            self._show()
            while seconds := self._session.pause:
                time.sleep(seconds)
                self._session.press("")
                self._show()

    def _show(self) -> None:
        self._screen.value = self._picture()
        self._text.value = _caption(self._session)
        buttons = self._session.buttons()
        while len(self._pool) < len(buttons):
            self._pool.append(widgets.Button(layout={"width": "auto", "height": "36px"}))
            self._pool[-1].on_click(self._click)
        self._keys = {}
        for widget, button in zip(self._pool, buttons, strict=False):
            self._dress(widget, button)
        self._row.children = list(self._keys)

    def _picture(self) -> bytes:
        return to_png(self._session.frame(keyboard=False), scale=2, border=False)

    def _dress(self, widget: widgets.Button, button: Button) -> None:
        self._keys[widget] = button.key
        with widget.hold_sync():
            widget.description = button.label
            widget.disabled = not button.enabled
            widget.button_style = "primary" if button.enabled else ""


def play_in_notebook(sitting: Sitting) -> None:
    name = sitting.exercise.name
    if earlier := _open.pop(name, None):
        earlier.close()
    atexit.register(sitting.close)
    sitting.start()
    _open[name] = Board(sitting)
    display(_open[name].widget)


def _caption(sitting: Sitting) -> str:
    lines = [f"{sitting.origin} (seed={sitting.seed})", *sitting.notes]
    caption = "".join(f"<div>{html.escape(line)}</div>" for line in lines)
    if sitting.stopped:
        style = (
            "white-space: pre-wrap; word-break: normal; padding: 8px; border-left: solid #c46c71"
        )
        caption = f'<pre style="{style}">{html.escape(str(sitting.stopped))}</pre>{caption}'
    return f'<div style="line-height: 1.5">{caption}</div>'
