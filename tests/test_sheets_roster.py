"""A roster gives the same class however it was saved, and doubt is an error by line."""

import io
import zipfile
from datetime import UTC, datetime, timedelta, timezone

import openpyxl
import pytest

from grader.model.errors import DsdrillError
from grader.services.classroom.sheets import Roster, RosterEntry

CLEAN = "student_id,name\n00123,José Núñez\n7,李雷\n"
CLASS = [RosterEntry("00123", "José Núñez"), RosterEntry("7", "李雷")]
AFTERNOON = datetime(2027, 1, 4, 15, 5)


@pytest.fixture
def roster(tmp_path):
    def read(content):
        path = tmp_path / "roster.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Roster(path)

    return read


SAVED_FORMS = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "title rows": "Statistics, spring, 2027\nID;DS101\n\n" + CLEAN.replace(",", ";"),
    "empty rows and columns": ",,,\n,student_id,,name,\n,00123,,José Núñez,\n\n,,,\n,7,,李雷,\n",
    "padding": ' Student ID , NAME \n00123\xa0, "José  Núñez" \n 7\u200b,李雷\n',
    "ragged": "id,name,room\n00123,José Núñez\n7,李雷,B,moved\n",
    "kept as text": CLEAN.replace("00123", '"=""00123"""'),
    "first and last": "Surname,Name,SID\nNúñez,José,00123\n李雷,,7\n",
    "pasted twice": CLEAN + "-----,-----\n" + CLEAN,
    "total row": CLEAN + "Total,\n",
    "huge cell": f'id,name,essay\n00123,José Núñez,"{"x" * 200_000}\nx"\n7,李雷,\n',
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_every_saved_form_gives_the_same_class(roster, form):
    read = roster(SAVED_FORMS[form])
    assert (read.kind, read.students, read.column("any", "HW")) == ("plain", CLASS, None)


def test_plain_ascii_is_not_taken_for_a_code_page(roster):
    assert roster("Student,ID,Section\n" + '"Voss, Ida",4101,A\n' * 5).notes == []


def test_the_preferred_id_is_the_id_and_the_others_are_aliases(roster):
    [student] = roster("E-mail,Username,Student ID\nann@uni.edu,ann,007\n").students
    assert student == RosterEntry("007", "", aliases=("ann", "ann@uni.edu"))


def test_a_student_named_like_a_header_is_a_student(roster):
    assert [student.id for student in roster("username\nann\nsid\n").students] == ["ann", "sid"]


def test_student_id_and_section_alone_are_not_canvas(roster):
    assert roster("Student,ID,Section\nAnn,a1,A\n").kind == "plain"


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("2027-01-04T15:05", AFTERNOON),
        ("2027-01-04 15:05:00", AFTERNOON),
        ("2027/1/4 3:05 pm", AFTERNOON),
        ("4 Jan 2027 15:05", AFTERNOON),
        ("2027-01-04T15:05:00.000Z", AFTERNOON.replace(tzinfo=UTC)),
        ("2027-01-04 15:05:00 -0800", AFTERNOON.replace(tzinfo=timezone(timedelta(hours=-8)))),
        ("", None),
    ],
)
def test_a_time_with_one_reading_is_read(roster, text, time):
    assert roster(f"id,submitted\n1,{text}\n").students[0].submitted == time


@pytest.mark.parametrize(
    "text",
    ["01/02/2027 10:00", "2027-01-04", "2027-01-04+01:00", "2027-02-30 10:00", "46391.6", "yes"],
)
def test_any_other_time_is_an_error_with_the_value_and_a_fix(roster, text):
    with pytest.raises(
        DsdrillError, match=r"roster\.csv, line 3: .* like 2027-01-04T15:05"
    ) as error:
        roster(f"id,submitted\n1,\n2,{text}\n")
    assert text in str(error.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,name\n1,Ann\n\n1,Bo\n", "line 4: The id '1' is on line 2 too"),
        ('id,name\n1,"Ann\nLee"\n,Bo\n', "line 4: 'Bo' has no id"),
        ("id,name\n1.23457E+11,Ann\n", "line 2: A spreadsheet has shortened the id"),
        ('id,name\n1,"Ann\n2,Bo\n', "line 2: A quote"),
        ('id,name\n1,"Ann\n2,"Bo\n3,Cy\n', "line 2: A quote"),
        ("name,id\nDoe, Jane,1\n", "line 2: The row has more cells"),
        ("id,ID\n1,2\n", "line 1: Two columns are headed"),
        ("Ann,1\nBo,2\n", "Head one student_id"),
        ("", "Head one student_id"),
        ("id,name\n", "No student is listed"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a workbook"),
    ],
)
def test_a_faulty_roster_is_an_error_that_says_where(roster, content, message):
    with pytest.raises(DsdrillError, match=message):
        roster(content)


@pytest.mark.parametrize(
    ("name", "encoding"), [("José", "cp1252"), ("José Núñez", "cp1252"), ("韩梅梅", "gb18030")]
)
def test_a_code_page_is_read_and_named(roster, name, encoding):
    read = roster(f"id,name\n1,{name}\n".encode(encoding))
    assert read.students == [RosterEntry("1", name)]
    assert f"read as {encoding}" in read.notes[0]


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("1/4/2027 15:05", "1/15/2027 9:00"),
        ("4/1/27 3:05 PM", "15/1/27 9:00"),
        ("4.1.2027 15:05", ""),
    ],
)
def test_the_column_settles_the_order_of_day_and_month(roster, text, other):
    assert roster(f"id,submitted\n1,{text}\n2,{other}\n").students[0].submitted == AFTERNOON


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def test_a_workbook_is_read_from_the_sheet_that_has_the_list(roster):
    rows = [["Spring"], [], ["id", "name", "submitted"], ["00123", "José", AFTERNOON], [7, "李雷"]]
    read = roster(workbook(Notes=[["Name"], ["the rooms"]], Class=rows))
    assert read.students == [RosterEntry("00123", "José", AFTERNOON), RosterEntry("7", "李雷")]
    with pytest.raises(DsdrillError, match="each of the sheets 'A', 'B'"):
        roster(workbook(A=rows, B=rows))


def test_a_group_may_be_merged_down_over_its_members(roster):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in ["group", "id"], ["A", 1], [None, 2], [None, 3]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(data)
    assert [student.group for student in roster(data.getvalue()).students] == ["A", "A", ""]


def test_a_damaged_workbook_is_told_how_to_become_csv(tmp_path):
    path = tmp_path / "roster.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(DsdrillError, match="CSV UTF-8"):
        Roster(path)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DsdrillError, match=r"Cannot read .*absent\.csv"):
        Roster(tmp_path / "absent.csv")
