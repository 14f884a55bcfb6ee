"""The zip of feedback, read by the rules of Moodle's and Canvas's importers."""

import re
import zipfile

import pytest
from marking_support import HEADER
from test_grade_support import BANK, HALF_RIGHT, RIGHT, SPREAD, run, write

from grader.services.classroom.intake.feedback_paths import feedback_path
from grader.services.classroom.intake.uploads import ADDED_BY_HAND, StudentUploads, Upload

WORKSHEET = "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed\n"


def moodle_owner(path):
    _, number, kind, plugin, *_ = path.split("/")[0].split("_", 4)
    assert (kind, plugin) == ("assignsubmission", "file")
    return number


def canvas_owner(path):
    words = [word for word in path.split("_") if word != "LATE"]
    return tuple(words[1:3] if words[0] == "anon" else [w for w in words if w.isdigit()][:2])


def pages(output, owner):
    with zipfile.ZipFile(output.folder / "feedback.zip") as archive:
        return {owner(name): archive.read(name).decode("utf-8") for name in archive.namelist()}


def uploads(id, name, *orders, filename="x", **more):
    entry = type("Entry", (), {"name": filename})
    return StudentUploads(id, name, [Upload(entry, "", order) for order in orders], **more)


def test_names_lead_to_the_right_owner():
    assert canvas_owner(feedback_path("canvas", uploads("7", "team_12", 40, 41))) == ("7", "41")
    assert canvas_owner(feedback_path("canvas", uploads("7", "12", 40))) == ("7", "40")
    hidden = uploads("Ab3x", "Ab3x", 40, is_anonymous=True)
    assert canvas_owner(feedback_path("canvas", hidden)) == ("Ab3x", "40")
    assert moodle_owner(feedback_path("moodle", uploads("5", "../Jo_9_Li", 0))) == "5"
    old = uploads("5", "Jo", 0, filename="Jo_5_assignsubmission_file_")
    assert feedback_path("moodle", old) == "Jo_5_assignsubmission_file_/feedback.html"
    assert feedback_path("moodle", uploads("5", "5", ADDED_BY_HAND)) == ""
    assert feedback_path("blackboard", uploads("5", "Jo", 1)) == ""


@pytest.mark.slow
def test_canvas_gets_each_students_own_page(tmp_path):
    files = {
        "class/leeann_LATE_11_901_spread.py": HALF_RIGHT,
        "class/kimbo_12_902_spread.py": RIGHT,
        "class/13/spread.py": RIGHT,
    }
    output = run(write(tmp_path, BANK | files), *SPREAD)
    assert pages(output, canvas_owner) == {
        ("11", "901"): output.page("11"),
        ("12", "902"): output.page("12"),
    }
    assert "no number from the LMS: 13." in output.said


@pytest.mark.slow
def test_a_teams_page_has_no_hidden_case_and_no_members_own_marks(tmp_path):
    members = "Participant 1,Ann Lee,Otters,,10,Yes\nParticipant 2,Bo Kim,Otters,,10,Yes\n"
    files = {"class/Otters_2_assignsubmission_file/spread.py": HALF_RIGHT}
    words = [*SPREAD, "--roster", "sheet.csv"]
    run(write(tmp_path, BANK | files | {"sheet.csv": WORKSHEET + members}), *words)
    marks = "1,,2,Missed the meetings,,\nteam:Otters,spread,,Try negative numbers,,\n"
    output = run(write(tmp_path, {"out/overrides.csv": HEADER + marks}), *words)
    ((group, page),) = pages(output, moodle_owner).items()
    assert group == "2"
    assert "Missed the meetings" in output.page("1")
    assert "Try negative numbers" in page
    assert [
        secret for secret in ("Missed the meetings", "Ann Lee", "Bo Kim") if secret in page
    ] == []
    hidden = re.findall(r"-\d{4,6}\b", str(output.student("1")))
    assert hidden
    assert [number for number in hidden if number in page] == []
