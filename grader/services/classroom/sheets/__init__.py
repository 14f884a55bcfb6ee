"""The instructor's spreadsheets: rosters, LMS grade sheets, overrides and our own CSV."""

from grader.services.classroom.sheets.canvas import least_canvas_sheet
from grader.services.classroom.sheets.export import csv_bytes
from grader.services.classroom.sheets.groups import read_groups
from grader.services.classroom.sheets.numbers import rounded
from grader.services.classroom.sheets.overrides import MarkLine, MarksSheet
from grader.services.classroom.sheets.records import GradeEntry, RosterEntry
from grader.services.classroom.sheets.roster import Roster

__all__ = [
    "GradeEntry",
    "MarkLine",
    "MarksSheet",
    "Roster",
    "RosterEntry",
    "csv_bytes",
    "least_canvas_sheet",
    "read_groups",
    "rounded",
]
