"""A file that says who is in which group: Canvas's, Blackboard's, or a plain list."""

from pathlib import Path

from grader.model.message import tr
from grader.services.classroom.sheets.layout import (
    GROUP_HEADERS,
    ID_HEADERS,
    KNOWN_HEADERS,
    NAME_HEADERS,
    SheetLayout,
)
from grader.services.classroom.sheets.records import RosterEntry
from grader.services.classroom.sheets.rows import SheetRow
from grader.services.classroom.sheets.table import SheetTable

_GROUP_HEADERS = (
    *GROUP_HEADERS,
    "groups",
    "group title",
    "title",
    "group code",
    "group id",
    "team id",
)
_MEMBER_HEADERS = ("canvas_user_id", "username", *ID_HEADERS, "member", *NAME_HEADERS)


class _GroupList(SheetLayout):
    id_headers = _MEMBER_HEADERS
    time_headers = ()
    group_headers = _GROUP_HEADERS

    def group(self, row: SheetRow) -> str:
        # Blackboard makes a group's code from its name, with this in place of each space.
        return super().group(row).replace("_gc_", " ")


def read_groups(path: Path) -> list[RosterEntry]:
    """One for each row that puts a student in a group. A student may be in several."""
    table = SheetTable(path, (*KNOWN_HEADERS, *_GROUP_HEADERS, *_MEMBER_HEADERS))
    if table.has(*_GROUP_HEADERS):
        members = [member for _, member in _GroupList(table).enrolments() if member.group]
    else:
        members = [] if table.has(*_MEMBER_HEADERS) else _without_header(table)
    if not members:
        raise table.error(
            table.header,
            tr(
                "No student is put in a group. The file needs the header student_id,group and a"
                " row for each student."
            ),
        )
    return members


def _without_header(table: SheetTable) -> list[RosterEntry]:
    """Of two columns, the one with repeats holds the groups."""
    pairs = [list(filter(None, row.cells)) for row in (table.header, *table.rows)]
    if any(len(pair) != 2 for pair in pairs):
        return []
    match [len(set(column)) < len(pairs) for column in zip(*pairs, strict=True)]:
        case [False, True]:
            return [RosterEntry(id, "", group=group) for id, group in pairs]
        case [True, False]:
            return [RosterEntry(id, "", group=group) for group, id in pairs]
    return []
