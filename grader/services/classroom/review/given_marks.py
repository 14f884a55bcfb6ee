"""Remembers the marks that were given in an app, since another program may save over them.

An editor that opened overrides.csv earlier writes back the old lines, and no lock can stop it.
"""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self

from msgspec import DecodeError, Struct, json

from grader.model.message import tr, trn
from grader.services.classroom.addressees import Addressee
from grader.services.classroom.corrections import Marks
from grader.services.classroom.result_store import STATE_FOLDER
from grader.services.classroom.sheets import MarkLine
from grader.services.store import Store

_MIGRATIONS = [
    """CREATE TABLE given (kind TEXT, name TEXT, exercise TEXT, mark BLOB,
       PRIMARY KEY (kind, name, exercise))"""
]


class Mark(Struct, frozen=True):
    """What one line of the file says, apart from whom and what it is for."""

    points: float | None = None
    rubric: tuple[str, ...] = ()
    adjust: float | None = None
    reason: str = ""

    @classmethod
    def of(cls, line: MarkLine | None) -> Self:
        if line is None:
            return cls()
        reason = " ".join(line.reason.split())  # a spreadsheet may change the white space
        return cls(line.points, tuple(sorted(line.rubric)), line.adjust or None, reason)


class _Given(Struct):
    line: MarkLine
    earlier: list[Mark]  # what the line said before


class ReplacedMark(NamedTuple):
    """A mark that was given in the app, and is no longer in the file."""

    addressee: Addressee
    exercise_id: str
    given: MarkLine
    now: MarkLine | None
    is_lost: bool  # the line says what it did before, as when an old copy was saved

    @property
    def key(self) -> str:
        """It changes if the line changes again."""
        return sha256(
            json.encode([self.addressee, self.exercise_id, Mark.of(self.now)])
        ).hexdigest()


def main_line(lines: Sequence[MarkLine]) -> MarkLine | None:
    """Of one addressee's lines for one exercise, that which an app edits."""
    return next((line for line in lines if line.sets_points), lines[0] if lines else None)


def digest_of(marks: Marks) -> str:
    """The same for two files that give the same points and comments."""
    said = [(key, list(map(Mark.of, lines))) for key, lines in sorted(marks.lines.items()) if lines]
    return sha256(json.encode(said)).hexdigest()


class GivenMarks:
    """The latest mark that was given in the app, for each addressee and exercise."""

    def __init__(self, out: Path) -> None:
        advice = tr("If it is damaged, move it away. Your marks are in overrides.csv.")
        self._store = Store(out / STATE_FOLDER / "given.sqlite3", _MIGRATIONS, advice)

    def add(self, addressee: Addressee, exercise_id: str, line: MarkLine, before: Mark) -> None:
        key = (*addressee, exercise_id)
        with self._store.writing() as store:
            query = "SELECT mark FROM given WHERE (kind, name, exercise) = (?, ?, ?)"
            rows = store.execute(query, key).fetchall()
            earlier = [mark for (data,) in rows for mark in self._decoded(data).earlier]
            given = _Given(line, list(dict.fromkeys([*earlier, before])))
            store.execute("REPLACE INTO given VALUES (?, ?, ?, ?)", (*key, json.encode(given)))

    def forget(self, addressee: Addressee, exercise_id: str) -> None:
        with self._store.writing() as store:
            query = "DELETE FROM given WHERE (kind, name, exercise) = (?, ?, ?)"
            store.execute(query, (*addressee, exercise_id))

    def replaced(self, marks: Marks) -> list[ReplacedMark]:
        found = []
        for kind, name, id, data in self._store.rows("SELECT * FROM given"):
            addressee, given = Addressee(kind, name), self._decoded(data)
            lines = marks.lines.get((addressee, id), [])
            if Mark.of(given.line) not in (map(Mark.of, lines) if lines else [Mark()]):
                now = main_line(lines)
                is_lost = now is None or Mark.of(now) in given.earlier
                found.append(ReplacedMark(addressee, id, given.line, now, is_lost))
        return found

    def notes(self, marks: Marks) -> list[str]:
        if not (lost := [one for one in self.replaced(marks) if one.is_lost]):
            return []
        note = trn(
            "{n:,} mark that was given in the browser is no longer in {file}, and does not count. "
            "`dsdrill web {out}` offers to put it back.",
            "{n:,} marks that were given in the browser are no longer in {file}, and do not "
            "count. `dsdrill web {out}` offers to put them back.",
            len(lost),
            file=marks.path.name,
            out=marks.path.parent,
        )
        return [note]

    def _decoded(self, data: bytes) -> _Given:
        try:
            return json.decode(data, type=_Given)
        except (DecodeError, UnicodeError, TypeError) as error:
            raise self._store.error(error) from None
