"""A results folder that is open for marking. It follows what other programs do to the folder."""

import gc
import threading
from math import isfinite
from pathlib import Path

from msgspec.structs import asdict, replace

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.addressees import Addressee
from grader.services.classroom.corrections import NO_ANSWER, TOTAL, Marks, check_mark
from grader.services.classroom.marks_file import marks_path, read_marks, set_mark
from grader.services.classroom.review.given_marks import GivenMarks, Mark, ReplacedMark
from grader.services.classroom.review.gradebook import Gradebook, GradedClass
from grader.services.classroom.review.stored_copy import COPY, StoredCopy
from grader.services.classroom.sheets import MarkLine
from grader.services.classroom.sheets.numbers import read_number
from grader.services.practice.watching import signature

_MOST_POINTS = 1e9


class MarkConflict(DsdrillError):
    """The line is no longer as the person who marks last saw it."""


def typed_number(text: str, is_signed: bool) -> float | None:
    """The points of a mark, or with a sign its adjustment."""
    if not (text := text.strip()):
        return None
    number = read_number(text, ".")
    if number is None or not isfinite(number) or abs(number) > _MOST_POINTS:
        raise DsdrillError(tr("{text} is not a number. Write one such as 7.5.", text=text))
    if not is_signed and (number < 0 or text.startswith("+")):
        raise DsdrillError(tr("Points have no sign. Put a change under Adjust."))
    return round(number, 6) + 0.0


class ResultsFolder:
    """Reads a folder's grades as they stand, and gives marks in it."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self._given = GivenMarks(out)
        self._lock = threading.RLock()
        self._graded: tuple[object, GradedClass] | None = None
        self._book: tuple[object, Gradebook] | None = None
        self._replaced: tuple[Gradebook, list[ReplacedMark]] | None = None

    def graded(self) -> GradedClass:
        with self._lock:
            seen = signature(self.out / COPY)
            if not self._graded or self._graded[0] != seen:
                self._graded = seen, GradedClass(StoredCopy(self.out))
                gc.freeze()  # or a collection walks every verdict, and holds up a page
            return self._graded[1]

    def gradebook(self) -> Gradebook:
        with self._lock:
            graded, path = self.graded(), marks_path(self.out)
            seen = graded, path, path.is_file() and path.read_bytes()
            if not self._book or self._book[0] != seen:
                marks = Marks(read_marks(self.out), graded.assignment, graded.records)
                self._book = seen, Gradebook(graded, marks, self._book[1] if self._book else None)
            return self._book[1]

    def exported(self, name: str) -> Path:
        """One of the run's files, unless it lacks some of the marks."""
        book = self.gradebook()
        if name not in book.graded.run.files or not (self.out / name).is_file():
            raise DsdrillError(tr("{name} is not in this results folder.", name=name))
        if not book.is_exported:
            raise DsdrillError(tr("{name} lacks the latest marks. Export again.", name=name))
        return self.out / name

    def replaced(self) -> list[ReplacedMark]:
        """The marks given here that something else has since changed or removed."""
        with self._lock:
            book = self.gradebook()
            if not self._replaced or self._replaced[0] is not book:
                parts, students = {TOTAL, *book.graded.parts}, book.graded.places
                found = [
                    one
                    for one in self._given.replaced(book.marks)
                    if one.exercise_id in parts
                    if one.addressee.kind != "student" or one.addressee.name in students
                ]
                self._replaced = book, found
            return self._replaced[1]

    def give(
        self, addressee: Addressee, exercise_id: str, mark: Mark, seen: Mark, version: str = ""
    ) -> None:
        """Put `mark` in place of `seen`. An empty one takes the mark away."""
        with self._lock:
            book = self.gradebook()
            old, part = book.line(addressee, exercise_id), book.graded.parts.get(exercise_id)
            line = MarkLine(
                old.student_id if old else book.marks.book.spell(addressee),
                old.exercise if old else part.exercise.name if part else "",
                version=version,
                **asdict(mark),
            )
            if Mark.of(old) not in (seen, Mark.of(line)):
                raise MarkConflict
            if not line.is_blank:
                if not (line.reason or (part and part.exercise.is_manual)):
                    raise DsdrillError(tr("Add a comment that says why."))
                check_mark(line, addressee, part)
            elif old:  # a run passes over a blank line only if it has a version
                line = replace(line, version=line.version or NO_ANSWER)
            else:
                return
            set_mark(self.out, line, old)
            self._given.add(addressee, exercise_id, line, Mark.of(old))

    def settle(self, replaced: ReplacedMark, puts_back: bool) -> None:
        with self._lock:
            addressee, id, given, now, _ = replaced
            if puts_back:
                mark = replace(Mark.of(given), reason=given.reason)
                self.give(addressee, id, mark, Mark.of(now), given.version)
            else:
                self._given.forget(addressee, id)
                self._replaced = None
