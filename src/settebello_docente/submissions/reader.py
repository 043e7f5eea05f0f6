"""Opening each student's files once, however many questions are asked about them."""

from collections.abc import Sequence
from dataclasses import replace

from settebello.exercises import Exercise
from settebello.program.assignment import Assignment
from settebello_docente.submissions.contents import Contents
from settebello_docente.submissions.model import Entry, Item, State, Submission, Unusable
from settebello_docente.submissions.reading import submission_from
from settebello_docente.submissions.works import Work, works_in


class Reader:
    """What it opens to tell whose the work is, it keeps, as text only, until the work is read."""

    def __init__(self, exercise: Exercise, *, with_writings: bool = False) -> None:
        self.exercise = exercise
        self._assignment = Assignment(exercise)
        self._with_writings = with_writings
        self._opened: dict[Item, Contents | Unusable] = {}

    def look_at(self, items: Sequence[Item]) -> Submission:
        """What these items would be as one student's work."""
        return self._submission(Entry("", tuple(items)))

    def peek(self, entry: Entry) -> Submission:
        """As `read`, but the files stay open."""
        return self._submission(entry)

    def read(self, entry: Entry) -> Submission:
        submission = self._submission(entry)
        self.forget(entry.items)
        return submission

    def forget(self, items: Sequence[Item]) -> None:
        for item in items:
            self._opened.pop(item, None)

    def works(self, items: Sequence[Item]) -> list[Work]:
        try:
            return works_in(Contents.joined(map(self._contents, items)).sources, self._assignment)
        except Unusable:
            return []

    def signature(self, entry: Entry) -> str:
        return self._submission(entry).declared_name

    def _submission(self, entry: Entry) -> Submission:
        blank = Submission(
            entry.student,
            notices=entry.notices,
            origin=entry.origin,
            identity=entry.identity,
            key=entry.key,
        )
        if not entry.items:
            return replace(blank, state=State.MISSING, message="Non consegnato.")
        try:
            contents = Contents.joined(map(self._contents, entry.items))
            for path in entry.without:
                contents.sources.pop(path, None)
            blank = replace(blank, writings=tuple(contents.writings))
            return submission_from(contents, blank, self._assignment)
        except Unusable as refusal:
            return replace(blank, state=refusal.state, message=str(refusal))

    def _contents(self, item: Item) -> Contents:
        if item not in self._opened:
            try:
                self._opened[item] = Contents.of(item, with_writings=self._with_writings)
            except Unusable as refusal:
                self._opened[item] = refusal.bare()
        if isinstance(opened := self._opened[item], Unusable):
            raise opened.bare()
        return opened
