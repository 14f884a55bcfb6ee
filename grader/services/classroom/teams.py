"""Gives the work that a team handed in once to each of its members."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy

from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.classroom.directory import Directory
from grader.services.classroom.names import group_key, names_agree
from grader.services.classroom.sheets import RosterEntry
from grader.services.classroom.student_record import StudentRecord


class Teams:
    """Who is in which team, by the roster's ids."""

    def __init__(self, members: Iterable[RosterEntry], directory: Directory) -> None:
        self._directory = directory
        self.members: dict[str, list[str]] = defaultdict(list)
        self.notes: list[str] = []
        unknown = []
        spellings: dict[str, str] = {}
        for member in members:
            team = member.group
            if directory.kind != "moodle":  # In a typed list, otters and Otters are one team.
                team = spellings.setdefault(group_key(team), team)
            ids = self._roster_ids(member)
            if len(ids) != 1:
                unknown.append(member.id)
            elif min(ids) not in self.members[team]:
                self.members[team].append(min(ids))
        if unknown:
            self.notes.append(
                tr(
                    "In the file of groups, these match no one student on the roster, and so get "
                    "no grade from their team: {unknown}.",
                    unknown=", ".join(dict.fromkeys(unknown)),
                )
            )
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for team in self.members:
            self._by_key[group_key(team)].append(team)

    def named_by(self, record: StudentRecord, layout: str) -> str | None:
        """The team that this part of the download is named after, if any."""
        if layout == "canvas":  # It gives a team's files the id of one member.
            return None
        has_number = layout in ("moodle", "brightspace")
        name = record.name if has_number or record.is_team else record.id
        if layout == "brightspace" and group_key(name) not in self._by_key:
            name = name.rpartition(" - ")[0]  # The name of the member who handed in comes last.
        teams = self._by_key.get(group_key(name)) or []
        teams = [team for team in teams if team == name] or teams
        if len(teams) > 1:
            raise DsdrillError(
                tr(
                    "{name} in the download could be any of the groups {teams}. Give the groups "
                    "names that differ in a letter or a number.",
                    name=name,
                    teams=", ".join(teams),
                )
            )
        if teams and not (has_number or record.is_team) and (ids := self._directory.with_id(name)):
            if ids <= set(self.members[teams[0]]):
                return None
            raise DsdrillError(
                tr(
                    "{name} in the download could be the group or the student with that id. Give "
                    "the groups names that are nobody's id.",
                    name=name,
                )
            )
        return teams[0] if teams else None

    def hand_out(
        self, works: Sequence[tuple[str, StudentRecord]], absent: set[str]
    ) -> list[StudentRecord]:
        """A row for each absent member of these teams. They are then no longer absent."""
        team_of: dict[str, str] = {}
        rows = []
        for team, work in works:
            for id in self.members[team]:
                if id in team_of:
                    student = self._directory.students[id].name or id
                    raise DsdrillError(
                        tr(
                            "{student} would get the work of both {one} and {other}. Each student "
                            "must be in one group, and each group must have its own name and one "
                            "submission.",
                            student=student,
                            one=team_of[id],
                            other=work.name,
                        )
                    )
                if id in absent:
                    team_of[id] = work.name
                    row = deepcopy(work)
                    row.id = row.name = id
                    row.team, row.is_team, row.is_in_download = team, False, False
                    row.notes.append(tr("This is the work of the team {team}.", team=team))
                    rows.append(row)
        absent.difference_update(team_of)
        return rows

    def uploads_by_members(
        self, matched: Sequence[StudentRecord], absent: set[str], may_be_sections: bool
    ) -> list[tuple[str, StudentRecord]]:
        """Each team's work, where a member handed it in under their own id."""
        with_work = {record.roster_id: record for record in matched if record.keys}
        uploads = {
            team: [with_work[id] for id in ids if id in with_work]
            for team, ids in self.members.items()
        }
        divided = [
            team for team, own in uploads.items() if any(e.keys != own[0].keys for e in own[1:])
        ]
        if divided and may_be_sections:
            self.notes.append(
                tr(
                    "Members of {team} handed in different work, so the roster's groups were not "
                    'taken for teams. If they are teams, add groups = "FILE" to the assignment.',
                    team=divided[0],
                )
            )
            return []
        works = []
        for team, own in uploads.items():
            for record in own:
                record.team = record.team or team
            if team not in divided:
                works += [(team, record) for record in own[:1]]
                continue
            note = tr(
                "Members of {team} handed in different work, and each is graded on their own.",
                team=team,
            )
            if ids_left := ", ".join(id for id in self.members[team] if id in absent):
                note += " " + tr("Give {ids} a grade in overrides.csv.", ids=ids_left)
            self.notes.append(note)
        return works

    def _roster_ids(self, member: RosterEntry) -> set[str]:
        """Two systems may use one number for different people, so a name must not disagree."""
        directory = self._directory
        if directory.students.get(member.id) is member:
            return {member.id}
        for id in (member.id, *member.aliases):
            ids = directory.with_id(id)
            names = [directory.students[id].name for id in ids]
            is_checkable = id.isdecimal() and member.name and all(names)
            if ids and (not is_checkable or any(names_agree(member.name, n) for n in names)):
                return ids
        return directory.with_name(member.name or member.id)
