"""A person at a game in a browser, who uses only the mouse, only a finger or only the keys."""

import time

from c64card.render import to_image

KEYS = {"enter": "Enter", "escape": "Escape"}
# Null while an answer is awaited.
STATE = """game => game.querySelector("[aria-busy=true]") ? null : {
    news: [...game.querySelectorAll("#news p")].map(line => line.textContent).join(" "),
    buttons: [...game.querySelectorAll("button[aria-disabled=false]")].map(button => ({
        key: button.dataset.key, label: button.ariaLabel, ...button.getBoundingClientRect().toJSON()
    })),
    corner: game.getBoundingClientRect().toJSON(),
}"""
# The red of each of the C64's pixels, which tells the sixteen colours apart.
REDS = """canvas => {
    const { width, height } = canvas, step = width / 320, reds = [];
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    for (let y = 0; y < height; y += step)
        for (let x = 0; x < width; x += step) reds.push(data[4 * (y * width + x)]);
    return reds.join();
}"""


class Player:
    def __init__(self, place, using):
        self.page, self.using = place.page, using
        self.game = place.locator("#game")
        self.game.scroll_into_view_if_needed()

    def look(self):
        """The screen at the player's next move. Pauses are cut short, as a person can."""
        deadline = time.monotonic() + 120
        while not (state := self.game.evaluate(STATE)) or not state["buttons"]:
            assert time.monotonic() < deadline, state
            if state:
                self._press(" ", state["corner"]["x"] + 8, state["corner"]["y"] + 8)
            time.sleep(0.02)
        return state

    @property
    def news(self):
        return self.look()["news"]

    @property
    def offered(self):
        return [button["label"] for button in self.look()["buttons"]]

    def middle_of(self, label):
        return _middle(self._button(label))

    def choose(self, *labels):
        for label in labels:
            button = self._button(label)
            self._press(button["key"], *_middle(button))

    def play_deal(self):
        """As `playing.play_deal` does."""
        while (buttons := self.look()["buttons"])[0]["key"] != "enter":
            button = next(b for b in buttons if not b["label"].startswith("Lascia"))
            self._press(button["key"], *_middle(button))

    def sees(self, frame):
        self.look()
        reds = to_image(frame, border=False).convert("RGB").getchannel("R").tobytes()
        return self.game.locator("canvas").evaluate(REDS) == ",".join(map(str, reds))

    def _button(self, label):
        buttons = self.look()["buttons"]
        found = [button for button in buttons if button["label"].startswith(label)]
        assert found, (label, [button["label"] for button in buttons])
        return found[0]

    def _press(self, key, x, y):
        if self.using == "keys":
            self.page.keyboard.press(KEYS.get(key, key))
        elif self.using == "mouse":
            self.page.mouse.click(x, y)
        else:
            time.sleep(0.4)  # or it is a double tap
            self.page.touchscreen.tap(x, y)


def _middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
