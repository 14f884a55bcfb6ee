from datetime import UTC, datetime

import pytest
from test_grade_support import BANK, RIGHT, catalogue, write

from grader.model.errors import DsdrillError
from grader.runner.limits import Limits
from grader.services.classroom.assignment import of_exercises, read_assignment
from grader.services.classroom.student_record import StudentRecord
from grader.services.classroom.timing import set_times

ONE = 'exercises = ["merge_sort"]\n'
NEW_YORK = f'{ONE}timezone = "America/New_York"\n'
LATE = "[late]\npercent_per_day = 10\nmost_percent = 35\ngrace_minutes = 15\n"


def lateness_of(deadline, ids, submitted):
    record = StudentRecord("anyone", "", aliases=ids, submitted=submitted)
    set_times([record], {}, deadline)
    return deadline.lateness(record)


@pytest.fixture
def read(tmp_path):
    return lambda text: read_assignment(write(tmp_path, {"hw3.toml": text}) / "hw3.toml", None)


def summary(assignment):
    return [(part.exercise.id, part.points, part.label) for part in assignment.parts]


def test_a_list_of_exercises_is_enough(read):
    assignment = read(f"\ufeff{ONE}".replace("\n", "\r\n"))
    assert summary(assignment) == [("sorting/merge_sort", 10, "merge_sort")]
    assert (assignment.title, assignment.limits, assignment.deadline) == ("hw3", Limits(), None)


def test_points_and_limits_are_read(read):
    exercises = '[exercises]\nmerge_sort = 3\n"sql/top_earners" = 4.5\n'
    assignment = read(f'title = "Zoë"\n{exercises}[limits]\nseconds = 1\nmemory_mb = 100\n')
    assert summary(assignment) == [
        ("sorting/merge_sort", 3, "merge_sort"),
        ("sql/top_earners", 4.5, "sql/top_earners"),
    ]
    assert (assignment.title, assignment.points, assignment.limits) == ("Zoë", 7.5, Limits(1, 100))


def test_each_exercise_of_a_topic_gets_the_points(read, bank):
    expected = [(exercise.id, 2, exercise.name) for exercise in bank.select("sorting")]
    assert summary(read("[exercises]\nsorting = 2")) == expected


def test_names_may_be_parted_by_commas_or_spaces():
    assignment = of_exercises(["merge_sort, entropy,", "top_earners.sql"], None)
    assert [part.label for part in assignment.parts] == ["merge_sort", "entropy", "top_earners"]


def test_a_private_exercise_comes_before_its_bundled_namesake(read, tmp_path, bank):
    write(tmp_path, BANK | {"bank/exercises/trial/entropy.py": ""})
    write(tmp_path, {"bank/exercises/trial/topic.toml": catalogue("spread", "entropy")})
    assignment = read('bank = "bank"\nexercises = ["entropy", "merge_sort"]')
    assert [e.root for e in assignment.exercises] == [(tmp_path / "bank").resolve(), bank.root]


def test_students_files_inside_the_bank_do_not_hide_a_bundled_exercise(read, tmp_path):
    write(tmp_path, BANK | {"bank/handed_in/ann/merge_sort.py": RIGHT})
    assert read(f'bank = "bank"\n{ONE}').exercises[0].id == "sorting/merge_sort"


def test_a_private_exercise_left_out_of_its_catalogue_is_not_swapped_for_ours(read, tmp_path):
    write(tmp_path, BANK | {"bank/exercises/trial/merge_sort.py": ""})
    with pytest.raises(DsdrillError, match="no exercise named merge_sort"):
        read(f'bank = "bank"\n{ONE}')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "missing required field `exercises`"),
        ("exercises = []", "No exercise is named"),
        ('exercises = ["merge_srot"]', "Did you mean merge_sort?"),
        ('exercises = ["sorting", "merge_sort"]', "merge_sort is named twice"),
        ("[exercises]\nmerge_sort = 0", "the points of merge_sort must be a number above 0"),
        ("[exercises]\nmerge_sort = nan", "the points of merge_sort must be"),
        ('[exercises]\nmerge_sort = "5"', "with no quotes"),
        ("[exercises]\nmerge_sort = 5\ndue = 2027-01-15 23:59:00Z", "`due` line above [exercises]"),
        ("[exercises]\nsorting/merge_sort = 5", "'sorting/merge_sort = 5'"),
        (f"{ONE}deadline = 1", "unknown field `deadline`"),
        (f"{ONE}due = 2027-01-15 23:59:00", "due needs a time zone"),
        (f"{NEW_YORK}due = 2027-01-15", "due needs a date and a time of day"),
        (f"{NEW_YORK}due = 01/02/2027", "'due = 01/02/2027'. Write it like 2027-01-15 23:59:00"),
        (f'{NEW_YORK}due = "01/02/2027 23:59"', "cannot be read as a time"),
        (f'{ONE}timezone = "Mars"\ndue = 2027-01-15 23:59:00', "Mars is no time zone"),
        (f"{ONE}{LATE}", "needs a `due` time"),
        (f"{ONE}due = 2027-01-15 23:59:00Z\n[extensions]\nann = 2", "the extension of ann needs"),
        (f"{ONE}[late]\npercent_per_day = 110", "late.percent_per_day"),
        (f"{ONE}[limits]\nseconds = 0", "limits.seconds"),
        (ONE.encode("utf-16"), "is not UTF-8"),
    ],
)
def test_a_faulty_file_is_named_with_its_cause(read, text, message):
    with pytest.raises(DsdrillError, match=r"hw3\.toml") as raised:
        read(text)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("due", "submitted", "days", "share_lost"),
    [
        ("2027-01-15 23:59:00", "2027-01-10 09:00", 0, 0),
        ("2027-01-15 23:59:00", "2027-01-16 00:14:00", 0, 0),
        ("2027-01-15 23:59:00", "2027-01-16 00:14:01", 1, 0.1),
        ("2027-01-15 23:59:00", "2027-01-16 23:59:00", 1, 0.1),
        ("2027-01-15 23:59:00", "2027-01-16 23:59:01", 2, 0.2),  # the grace is given only once
        ("2027-01-15 23:59:00", "2027-01-25 12:00", 10, 0.35),
        ("2027-01-15 23:59:00", "2027-01-16 04:59Z", 0, 0),
        ("2027-01-15 23:59:00", "2027-01-15 23:00-08:00", 1, 0.1),
        ("2027-01-15 23:59:00+09:00", "2027-01-15 12:00", 1, 0.1),
        ('"2027-01-15 23:59"', "2027-01-16 12:00", 1, 0.1),
        ("2027-07-15 23:59:00", "2027-07-16 04:59Z", 1, 0.1),
        # A day is 24 hours, also when the clocks change.
        ("2027-03-13 23:59:00", "2027-03-15 00:30", 1, 0.1),
        ("2027-11-06 23:59:00", "2027-11-07 23:30", 2, 0.2),
    ],
)
def test_lateness(read, due, submitted, days, share_lost):
    deadline = read(f"{NEW_YORK}due = {due}\n{LATE}").deadline
    lateness = lateness_of(deadline, ["ann"], datetime.fromisoformat(submitted))
    assert (lateness.days, lateness.share_lost) == (days, share_lost)


def test_extensions_and_the_instructors_times_go_by_any_id(read):
    deadline = read(f"""{NEW_YORK}due = 2027-01-15 23:59:00\n{LATE}
        [extensions]
        00123 = 2027-01-17 23:59:00
        jane.doe = 2027-01-20 23:59:00
        [submitted]
        bo = 2027-01-15 20:00:00
    """).deadline
    by_the_lms = datetime(2027, 1, 18, 12, tzinfo=UTC)
    students = [["ann"], ["123"], ["7", "00123"], ["jane.doe"], ["bo"]]
    assert [lateness_of(deadline, ids, by_the_lms).days for ids in students] == [3, 3, 1, 0, 0]
    assert lateness_of(deadline, ["ann"], None) is None


def test_a_due_time_alone_costs_nothing(read):
    deadline = read(f"{ONE}due = 2027-01-15 23:59:00Z").deadline
    assert lateness_of(deadline, [], datetime(2027, 1, 17))[1:] == (2, 0)
