"""From a file to a program in memory, doing the work of the loaders on CARD's disks."""

import re
from pathlib import Path

from c64card import card, petscii
from c64card.basic.listing import RUN, Line, read_listing
from c64card.basic.room import choose_start
from c64card.basic.state import State
from c64card.encoding import decode
from c64card.errors import C64Error
from c64card.files.d64 import TRACKS_BY_SIZE, Disk
from c64card.files.prg import looks_like_basic, program_lines
from c64card.hardware import SYMBOLS_FILE
from c64card.memory import MEMORY_TOP, PROGRAM_END, SYMBOLS, SYMBOLS_SIZE

_LARGEST_FILE = 1_000_000
_LOADER = re.compile(rb"CARD (SYMBOLS|ROUTINES)|\x97 *631")  # \x97 is POKE; 631 holds typed keys


def open_file(state: State, path: Path, name: str | None) -> list[Line]:
    """Return what is left to type: a whole listing, or RUN once a .prg or a disk is loaded."""
    suffix = path.suffix.lower()
    try:
        data = _read(path)
        if suffix == ".d64" or (len(data) in TRACKS_BY_SIZE and b"\0" in data):
            _load_disk(state, Disk(data), name)
            return [RUN]
        if name is not None:
            raise C64Error("solo su un disco .d64 si sceglie il programma per nome")
        if suffix == ".prg" or data.startswith(b"\1"):
            _load_program(state, data)
            return [RUN]
        if (text := decode(data)) is None or "\0" in text:
            raise C64Error("non è un listato di testo, un programma .prg o un disco .d64")
        lines = read_listing(text)
        if not lines:
            raise C64Error("il file non contiene nessuna riga di BASIC")
        return lines
    except C64Error as error:
        raise C64Error(f"{path.name!r}: {str(error).rstrip('.')}.") from None


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(_LARGEST_FILE + 1)
    except FileNotFoundError:
        raise C64Error("il file non esiste") from None
    except OSError:
        raise C64Error("è una cartella" if path.is_dir() else "non riesco a leggerlo") from None
    if len(data) > _LARGEST_FILE:
        raise C64Error("il file è troppo grande per un C64")
    return data


def _load_program(state: State, prg: bytes, with_card: bool = False) -> None:
    lines = program_lines(prg)
    if with_card or int.from_bytes(prg[:2], "little") == SYMBOLS + SYMBOLS_SIZE + 1:
        state.hardware.take_symbols_back()
    else:
        choose_start(state, lines, from_file=True)
    start = state.program.start
    if start + len(prg) - 2 > state.memory.word(MEMORY_TOP):
        raise C64Error("il programma è troppo lungo per la memoria del BASIC")
    state.memory.set_word(PROGRAM_END, state.hardware.load(prg, start))
    state.program.relink()
    state.clear()


def _load_disk(state: State, disk: Disk, name: str | None) -> None:
    hardware = state.hardware
    with_card = bool(disk.find(b"CARD ROU*") or disk.find(SYMBOLS_FILE))
    game = _game_on(disk, with_card) if name is None else _named(disk, name)
    hardware.disk = disk
    if file := disk.find(SYMBOLS_FILE):
        symbols = disk.read(file)[2:][:SYMBOLS_SIZE]
        if len(symbols) < SYMBOLS_SIZE:
            raise C64Error(f"CARD SYMBOLS ha {len(symbols)} byte invece di {SYMBOLS_SIZE}")
        hardware.use_symbols(symbols)
    for version in card.VERSIONS.values():  # the newer one last, if the disk has both
        file = disk.find(version.file_name)
        if file and (found := card.recognise(prg := disk.read(file))):
            hardware.make_room(*found)
            hardware.load(prg)
    _load_program(state, game, with_card)


def _game_on(disk: Disk, with_card: bool) -> bytes:
    """The longest BASIC program that is not a loader, unless the disk needs its own loader."""
    others = (file for file in disk.files if not file.name.startswith((SYMBOLS_FILE, b"CARD ROU")))
    programs = [prg for prg in map(disk.read, others) if looks_like_basic(prg)]
    if not programs:
        raise C64Error("sul disco non c'è nessun programma BASIC")
    if not with_card and _LOADER.search(programs[0]) and b"LOAD" in programs[0]:
        return programs[0]  # it alone knows what else the game needs
    return max(programs, key=lambda prg: (not _LOADER.search(prg), len(prg)))


def _named(disk: Disk, name: str) -> bytes:
    file = disk.find(petscii.encode(name))
    if file is None:
        names = ", ".join(f'"{petscii.to_text(file.name)}"' for file in disk.files)
        raise C64Error(f"sul disco non c'è {name!r}. Ci sono: {names or 'nessun programma'}")
    return disk.read(file)
