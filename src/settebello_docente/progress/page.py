"""Writing the page of progress."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from settebello.errors import UserError
from settebello.files import write_atomically
from settebello_docente.managed_folder import ManagedFolder
from settebello_docente.memory.store import place_of
from settebello_docente.progress.folders import Folder, read_folders
from settebello_docente.progress.obstacles import situations_of
from settebello_docente.progress.paths import stages_of
from settebello_docente.progress.plot import Plot
from settebello_docente.progress.pupils import doubts_about, pupils_of
from settebello_docente.reports.page_files import CLASS_PAGE, is_signed, page_names, signature
from settebello_docente.reports.pages import (
    report_templates,
)

PROGRESS_PAGE = "progressi.html"
# Its signature differs from that of any page that «correggi» writes, whatever its name.
_KIND = "progressi "


def write_progress(paths: Sequence[Path], page: Path) -> list[str]:
    """Returns what to tell the teacher."""
    if page.is_dir():
        page /= PROGRESS_PAGE
    if page.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"Dopo --uscita serve il nome di una pagina, come {PROGRESS_PAGE}.")
    place = ManagedFolder(page.parent, is_marked=partial(is_signed, kind=_KIND))
    place.refuse_foreign([page.name], "scegli un altro nome con --uscita")
    folders = read_folders(paths)
    pupils, stages = pupils_of(folders), stages_of(folders)
    notes = [*(note for folder in folders for note in folder.notes), *doubts_about(pupils, folders)]
    template = report_templates(Path(__file__).parent / "templates").get_template("progress.html")
    html = template.render(
        signature=signature(_KIND + page.name),
        stages=stages,
        pupils=pupils,
        situations=situations_of(stages, pupils),
        notes=notes,
        top=folders[-1].results.settings.top,
        large=Plot(720, 250, len(stages)),
        small=Plot(300, 110, len(stages)),
        class_links=[_link(folder, CLASS_PAGE, page) for folder in folders],
        student_links=[_student_links(folder, page) for folder in folders],
    )
    write_atomically(page, html)
    return [*notes, f"Pagina dei progressi: {page.resolve()}"]


def _student_links(folder: Folder, page: Path) -> dict[str, str]:
    pages = zip(folder.results.students, page_names(folder.results), strict=True)
    return {student.student: _link(folder, name, page) for student, name in pages}


def _link(folder: Folder, name: str, page: Path) -> str:
    place = place_of(folder.path / name, page.parent)
    return Path(place).as_uri() if Path(place).is_absolute() else quote(place, errors="replace")
