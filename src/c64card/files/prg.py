"""Tokenised programs: two bytes with the address they were saved from, then the lines."""

from c64card.errors import C64Error
from c64card.memory import LONGEST_LINE


def looks_like_basic(prg: bytes) -> bool:
    """BASIC starts one byte into a page, or else its first link must lead to its second line."""
    start, link = int.from_bytes(prg[:2], "little"), int.from_bytes(prg[2:4], "little")
    return start % 256 == 1 or link == start + prg.find(0, 6) - 1 > start


def program_lines(prg: bytes) -> list[bytes]:
    """The tokens of each line of a whole BASIC program. Wrong links are LOAD's to rebuild."""
    if len(prg) < 4:
        raise C64Error("il file è vuoto o troppo corto per essere un programma")
    if not looks_like_basic(prg):
        start = int.from_bytes(prg[:2], "little")
        raise C64Error(f"non è un programma BASIC, ma dati o linguaggio macchina da {start} in poi")
    lines, position, place = [], 2, "all'inizio"
    while prg[position + 1 : position + 2] != b"\0":
        end = prg.find(0, position + 4)
        if end < 0:
            raise C64Error(f"il programma è danneggiato, si interrompe {place}")
        number = int.from_bytes(prg[position + 2 : position + 4], "little")
        if end - position - 4 > LONGEST_LINE:
            raise C64Error(f"il programma è danneggiato, la riga {number} non finisce")
        lines.append(prg[position + 4 : end])
        position, place = end + 1, f"dopo la riga {number}"
    if position == 2:
        raise C64Error("il programma non ha nessuna riga")
    return lines
