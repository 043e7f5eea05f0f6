"""The Blackjack table on the screen."""

from settebello.games.blackjack.table import TableState
from settebello.games.canvas import (
    BLACK,
    BLUE,
    COLUMNS,
    DARK_GREY,
    FACE_DOWN,
    ORANGE,
    RED,
    SHOWY_HAND,
    SUIT_SIGNS,
    WHITE,
    Button,
    Canvas,
    Card,
    spread,
)
from settebello.games.inside.blackjack import RANKS

_DEALER_ROW, _OUTCOME_ROW, _PLAYER_ROW, _BUTTON_ROW = 0, 9, 12, 21
_CARDS_COLUMN, _CARDS_WIDTH = 9, 31
_BUTTON_WIDTHS = (7, 7, 7, 6, 9)
# In the place of the two hands, which are empty while the bet is chosen.
_BET_BUTTONS = {"-": ((7, 17, 12, 3), "- MENO"), "+": ((21, 17, 12, 3), "+ DI PIU'")}
_OUTCOMES = {
    "vittoria": ("VINCI!", BLUE),
    "sconfitta": ("PERDI", RED),
    "pareggio": ("PAREGGIO", DARK_GREY),
}


def draw_table(canvas: Canvas, table: TableState, buttons: list[Button], gain: int | None) -> None:
    """`gain` is the change in chips since this round began; None when there are no bets."""
    if table.player or table.dealer:
        _draw_round(canvas, table, gain)
    elif table.phase == "inizio":
        canvas.fan(2, SHOWY_HAND)
        title = canvas.dialog(14, ["B L A C K J A C K", "", "PREMI N PER COMINCIARE"], RED)
        canvas.shortcuts.append(("n", title))
        canvas.news.append("Blackjack. Premi N per cominciare.")
    elif gain is None:
        canvas.fan(2, [FACE_DOWN] * 5)
        ready = canvas.dialog(14, ["IL MAZZO E' MESCOLATO", "", "PREMI D"], BLACK)
        canvas.shortcuts.append(("d", ready))
        canvas.news.append("Il mazzo è mescolato. Premi D per dare le carte.")
    else:
        canvas.fan(0, [FACE_DOWN] * 5)
        stake = f"Hai {table.chips} fiches e ne punti {table.bet}"
        canvas.dialog(11, [stake, "", "CAMBIA CON + E -, POI PREMI D"], BLACK)
        canvas.news += [f"{stake}.", "Cambia con più e meno, poi premi D per dare le carte."]
    _draw_buttons(canvas, buttons)


def _draw_round(canvas: Canvas, table: TableState, gain: int | None) -> None:
    _draw_cards(canvas, _DEALER_ROW, [FACE_DOWN] * table.hidden + table.dealer)
    _draw_cards(canvas, _PLAYER_ROW, table.player)
    score = f"{table.dealer_score}+?" if table.hidden else table.dealer_score
    _draw_plaque(canvas, _DEALER_ROW, "BANCO", score, BLACK)
    _draw_plaque(canvas, _PLAYER_ROW, "TU", table.player_score, BLACK)
    hidden = ["una carta coperta"] * table.hidden
    canvas.news += [
        f"Banco: {', '.join(hidden + _names(table.dealer))}. Punti: {table.dealer_score}.",
        f"Tu: {', '.join(_names(table.player))}. Punti: {table.player_score}.",
    ]
    if gain is not None:
        _draw_plaque(canvas, _DEALER_ROW + 5, "PUNTATA", table.bet, ORANGE)
        _draw_plaque(canvas, _PLAYER_ROW + 5, "FICHES", table.chips, ORANGE)
        canvas.news.append(f"Puntata: {table.bet}. Fiches: {table.chips}.")
    if table.outcome:
        text, colour = _outcome(table, gain), _OUTCOMES[table.outcome][1]
        canvas.fill(0, _OUTCOME_ROW, COLUMNS, 3, colour)
        canvas.label(0, _OUTCOME_ROW + 1, text, colour, COLUMNS)
        canvas.news.append(text.capitalize())


def _outcome(table: TableState, gain: int | None) -> str:
    if gain is not None and table.chips <= 0:
        return "FICHES FINITE: SI RIPARTE"
    text = _OUTCOMES[table.outcome][0]
    if gain and table.outcome == "sconfitta":
        # Chips won by losing are a mistake of the student's, which the table must show.
        text += f" {-gain} FICHES" if gain < 0 else f" (FICHES {gain:+})"
    elif gain:
        text += f" {gain:+}"
    if table.player_score > 21:
        return f"SBALLI: {text}"
    return f"IL BANCO SBALLA: {text}" if table.dealer_score > 21 else text


def _names(cards: list[Card]) -> list[str]:
    return [RANKS[value - 1] + SUIT_SIGNS[suit] for value, suit in cards]


def _draw_cards(canvas: Canvas, y: int, cards: list[Card]) -> None:
    for x, card in zip(spread(len(cards), _CARDS_COLUMN, _CARDS_WIDTH), cards, strict=True):
        canvas.card(x, y, card)


def _draw_plaque(canvas: Canvas, y: int, name: str, value: int | str, colour: int) -> None:
    canvas.label(0, y, name, colour, 7)
    canvas.fill(0, y + 1, 7, 3, WHITE)
    canvas.write(0, y + 2, str(value), BLACK, 7)


def _draw_buttons(canvas: Canvas, buttons: list[Button]) -> None:
    x = 0
    for button, width in zip(buttons, _BUTTON_WIDTHS, strict=False):
        canvas.button(button, (x, _BUTTON_ROW, width, 4), button.label.split())
        x += width + 1
    for button in buttons[len(_BUTTON_WIDTHS) :]:
        area, text = _BET_BUTTONS[button.key]
        canvas.button(button, area, [text])
