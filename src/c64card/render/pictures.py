"""Frames as pixels: Pillow images, PNG and animated GIF."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from c64card.errors import C64Error
from c64card.frame import Frame
from c64card.glyphs import builtin
from c64card.render.palette import LOW_NIBBLE, RGB

if TYPE_CHECKING:
    from PIL.Image import Image

_BORDER_X, _BORDER_Y = 32, 36  # what a PAL monitor shows: 384x272 in all
_MAX_SCALE = 16
_SHORTEST_MS = 20  # browsers slow anything shorter down to 100 ms
_LONGEST_MS = 655_350  # a GIF counts hundredths of a second in 16 bits


def checked_scale(scale: int) -> None:
    if not (isinstance(scale, int) and 1 <= scale <= _MAX_SCALE):
        raise C64Error(f"La scala deve essere un intero da 1 a {_MAX_SCALE}, non {scale!r}.")


def to_image(frame: Frame, scale: int = 1, border: bool = True) -> "Image":
    """Draw the frame as a palette image whose pixel values are the C64's colour numbers."""
    from PIL import Image, ImageOps

    checked_scale(scale)
    size = (frame.columns * 8, frame.rows * 8)
    ink = Image.frombytes("L", (frame.columns, frame.rows), frame.colours.translate(LOW_NIBBLE))
    image = Image.new("L", size, frame.background & 15)
    image.paste(
        ink.resize(size, Image.Resampling.NEAREST), mask=Image.frombytes("1", size, _bitmap(frame))
    )
    if border:
        image = ImageOps.expand(image, (_BORDER_X, _BORDER_Y), frame.border & 15)
    image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
    image.putpalette(RGB)
    return image


def to_png(frame: Frame, scale: int = 1, border: bool = True) -> bytes:
    """Return the frame as a PNG file: 320x200 for a whole screen, 384x272 with the border."""
    file = BytesIO()
    to_image(frame, scale, border).save(file, "PNG")
    return file.getvalue()


def to_gif(
    frames: Iterable[Frame],
    scale: int = 1,
    border: bool = True,
    *,
    milliseconds: int | Sequence[int] = 100,
    loop: bool = True,
) -> bytes:
    """Return an animated GIF. `milliseconds` is one duration for all frames, or one for each."""
    frames = list(frames)
    if len({(frame.columns, frame.rows) for frame in frames}) != 1:
        raise C64Error("Per una GIF servono uno o più fotogrammi, tutti della stessa misura.")
    wanted = milliseconds if isinstance(milliseconds, Sequence) else [milliseconds] * len(frames)
    if len(wanted) != len(frames):
        raise C64Error(f"I fotogrammi sono {len(frames)}, ma le durate sono {len(wanted)}.")
    stills: list[Frame] = []
    durations: list[int] = []
    for frame, duration in zip(frames, wanted, strict=True):
        if stills and frame == stills[-1]:
            durations[-1] += duration
        else:
            stills.append(frame)
            durations.append(duration)
    file = BytesIO()
    images = (to_image(frame, scale, border) for frame in stills)
    durations = [min(max(duration, _SHORTEST_MS), _LONGEST_MS) for duration in durations]
    next(images).save(
        file,
        "GIF",
        save_all=True,
        append_images=images,
        duration=durations if len(durations) > 1 else durations[0],
        optimize=False,
        **({"loop": 0} if loop else {}),
    )
    return file.getvalue()


def _bitmap(frame: Frame) -> bytes:
    """One bit a pixel. Each scan line is a row of codes looked up in one line of the glyphs."""
    symbols = frame.symbols or builtin(frame.charset)
    scan_lines = [symbols[line::8] for line in range(8)]
    return b"".join(
        frame.codes[start : start + frame.columns].translate(scan_line)
        for start in range(0, frame.columns * frame.rows, frame.columns)
        for scan_line in scan_lines
    )
