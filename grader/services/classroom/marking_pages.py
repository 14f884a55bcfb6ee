"""What the instructor reads to mark by hand: all the answers to one question."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.runner.limits import MB
from grader.services.classroom.addressees import Addressee
from grader.services.classroom.assignment import AssignedExercise
from grader.services.classroom.marking import Grade, MarkedPart
from grader.services.classroom.output_folder import FOR_MARKING
from grader.services.classroom.run import GradingRun

# A browser is slow to open a page that is larger.
_PAGE_ANSWERS, _PAGE_BYTES = 500, 40 * MB


class AnswerToMark(NamedTuple):
    """One student's or team's answer, and its mark so far."""

    student_id: str  # as the file of marks spells it
    names: list[str]
    marked: MarkedPart
    is_left: bool  # someone's grade waits for it
    is_outdated: bool  # it has changed since it was marked
    other_files: list[str]  # what is known of the files, where no answer was found


class MarkingPage(NamedTuple):
    """A page of the answers to one question."""

    title: str
    progress: "QuestionProgress"
    answers: list[AnswerToMark]
    marks_file: str
    number: int
    previous: str | None  # the file names of the pages around it
    next: str | None


class QuestionProgress(NamedTuple):
    """How far the marking of one question has come."""

    part: AssignedExercise
    page: str  # its path in the results folder
    answers: int
    left: int
    unfound: int  # of those left
    outdated: int


class MarkingQueue:
    """Gathers the answers to mark, one student at a time. Their content stays on disk."""

    def __init__(self, run: GradingRun) -> None:
        self._run = run
        self._parts = [part for part in run.assignment.parts if part.exercise.is_manual]
        self._answers: dict[str, dict[Addressee, tuple[str, AnswerToMark]]] = {
            part.exercise.id: {} for part in self._parts
        }

    def add(self, grade: Grade) -> None:
        record, book = grade.student, self._run.marks.book
        for marked in (marked for marked in grade.parts if marked.needs_marking):
            id = marked.part.exercise.id
            author, key = book.author(record, id), record.keys.get(id, "")
            answer = AnswerToMark(
                book.spell(author),
                [record.name] if author != ("student", record.name) else [],
                marked._replace(written=()),
                marked.is_unmarked and not grade.override,
                (record.id, id) in self._run.outdated,
                [] if key else [*dict.fromkeys(record.filenames.values()), *record.notes_on_files],
            )
            if earlier := self._answers[id].get(author):
                first = earlier[1]
                answer = (first if first.is_left or not answer.is_left else answer)._replace(
                    names=[*first.names, record.name],
                    is_outdated=first.is_outdated or answer.is_outdated,
                )
            self._answers[id][author] = key, answer

    def progress(self) -> list[QuestionProgress]:
        found = []
        for part in self._parts:
            answers = [answer for _, answer in self._answers[part.exercise.id].values()]
            left = [answer for answer in answers if answer.is_left]
            unfound = sum(answer.marked.is_unanswered for answer in left)
            outdated = sum(answer.is_outdated for answer in answers)
            page = f"{FOR_MARKING}/{_page_name(part, 1)}"
            found.append(QuestionProgress(part, page, len(answers), len(left), unfound, outdated))
        return found

    def pages(self) -> Iterator[tuple[str, MarkingPage]]:
        """Each with its path in the results folder."""
        title, file = self._run.assignment.title, self._run.marks.path.name
        for progress in self.progress():
            part = progress.part
            for number, (answers, is_last) in enumerate(self._in_pages(part), 1):
                previous = _page_name(part, number - 1) if number > 1 else None
                next = None if is_last else _page_name(part, number + 1)
                page = MarkingPage(title, progress, answers, file, number, previous, next)
                yield f"{FOR_MARKING}/{_page_name(part, number)}", page

    def _in_pages(self, part: AssignedExercise) -> Iterator[tuple[list[AnswerToMark], bool]]:
        page: list[AnswerToMark] = []
        size = 0
        for key, answer in self._answers[part.exercise.id].values():
            if len(page) >= _PAGE_ANSWERS or size >= _PAGE_BYTES:
                yield page, False
                page, size = [], 0
            blocks = self._run.written(key, part.exercise) if key else []
            size += sum(len(block.text) + len(block.data) for block in blocks)
            page.append(answer._replace(marked=answer.marked._replace(written=blocks)))
        yield page, True


def _page_name(part: AssignedExercise, number: int) -> str:
    return f"{part.exercise.name}{f'-{number}' if number > 1 else ''}.html"
