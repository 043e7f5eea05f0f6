"""Frames as JSON data, for screen.js to draw in a browser."""

from c64card.frame import Frame
from c64card.glyphs import builtin
from c64card.render.palette import LOW_NIBBLE, RGB


def to_data(frame: Frame) -> dict[str, int | str]:
    return {
        "columns": frame.columns,
        "rows": frame.rows,
        "codes": frame.codes.hex(),
        "colours": frame.colours.translate(LOW_NIBBLE).hex(),
        "symbols": (frame.symbols or builtin(frame.charset)).hex(),
        "palette": RGB.hex(),
        "background": frame.background & 15,
        "border": frame.border & 15,
    }
