"""Sitting at a game: files to play with, and a player who reads the screen."""

from c64card.render import to_text
from settebello.exercises import find_exercise
from settebello_docente.masters import cut_off

SUITS = {"p": "picche", "f": "fiori", "q": "quadri", "c": "cuori"}


def source(name, level="avanzato", *changes, then=""):
    text = cut_off(find_exercise(name), level)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return f"{text}\n{then}\n"


def stacked(name, cards, level="avanzato", *changes):
    """A solution whose shuffle puts `cards`, such as "7q 10c", on top of the deck."""
    field = "c.rango" if name == "blackjack" else "str(c.valore)"
    top = [(SUITS[card[-1]], card[:-1]) for card in cards.split()]
    order = f"lambda c: ({top} + [(c.seme, {field})]).index((c.seme, {field}))"
    shuffle = ("random.shuffle(self._carte)", f"self._carte.sort(key={order})")
    return source(name, level, shuffle, *changes)


def screen(session):
    assert not session.stopped, session.stopped
    return to_text(session.frame())


def words(session):
    return " ".join(screen(session).split())


def enabled(session):
    return [button.label for button in session.buttons() if button.enabled]


def press(session, *keys):
    """Press each key, and sit through the pauses. Returns the words of the screens that went by."""
    seen = []
    for key in keys:
        session.press(key)
        while session.pause:
            seen.append(words(session))
            session.press("")
    return " | ".join(seen)


def play_deal(session):
    """Always the first move offered, until the count or a fault."""
    while session.buttons()[0].key != "enter":
        offered = (b for b in session.buttons() if b.enabled and not b.label.startswith("Lascia"))
        session.press(next(offered).key)
        while session.pause:
            session.press("")
