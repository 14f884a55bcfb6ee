"""The students' pages as one zip, which Moodle or Canvas hands out to them."""

import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from grader.model.message import tr
from grader.services.classroom.intake.sections import listed
from grader.services.classroom.marking import Comment, Grade
from grader.services.classroom.output_folder import FEEDBACK_ZIP, FOR_STUDENTS
from grader.services.classroom.run import GradingRun
from grader.services.classroom.student_record import StudentRecord

T = TypeVar("T")
_CHUNK_BYTES = 1 << 20


class FeedbackZip:
    """Collects the pages of one run. A team's upload gets one page, which all its members see."""

    def __init__(self, run: GradingRun) -> None:
        self._run = run
        self._readers: dict[str, list[StudentRecord]] = defaultdict(list)  # by path in the zip
        self._pages: dict[str, str] = {}  # each student's own, by id
        self._unfinished: set[str] = set()
        self._unreachable: list[str] = []

    def add(self, grade: Grade, page: str) -> None:
        record = grade.student
        if grade.score is None:  # Canvas would keep such a page beside the later one
            self._unfinished.add(record.feedback_path)
        if record.feedback_path:
            self._readers[record.feedback_path].append(record)
            self._pages[record.id] = page
        elif record.keys:
            self._unreachable.append(record.id)

    def write(self, draw: Callable[[Grade], bytes]) -> list[str]:
        """`draw` makes the page that students may see. Gives notes for the instructor."""
        if not self._readers:
            return []
        if self._readers.keys() - self._unfinished:
            self._run.folder.write(FEEDBACK_ZIP, self._zipped(draw))
        notes = []
        waiting = [r.id for path in sorted(self._unfinished) for r in self._readers.get(path, ())]
        if waiting:
            why = tr("{file} has no page for those who have no total yet: {ids}.")
            notes.append(why.format(file=FEEDBACK_ZIP, ids=listed(waiting)))
        if self._unreachable:
            why = tr(
                "{file} has no page for these, whose work has no number from the LMS: {ids}. Send "
                "them theirs from {folder}."
            )
            ids = listed(self._unreachable)
            notes.append(why.format(file=FEEDBACK_ZIP, ids=ids, folder=FOR_STUDENTS))
        return notes

    def _zipped(self, draw: Callable[[Grade], bytes]) -> Iterator[bytes]:
        with tempfile.TemporaryFile() as file:
            with zipfile.ZipFile(file, "w") as archive:
                for path, readers in self._readers.items():
                    if path in self._unfinished:
                        continue
                    if len(readers) == 1:
                        page = self._run.folder.drafted(self._pages[readers[0].id])
                    else:
                        page = draw(_shared(list(self._run.grades(readers))))
                    archive.writestr(zipfile.ZipInfo(path), page, zipfile.ZIP_DEFLATED)
            file.seek(0)
            yield from iter(lambda: file.read(_CHUNK_BYTES), b"")


def _shared(grades: Sequence[Grade]) -> Grade:
    """The team's grade, without any points or comments that not every member has."""
    first = grades[0]
    parts = [
        own[0]._replace(
            override=_if_all([marked.override for marked in own]),
            lateness=_if_all([marked.lateness for marked in own]),
            comments=_in_all([marked.comments for marked in own]),
        )
        for own in zip(*(grade.parts for grade in grades), strict=True)
    ]
    team = first.student.team or ""
    # It is there whether or not any member's differs, so that it tells nothing.
    caution = Comment(tr("This page is for the whole team. A member's own grade may differ."))
    return first._replace(
        student=replace(first.student, id=team, name=team),
        parts=parts,
        lateness=_if_all([grade.lateness for grade in grades]),
        override=_if_all([grade.override for grade in grades]),
        comments=(*_in_all([grade.comments for grade in grades]), caution),
    )


def _if_all(values: Sequence[T]) -> T | None:
    return values[0] if all(value == values[0] for value in values) else None


def _in_all(comments: Sequence[tuple[Comment, ...]]) -> tuple[Comment, ...]:
    return tuple(comment for comment in comments[0] if all(comment in own for own in comments))
