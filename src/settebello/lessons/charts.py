"""Two kinds of chart, as SVG with a description in words. The page has no plotting library."""

import html
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, cycle
from typing import TypeVar

from settebello.errors import UserError
from settebello.text import printable, shorten

_WIDTH, _HEIGHT = 640, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 615, 62, 285
# Lines differ by their dashes too.
_PENS = (("#0b62a4", "none"), ("#c2410c", "8 3"), ("#15703a", "2 3"), ("#7e22ce", "8 3 2 3"))
_MOST_BARS, _MOST_LINES, _MOST_POINTS = 60, 8, 600
_Scale = Callable[[float], float]
_Value = TypeVar("_Value")


@dataclass(frozen=True, repr=False)
class Chart:
    svg: str
    description: str

    def _repr_svg_(self) -> tuple[str, dict[str, str]]:
        return self.svg, {"alt": self.description}

    def __repr__(self) -> str:
        return self.description


def grafico_a_barre(
    barre: Mapping[object, float],
    titolo: str,
    x: str = "",
    y: str = "",
    soglia: float | None = None,
) -> Chart:
    """Una barra per ogni chiave del dizionario. `x` e `y` sono i nomi degli assi."""
    values = _numbers(_entries(barre, _MOST_BARS).values())
    parts, up = _frame([0, *values], soglia, titolo, x, y)
    step = (_RIGHT - _LEFT) / len(values)
    for index, (name, value) in enumerate(zip(barre, values, strict=True)):
        middle, (top, bottom) = _LEFT + step * (index + 0.5), sorted((up(value), up(0)))
        size = f'width="{step * 0.7:.1f}" height="{bottom - top:.1f}"'
        parts.append(f'<rect x="{middle - step * 0.35:.1f}" y="{top:.1f}" {size} fill="#0b62a4"/>')
        parts += [_text(middle, top - 4, _number(value)), _text(middle, _BOTTOM + 17, name)]
    return _chart(parts, titolo, x, y, zip(barre, values, strict=True))


def grafico_a_linee(
    linee: Mapping[object, Sequence[float]],
    titolo: str,
    x: str = "",
    y: str = "",
    soglia: float | None = None,
    *,
    passo: int = 1,
    dilata_inizio: bool = False,
) -> Chart:
    """Una linea per ogni lista del dizionario: c'è un valore ogni `passo`, a partire da `passo`."""
    lines = {name: _numbers(values) for name, values in _entries(linee, _MOST_LINES).items()}
    parts, up = _frame([v for values in lines.values() for v in values], soglia, titolo, x, y)
    end = max(2, *map(len, lines.values())) * passo
    stretch: _Scale = math.log10 if dilata_inizio else float

    def across(at: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * stretch(at) / stretch(end)

    ticks = [10.0**n for n in range(len(str(end)))] if dilata_inizio else _ticks(0, end)
    parts += [_text(across(at), _BOTTOM + 17, _number(at)) for at in ticks if at <= end]
    for index, (name, (colour, dashes)) in enumerate(zip(lines, cycle(_PENS), strict=False)):
        # Of the points that fall on one column of the picture, the last.
        places = ((across(n * passo), up(value)) for n, value in enumerate(lines[name], 1))
        points = {
            round(left * _MOST_POINTS / _WIDTH): f"{left:.1f},{top:.1f}" for left, top in places
        }
        pen = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        left = _LEFT + index * (_RIGHT - _LEFT) / len(lines)
        parts.append(f'<polyline points="{" ".join(points.values())}" {pen}/>')
        parts += [f'<path d="M{left:.1f} 42h28" {pen}/>', _text(left + 33, 46, name, "start")]
    ends = ((f"{name} finisce a", values[-1]) for name, values in lines.items())
    return _chart(parts, titolo, x, y, ends)


def _entries(given: Mapping[object, _Value], most: int) -> Mapping[object, _Value]:
    if not isinstance(given, Mapping) or not 1 <= len(given) <= most:
        raise UserError(f"Per il grafico serve un dizionario che abbia da 1 a {most} voci.")
    return given


def _numbers(values: Iterable[float]) -> list[float]:
    found = list(values) if isinstance(values, Iterable) else []
    if not found or not all(isinstance(v, int | float) and abs(v) < 1e100 for v in found):
        raise UserError(f"Per il grafico servono dei numeri, non {shorten(repr(values), 60)}.")
    return found


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers, from one at or below `low` to one at or above `high`."""
    span = high - low or 1
    steps = (m * 10.0**e for e in count(math.floor(math.log10(span)) - 1) for m in (1, 2, 5))
    step = next(step for step in steps if span / step <= 6)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _frame(
    values: list[float], level: float | None, title: str, x: str, y: str
) -> tuple[list[str], _Scale]:
    levels = [] if level is None else _numbers([level])
    ticks = _ticks(min(values + levels), max(values + levels))

    def up(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    def rule(value: float, pen: str) -> str:
        return f'<path d="M{_LEFT} {up(value):.1f}H{_RIGHT}" {pen}/>'

    return [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/>',
        f'<g font-size="16" font-weight="bold">{_text(_WIDTH / 2, 22, title)}</g>',
        _text((_LEFT + _RIGHT) / 2, _HEIGHT - 14, x),
        f'<g transform="rotate(-90)">{_text(-(_TOP + _BOTTOM) / 2, 18, y)}</g>',
        *(rule(tick, 'stroke="#ddd"') for tick in ticks),
        *(_text(_LEFT - 6, up(tick) + 4, _number(tick), "end") for tick in ticks),
        *(rule(each, 'stroke="#222" stroke-dasharray="5 4"') for each in levels),
    ], up


def _chart(
    parts: list[str], title: str, x: str, y: str, facts: Iterable[tuple[object, float]]
) -> Chart:
    axes = f" ({y}, per {x})" if x and y else ""
    told = "; ".join(f"{name}: {_number(value)}" for name, value in facts)
    box = f'width="{_WIDTH}" height="{_HEIGHT}" viewBox="0 0 {_WIDTH} {_HEIGHT}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {box} font-family="sans-serif" font-size="13">'
    )
    return Chart(f"{opening}{''.join(parts)}</svg>", f"Grafico: {title}{axes}. {told}.")


def _text(left: float, top: float, text: object, anchor: str = "middle") -> str:
    words = html.escape(printable(shorten(str(text), 80)))
    return f'<text x="{left:.1f}" y="{top:.1f}" text-anchor="{anchor}">{words}</text>'


def _number(value: float) -> str:
    return f"{value:.0f}" if 100 <= abs(value) < 1e9 else f"{round(value, 3) + 0:.3g}"
