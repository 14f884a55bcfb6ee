"""Applies the instructor's marks to the grades."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.bank.exercise import ALL_ITEMS, NO_ITEMS
from grader.model.errors import DsdrillError, did_you_mean
from grader.model.message import tr
from grader.services.classroom.addressees import AddressBook, Addressee
from grader.services.classroom.assignment import AssignedExercise, Assignment
from grader.services.classroom.failure_groups import group_id
from grader.services.classroom.marking import Comment, Grade, MarkedPart, Override
from grader.services.classroom.sheets import MarkLine, MarksSheet
from grader.services.classroom.sheets.overrides import NO_REASON
from grader.services.classroom.student_record import StudentRecord

TOTAL = ""  # in place of an exercise's id
NO_ANSWER = "none"  # in place of an answer's version
_EVERYONE = Addressee("everyone")


class Marks:
    """The lines of a file of marks, checked against an assignment and its class."""

    def __init__(
        self, sheet: MarksSheet, assignment: Assignment, records: Sequence[StudentRecord]
    ) -> None:
        self.path = sheet.table.path
        self.data = self.path.read_bytes()
        self.book = AddressBook(records)
        self.lines: defaultdict[tuple[Addressee, str], list[MarkLine]] = defaultdict(list)
        self._other_columns = sheet.other_columns
        self._parts = {
            name: part
            for part in assignment.parts
            for name in (part.exercise.name, part.exercise.id, part.exercise.filename)
        }
        self._applied: set[int] = set()
        self._with_groups: set[str] = set()  # exercises' ids: to find a group takes time
        for line in sheet.lines:
            try:
                self._add(line)
            except DsdrillError as error:
                place = tr("{path}, line {n}", path=self.path, n=line.line)
                raise DsdrillError(f"{place}: {error}") from None

    def subject(self, line: MarkLine) -> tuple[Addressee, str]:
        """Whom a line is for, and the id of its exercise."""
        addressee, name = self.book.read(line.student_id), line.exercise.casefold()
        if name in self._parts:
            return addressee, self._parts[name].exercise.id
        if name in (TOTAL, "total"):
            return addressee, TOTAL
        advice = did_you_mean(name, (part.exercise.name for part in self._parts.values()))
        problem = tr("{name} is not in this assignment.", name=line.exercise)
        raise DsdrillError(problem + (advice or tr(" Leave it empty to set the total.")))

    def by_name(self, record: StudentRecord, exercise_id: str) -> list[MarkLine]:
        """The lines for this student, and then those for their team."""
        addressees = [Addressee("student", record.id)]
        if team := record.team:
            part = self._parts.get(exercise_id)
            # A mark on the team's written answer is none on a member's own.
            shared = self.book.team_answer(team, exercise_id)
            is_own = shared not in (None, record.keys.get(exercise_id, ""))
            if not (is_own and part and part.exercise.is_manual):
                addressees.append(Addressee("team", team))
        return [line for one in addressees for line in self.lines.get((one, exercise_id), ())]

    def apply(self, grade: Grade) -> Grade:
        parts = [self.marked(grade.student, marked) for marked in grade.parts]
        return self.totalled(grade._replace(parts=parts))

    def totalled(self, grade: Grade) -> Grade:
        """With the lines for the total alone."""
        own = self.by_name(grade.student, TOTAL)
        lines = [*own, *self.lines.get((_EVERYONE, TOTAL), ())]
        setting, comments = self._settled(lines)
        override = (
            Override(setting.points or 0.0, setting.reason, setting in own) if setting else None
        )
        return grade._replace(override=override, comments=comments)

    def notes(self) -> Iterator[str]:
        """Once every grade has been through `apply`."""
        for (addressee, _), lines in self.lines.items():
            if addressee.kind == "group" and lines[0].line not in self._applied:
                yield tr(
                    "Line {n} of {file} is for {id}, but no answer is in that group now. The "
                    "report lists the groups.",
                    n=lines[0].line,
                    file=self.path.name,
                    id=lines[0].student_id,
                )
        if columns := ", ".join(self._other_columns):
            yield tr("Not read from {file}: {columns}.", file=self.path.name, columns=columns)

    def lines_for(self, record: StudentRecord, marked: MarkedPart) -> list[MarkLine]:
        """All that bear on one answer, in the order in which they count."""
        id, result = marked.part.exercise.id, marked.result
        has_groups = result and id in self._with_groups
        groups = dict.fromkeys([group_id(result), result.mistake] if result and has_groups else [])
        addressees = [Addressee("group", group) for group in groups if group]
        if marked.is_unanswered:
            addressees.append(Addressee("unanswered"))
        own = self.by_name(record, id)
        if id in record.keys:  # what was given for no answer is no mark on one that has come
            own = [line for line in own if line.version != NO_ANSWER]
        addressees.append(_EVERYONE)
        return [*own, *(line for one in addressees for line in self.lines.get((one, id), ()))]

    def marked(self, record: StudentRecord, marked: MarkedPart) -> MarkedPart:
        if not (lines := self.lines_for(record, marked)):
            return marked
        id = marked.part.exercise.id
        own, shared = self.by_name(record, id), self.lines.get((_EVERYONE, id), [])
        setting, comments = self._settled(lines)
        if setting is None:
            return marked._replace(comments=comments)
        points, earned = _points_set(setting, marked.part)
        for_all = next((_points_set(x, marked.part)[0] for x in shared if x.sets_points), None)
        override = Override(points, setting.reason, setting in own, earned, for_all)
        return marked._replace(override=override, comments=comments)

    def _settled(self, lines: list[MarkLine]) -> tuple[MarkLine | None, tuple[Comment, ...]]:
        """The first line that sets points counts. The reasons for other points are left out."""
        self._applied.update(line.line for line in lines)
        setting = next((line for line in lines if line.sets_points), None)
        comments = (
            Comment("" if line.sets_points else line.reason, line.adjust or 0.0)
            for line in lines
            if line is setting or not line.sets_points
        )
        return setting, tuple(comment for comment in comments if any(comment))

    def _add(self, line: MarkLine) -> None:
        if line.is_blank and line.version:  # which waits for a mark, or no longer needs one
            return
        addressee, id = self.subject(line)
        part = self._parts.get(id)
        is_manual = bool(part and part.exercise.is_manual)
        if line.is_blank:
            if is_manual:
                return
            raise DsdrillError(tr("The points are missing. Fill them in, or delete the row."))
        check_mark(line, addressee, part)
        lines = self.lines[addressee, id]
        if first := next(
            (other for other in lines if other.sets_points and line.sets_points), None
        ):
            raise DsdrillError(tr("line {n} sets the same points. Keep one.", n=first.line))
        lines.append(line)
        if addressee.kind == "group":
            self._with_groups.add(id)


def check_mark(line: MarkLine, addressee: Addressee, part: AssignedExercise | None) -> None:
    """Refuse a line that is not blank, and cannot stand whatever the others say."""
    if part is None and addressee.kind in ("group", "unanswered"):
        raise DsdrillError(tr("a line for {id} needs an exercise.", id=line.student_id))
    if line.rubric:
        _check_rubric(line, part)
    if not (line.reason or (part and part.exercise.is_manual)):
        raise DsdrillError(NO_REASON)


def _check_rubric(line: MarkLine, part: AssignedExercise | None) -> None:
    ids = [item.id for item in part.exercise.entry.rubric] if part else []
    is_word = line.rubric in ((ALL_ITEMS,), (NO_ITEMS,))
    if unknown := [id for id in line.rubric if id not in ids and not (is_word and part)]:
        said = [
            tr("{id} is no item of the rubric.", id=unknown[0]),
            tr("Write some of {ids}, or else all or none.", ids=", ".join(ids)) if ids else "",
            line.reason and tr("If it is part of the reason, put double quotes around that."),
        ]
        raise DsdrillError(" ".join(filter(None, said)))
    if line.points is not None:
        raise DsdrillError(
            tr("it has both points and rubric items. Keep one, or put the change under adjust.")
        )


def _points_set(line: MarkLine, part: AssignedExercise) -> tuple[float, frozenset[str] | None]:
    """With the ids of the rubric's items that were earned, if it is marked by those."""
    if line.points is not None:
        return line.points, None
    worth = part.rubric_points
    if line.rubric == (ALL_ITEMS,):
        return part.points, frozenset(worth)
    return sum(worth.get(id, 0.0) for id in line.rubric), frozenset(line.rubric)
