"""Whom a line of the file of marks is for: a student, a team, a group, or everyone."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple
from unicodedata import normalize

from grader.model.errors import DsdrillError, did_you_mean
from grader.model.message import tr
from grader.services.classroom.names import group_key
from grader.services.classroom.student_record import StudentRecord

_EVERYONE = ("everyone", "*")
_UNANSWERED = "unanswered"
# A spreadsheet changes long numbers, leading zeros, and whatever is like a date or a formula.
_SAFE_ID = re.compile(r"[1-9][0-9]{0,10}|[^\W\d][^:]*")
_LIKE_A_VALUE = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ .]?[\d, /-]+", re.I
)


class Addressee(NamedTuple):
    """One student, or several who are given the same mark."""

    kind: Literal["student", "team", "group", "unanswered", "everyone"]
    name: str = ""

    @property
    def is_by_name(self) -> bool:
        """Whether the instructor had these very people in mind."""
        return self.kind in ("student", "team")


class AddressBook:
    """Reads and writes the `student_id` of a line, for one class."""

    def __init__(self, records: Sequence[StudentRecord]) -> None:
        self._students = {id: record.id for record in records for id in record.ids}
        self._students |= {record.id: record.id for record in records}
        self._retyped = defaultdict(set)
        for id, student in self._students.items():
            self._retyped[_as_retyped(id)].add(student)
        self.members: defaultdict[str, list[StudentRecord]] = defaultdict(list)
        for record in records:
            if record.team:
                self.members[record.team].append(record)
        self._teams = defaultdict(list)
        for team in self.members:
            self._teams[group_key(team)].append(team)
        self._shared: dict[tuple[str, str], str | None] = {}

    def read(self, text: str) -> Addressee:
        if text in self._students:
            return Addressee("student", self._students[text])
        if text.casefold() in _EVERYONE:
            return Addressee("everyone")
        if text.casefold() == _UNANSWERED:
            return Addressee("unanswered")
        prefix, _, name = (part.strip() for part in text.partition(":"))
        match prefix.casefold():
            case "team" if name:
                return Addressee("team", self._team(name))
            case "group" | "mistake" if name:
                return Addressee("group", name)
        return Addressee("student", self._student(name if prefix.casefold() == "id" else text))

    def spell(self, addressee: Addressee) -> str:
        """So that no spreadsheet will change it."""
        kind, name = addressee
        if kind != "student":
            return f"{kind}:{name}" if name else kind
        is_safe = _SAFE_ID.fullmatch(name) and not _LIKE_A_VALUE.fullmatch(name)
        return name if is_safe else f"id:{name}"

    def author(self, record: StudentRecord, exercise_id: str) -> Addressee:
        """The team, if this is the answer that its members share."""
        if record.team and self.team_answer(record.team, exercise_id) == record.keys.get(
            exercise_id, ""
        ):
            return Addressee("team", record.team)
        return Addressee("student", record.id)

    def team_answer(self, team: str, exercise_id: str) -> str | None:
        """The key that most members have, or "" for no answer. None if no two agree."""
        if (team, exercise_id) not in self._shared:
            keys = Counter(member.keys.get(exercise_id, "") for member in self.members[team])
            ((key, count),) = keys.most_common(1)
            self._shared[team, exercise_id] = key if count > 1 else None
        return self._shared[team, exercise_id]

    def _student(self, id: str) -> str:
        if id in self._students:
            return self._students[id]
        alike = self._retyped.get(_as_retyped(id), set())
        if len(alike) == 1:
            return min(alike)
        others = [*self._students, _EVERYONE[0], _UNANSWERED, *(f"team:{t}" for t in self.members)]
        problem = tr("no student has the id {id}.", id=id)
        raise DsdrillError(problem + did_you_mean(id, alike or others))

    def _team(self, name: str) -> str:
        teams = [name] if name in self.members else self._teams.get(group_key(name), [])
        if len(teams) != 1:
            problem = tr("no team that handed in work is named {name}.", name=name)
            raise DsdrillError(problem + did_you_mean(name, self.members))
        return teams[0]


def _as_retyped(id: str) -> str:
    """A spreadsheet drops the zeros from 00123, and macOS spells a folder's é in two parts."""
    return id.lstrip("0") if id.isdecimal() else normalize("NFC", id)
