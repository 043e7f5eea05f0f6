"""What the pages are called, and how one of ours is told from a teacher's file."""

import hashlib
from collections import Counter
from pathlib import Path, PurePosixPath

from markupsafe import escape

from settebello_docente.grading.results import Results
from settebello_docente.slugs import is_windows_device, name_slug

CLASS_PAGE = "classe.html"
PRINT_PAGE = "stampa.html"
STUDENTS_FOLDER = "studenti"


def signature(page: str) -> str:
    """A page names itself, so a copy that the teacher saved under another name is theirs."""
    return f"Settebello {PurePosixPath(page).name};"


def is_signed(page: Path, kind: str = "") -> bool:
    if page.suffix.lower() not in (".html", ".htm") or not page.is_file():
        return False
    with page.open("rb") as file:
        return str(escape(signature(kind + page.name))).encode("utf-8", "replace") in file.read(400)


def page_names(results: Results) -> list[str]:
    """A path for each student's page that is safe, and distinct, on every file system."""
    stems = [name_slug(student.student) for student in results.students]
    uses, seen = Counter(stems), Counter[str]()
    names = []
    for stem, student in zip(stems, results.students, strict=True):
        if uses[stem] > 1 or not stem or is_windows_device(stem):
            seen[student.student] += 1
            identity = f"{seen[student.student]} {student.student}".encode("utf-8", "replace")
            stem = f"{stem or 'studente'}_{hashlib.sha256(identity).hexdigest()[:8]}"
        names.append(f"{STUDENTS_FOLDER}/{stem}.html")
    return names
