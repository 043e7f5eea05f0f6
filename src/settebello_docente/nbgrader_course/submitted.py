"""The submissions in a course's submitted/ folder."""

import glob
import re
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from settebello_docente.nbgrader_course.course import CourseAssignment
from settebello_docente.nbgrader_course.recording import SECRET, TIMESTAMP
from settebello_docente.submissions import Entry
from settebello_docente.submissions.disk import disk_item
from settebello_docente.submissions.layout import visible
from settebello_docente.submissions.model import Item, Unusable


def matching_folders(
    coursedir: CourseDirectory, step: str, students: str, assignments: str
) -> list[tuple[str, str]]:
    """The (student, assignment) pairs of one step that match nbgrader's two patterns."""
    layout = Path(coursedir.directory_structure)
    pattern = str(layout).format(
        nbgrader_step=glob.escape(step), student_id=students, assignment_id=assignments
    )
    shape = re.escape(layout.as_posix().replace("{nbgrader_step}", Path(step).as_posix()))
    if students == ".":
        shape = shape.replace(re.escape("{student_id}/"), "")
    for key in ("student_id", "assignment_id"):
        shape = shape.replace(re.escape(f"{{{key}}}"), f"(?P<{key}>[^/]+)")
    pairs = []
    for name in sorted(glob.glob(pattern, root_dir=coursedir.root)):
        if Path(coursedir.root, name).is_dir() and (
            m := re.fullmatch(shape, Path(name).as_posix())
        ):
            pairs.append((m.groupdict().get("student_id", "."), m["assignment_id"]))
    return pairs


def submitted_entries(assignment: CourseAssignment) -> list[Entry]:
    """Each has the student's id as name and key. No file name or notebook is needed."""
    coursedir = assignment.coursedir
    excluded = coursedir.student_id_exclude.split(",")
    found = matching_folders(
        coursedir, coursedir.submitted_directory, coursedir.student_id, glob.escape(assignment.name)
    )
    return [
        Entry(student, _items(assignment.submitted(student)), key=student)
        for student, _ in found
        if student not in excluded
    ]


def _items(folder: Path) -> tuple[Item, ...]:
    root = disk_item(folder)
    try:
        items = visible(root.children()) if root.children else [root]
    except Unusable:
        return (root,)
    work = tuple(item for item in items if item.name not in (TIMESTAMP, SECRET))
    # An entry with no items would mean that nothing was handed in.
    return work or (Item(folder.name, children=list),)
