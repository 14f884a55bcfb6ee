"""Reads results.json, for what the run store has lost or version 0.2.0 did not record."""

from functools import cached_property
from html import unescape
from pathlib import Path

from msgspec import DecodeError, Struct, json

from grader.model.escaping import escape_controls_in_lines
from grader.services.classroom.listings import code_digest

_CODE_COMPARED = 10_000  # characters: a page shows only the start of a long answer


class _Points(Struct):
    points: float
    rubric: frozenset[str] | None = None


class EarlierMark(Struct, kw_only=True):
    """What had been given by hand, for a total or for one exercise."""

    override: _Points | None = None
    comments: list[_Points] = []


class _Exercise(EarlierMark):
    id: str
    file: str | None = None
    points: float | None = None
    score: float | None = None


class _Student(EarlierMark):
    student_id: str
    feedback: str
    exercises: list[_Exercise]
    name: str = ""
    status: str = ""
    score: float | None = None
    late_penalty: float = 0.0
    is_for_upload: bool | None = None


class ResultsFile(Struct):
    """The parts of results.json that say which run wrote it, and what it gave."""

    dsdrill: str
    title: str
    seed: int
    exercises: list[_Exercise]
    students: list[_Student]


class EarlierResults:
    """What an earlier run left in a folder. Nothing is read until it is asked for."""

    def __init__(self, out: Path) -> None:
        self._out = out

    @cached_property
    def results(self) -> ResultsFile | None:
        """None if the file is missing, damaged or not dsdrill's."""
        try:
            return json.decode((self._out / "results.json").read_bytes(), type=ResultsFile)
        except (FileNotFoundError, DecodeError, UnicodeError):
            return None

    def seed(self) -> int | None:
        return self.results.seed if self.results else None

    @cached_property
    def answered(self) -> dict[str, set[str]]:
        """For each student who handed in work, the ids of the exercises."""
        return {
            student.student_id: ids
            for student in (self.results.students if self.results else [])
            if (ids := {exercise.id for exercise in student.exercises if exercise.file})
        }

    @cached_property
    def pages(self) -> dict[str, str]:
        """By student id."""
        students = self.results.students if self.results else []
        return {one.student_id: f"feedback/{Path(one.feedback).name}" for one in students}

    def graded(self, student_id: str, code: str) -> bool | None:
        """Whether this is the code on that student's page. None if the page is gone."""
        path = self._out / self.pages[student_id]
        if not (code and path.is_file()):
            return None
        page = unescape(path.read_text(encoding="utf-8", errors="replace"))
        if f'data-code="{code_digest(code)}"' in page:
            return True
        # Earlier pages have the code as plain text.
        end = "</pre>" if len(code) <= _CODE_COMPARED else ""
        return f"<pre>{escape_controls_in_lines(code[:_CODE_COMPARED])}{end}" in page
