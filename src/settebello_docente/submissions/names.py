"""Names of students and of files, however they are spelled."""

import os
import re
import unicodedata

CODE_SUFFIXES = (".py", ".pyw", ".ipynb")
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".gdoc", ".html", ".htm")
PICTURES = (".png", ".jpg", ".jpeg", ".heic")

_SUFFIXES = (*CODE_SUFFIXES, ".txt", ".zip", *OTHER_ARCHIVES, *DOCUMENTS, *PICTURES)
_APOSTROPHES = str.maketrans("’‘`´ʼ", "'''''")
_JUNK = {
    *("__macosx", "__pycache__", "venv", "site-packages", "node_modules"),
    *("thumbs.db", "desktop.ini", "$recycle.bin"),
}
_COMMON_WORDS = {
    *("compito", "compiti", "esercizio", "verifica", "consegna", "lavoro", "progetto", "gioco"),
    *("main", "codice", "programma", "python", "untitled", "senza", "titolo", "nuovo", "finale"),
    *("definitivo", "copia", "di", "copy", "of", "v"),
}
_SURNAME_PARTICLES = {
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


def stem(file_name: str) -> str:
    """`Rossi M..py.txt` -> `Rossi M.`: only known suffixes go, since names hold dots too."""
    while file_name.lower().endswith(_SUFFIXES) and (shorter := file_name.rpartition(".")[0]):
        file_name = shorter
    return file_name.strip() or file_name


def is_junk(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _JUNK


def is_named_after(module: str, file_name: str) -> bool:
    """`Blackjack.py`, `blackjack (1).py`, `Copia di blackjack.py`: a name that tells no author."""
    rest = stem(file_name).lower().replace(module, "/", 1)
    return re.sub(r"copia( di)?|copy( of)?|[\d\s()_.-]", "", rest) == "/"


def tells_no_author(module: str, label: str) -> bool:
    """`blackjack (1)`, `Compito`, `Untitled0`: what many students of one class call their file."""
    return set(words(label.lower().replace(module, " "))) <= _COMMON_WORDS


def words(name: str) -> list[str]:
    """The words of a name in plain lower case: `D'Amico_NicolòMaria` -> damico nicolo maria."""
    spaced = re.sub(r"(?<=[a-zà-ÿ]{2})(?=[A-Z][a-zà-ÿ])", " ", tidy(name))
    plain = unicodedata.normalize("NFKD", name_key(spaced).replace("'", ""))
    return re.findall(r"[^\W\d_]+", "".join(c for c in plain if not unicodedata.combining(c)))


def letters(name: str) -> str:
    return "".join(words(name))


def rotations(parts: list[str]) -> list[list[str]]:
    """Surname first or last, wherever it ends."""
    return [parts[start:] + parts[:start] for start in range(len(parts))]


def surname_first(name: str) -> str:
    """`Anna Maria De Finti` -> `De Finti Anna Maria`. A good guess, so only for sorting."""
    parts = name.partition(" [")[0].split()
    start = len(parts) - 1
    while start > 1 and parts[start - 1].lower() in _SURNAME_PARTICLES:
        start -= 1
    return " ".join(parts[start:] + parts[:start])
