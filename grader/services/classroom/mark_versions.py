"""Ties each mark to the answer that it was given for, and makes a line for each one to mark."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.addressees import Addressee
from grader.services.classroom.assignment import Assignment
from grader.services.classroom.corrections import NO_ANSWER, TOTAL, Marks
from grader.services.classroom.marks_file import edit_marks
from grader.services.classroom.result_store import ResultStore
from grader.services.classroom.sheets import MarkLine
from grader.services.classroom.sheets.overrides import Cells
from grader.services.classroom.student_record import StudentRecord

Work = Mapping[str, Mapping[str, int | None]]
"""A checksum of each answer, by student id and exercise id."""


def version_of(work: Work, student_id: str, exercise_id: str) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number."""
    checksum = work.get(student_id, {}).get(exercise_id)
    return NO_ANSWER if checksum is None else f"v{checksum:08x}"


def flag_outdated(
    marks: Marks,
    assignment: Assignment,
    records: Sequence[StudentRecord],
    work: Work,
    last_work: Work,
    store: ResultStore,
) -> set[tuple[str, str]]:
    """Gives the student id and exercise id of each answer that has changed since it was marked.

    A line with no version is tied to the work when it is first read. A written answer was then
    read on the pages of the run before.
    """
    earlier, now = store.fact("overridden", dict[str, list[int | None]]) or {}, {}
    names = {TOTAL: ""} | {exercise.id: exercise.name for exercise in assignment.exercises}
    manual = {exercise.id for exercise in assignment.exercises if exercise.is_manual}
    outdated = set()
    for record in records if marks.lines else ():
        for id, name in names.items():
            for line in marks.by_name(record, id):
                if line.version:
                    has_changed = line.version != version_of(work, record.id, id)
                else:
                    more = [line.rubric, line.adjust] if line.rubric or line.adjust else []
                    key = repr((record.id, id, line.points, line.reason, *more))
                    is_shown = id in manual and last_work.get(record.id, {}).get(id) is not None
                    read = last_work if is_shown else work
                    now[key] = earlier.get(key, _checksums(read, record.id, id))
                    has_changed = now[key] != _checksums(work, record.id, id)
                if has_changed:
                    outdated.add((record.id, id))
                    record.outdated_marks.append(_on_outdated(line, name, marks.path.name))
    store.set_facts(overridden=now)
    return outdated


def add_blank_lines(
    marks: Marks, assignment: Assignment, records: Sequence[StudentRecord], work: Work
) -> list[str]:
    """One for each answer to mark by hand that has no line. Gives a note if that fails."""
    wanted: dict[tuple[Addressee, str], Cells] = {}
    for question in (exercise for exercise in assignment.exercises if exercise.is_manual):
        for record in (one for one in records if one.needs_marking(question.id)):
            author = marks.book.author(record, question.id)
            if not marks.by_name(record, question.id):
                is_named = author.kind == "student" and record.name != record.id
                wanted[author, question.id] = {
                    "student_id": marks.book.spell(author),
                    "exercise": question.name,
                    "name": record.name if is_named else "",
                    "version": version_of(work, record.id, question.id),
                }

    def edit(lines: Sequence[MarkLine]) -> tuple[Mapping[int, Cells], Sequence[Cells]]:
        changed = {}
        for line in lines:
            with suppress(DsdrillError):  # a blank line for someone who has left
                cells = wanted.pop(marks.subject(line), None)
                if cells and line.is_blank and line.version != cells["version"]:
                    changed[line.line] = {"version": cells["version"]}
        return changed, list(wanted.values())

    try:
        if wanted:
            edit_marks(marks.path.parent, edit)
    except DsdrillError as error:
        return [tr("The lines for new answers to mark were not added. {why}", why=error)]
    return []


def _checksums(work: Work, student_id: str, exercise_id: str) -> list[int | None]:
    own = work.get(student_id, {})
    return [own[id] for id in sorted(own) if exercise_id in (TOTAL, id)]


def _on_outdated(line: MarkLine, name: str, file: str) -> str:
    if line.version == NO_ANSWER:
        text = tr(
            "An answer to {name} has come since line {n} of {file} was written, so that line does "
            "not count. Mark the answer there, and empty the line's version."
        )
    elif line.version:
        text = tr(
            "The answer to {name} has changed since line {n} of {file} was written. That mark "
            "still holds. Check it, and empty the line's version."
        )
    else:
        text = tr(
            "The work has changed since line {n} of {file} was written. That line still holds. "
            "Check it, and change its points or its reason."
        )
    return text.format(name=name, n=line.line, file=file)
