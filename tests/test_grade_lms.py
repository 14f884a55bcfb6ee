"""From each LMS's download, zipped or not, to its sheet filled in."""

import pytest
from test_grade_support import BANK, HALF_RIGHT, RIGHT, WRONG, doing, notebook, run, write, zipped

ASSIGNMENT = """
title = "Homework 3"
bank = "bank"
exercises = ["spread"]
due = 2027-01-15 23:59:00
timezone = "America/New_York"
late = { percent_per_day = 10 }
"""
CORRUPT = b"PK\3\4 and no more"

CANVAS = {
    "doejane_101_9001_spread.py": WRONG,
    "doejane_101_9050_spread-1.py": RIGHT,
    "doejane_LATE_102_9002_hw3.ipynb": notebook("%matplotlib inline", HALF_RIGHT),
    "李雷_LATE_103_9003_Spread.py": RIGHT,
    "zero_104_9004_spread.py": WRONG,
    "crash_105_9005_spread.py": doing("__import__('os')._exit(0)"),
    "corrupt_106_9006_hw.zip": CORRUPT,
    "excused_108_9008_spread.py": RIGHT,
}
GRADEBOOK = """\
Student,ID,SIS Login ID,Section,Homework 2 (51),Homework 3 (52),Current Score
    Points Possible,,,,10,50,(read only)
"Doe, Jane",101,jd1,A,7,,70
"Doe, Jane",102,jd2,A,8,,80
"李, 雷",103,lei,A,9,,90
Zero,104,zero,A,1,,10
Crash,105,crash,A,2,,20
Corrupt,106,corrupt,A,3,,30
Absent,107,absent,A,4,,40
Excused,108,excused,A,5,EX,50
"""
MOODLE = {
    "Jane Doe_11_assignsubmission_file_/spread.py": RIGHT,
    "José Núñez_12_assignsubmission_file/work.zip": zipped({"hw.ipynb": notebook(HALF_RIGHT)}),
    "Cor Rupt_13_assignsubmission_file/hw.zip": CORRUPT,
}
WORKSHEET = """\
\ufeffIdentifier,"Full name",Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","Jane Doe",,100.00,Yes,"Friday, 15 January 2027, 11:58 PM",-,
"Participant 12","José Núñez",,100.00,Yes,"Sunday, 17 January 2027, 9:00 AM",-,
"Participant 13","Cor Rupt",,100.00,Yes,"Friday, 15 January 2027, 9:00 AM",-,
"Participant 14","Al Gone",,100.00,Yes,-,-,
"""
BLACKBOARD = {
    "HW_3_j_doe_attempt_2027-01-15-20-00-00.txt": "Name: Jane Doe (j_doe)\nAssignment: HW_3\n",
    "HW_3_j_doe_attempt_2027-01-15-20-00-00_spread.py": WRONG,
    "HW_3_j_doe_attempt_2027-01-16-08-00-00_spread.py": RIGHT,
    "HW_3_00123_attempt_2027-01-15-23-59-00_hw.ipynb": notebook(RIGHT),
    "HW_3_00123_attempt_2027-01-20-10-00-00_essay.pdf": "",
    "HW_3_a.b_attempt_2027-01-18-10-00-00_spread.py": HALF_RIGHT,
}
COLUMN = "Homework 3 [Total Pts: 10 Score] |1344236"
GRADE_CENTER = f"""\
"Last Name","First Name","Username","{COLUMN}"
"Doe","Jane","j_doe","Needs Grading"
"Li","Lei","00123","Needs Grading"
"B","A","a.b","Needs Grading"
"Gone","Al","absent",""
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    """The runs on one class write to one folder, so that each answer is graded only once."""
    course = write(tmp_path_factory.mktemp("course"), BANK)

    def grade(download, sheet=None, more="", is_zipped=True, status=0):
        write(course, {"hw.toml": ASSIGNMENT + more, "sheet.csv": sheet or ""})
        folder = tmp_path_factory.mktemp("download")
        write(folder, {"all.zip": zipped(download)} if is_zipped else download)
        out = f"out{hash(min(download))}"
        roster = ["--roster", "sheet.csv"] if sheet else []
        path = folder / "all.zip" if is_zipped else folder
        return run(course, "-a", "hw.toml", *roster, submissions=path, out=out, status=status)

    return grade


zipped_or_not = pytest.mark.parametrize("is_zipped", [True, False])


@zipped_or_not
def test_canvas(grade, is_zipped):
    output = grade(CANVAS, GRADEBOOK, "submitted = { lei = 2027-01-16 10:00:00 }", is_zipped)
    rows = output.sheet("upload.csv")
    assert list(rows[0]) == ["Student", "ID", "SIS Login ID", "Section", "Homework 3 (52)"]
    points = {"": "50", "101": "50", "102": "25", "103": "45", "104": "0", "105": "0"}
    assert {row["ID"]: row["Homework 3 (52)"] for row in rows} == points
    assert [output.grades[id][0] for id in ("106", "107")] == ["unreadable", "missing"]
    assert "upload.csv sets no grade for 2 " in output.said
    assert "Canvas marks this as late but gives no time" in output.notes("102")
    assert output.notes("103") == ""
    assert '<small>Late</small><a class="total" href="#everyone">2<' in output.text("report.html")


@pytest.mark.parametrize("roster", [None, "student_id,name,user id\nS1,doejane,101\n"])
def test_canvas_without_its_gradebook_gets_the_least_sheet_that_imports(grade, roster):
    rows = grade(CANVAS, roster).sheet("upload.csv")
    assert list(rows[0]) == ["Student", "ID", "Section", "Homework 3"]
    points = {"": "10", "101": "10", "102": "5", "103": "10", "104": "0", "105": "0", "108": "10"}
    assert {row["ID"]: row["Homework 3"] for row in rows} == points


@zipped_or_not
def test_moodle(grade, is_zipped):
    output = grade(MOODLE, WORKSHEET, is_zipped=is_zipped)
    assert [(row["Grade"], row["Feedback comments"]) for row in output.sheet("upload.csv")] == [
        ("100", "spread: 10/10."),
        ("40", "spread: 5/10. Your maximum starts at 0. Late penalty: 20%."),
        ("", ""),
        ("", ""),
    ]


def test_moodle_with_a_plain_roster_goes_by_name_and_leaves_no_old_sheet(grade):
    grade(MOODLE, WORKSHEET)
    roster = "student_id,name\nS1,Jane Doe\nS2,José Núñez\nS3,Cor Rupt\nS4,Al Gone\n"
    output = grade(MOODLE, roster, "submitted = { S1 = 2027-01-16 10:00:00 }")
    assert output.column("score") == {"11": "9", "12": "5", "13": "0", "S4": "0"}
    assert not (output.folder / "upload.csv").exists()
    assert "give Moodle's own as --roster" in output.said


def test_a_moodle_number_is_never_taken_for_another_students_id(grade):
    output = grade(MOODLE, "student_id,name\n10,Jane Doe\n11,Al Gone\n", status=2)
    assert "Jane Doe is number 11 in the download" in output.said


@zipped_or_not
def test_blackboard(grade, is_zipped):
    output = grade(BLACKBOARD, GRADE_CENTER, "extensions.a.b = 2027-01-17 23:59:00", is_zipped)
    points = {"j_doe": "9", "00123": "10", "a.b": "4.5"}
    assert {row["Username"]: row[COLUMN] for row in output.sheet("upload.csv")} == points
    assert "from the attempt of 2027-01-16 08:00:00" in output.notes("j_doe")
    assert output.student("j_doe")["submitted"] == "2027-01-16T08:00:00-05:00"


def test_moodle_teams_with_an_extension(grade):
    download = {
        "Otters_2_assignsubmission_file/spread.py": HALF_RIGHT,
        "Herons_1_assignsubmission_file/spread.py": RIGHT,
    }
    late = '"Sunday, 17 January 2027, 9:00 AM"'
    extension = '"Submitted - Extension granted until: Monday, 18 January 2027, 9:00 AM"'
    sheet = f"""\
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission)
Participant 1,Ida,Submitted,Otters,,10,{late}
Participant 2,Ravi,{extension},Herons,,10,{late}
Participant 3,Mo,Submitted,Otters,,10,{late}
Participant 4,Una,Submitted,Herons,,10,{late}
"""
    output = grade(download, sheet)
    assert [row["Grade"] for row in output.sheet("upload.csv")] == ["4", "10", "4", "10"]
    assert "2 days late" in output.page("3")


def test_anonymous_canvas_gets_grades_and_no_sheet(grade):
    output = grade(
        {"anon_aB3xZ_9001_spread.py": RIGHT, "anon_101_9002_spread.py": WRONG}, GRADEBOOK
    )
    assert output.column("score") == {"101": "0", "aB3xZ": "10"}
    assert not (output.folder / "upload.csv").exists()
    assert "cannot import grades for anonymous work" in output.said


def test_the_wrong_roster_is_pointed_out(grade):
    assert "Nobody who handed in work is on the roster" in grade(BLACKBOARD, GRADEBOOK).said
