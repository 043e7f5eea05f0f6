"""The Blackjack table on the screen."""

from settebello.games.blackjack.table import TableState
from settebello.games.canvas import (
    BLACK,
    BLUE,
    DARK_GREY,
    FACE_DOWN,
    GREY,
    LIGHT_BLUE,
    ORANGE,
    RED,
    WHITE,
    Canvas,
    Card,
    spread,
)
from settebello.games.model import Button

_DEALER_ROW, _PLAYER_ROW, _BUTTON_ROW = 1, 11, 21
_CARDS_COLUMN, _CARDS_WIDTH = 9, 31
_BUTTON_WIDTHS = (7, 7, 7, 6, 9)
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
        canvas.fan(2, [(10, 1), (12, 2), (13, 3), (11, 0), (1, 0)])
        how = "PREMI N PER COMINCIARE" if canvas.keyboard else "PREMI NUOVA PARTITA"
        canvas.dialog(14, ["B L A C K J A C K", "", how], RED)
    else:
        canvas.fan(2, [FACE_DOWN] * 5)
        lines = ["IL MAZZO E' MESCOLATO"]
        if gain is not None:
            lines = [f"HAI {table.chips} FICHES E NE PUNTI {table.bet}"]
        if canvas.keyboard:
            lines += ["", "PREMI D" if gain is None else "CAMBIA CON + E -, POI PREMI D"]
        canvas.dialog(14, lines, BLACK)
    _draw_buttons(canvas, buttons)


def _draw_round(canvas: Canvas, table: TableState, gain: int | None) -> None:
    _draw_cards(canvas, _DEALER_ROW, [FACE_DOWN] * table.hidden + table.dealer)
    _draw_cards(canvas, _PLAYER_ROW, table.player)
    score = f"{table.dealer_score}+?" if table.hidden else table.dealer_score
    _draw_plaque(canvas, _DEALER_ROW, "BANCO", score, BLACK)
    _draw_plaque(canvas, _PLAYER_ROW, "TU", table.player_score, BLACK)
    if gain is not None:
        _draw_plaque(canvas, _DEALER_ROW + 5, "PUNTATA", table.bet, ORANGE)
        _draw_plaque(canvas, _PLAYER_ROW + 5, "FICHES", table.chips, ORANGE)
    if table.outcome:
        text, colour = _OUTCOMES[table.outcome]
        if table.player_score > 21:
            text = f"SBALLI: {text}"
        elif table.dealer_score > 21:
            text = f"IL BANCO SBALLA: {text}"
        if gain is not None and table.chips <= 0:
            text = "FICHES FINITE: SI RIPARTE"
        elif gain:
            text += f" {gain:+}"
        canvas.fill(_CARDS_COLUMN, _PLAYER_ROW - 2, _CARDS_WIDTH, 3, colour)
        canvas.label(_CARDS_COLUMN, _PLAYER_ROW - 1, text, colour, _CARDS_WIDTH)


def _draw_cards(canvas: Canvas, y: int, cards: list[Card]) -> None:
    for x, card in zip(spread(len(cards), _CARDS_COLUMN, _CARDS_WIDTH), cards, strict=True):
        canvas.card(x, y, card)


def _draw_plaque(canvas: Canvas, y: int, name: str, value: int | str, colour: int) -> None:
    canvas.label(0, y, name, colour, 7)
    canvas.fill(0, y + 1, 7, 3, WHITE)
    canvas.write(0, y + 2, str(value), BLACK, 7)


def _draw_buttons(canvas: Canvas, buttons: list[Button]) -> None:
    x = 0
    for button, width in zip(buttons, _BUTTON_WIDTHS, strict=True):
        colour = BLUE if button.enabled else GREY
        canvas.fill(x, _BUTTON_ROW, width, 4, colour)
        words = button.label.split()
        for y, word in enumerate(words, _BUTTON_ROW + 1):
            canvas.label(x, y, word, colour, width)
        if button.enabled:  # the initial is the key
            canvas.label(x + (width - len(words[0])) // 2, _BUTTON_ROW + 1, button.key, LIGHT_BLUE)
        x += width + 1
