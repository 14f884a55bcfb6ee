"""Work goes to the right people, and only what changed after their due date is late."""

from datetime import datetime

import pytest
from test_grade_support import BANK, STUB, catalogue, write

from grader.model.errors import DsdrillError
from grader.model.results import Failure, Result, TestResult
from grader.services.classroom.assignment import read_assignment
from grader.services.classroom.concerns import remarks
from grader.services.classroom.corrections import Marks
from grader.services.classroom.enrolment import enrol_class
from grader.services.classroom.marking import mark
from grader.services.classroom.result_store import ResultStore
from grader.services.classroom.sheets import MarksSheet, Roster
from grader.services.classroom.statistics import ClassStatistics
from grader.services.classroom.student_record import Arrival, StudentRecord
from grader.services.classroom.timing import keep_first_arrivals

ASSIGNMENT = """
bank = "bank"
exercises = ["spread", "other"]
due = 2027-01-15 23:59:59
timezone = "Europe/London"
late = { percent_per_day = 10 }
"""
SPREAD, OTHER = "trial/spread", "trial/other"
PASSED = Result(id="", status="passed", score=1.0, seed=0)
ON_TIME, LATE = datetime(2027, 1, 15, 9), datetime(2027, 1, 18, 9)
GRADEBOOK = """Student,ID,SIS Login ID,Section,HW (1)
"Voss, Ida",41,ivoss,A,
"Tal, Ravi",42,rtal,A,
"Quill, Mo",43,mquill,A,
"""


def work(id, name=None, versions="ab", **more):
    """`versions` has one letter for the content of each exercise's file."""
    keys = dict(zip((SPREAD, OTHER), versions, strict=False))
    more.setdefault("arrivals", {id: Arrival(key) for id, key in keys.items()})
    return StudentRecord(id, name or id, keys=keys, is_in_download=True, **more)


def worksheet(*rows, columns="Group"):
    lines = (f"Participant {number},{row},,Yes\n" for number, row in enumerate(rows, 1))
    return f"Identifier,Full name,{columns},Grade,Grade can be changed\n" + "".join(lines)


class Course:
    def __init__(self, folder):
        second = {name.replace("spread", "other"): text for name, text in BANK.items()}
        second["bank/exercises/trial/other.py"] = STUB.replace("spread", "other")
        second["bank/exercises/trial/topic.toml"] = catalogue("spread", "other")
        self.folder = write(folder, BANK | second)

    def enrol(self, layout, records, sheet=None, groups=None, more=""):
        more += '\ngroups = "groups.csv"' if groups else ""
        files = {"hw.toml": ASSIGNMENT + more, "sheet.csv": sheet or "", "groups.csv": groups or ""}
        write(self.folder, files)
        self.assignment = read_assignment(self.folder / "hw.toml", None)
        roster = Roster(self.folder / "sheet.csv") if sheet else None
        records, notes = enrol_class(records, layout, roster, self.assignment)
        with ResultStore(self.folder / "out") as store:
            keep_first_arrivals(records, store, self.assignment.deadline)
        self.rows, self.said = {record.id: record for record in records}, " ".join(notes)
        assert len(self.rows) == len(records)
        return {e.roster_id: "".join(e.keys.values()) for e in records if e.roster_id}

    def grade(self, id, result=PASSED, line=""):
        path = self.folder / "overrides.csv"
        path.write_text(f"student_id,exercise,points,reason\n{line}", encoding="utf-8")
        marks = Marks(MarksSheet(path), self.assignment, list(self.rows.values()))
        return marks.apply(mark(self.rows[id], self.assignment, lambda _: result, {}))

    def concerns(self, id, **options):
        return " ".join(map(str, remarks(self.grade(id, **options), self.assignment)[0]))


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def test_a_moodle_groups_number_is_never_a_participants(course):
    sheet = worksheet("Ida,Otters", "Ravi,R&D: 1_b", "Mo,Otters", "Una,Owls", "Al,Default group")
    download = [work("2", "Otters", "a"), work("3", "RD 1 b", "b"), work("4", "Gone", "c")]
    assert course.enrol("moodle", download, sheet) == {
        "1": "a",
        "2": "b",
        "3": "a",
        "4": "",
        "5": "",
    }
    assert [course.rows[id].team for id in "134"] == ["Otters", "Otters", None]
    assert "not on the roster" in course.concerns("moodle-4")


def test_moodle_groups_may_be_named_by_numbers(course):
    download = [work("1", "1", "a"), work("2", "2", "b")]
    assert course.enrol("moodle", download, worksheet("Ida,2", "Ravi,1")) == {"1": "b", "2": "a"}


def test_an_older_moodle_gives_each_member_a_copy(course):
    download = [work("1", "Otters-Ida Voss"), work("2", "Otters-Mo Quill")]
    sheet = worksheet("Ida Voss,Otters", "Mo Quill,Otters")
    assert course.enrol("moodle", download, sheet) == {"1": "ab", "2": "ab"}
    assert {row.team for row in course.rows.values()} == {"Otters"}


@pytest.mark.parametrize("name", ["Sean ONeil", "soneil Seán ONeil", "Participant"])
def test_a_moodle_folder_may_spell_the_name_otherwise(course, name):
    sheet = worksheet("Seán O'Neil,", columns="Status")
    assert course.enrol("moodle", [work("1", name)], sheet) == {"1": "ab"}


@pytest.mark.parametrize(
    ("download", "sheet", "message"),
    [
        (
            [work("1", "Otters")],
            worksheet("Ida,", columns="Status"),
            "in the worksheet that is Ida",
        ),
        ([work("1", "Otters")], "id,name\n1,Ida\n", "Give Moodle's grading worksheet"),
        ([work("1", "Otters")], "id\n1\n", "Give Moodle's grading worksheet"),
        ([work("7", "Owls"), work("8", "Owls")], worksheet("Ida,Owls"), "the work of both"),
        ([work("7", "A B")], worksheet("Ida,A_B", "Mo,A-B"), "could be any of the groups"),
    ],
)
def test_doubt_about_a_moodle_folder_stops_the_run(course, download, sheet, message):
    with pytest.raises(DsdrillError, match=message):
        course.enrol("moodle", download, sheet)


GROUP_FILES = {
    "Canvas's": "name,canvas_user_id,user_id,login_id,sections,group_name,"
    "canvas_group_id,group_id\n"
    '"Voss, Ida",41,43,ivoss,A,Sea Otters,7,\n"Tal, Ravi",42,41,rtal,A,Sea Otters,7,\n'
    '"Quill, Mo",43,42,mquill,A,,,\n',
    "Blackboard's": "Group Code,User Name,Student Id,First Name,Last Name\n"
    "Sea_gc_Otters,ivoss,1,Ida,Voss\nSea_gc_Otters,rtal,2,Ravi,Tal\n"
    "Lab_gc_1,rtal,2,Ravi,Tal\nLab_gc_1,mquill,3,Mo,Quill\n",
    "plain": "Team;Student ID\nSea Otters;41\nsea otters;rtal\n",
    "by name": "name,group\nIda Voss,Sea Otters\nRavi Tal,Sea Otters\n",
    "with no header": "41,Sea Otters\n42,Sea Otters\n",
}


@pytest.mark.parametrize("form", GROUP_FILES)
@pytest.mark.parametrize(
    ("layout", "id", "name"),
    [
        ("canvas", "41", "seaotters7"),
        ("blackboard", "Sea Otters", None),
        ("folders", "sea_otters", None),
        ("brightspace", "43", "Sea Otters - Ida Voss"),
    ],
)
def test_a_file_of_groups_gives_every_member_the_work(course, form, layout, id, name):
    got = course.enrol(layout, [work(id, name)], GRADEBOOK, GROUP_FILES[form])
    assert got == {"41": "ab", "42": "ab", "43": ""}
    assert course.rows["41"].team == course.rows["42"].team == "Sea Otters"


def test_a_file_of_groups_needs_no_roster(course):
    got = course.enrol("canvas", [work("41", "otters")], groups=GROUP_FILES["Canvas's"])
    assert got == {"41": "ab", "42": "ab"}


@pytest.mark.parametrize("groups", ["41,A\n42,B\n", "student_id,squad\n41,A\n", "id,group\n41,\n"])
def test_a_file_of_groups_that_is_in_doubt_is_an_error(course, groups):
    with pytest.raises(DsdrillError, match="needs the header student_id,group"):
        course.enrol("canvas", [work("41")], GRADEBOOK, groups)


@pytest.mark.parametrize(
    ("layout", "id", "name", "is_said"),
    [
        ("canvas", "41", "otters1", True),
        ("canvas", "41", "vossida", False),
        ("blackboard", "Otters", None, True),
        ("blackboard", "ivoss", None, False),
    ],
)
def test_without_groups_the_missing_may_be_teammates(course, layout, id, name, is_said):
    course.enrol(layout, [work(id, name)], GRADEBOOK)
    assert ("may be teammates" in course.said) == is_said


def test_a_rosters_groups_are_teams_unless_their_members_work_alone(course):
    sheet = "id,group\nann,A\nbo,A\ncy,B\ndi,B\n"
    assert course.enrol("folders", [work("ann"), work("cy")], sheet)["bo"] == "ab"
    download = [work("ann"), work("cy"), work("di", versions="c")]
    assert course.enrol("folders", download, sheet)["bo"] == ""
    assert not any(row.team for row in course.rows.values())


def test_nobody_inherits_from_a_team_that_handed_in_two_works(course):
    download = [work("ann"), work("bo", versions="c")]
    got = course.enrol("folders", download, groups="id,team\nann,A\nbo,A\ncy,A\n")
    assert got == {"ann": "ab", "bo": "c", "cy": ""}
    assert "Give cy a grade in overrides.csv" in course.said


def test_brightspace_goes_by_name_and_never_between_namesakes(course):
    sheet = "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n"
    sheet += "#1,Voss,Ida,#\n#2,Li,Lei,#\n#3,Li,Lei,#\n#4,Ng,Al,#\n#5,Bo,Cy,#\n#6,Bo,Cy,#\n"
    download = [work("2", "Voss, Ida", "a"), work("3", "Lei Li", "b"), work("9", "6 Cy Bo", "e")]
    download += [work("7", "Al Ng", "c"), work("8", "Al Ng", "d")]
    got = course.enrol("brightspace", download, sheet)
    assert {id: keys for id, keys in got.items() if keys} == {"1": "a", "6": "e"}
    assert "any of 2, 3" in course.concerns("brightspace-3")


def test_ids_that_lost_their_zeros_match_where_there_is_no_doubt(course):
    download = [work("00123", versions="a"), work("07", versions="b"), work("7", versions="c")]
    assert course.enrol("folders", download, "id\n123\n7\n") == {"123": "a", "7": "c"}


def timed(*rows):
    columns = "Group,Status,Due date,Last modified (submission)"
    return worksheet(*(f"{row},18 January 2027 9:00 AM" for row in rows), columns=columns)


@pytest.mark.parametrize(
    ("status", "due", "days"),
    [
        ("Submitted for grading - 2 days 9 hours late", "-", 3),
        ('"Submitted - Extension granted until: Sunday, 17 January 2027, 11:59 PM"', "-", 1),
        ('"Submitted\nExtension granted until: 19 January 2027, 1:00 AM\nGraded"', "-", 0),
        ("Extension granted until: 17 January 2027 23:59", "16 January 2027 23:59", 1),
        ("Submitted", '"Saturday, 16 January 2027, 11:59 PM"', 2),
        ("Submitted", "Extension granted until: 17 January 2027 23:59", 1),
        ("Submitted", "14 January 2027 23:59", 4),
    ],
)
def test_moodle_gives_a_student_their_own_due_date(course, status, due, days):
    sheet = timed(f"Ida,,{status},{due}", "Mo,,Submitted,15 January 2027 23:59")
    course.enrol("moodle", [work("1", "Ida"), work("2", "Mo")], sheet)
    assert [course.grade(id).lateness.days for id in "12"] == [days, 3]


def test_the_assignment_may_give_everyone_longer_than_moodle_does(course):
    course.enrol("moodle", [work("1", "Ida")], timed("Ida,,Submitted,10 January 2027 23:59"))
    assert course.grade("1").lateness.days == 3


def test_an_unreadable_extension_and_a_draft_are_flagged(course):
    sheet = timed("Ida,,Extension granted until: 22. Januar,-", "Mo,,Draft (not submitted),-")
    course.enrol("moodle", [work("1", "Ida"), work("2", "Mo")], sheet)
    assert (course.grade("1").score, course.grade("2").score) == (20, 14)
    assert "could not be read" in course.concerns("1")
    assert "draft" in course.concerns("2")


def test_a_team_shares_its_due_date_and_its_time(course):
    more = "submitted.41 = 2027-01-18 09:00:00\nextensions.rtal = 2027-01-17 23:59:00"
    course.enrol("canvas", [work("41")], GRADEBOOK, GROUP_FILES["plain"], more)
    assert [course.grade(id).score for id in ("41", "42")] == [18, 18]


def test_each_exercise_has_its_own_lateness(course):
    arrivals = {SPREAD: Arrival("a", ON_TIME), OTHER: Arrival("b", LATE)}
    course.enrol("blackboard", [work("ann", submitted=LATE, arrivals=arrivals)])
    grade = course.grade("ann")
    assert (grade.score, grade.lateness.days) == (17, 3)
    assert grade.comment.endswith("Late penalty: 30% of other.")


def test_a_file_that_an_earlier_run_saw_keeps_its_time(course):
    def score(versions, time):
        course.enrol("folders", [work("ann", versions=versions)], f"id,submitted\nann,{time}\n")
        return course.grade("ann").score

    assert [score("ab", ON_TIME), score("ab", LATE)] == [20, 20]
    # The download is new, but the roster is still the old one.
    assert score("ac", ON_TIME) == 20
    assert "its time on the roster has not" in course.concerns("ann")
    assert [score("ac", LATE), score("ac", LATE), score("ab", LATE)] == [17, 17, 20]
    assert score("ac", "") == 20


def test_a_file_that_canvas_once_gave_as_on_time_stays_so(course):
    course.enrol("canvas", [work("41")])
    arrivals = {SPREAD: Arrival("a", None, True), OTHER: Arrival("c", None, True)}
    again = work("41", versions="ac", marked_late=True, arrivals=arrivals)
    course.enrol("canvas", [again], more="submitted.41 = 2027-01-18 09:00:00")
    assert course.grade("41").score == 17


@pytest.mark.parametrize(("exercise", "earned"), [(SPREAD, 10), ("", 20)])
def test_an_override_that_lowers_a_grade_is_a_concern(course, exercise, earned):
    def concerns(points):
        return course.concerns("ann", line=f"ann,{exercise},{points},Regraded")

    course.enrol("folders", [work("ann")])
    assert f"without it, the work earns {earned}." in concerns(earned - 1)
    assert concerns(earned) == ""


def test_a_missing_package_is_named_for_the_student_and_the_class(course):
    error = ("error", "ModuleNotFoundError: No module named 'torch.nn'")
    tests = [TestResult("any", Failure(reason="raised", exhibits=[error], missing_package="torch"))]
    result = Result(id="", status="failed", score=0.0, seed=0, tests=tests)
    course.enrol("folders", [work("ann")])
    assert "spread imports torch," in course.concerns("ann", result=result)
    stats = ClassStatistics(course.assignment)
    stats.add(course.grade("ann", result=result))
    assert "torch is not installed, which fails the work of 1 " in stats.doubts()[0]


def test_mistakes_are_counted_by_their_ids_whatever_their_wording(course):
    course.enrol("folders", [work("ann")])
    stats = ClassStatistics(course.assignment)
    for id, sentence in ("base", "Old."), ("base", "Use base 2."), ("other_base", "Use base 2."):
        result = Result(id="", status="failed", score=0.0, seed=0, mistake=id, diagnosis=sentence)
        result.tests = [TestResult("any", Failure(reason="wrong"))]
        stats.add(course.grade("ann", result))
    counted = [(len(group.students), [*group.told]) for group in stats.parts[0].groups.values()]
    assert counted == [(2, ["Old.", "Use base 2."]), (1, ["Use base 2."])]
