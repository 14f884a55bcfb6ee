"""The copy of a run that a results folder keeps, so that marking needs no download and no bank.

Each run replaces it whole. It holds no mark: those are in overrides.csv.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, Struct, json, msgpack

from grader.bank import Exercise
from grader.bank.exercise import Entry
from grader.languages.source import Source
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.model.results import Result
from grader.services.classroom.assignment import AssignedExercise
from grader.services.classroom.deadline import Lateness
from grader.services.classroom.listings import Code
from grader.services.classroom.result_store import STATE_FOLDER
from grader.services.classroom.review.finding import is_results_folder
from grader.services.classroom.similarity import Match
from grader.services.classroom.student_record import StudentRecord
from grader.services.classroom.written_answer import AnswerBlock
from grader.services.store import Store

T = TypeVar("T")
COPY = Path(STATE_FOLDER, "answers.sqlite3")
# The kinds are run, result, code and blocks. All but the first are by an answer's key.
_MIGRATIONS = ["CREATE TABLE items (kind TEXT, key TEXT, value BLOB, UNIQUE (kind, key))"]
_GRADE_AGAIN = tr("Run the same `dsdrill grade` command once more. Your marks are kept.")


class GradeCommand(Struct, kw_only=True):
    """What `dsdrill grade` was given. Paths are from the results folder."""

    submissions: str
    assignment: str | None
    bank: str | None
    roster: str | None
    column: str | None
    is_sandboxed: bool
    shows_hidden_cases: bool


class StoredPart(Struct):
    """An exercise of the assignment, with the texts that marking shows."""

    topic: str
    entry: Entry
    catalogue: str  # within its bank
    points: float
    label: str
    stub: str
    solution: str

    def assigned(self) -> AssignedExercise:
        exercise = Exercise(Path(), self.topic, self.entry, Path(self.catalogue))
        exercise.stub, exercise.solution = self.stub, self.solution
        return AssignedExercise(exercise, self.points, self.label)


class StoredStudent(Struct):
    """A student, and how late their work came."""

    record: StudentRecord
    lateness: Lateness | None
    lateness_of_parts: list[Lateness | None]


class StoredRun(Struct, kw_only=True):
    """All of a run but the answers and their verdicts. A new field needs a default."""

    title: str
    time: float
    command: GradeCommand
    parts: list[StoredPart]
    students: list[StoredStudent]
    work: dict[str, dict[str, int | None]]
    faults: dict[str, str]
    pairs: list[tuple[str, Match]]  # after the exercise's id
    outdated: list[tuple[str, str]]  # the ids of a student and an exercise
    marks: str  # a digest of those that the run applied
    files: list[str]  # that it wrote at the top of the folder
    notes: list[str]
    installation: str = ""  # a digest of the one that gave the verdicts


def store_at(path: Path) -> Store:
    return Store(path, _MIGRATIONS, _GRADE_AGAIN)


class StoredCopy:
    """Reads the copy in one results folder."""

    def __init__(self, out: Path) -> None:
        if not is_results_folder(out):
            why = tr("{out} is no results folder. Name one that `dsdrill grade --out` wrote.")
            raise DsdrillError(why.format(out=out))
        if not (out / COPY).is_file():
            why = tr(
                "{out} has no copy of the answers. An earlier dsdrill graded it, or the grading "
                "did not finish, or its hidden folder .dsdrill is lost.",
                out=out,
            )
            raise DsdrillError(f"{why} {_GRADE_AGAIN}")
        self._store = store_at(out / COPY)

    def run(self) -> StoredRun:
        return self._read("run", [""], StoredRun)[""]

    def results(self, keys: Iterable[str]) -> dict[str, Result]:
        return self._read("result", keys, Result)

    def code(self, key: str) -> Code | None:
        return self._read("code", [key], tuple[str, Source] | None)[key]  # type: ignore[arg-type]

    def blocks(self, key: str) -> list[AnswerBlock]:
        """Of a written answer, or of a whole notebook."""
        return self._read("blocks", [key], list[AnswerBlock])[key]

    def _read(self, kind: str, keys: Iterable[str], shape: type[T]) -> dict[str, T]:
        query = "SELECT CAST(value AS BLOB) FROM items WHERE kind = ? AND key = ?"
        decode = (msgpack if kind == "blocks" else json).Decoder(shape).decode
        with self._store.reading() as store:
            rows = ((key, store.execute(query, (kind, key)).fetchone()) for key in keys)
            try:
                return {key: decode(row[0] if row else b"") for key, row in rows}
            except (DecodeError, UnicodeError) as error:
                raise self._store.error(error) from None
