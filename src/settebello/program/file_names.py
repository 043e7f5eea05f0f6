"""What the name of a student's file tells."""

import re
from pathlib import PurePosixPath

from settebello.exercises import LEVELS

CODE_SUFFIXES = (".py", ".pyw", ".ipynb")
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".gdoc", ".html", ".htm")
PICTURES = (".png", ".jpg", ".jpeg", ".heic")
LESSONS = "lezioni"

_SUFFIXES = (*CODE_SUFFIXES, ".txt", ".json", ".zip", *OTHER_ARCHIVES, *DOCUMENTS, *PICTURES)
_JUNK = {
    *("__macosx", "__pycache__", "venv", "site-packages", "node_modules"),
    *("thumbs.db", "desktop.ini", "$recycle.bin"),
}
_DRAFT = re.compile(
    r"(?:copia|versione)?(?:vecchi[oae]?|old|backup|bak|bozz[ae]|draft|brutta|schema)(?:versione|copia)?"
)
_HANDOUT = {"esercizio.toml", "timestamp.txt", "submission_secret.txt", "risposta.txt"}
_TEST_FILE = re.compile(rf"conftest\.py|test_.*({'|'.join(LEVELS)})\.py")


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


def is_notebook(name: str) -> bool:
    return ".ipynb" in name.lower()


def is_code(name: str) -> bool:
    return name.lower().endswith((*CODE_SUFFIXES, ".py.txt", ".ipynb.txt", ".ipynb.json"))


def is_plain_text(name: str) -> bool:
    """Notepad saves code under such names, and Drive notebooks: `Rossi M. compito`, `v1.2`."""
    has_suffix = re.search(r"\.(?!\d+$)[a-z\d]{1,8}$", name.lower())
    return name.lower().endswith((".txt", ".json")) or not has_suffix


def is_draft(module: str, path: PurePosixPath) -> bool:
    """`blackjack_vecchio.py`, `backup/blackjack.py`; not `Vecchio Anna.py`."""
    parts = (re.sub(rf"{re.escape(module)}|[\W\d_]", "", stem(part).lower()) for part in path.parts)
    return any(map(_DRAFT.fullmatch, parts))


def is_handout(path: PurePosixPath) -> bool:
    """What comes with a kit or an assignment, and what nbgrader adds to a submission."""
    name = path.name.lower()
    return name in _HANDOUT or name.endswith((*PICTURES, *DOCUMENTS, ".svg", ".md"))


def is_course_material(path: PurePosixPath) -> bool:
    """The public tests and the lessons, which are never the work, whatever they hold."""
    is_lesson = path.parent.name == LESSONS and is_notebook(path.name)
    return is_lesson or bool(_TEST_FILE.fullmatch(path.name))


def is_virtual_environment(names: list[str]) -> bool:
    lower = [name.lower() for name in names]
    return "pyvenv.cfg" in lower and not any(name.endswith(CODE_SUFFIXES) for name in lower)
