"""An LMS's own sheet is read as its download names the students, and gains only grades."""

import csv
import io
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.model.errors import DsdrillError
from grader.services.classroom.sheets import GradeEntry, Roster, RosterEntry, least_canvas_sheet

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz (11),Homework 1 (12),Final Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,5.00,20.00,(read only)
"Núñez, José",101,00123,jose,A,,4.50,,18.00
"Doe, Jane",102,,jane,A,,3.00,EX,60.00
"Li, Lei",103,,li,B,,,12.50,50.00
"Ng, Al",104,,al,B,,,N/A,0.00
"Student, Test",999,,f00d,A,,,,0.00
"""
MOODLE = """\
Identifier,"Full name",Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 101","José Núñez",,100.00,Yes,"Monday, 4 January 2027, 3:05 PM",-,
Teilnehmer/in102,"Jane Doe",,100.00,No,-,-,Seen
"""
HOMEWORK = "HW [late] [Total Pts: 1,000 Score] |1344236"
BLACKBOARD = f"""\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 9 Score] |1","{HOMEWORK}"
"Núñez","José","jose","00123","4.50","Needs Grading"
"Doe","Jane","jane","","3.00",""
"Teacher","Preview","t_previewuser","","",""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,\
Homework 1 Points Grade <Numeric MaxPoints:20 Weight:10>,Homework 1 Scheme Symbol,\
End-of-Line Indicator
#00123,#jose,Núñez,José,4,,,#
#,#jane,Doe,Jane,3,,,#
"""
CANVAS_HEADING = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (12)\n    Points Possible,,,,,20.00\n"
)
MARK = GradeEntry(0.8125, 8.125, "")


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "sheet.csv"

    def read(text):
        path.write_bytes(text.encode())
        return Roster(path)

    return read


def fill(roster, marks, wanted=None, out_of=10):
    data, notes = roster.filled(marks, roster.column(wanted, "homework 1"), out_of)
    return data.decode(), notes


def test_canvas_students_are_the_rows_with_people(sheet):
    roster = sheet(CANVAS)
    assert roster.kind == "canvas"
    assert roster.students[0] == RosterEntry(
        "101", "Núñez, José", aliases=("00123", "jose"), section="A"
    )
    assert [student.id for student in roster.students] == ["101", "102", "103", "104"]


def test_canvas_may_split_the_name(sheet):
    roster = sheet("LastName,FirstName,ID,SIS Login ID,Section\nDoe,Jo,1.0,,A\nStudent,Test,2,,A\n")
    assert (roster.kind, roster.students) == ("canvas", [RosterEntry("1", "Jo Doe", section="A")])


def test_canvas_is_filled_to_scale_and_the_notes_say_what_was_not(sheet):
    text, notes = fill(sheet(CANVAS), dict.fromkeys(["101", "102", "103", "104"], MARK))
    rows = '"Núñez, José",101,00123,jose,A,16.25\n"Li, Lei",103,,li,B,16.25\n'
    assert text == CANVAS_HEADING + rows
    assert notes == [
        "Homework 1 is out of 20 in Canvas, so the grades were scaled to that from 10.",
        "Replaced 1 existing grade that differed.",
        "Excused in Canvas, so left unchanged: Doe, Jane (102).",
        "Not assigned this work in Canvas, so left unchanged: Ng, Al (104).",
    ]


def test_the_same_grade_again_changes_nothing(sheet):
    text, notes = fill(sheet(CANVAS), {"103": GradeEntry(0.625, 12.5, "")}, out_of=20)
    assert (text, notes) == (CANVAS_HEADING + '"Li, Lei",103,,li,B,12.50\n', [])


def test_a_maximum_of_zero_does_not_erase_the_grades(sheet):
    text, notes = fill(sheet(CANVAS.replace("20.00", "0.00")), {"101": MARK})
    assert "jose,A,8.13\n" in text
    assert notes == ["Homework 1 is out of 0 in Canvas, so the grades are out of 10."]


@pytest.mark.parametrize(
    ("delimiter", "maximum", "grade"),
    [
        (";", "20,00", "16,25"),
        (";", "20", "16,25"),
        (";", "20.00", "16.25"),
        (",", '"20,00"', '"16,25"'),
    ],
)
def test_grades_take_the_sheets_decimal_mark(sheet, delimiter, maximum, grade):
    form = "Student,ID,Section,HW (1)\nPoints Possible,,,{}\nAnn,1,A,{}\n".replace(",", delimiter)
    assert fill(sheet(form.format(maximum, "")), {"1": MARK})[0] == form.format(maximum, grade)


def test_lines_above_the_header_are_left_out_or_mentioned(sheet):
    assert fill(sheet("Spring\n" + CANVAS), {}, out_of=20) == (CANVAS_HEADING, [])
    text, notes = fill(sheet("Spring\n" + MOODLE), {}, out_of=100)
    assert text == "Spring\n" + MOODLE
    assert notes == ["Delete the lines above the sheet's header before Moodle imports it."]


def test_a_canvas_export_with_no_assignment_gains_a_column(sheet):
    export = "Student,ID,Section,Final Score\nPoints Possible,,,(read only)\nAnn,1,A\nBo,2,A,\n"
    text, notes = fill(sheet(export), {"1": MARK})
    assert text == "Student,ID,Section,homework 1\nPoints Possible,,,10\nAnn,1,A,8.13\n"
    assert "Added the column homework 1" in notes[0]


def test_the_least_canvas_sheet_reads_back(sheet):
    text = least_canvas_sheet([("101", "=Doe, Jo", MARK)], "HW", 10).decode()
    assert text == 'Student,ID,Section,HW\n    Points Possible,,,10\n"\'=Doe, Jo",101,,8.13\n'
    assert sheet(text).column(None, "hw") == "HW"


@pytest.mark.parametrize(
    ("text", "wanted", "header"),
    [
        (CANVAS, "Quiz (11)", "Quiz (11)"),
        (CANVAS, " QUIZ", "Quiz (11)"),
        (CANVAS, None, "Homework 1 (12)"),
        (CANVAS, "notes", "Notes"),
        (CANVAS.replace("Quiz", "Homework 1"), "Homework 1 (11)", "Homework 1 (11)"),
        (MOODLE, None, "Grade"),
        (BLACKBOARD, None, HOMEWORK),
        (BLACKBOARD, "hw [late]", HOMEWORK),
    ],
)
def test_the_column_is_chosen_when_there_is_no_doubt(sheet, text, wanted, header):
    assert sheet(text).column(wanted, "homework 1") == header


@pytest.mark.parametrize(
    ("text", "wanted", "message"),
    [
        (CANVAS, "Exam", r"--column with one of 'Quiz \(11\)', 'Homework 1 \(12\)' to"),
        (CANVAS, "Final Score", "No column for grades is named 'Final Score'"),
        (CANVAS.replace("Homework 1", "Lab"), None, "named 'homework 1'. Pass --column"),
        (CANVAS.replace("Quiz", "Homework 1"), None, "More than one column"),
        (CANVAS.replace("20.00", "twenty"), None, "maximum of 'twenty'"),
        (MOODLE.replace(",,100", ",0.00,100"), None, "already holds some.*--column with 'Grade'"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "is on a scale"),
        (BLACKBOARD.replace("0 Score", "0 Letter"), None, "shows Letter, not points"),
        (BLACKBOARD.replace("1,000", "up to 5"), None, "Create the assignment in Blackboard"),
    ],
)
def test_doubt_about_the_column_is_an_error(sheet, text, wanted, message):
    with pytest.raises(DsdrillError, match=message):
        sheet(text).column(wanted, "homework 1")


def test_moodle_ids_are_participant_numbers_in_any_language(sheet):
    roster = sheet(MOODLE)
    assert (roster.kind, [student.id for student in roster.students]) == ("moodle", ["101", "102"])


def test_translated_moodle_headers_do_not_pass_for_a_plain_roster(sheet):
    with pytest.raises(DsdrillError, match="not in English"):
        sheet("ID,Bewertung,Bewertung kann geändert werden\nTeilnehmer/in1,,Ja\n")


@pytest.mark.parametrize(
    ("text", "hour"),
    [
        ("Monday, 4 January 2027, 3:05 PM", 15),
        ("Monday, 4 January 2027, 3:05\u202fPM", 15),
        ("Monday, 4 January 2027, 15:05", 15),
        ("Monday, January 4, 2027, 12:05 AM", 0),
        ("Monday, January 4, 2027, 12:05 pm", 12),
        ("Monday, 4 January 2027, 15:05 AM", None),
        ("Montag, 4. Januar 2027, 15:05", None),
        ("04/01/27, 15:05", None),
        ("-", None),
    ],
)
def test_moodles_time_is_read_and_never_guessed(sheet, text, hour):
    student = sheet(MOODLE.replace("Monday, 4 January 2027, 3:05 PM", text)).students[0]
    assert student.submitted == (None if hour is None else datetime(2027, 1, 4, hour, 5))


def test_moodle_gets_comments_as_inert_html_and_locked_rows_stay(sheet):
    mark = GradeEntry(0.5, 50, "=1+1\n<script>\x1b")
    text, notes = fill(sheet(MOODLE), {"101": mark, "102": mark}, out_of=100)
    comment = r"&#61;1+1<br>&lt;script&gt;\x1b"
    assert text == MOODLE.replace('ez",,', 'ez",50,').replace(",-,\n", f",-,{comment}\n")
    assert notes == ["Locked in Moodle, so left unchanged: Jane Doe (102)."]


@pytest.mark.parametrize(
    ("comment", "cell", "notes"),
    [("", "Seen", []), ("Good", "Good", ["Replaced 1 existing comment that differed."])],
)
def test_a_teachers_comment_is_not_lost_in_silence(sheet, comment, cell, notes):
    roster = sheet(MOODLE.replace(",No,", ",Yes,"))
    text, said = fill(roster, {"102": GradeEntry(1, 100, comment)}, out_of=100)
    assert (text.endswith(f",{cell}\n"), said) == (True, notes)


def test_blackboard_goes_by_username_and_keeps_its_quotes(sheet):
    roster = sheet(BLACKBOARD)
    assert roster.kind == "blackboard"
    assert roster.students == [
        RosterEntry("jose", "José Núñez", aliases=("00123",)),
        RosterEntry("jane", "Jane Doe"),
    ]
    text, [scaled] = fill(roster, {"jose": MARK})
    assert text.splitlines() == [
        f'"Last Name","First Name","Username","Student ID","{HOMEWORK}"',
        '"Núñez","José","jose","00123","812.5"',
    ]
    assert "out of 1000" in scaled


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_a_sheet_goes_back_as_it_came(tmp_path, encoding):
    form = "Surname\tUsername\tHW [Total Pts: 10 Score] |1\r\nNúñez\t{}\t{}\r\n"
    (path := tmp_path / "sheet.xls").write_bytes(form.format(12, "Needs Marking").encode(encoding))
    roster = Roster(path)
    data, notes = roster.filled({"12": MARK}, roster.column(None, "Other"), 10, {"12": "0012"})
    assert (data, notes) == (form.format("0012", 8.13).encode(encoding), [])


def test_brightspace_keeps_its_marks_on_ids_and_line_ends(sheet):
    roster = sheet(BRIGHTSPACE)
    assert roster.students[0] == RosterEntry("jose", "José Núñez", aliases=("00123",))
    assert fill(roster, {"jose": MARK})[0].splitlines() == [
        "OrgDefinedId,Username,Last Name,First Name,"
        "Homework 1 Points Grade <Numeric MaxPoints:20 Weight:10>,End-of-Line Indicator",
        "#00123,#jose,Núñez,José,16.25,#",
    ]


# A header, and a student's row with places for the number, any text, the grade and any text.
SHAPES = [
    (["Student", "ID", "Section", "HW (1)", "Notes"], ["Ann", "{0}", "{1}", "{2}", "{3}"]),
    (
        ["Identifier", "Status", "Grade", "Last modified (grade)"],
        ["Participant {0}", "{1}", "{2}", "{3}"],
    ),
    (
        ["Username", "Last Name", "HW [Total Pts: 10 Score] |1", "More"],
        ["{0}", "{1}", "{2}", "{3}"],
    ),
]
ANY_TEXT = st.text(st.sampled_from('a1 é李,;\t"\r\n=\u2028\x85'), max_size=6)


@given(
    shape=st.sampled_from(SHAPES),
    students=st.lists(
        st.tuples(ANY_TEXT, st.sampled_from(["", "3.00"]), ANY_TEXT, st.none() | st.integers(4, 9)),
        min_size=1,
        max_size=5,
    ),
    bom=st.sampled_from(["", "\ufeff"]),
    delimiter=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    last_line_ends=st.booleans(),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_filling_changes_only_the_grade_cells(
    sheet, shape, students, bom, delimiter, line_end, last_line_ends, quoting
):
    def line(cells):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, quoting=quoting).writerow(cells)
        return text.getvalue().removesuffix("\r\n")

    def saved(graded):
        header, form = shape
        rows = [
            [cell.format(number, before, (graded and points) or old, after) for cell in form]
            for number, (before, old, after, points) in enumerate(students)
        ]
        if graded and "Grade" not in header:  # Only our column and the rows with a mark go back.
            kept = [header, *(row for row, (*_, new) in zip(rows, students, strict=True) if new)]
            text = bom + "".join(line(row[:-1]) + line_end for row in kept)
            is_open = students[-1][-1] and not last_line_ends
            return text.removesuffix(line_end) if is_open else text
        return bom + line_end.join(map(line, [header, [], *rows])) + line_end * last_line_ends

    marks = {
        str(number): GradeEntry(points / 10, points, "")
        for number, (*_, points) in enumerate(students)
        if points
    }
    wanted = "Grade" if "Grade" in shape[0] else "HW"
    assert fill(sheet(saved(graded=False)), marks, wanted)[0] == saved(graded=True)
