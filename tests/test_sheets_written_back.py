"""Sheets come back in the form that they were given in. Sections and Brightspace's teams too."""

import datetime as dt
import io

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from python_calamine import CalamineWorkbook
from test_grade_support import BANK, HALF_RIGHT, RIGHT, run, write

from grader.services.classroom.sheets import GradeEntry, Roster
from grader.services.classroom.sheets.times import read_time
from grader.services.classroom.sheets.workbooks import new_workbook

COLUMN = "HW [Total Pts: 20 Score] |12"
MARK = GradeEntry(0.75, 7.5, "")
FORMS = [".xlsx", ".xls", ".ods"]


def cells(data):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()


def roster_of(tmp_path, suffix, rows):
    (path := tmp_path / f"sheet{suffix}").write_bytes(new_workbook(suffix, {"Class": rows}))
    return Roster(path)


@pytest.mark.parametrize("suffix", FORMS)
def test_an_lms_workbook_has_the_cells_of_upload_csv(tmp_path, suffix):
    rows = [
        ["Last Name", "Username", "Other [Total Pts: 5 Score] |9", COLUMN],
        ["=1+1\nLee", "007", 3, ""],
        ["Kim", "bo", 4, ""],
    ]
    roster = roster_of(tmp_path, suffix, rows)
    assert roster.suffix == suffix
    assert cells(roster.filled_as_it_came({"007": MARK}, COLUMN, 10, {})) == [
        ["Last Name", "Username", COLUMN],
        ["=1+1\nLee", "007", 15],
    ]


@pytest.mark.parametrize("suffix", FORMS)
def test_a_plain_roster_gains_a_column_and_its_lost_zeros(tmp_path, suffix):
    time = dt.datetime(2027, 1, 4, 10, 30)
    rows = [["Spring"], ["student_id", "submitted"], [123, time], [456, ""]]
    roster = roster_of(tmp_path, suffix, rows)
    assert cells(roster.filled_as_it_came({"123": MARK}, "HW", 10, {"123": "00123"})) == [
        ["Spring", "", ""],
        ["student_id", "submitted", "HW"],
        ["00123", time, 7.5],
        [456, "", ""],
    ]


def test_an_xlsx_roster_keeps_its_formulas_formats_and_other_sheets(tmp_path):
    book = Workbook()
    for row in [], ["", "id", "HW", "total"], ["", "ann", 1, "=C3*2"]:
        book.active.append(row)
    book.active["B2"].font = Font(bold=True)
    book.create_sheet("Notes")["A1"] = "mine"
    book.save(path := tmp_path / "book.xlsx")
    after = load_workbook(io.BytesIO(Roster(path).filled_as_it_came({"ann": MARK}, "HW", 10, {})))
    sheet = after.active
    assert (sheet["C3"].value, sheet["D3"].value, sheet["B2"].font.b) == (7.5, "=C3*2", True)
    assert after["Notes"]["A1"].value == "mine"


def test_a_time_that_lost_its_format_in_excel():
    assert read_time("46391.4375") == dt.datetime(2027, 1, 4, 10, 30)
    assert read_time("46391") is None


@pytest.mark.slow
def test_blackboards_xls_comes_back_as_xls_and_a_stale_one_is_removed(tmp_path):
    text = f'"Username"\t"{COLUMN}"\n"ann"\t""\n'
    files = {
        "hw.toml": 'title = "HW"\nbank = "bank"\n[exercises]\nspread = 10\n',
        "class/HW_ann_attempt_2027-01-04-10-00-00_spread.py": RIGHT,
        "gc.xls": text.encode("utf-16"),
        "gc.csv": text.replace("\t", ","),
    }
    output = run(write(tmp_path, BANK | files), "-a", "hw.toml", "--roster", "gc.xls")
    written = (output.folder / "upload.xls").read_bytes()
    assert written == text.replace('""', '"20"').encode("utf-16")
    output = run(tmp_path, "-a", "hw.toml", "--roster", "gc.csv")
    assert [path.name for path in output.folder.glob("upload*")] == ["upload.csv"]


@pytest.mark.slow
def test_brightspaces_teams_and_a_sections_own_due_date(tmp_path):
    sheet = [
        ["Username", "Last Name", "First Name", "Sections", "Labs", "HW Points Grade"],
        ["#ann", "Lee", "Ann", "Monday", "Lab 1", ""],
        ["#bo", "Kim", "Bo", "Monday", "Lab 1", ""],
        ["#cy", "Voss", "Cy", "Friday", "Lab 2", ""],
        ["#di", "Roy", "Di", "Friday", "Lab 2", ""],
    ]
    files = {
        "hw.toml": 'title = "HW"\nbank = "bank"\ndue = 2027-01-14 23:59:00\ntimezone = "UTC"\n'
        "[exercises]\nspread = 10\n[late]\npercent_per_day = 10\n"
        "[extensions]\nFriday = 2027-01-18 23:59:00\n",
        "class/501-33 - Lab 1 - Ann Lee - Jan 15, 2027 905 AM/spread.py": RIGHT,
        "class/502-33 - Lab 2 - Di Roy - Jan 15, 2027 905 AM/spread.py": HALF_RIGHT,
        "grades.xlsx": new_workbook(".xlsx", {"Grades": sheet}),
    }
    output = run(write(tmp_path, BANK | files), "-a", "hw.toml", "--roster", "grades.xlsx")
    assert output.column("score") == {"ann": "9", "bo": "9", "cy": "5", "di": "5"}
    assert output.column("section")["cy"] == "Friday"
    assert cells((output.folder / "upload.xlsx").read_bytes())[2] == ["#bo", "Kim", "Bo", 9]
    assert "imports no workbook" in output.said
