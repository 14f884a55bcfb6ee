"""overrides.csv, which the instructor owns: it is read on every run, and never rewritten."""

from collections.abc import Sequence
from pathlib import Path

from grader.model.errors import DsdrillError, did_you_mean
from grader.model.message import tr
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
        place = tr("{path}, line {n}", path=path, n=override.line)
        if student not in students:
            # A spreadsheet drops the zeros from 00123.
            padded = next((id for id in students if id.lstrip("0") == student), "")
            advice = padded and tr(" Did you mean {names}?", names=padded)
            problem = tr("no student has the id {id}.", id=student)
            raise DsdrillError(f"{place}: {problem}{advice or did_you_mean(student, students)}")
        if name.casefold() not in exercises:
            advice = did_you_mean(name, (e.name for e in assignment.exercises))
            advice = advice or tr(" Leave it empty to set the total.")
            problem = tr("{name} is not in this assignment.", name=name)
            raise DsdrillError(f"{place}: {problem}{advice}")
        first = found.setdefault((students[student], exercises[name.casefold()]), override)
        if first is not override:
            problem = tr("line {n} sets the same points. Keep one.", n=first.line)
            raise DsdrillError(f"{place}: {problem}")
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
                tr(
                    "The work has changed since line {line} of overrides.csv was written. That "
                    "override still holds.",
                    line=override.line,
                )
            )
    store.set_facts(overridden=now)
