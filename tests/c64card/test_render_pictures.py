import base64
import random
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from c64card import render
from c64card.errors import C64Error
from c64card.frame import Frame
from c64card.glyphs import builtin
from c64card.layouts import card_codes

NOISE = Frame(random.Random(1).randbytes(1000), random.Random(2).randbytes(1000))


def opened(data):
    return Image.open(BytesIO(data))


def rgb(image):
    return image.convert("RGB").tobytes()


@pytest.mark.parametrize(
    "change", [{}, {"charset": "lower"}, {"symbols": random.Random(3).randbytes(2048)}]
)
def test_every_pixel_is_what_the_video_chip_would_show(change):
    frame = replace(NOISE, background=0xF5, **change)
    symbols = frame.symbols or builtin(frame.charset)

    def pixel(x, y):
        cell = y // 8 * 40 + x // 8
        lit = symbols[frame.codes[cell] * 8 + y % 8] & (128 >> x % 8)
        return frame.colours[cell] % 16 if lit else 5

    image = opened(render.to_png(frame, border=False))
    assert image.size == (320, 200)
    assert image.tobytes() == bytes(pixel(x, y) for y in range(200) for x in range(320))


def test_border_scale_and_palette():
    image = opened(render.to_png(NOISE, scale=2))
    assert image.size == (768, 544)
    assert image.convert("RGB").getpixel((63, 71)) == (0x70, 0x6D, 0xEB)
    screen = image.crop((64, 72, 704, 472)).resize((320, 200))
    assert rgb(screen) == rgb(render.to_image(NOISE, border=False))


@pytest.mark.parametrize("scale", [0, -1, 1.5, 1000])
def test_a_senseless_scale_is_refused(scale):
    with pytest.raises(C64Error, match="scala"):
        render.to_png(NOISE, scale)


def test_a_gif_keeps_its_pixels_and_merges_repeats():
    first, second = (render.hand_frame([card]) for card in [(1, 0), (13, 3)])
    gif = opened(render.to_gif(iter([first, first, second]), milliseconds=[50, 70, 1]))
    assert gif.info["loop"] == 0
    assert [(rgb(still), still.info["duration"]) for still in ImageSequence.Iterator(gif)] == [
        (rgb(render.to_image(first)), 120),
        (rgb(render.to_image(second)), 20),
    ]
    still = opened(render.to_gif([first, first], loop=False))
    assert (still.info["duration"], "loop" in still.info) == (200, False)


def test_a_gif_needs_frames_that_agree():
    for frames in ([], [NOISE, render.deck_frame()]):
        with pytest.raises(C64Error, match="stessa misura"):
            render.to_gif(frames)
    with pytest.raises(C64Error, match="durate"):
        render.to_gif([NOISE], milliseconds=[1, 2])


def test_a_hand_lies_side_by_side_or_fanned():
    cards = [(1, 1), (12, 3), (15, 1), (15, 2)]
    row, fan = render.hand_frame(cards), render.hand_frame(cards, fan=True)
    assert row.codes[28:56] == b"".join(card_codes(*card)[1] for card in cards)
    assert list(row.colours[:28:7]) == [0, 2, 6, 2]
    assert (fan.columns, list(fan.codes[17:28:3])) == (16, [64, 75, 102, 102])
    assert render.hand_frame([]).codes == b" " * 63
    with pytest.raises(ValueError, match="non esiste"):
        render.hand_frame([(16, 0)])


def test_a_hand_for_a_page_or_a_notebook():
    png = render.hand_png([(7, 2)])
    assert opened(png).size == (112, 144)
    assert render.hand_data_uri([(7, 2)]) == (
        "data:image/png;base64," + base64.b64encode(png).decode()
    )
    assert render.show([(7, 2)])._repr_png_() == png
    assert "│7   7│" in repr(render.show([(7, 2)]))
    assert opened(render.show(NOISE, scale=1)._repr_png_()).size == (384, 272)


def test_the_deck_in_the_docs_is_current():
    """docs/c64card/graphics.md has the command that redraws it."""
    with Image.open(Path(__file__).parents[2] / "docs/c64card/deck.png") as picture:
        assert rgb(picture) == rgb(render.to_image(render.deck_frame(), 2, border=False))


def test_text_needs_no_pillow():
    code = "import sys, c64card.render as r; r.to_ansi(r.deck_frame()); print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"
