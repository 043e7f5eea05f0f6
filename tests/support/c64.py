"""Reading the C64's screen, and building its files, for tests."""

import json
from pathlib import Path

from c64card import C64
from c64card.basic.listing import read_listing

K1 = 49152
SECTORS = [21] * 17 + [19] * 7 + [18] * 6 + [17] * 5


def recorded(name):
    path = Path(__file__).parents[1] / "c64card" / "data" / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8"))


def rows(c64):
    """The screen as text, with reverse ignored, # for graphics and no blanks at the end."""
    codes = [code & 127 for code in c64.frame().codes]
    text = "".join("#" if code > 63 else chr(code + 64 if code < 32 else code) for code in codes)
    return "\n".join(text[at : at + 40].rstrip() for at in range(0, 1000, 40)).rstrip().split("\n")


def output(listing, **options):
    c64 = C64(seed=0)
    c64.run(listing, **options)
    return "\n".join(rows(c64)).strip()


def cells(c64, first, count):
    return [c64.peek(address) for address in range(first, first + count)]


def prg(listing, address=2049):
    data = address.to_bytes(2, "little")
    for number, tokens in read_listing(listing):
        address += len(tokens) + 5
        data += address.to_bytes(2, "little") + number.to_bytes(2, "little") + tokens + b"\0"
    return data + b"\0\0"


def offset(track, sector):
    return 256 * (sum(SECTORS[: track - 1]) + sector)


def d64(files):
    """A disk with up to eight programs, laid out from track 1, sector 0."""
    image = bytearray(174848)
    free = iter([(track, sector) for track in range(1, 18) for sector in range(21)])
    for slot, (name, data) in enumerate(files.items()):
        pieces = [data[at : at + 254] for at in range(0, len(data), 254)]
        places = [next(free) for _ in pieces]
        links = [*places[1:], (0, len(pieces[-1]) + 1)]
        for place, link, piece in zip(places, links, pieces, strict=True):
            image[offset(*place) : offset(*place) + 2 + len(piece)] = bytes(link) + piece
        entry = offset(18, 1) + 32 * slot + 2
        image[entry : entry + 19] = bytes([0x82, *places[0]]) + name.encode().ljust(16, b"\xa0")
    return image
