"""Scopa's three screens: the options, the table and the count."""

from collections import Counter

from c64card.layouts import HEIGHT, WIDTH
from settebello.games.canvas import (
    BLACK,
    BLUE,
    COLUMNS,
    DARK_GREY,
    FACE_DOWN,
    GREEN,
    GREY,
    LIGHT_BLUE,
    LIGHT_GREY,
    RED,
    SUIT_SIGNS,
    WHITE,
    Button,
    Canvas,
    Card,
    spread,
    suit_colour,
)
from settebello.games.scopa.state import (
    HAND_CLICKS,
    HAND_KEYS,
    RANKS,
    TABLE_CLICK,
    TABLE_KEYS,
    Count,
    Face,
    Option,
    Position,
    Scene,
    name_of,
)

_TABLE_ROW, _HAND_ROW, _PROMPT_ROW = 4, 15, 22
_TABLE_WIDTH, _DECK_COLUMN, _SIDE_COLUMN = 31, 33, 26
_DIAMONDS = 2
_TITLE_CARDS = {1: (1, 0), 5: (9, 3), 28: (10, 1), 32: (7, _DIAMONDS)}  # by column
BEGIN = Button("enter", "Comincia")


def after_count(count: Count) -> Button:
    return Button("enter", "Nuova partita" if count.over else "Prossima smazzata")


def draw_options(canvas: Canvas, options: dict[str, Option]) -> None:
    for x, face in _TITLE_CARDS.items():
        canvas.card(x, 0, _card(face))
    canvas.dialog(3, ["S C O P A"], RED)
    canvas.news.append("Scopa.")
    height = 2 * len(options) + 1
    top = HEIGHT + (_PROMPT_ROW - HEIGHT - height) // 2
    canvas.fill(2, top, 36, height, WHITE)
    for place, (key, option) in enumerate(options.items()):
        y = top + 1 + 2 * place
        canvas.write(3, y, f"[{key}]", GREY if option.locked else BLUE)
        canvas.write(7, y, option.label, GREY if option.locked else BLACK)
        colour = GREY if option.locked else GREEN if option.on else RED
        canvas.write(35, y, "SI" if option.on else "NO", colour)
        canvas.areas[key] = (2, y - 0.5, 36, 2)
        canvas.news.append(f"{key}, {option.label}: {'sì' if option.on else 'no'}.")
    _draw_prompt(canvas, "SCEGLI LE OPZIONI", {"COMINCIA": BEGIN})


def draw_scene(
    canvas: Canvas, scene: Scene, totals: list[int] | None, show_gone: bool, rival: str
) -> None:
    position = scene.position
    for place in range(position.their_cards):
        canvas.card(8 * place, -6, FACE_DOWN)
    _draw_heading(canvas, f"MANO {6 - position.deck // 6} DI 6", totals, rival)
    _draw_tally(canvas, 1, rival, position, 1)
    _draw_table(canvas, scene)
    _draw_hand(canvas, scene)
    if show_gone:
        _draw_gone(canvas, _SIDE_COLUMN, _PROMPT_ROW - 6, position.piles)
    _draw_tally(canvas, _PROMPT_ROW - (8 if show_gone else 2), "TU", position, 0)
    if scene.banner:
        canvas.dialog(_TABLE_ROW + 3, [scene.banner], RED)
    _draw_prompt(canvas, scene.prompt, scene.answers)


def draw_count(
    canvas: Canvas, position: Position, count: Count, totals: list[int] | None, rival: str
) -> None:
    canvas.fill(2, 0, 36, 3, BLUE)
    canvas.label(3, 1, f"{'IL CONTEGGIO':<15}{'TU':>8}{rival:>10}", BLUE)
    canvas.fill(2, 3, 36, 18, WHITE)
    by_suit = [Counter(suit for _, suit in pile) for pile in position.piles]
    reasons = {
        "carte": [suits.total() for suits in by_suit],
        "denari": [suits[_DIAMONDS] for suits in by_suit],
        "primiera": count.primiere,
    }
    for place, (item, points) in enumerate(count.items.items()):
        y = 4 + 2 * place
        canvas.write(3, y, item, BLACK)
        for player, x in enumerate((19, 29)):
            if item in reasons:
                canvas.write(x, y, f"({reasons[item][player]})".rjust(4), GREY)
            canvas.write(x + 5, y, f"{points[player] or '-':>2}", BLACK)
        why = " ({} a {})".format(*reasons[item]) if item in reasons else ""
        canvas.news.append(f"{item.capitalize()}{why}: tu {points[0]}, {rival} {points[1]}.")
    canvas.write(3, 13, "-" * 34, LIGHT_GREY)
    sums = [("SMAZZATA", count.points), *([("PARTITA A 11", totals)] if totals else [])]
    for place, (name, (mine, theirs)) in enumerate(sums):
        canvas.write(3, 14 + 2 * place, f"{name:<15}{mine:>8}{theirs:>10}", BLUE)
        canvas.news.append(f"{name.capitalize()}: tu {mine}, {rival} {theirs}.")
    verdicts = {
        0: ("HAI VINTO!", BLUE),
        1: (f"HA VINTO IL {rival}", RED),
        None: ("PAREGGIO", DARK_GREY),
    }
    verdict, colour = verdicts[count.winner] if count.over else ("SI CONTINUA", DARK_GREY)
    canvas.fill(2, 18, 36, 3, colour)
    canvas.label(2, 19, verdict, colour, 36)
    canvas.news.append(verdict.capitalize())
    button = after_count(count)
    canvas.button(button, (2, _PROMPT_ROW, 36, 3), [f"{button.label} ({button.key_name})"])


def _card(face: Face) -> Card:
    """Scopa's 8, 9 and 10 are the jack, the queen and the king."""
    value, suit = face
    return value + 3 if value > 7 else value, suit


def _draw_heading(canvas: Canvas, title: str, totals: list[int] | None, rival: str) -> None:
    score = f"TU {totals[0]} - {rival} {totals[1]}" if totals else "SMAZZATA SINGOLA"
    canvas.label(0, 0, f" {title:<14}{score:>24} ", BLACK)
    canvas.news.append(f"{title.capitalize()}. {score.capitalize()}.")


def _draw_prompt(canvas: Canvas, prompt: str, answers: dict[str, Button]) -> None:
    canvas.fill(0, _PROMPT_ROW, COLUMNS, 3, BLACK)
    x = COLUMNS + 1 if answers else COLUMNS
    for text, button in reversed(answers.items()):
        width = max(len(text) + 2, 6)
        x -= width + 1
        lines = [text, button.key_name] if button.key[1:] else [text]
        canvas.button(button, (x, _PROMPT_ROW, width, 3), lines)
    canvas.label(0, _PROMPT_ROW + 1, prompt, BLACK, x)
    canvas.news.append(prompt.capitalize())


def _draw_hand(canvas: Canvas, scene: Scene) -> None:
    for place, card in enumerate(scene.position.hand):
        x, y = 8 * place, _HAND_ROW - (card == scene.lifted)
        canvas.card(x, y, _card(card))
        area = (x, _HAND_ROW - 1, WIDTH, _PROMPT_ROW - _HAND_ROW + 1)
        if scene.numbered == "hand":
            canvas.label(x + 2, _HAND_ROW - 1, HAND_KEYS[place], BLUE, 3)
            canvas.areas[HAND_KEYS[place]] = area
        elif scene.answers:
            canvas.shortcuts.append((HAND_CLICKS[place], area))
        if card == scene.lifted:
            canvas.areas["escape"] = area  # until a button is painted for it
    canvas.news.append(f"La tua mano: {_names(scene.position.hand)}.")
    lifted = f"Giochi {name_of(scene.lifted)}." if scene.lifted else ""
    played = f"L'avversario gioca {name_of(scene.played)}." if scene.played else ""
    taken = f" Presa: {_names(scene.marked)}." if scene.marked else ""
    canvas.news.append(lifted + played + taken)


def _names(cards: list[Face]) -> str:
    return ", ".join(map(name_of, cards)) or "nessuna carta"


def _draw_tally(canvas: Canvas, y: int, name: str, position: Position, player: int) -> None:
    cards, sweeps = len(position.piles[player]), position.sweeps[player]
    canvas.label(_SIDE_COLUMN, y, f" {name:<4}PRESE {cards:>2} ", DARK_GREY)
    canvas.label(_SIDE_COLUMN, y + 1, f"     SCOPE {sweeps:>2} ", DARK_GREY)
    canvas.details.append(f"{name.capitalize()}: carte prese {cards}, scope {sweeps}.")


def _draw_table(canvas: Canvas, scene: Scene) -> None:
    table, below = scene.position.table, _TABLE_ROW + 9
    columns = spread(len(table), 0, _TABLE_WIDTH)
    step = columns[1] if columns[1:] else WIDTH
    for key, x, card in zip(TABLE_KEYS, columns, table, strict=False):
        marked = card in scene.marked
        canvas.card(x, _TABLE_ROW - marked, _card(card))
        if marked:
            canvas.fill(x, below - 1, WIDTH, 1, RED)
        if scene.numbered == "table":
            offset, width = (2, 3) if step >= WIDTH else (0, 3) if step > 3 else (1, 1)
            canvas.label(x + offset, below, key, RED if marked else BLUE, width)
            in_sight = WIDTH if x == columns[-1] else min(step, WIDTH)
            canvas.areas[key] = (x, _TABLE_ROW - marked, in_sight, HEIGHT + 1 + marked)
    if scene.numbered == "hand" and table:
        canvas.shortcuts.append((TABLE_CLICK, (0, _TABLE_ROW, columns[-1] + WIDTH, HEIGHT)))
    canvas.news.append(f"Sul piatto: {_names(table)}.")
    if scene.played:
        canvas.fill(_DECK_COLUMN, _TABLE_ROW - 1, WIDTH, 1, RED)
        canvas.card(_DECK_COLUMN, _TABLE_ROW, _card(scene.played))
    elif scene.position.deck:
        canvas.card(_DECK_COLUMN, _TABLE_ROW, FACE_DOWN)


def _draw_gone(canvas: Canvas, x: int, y: int, piles: list[list[Face]]) -> None:
    """A card's suit in its own colour if the person took it, light blue if the opponent did."""
    mine, theirs = (_names(sorted(pile)) for pile in piles)
    canvas.details.append(f"Hai preso: {mine}. L'avversario ha preso: {theirs}.")
    canvas.fill(x, y, 14, 6, WHITE)
    y += 1
    canvas.write(x + 2, y, RANKS, DARK_GREY)
    for suit, sign in enumerate(SUIT_SIGNS):
        canvas.write(x + 2, y + 1 + suit, "." * len(RANKS), LIGHT_GREY)
        for pile, colour in zip(piles, (suit_colour(suit), LIGHT_BLUE), strict=True):
            for value in (value for value, other in pile if other == suit):
                canvas.write(x + 1 + value, y + 1 + suit, sign, colour)
