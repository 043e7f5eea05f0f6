"""Names of students and of files, however they are spelled."""

import os
import re
import unicodedata

from settebello.text import shorten

_STUDENT = re.compile(r"""^STUDENTE *(?:: *str *)?= *(["'])((?:\\.|(?!\1).){1,200})\1""", re.M)
_APOSTROPHES = str.maketrans("’‘`´ʼ", "'''''")
COMMON_WORDS = {
    *("compito", "compiti", "esercizio", "verifica", "consegna", "lavoro", "progetto", "gioco"),
    *("main", "codice", "programma", "python", "untitled", "senza", "titolo", "nuovo", "finale"),
    *("definitivo", "copia", "di", "copy", "of", "v"),
}
SURNAME_PARTICLES = {
    *("da", "dal", "dalla", "dalle", "de", "degli", "dei", "del", "della", "delle", "dello"),
    *("di", "la", "le", "li", "lo", "el", "al", "ben", "van", "von"),
}


def tidy(name: str) -> str:
    """Composed accents, also for a name that the file system could not decode."""
    if os.name == "posix" and re.search("[\udc80-\udcff]", name):
        name = name.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
    return unicodedata.normalize("NFC", name)


def name_key(name: str) -> str:
    """Equal for spellings of one name: case, spacing, apostrophes, composed or not."""
    return " ".join(tidy(name).translate(_APOSTROPHES).casefold().split())


def sort_key(name: str) -> tuple[str, str]:
    """The order of a class register, which ignores accents, case and apostrophes."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    return re.sub(r"[^\w ]", "", letters), name


def declared_name(source: str) -> str:
    """What the student wrote in the STUDENTE line."""
    for match in _STUDENT.finditer(source):
        if name := " ".join(re.sub(r"""\\(["'\\])""", r"\1", match[2]).split()):
            return shorten(tidy(name), 80)
    return ""


def tells_no_author(module: str, label: str) -> bool:
    """`blackjack (1)`, `Compito`, `Untitled0`: what many students of one class call their file."""
    return set(words(label.lower().replace(module, " "))) <= COMMON_WORDS


def words(name: str) -> list[str]:
    """The words of a name in plain lower case: `D'Amico_NicolòMaria` -> damico nicolo maria."""
    spaced = re.sub(r"(?<=[a-zà-ÿ]{2})(?=[A-Z][a-zà-ÿ])", " ", tidy(name))
    return re.findall(r"[^\W\d_]+", unaccented(spaced))


def unaccented(name: str) -> str:
    """Lower case, with no accents or apostrophes."""
    plain = unicodedata.normalize("NFKD", name_key(name).replace("'", ""))
    return "".join(letter for letter in plain if not unicodedata.combining(letter))


def letters(name: str) -> str:
    return "".join(words(name))


def rotations(parts: list[str]) -> list[list[str]]:
    """Surname first or last, wherever it ends."""
    return [parts[start:] + parts[:start] for start in range(len(parts))]


def surname_first(name: str) -> str:
    """`Anna Maria De Finti` -> `De Finti Anna Maria`. A good guess, so only for sorting."""
    parts = name.split()
    start = len(parts) - 1
    while start > 1 and parts[start - 1].lower() in SURNAME_PARTICLES:
        start -= 1
    return " ".join(parts[start:] + parts[:start])
