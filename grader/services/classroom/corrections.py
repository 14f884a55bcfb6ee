"""overrides.csv, which the instructor owns: it is read on every run, and never rewritten."""

from collections.abc import Sequence
from pathlib import Path

from grader.model.errors import DsdrillError, did_you_mean
from grader.services.classroom.answer_store import AnswerStore
from grader.services.classroom.assignment import Assignment
from grader.services.classroom.result_store import ResultStore
from grader.services.classroom.sheets import Override, read_overrides
from grader.services.classroom.student_record import StudentRecord

_HEADER = b"student_id,exercise,points,reason\n"


def overrides_in(
    path: Path, assignment: Assignment, records: Sequence[StudentRecord]
) -> dict[tuple[str, str], Override]:
    """By student id and exercise id. Makes an empty file if there is none."""
    if not (path.exists() and path.stat().st_size):  # a full disk leaves it empty
        path.write_bytes(_HEADER)
    students = {id: record.id for record in records for id in record.ids}
    students |= {record.id: record.id for record in records}
    exercises = {name: e.id for e in assignment.exercises for name in (e.name, e.id, e.filename)}
    exercises = {"": "", "total": ""} | exercises
    found: dict[tuple[str, str], Override] = {}
    for override in read_overrides(path):
        student, name = override.student_id, override.exercise
        place = f"{path}, line {override.line}"
        if student not in students:
            # A spreadsheet drops the zeros from 00123.
            padded = [id for id in students if id.lstrip("0") == student]
            advice = f" Did you mean {padded[0]}?" if padded else did_you_mean(student, students)
            raise DsdrillError(f"{place}: no student has the id {student}.{advice}")
        if name.casefold() not in exercises:
            advice = (
                did_you_mean(name, (e.name for e in assignment.exercises))
                or " Leave it empty to set the total."
            )
            raise DsdrillError(f"{place}: {name} is not in this assignment.{advice}")
        first = found.setdefault((students[student], exercises[name.casefold()]), override)
        if first is not override:
            raise DsdrillError(f"{place}: line {first.line} sets the same points. Keep one.")
    return found


def note_outdated(
    overrides: dict[tuple[str, str], Override],
    records: Sequence[StudentRecord],
    answers: AnswerStore,
    store: ResultStore,
) -> None:
    """Add a note for each student whose work has changed since it was overridden."""
    by_id = {record.id: record for record in records}
    earlier, now = store.fact("overridden", dict[str, list[int]]) or {}, {}
    for (student, exercise), override in overrides.items():
        keys = by_id[student].keys
        work = [answers.checksum(keys[id]) for id in sorted(keys) if exercise in ("", id)]
        name = repr((student, exercise, override.points, override.reason))
        now[name] = earlier.get(name, work)
        if now[name] != work:
            by_id[student].flags.append(
                f"The work has changed since line {override.line} of overrides.csv was written. "
                "That override still holds."
            )
    store.set_facts(overridden=now)
