"""Finds a student on the roster, by any id or name that is theirs alone."""

from collections import defaultdict
from collections.abc import Iterable

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.names import name_key, names_agree, words
from grader.services.classroom.sheets import RosterEntry
from grader.services.classroom.student_record import StudentRecord

_BLIND_NAME = "participant"  # of every folder, under Moodle's blind marking
_NAMELESS = tr("someone with no name")


class Directory:
    """The students on a roster, indexed by their ids and names."""

    def __init__(self, students: Iterable[RosterEntry], kind: str) -> None:
        self.students = {student.id: student for student in students}
        self.kind = kind
        has_groups = any(student.group for student in self.students.values())
        self._is_moodle_with_groups = kind == "moodle" and has_groups
        self._by_alias: dict[str, set[str]] = defaultdict(set)
        self._by_number: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        for id, student in self.students.items():
            for alias in (id, *student.aliases):
                self._by_alias[alias.casefold()].add(id)
                if alias.isdecimal():
                    self._by_number[alias.lstrip("0")].add(id)
            if key := name_key(student.name):
                self._by_name[key].add(id)

    def with_id(self, id: str) -> set[str]:
        """The roster's ids of all whom this may mean. A spreadsheet drops the zeros from 00123."""
        if id in self.students:
            return {id}
        return self._by_alias[id.casefold()] or self._by_number[id.lstrip("0") or id]

    def with_name(self, name: str) -> set[str]:
        namesakes = self._by_name[name_key(name)]
        as_written = {id for id in namesakes if words(self.students[id].name) == words(name)}
        # An LMS may put either name first, so only the same spelling tells Lee Kim from Kim Lee.
        return as_written if as_written and self.kind != "brightspace" else namesakes

    def own_aliases(self, student: RosterEntry) -> list[str]:
        return [alias for alias in student.aliases if len(self._by_alias[alias.casefold()]) == 1]

    def owners(self, record: StudentRecord, layout: str) -> set[str]:
        """The roster's ids of all whose work this may be."""
        # A Moodle group may be named by a number too.
        is_added_by_hand = record.name == record.id and not self._is_moodle_with_groups
        if is_added_by_hand or layout not in ("moodle", "brightspace"):
            return self.with_id(record.id) or self.with_name(record.id)
        by_name = self.with_name(record.name)
        if layout == "brightspace":  # Its exports do not hold the number that its downloads use.
            return by_name or self._with_id_and_name(*record.name.partition(" ")[::2])
        if self.kind == "moodle":
            return self._participant(record)
        agreeing = self._with_id_and_name(record.id, record.name)
        if self.with_id(record.id) and not agreeing:
            raise DsdrillError(
                tr(
                    "{name} is number {id} in the download, and the roster does not give that id "
                    "to anyone of that name. Moodle's numbers, for students and for groups, are "
                    "its own. Give Moodle's grading worksheet as --roster.",
                    name=record.name,
                    id=record.id,
                )
            )
        return agreeing or by_name

    def _with_id_and_name(self, id: str, name: str) -> set[str]:
        return {own for own in self.with_id(id) if names_agree(name, self.students[own].name)}

    def _participant(self, record: StudentRecord) -> set[str]:
        """The number in a folder's name may be a group's, so the name must bear it out."""
        if (student := self.students.get(record.id)) is None:
            # Work that came some other way may be in a folder named by an email address.
            return set() if record.id.isdecimal() else self.with_id(record.id)
        if names_agree(record.name, student.name):
            return {student.id}
        if self._is_moodle_with_groups:
            return set()
        if words(record.name)[-1:] == [_BLIND_NAME]:
            return {student.id}
        raise DsdrillError(
            tr(
                "{name} is number {id} in the download, but in the worksheet that is {owner}. "
                "Download both again from the same assignment. For group work, the worksheet must "
                "keep its Group column.",
                name=record.name,
                id=record.id,
                owner=student.name or _NAMELESS,
            )
        )
