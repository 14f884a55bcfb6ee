"""What students are handed back reveals no hidden case, unless the instructor chooses so."""

from typing import get_args

import pytest
from test_grade_support import BANK, RIGHT, SPREAD, SUITE_PATH, WRONG, answers, doing, run, write

from grader.model.results import Cause, Failure
from grader.services.classroom.redaction import _failure

SECRET = "7391"  # is in every hidden input and expected value
SUITE = """
import pytest
from grader.suite import mistake

def test_agrees(agree):
    '''agrees (on lists)'''
    agree([[[0, 739100 + n]] for n in range(3)])

def test_asserts(learner):
    got = learner.spread([0, 739155])
    assert got == 739155, f"{got} is not 739155"

@pytest.mark.parametrize("top", [739166, 739177])
def test_each(learner, top):
    assert learner.spread([0, top]) == top

@mistake("You count both ends.")
def inclusive(values):
    return max(values) - min(values) + 1
"""
LEAKING = {
    "wrong": RIGHT.replace("min(values)", "min(values) + 1"),
    "none": WRONG,
    "printer": WRONG.replace("return", "print(values); return"),
    "raiser": doing("{}[values[1]]"),
    "namer": doing("raise type(f'E{values[1]}', (Exception,), {})"),
    "misspelt": RIGHT.replace("spread", "spred"),
}
OWN_FAULTS = {"typo": "def spread(values)\n", "loader": f"{RIGHT}scratch_name\n"}
STUDENTS = [*LEAKING, *OWN_FAULTS]
WORKSHEET = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"


@pytest.fixture(scope="module")
def brief(tmp_path_factory):
    rows = "".join(f"Participant {n},{name},,10.00,-,\n" for n, name in enumerate(STUDENTS, 1))
    files = BANK | answers(ann=RIGHT, **LEAKING, **OWN_FAULTS) | {SUITE_PATH: SUITE}
    folder = write(tmp_path_factory.mktemp("brief"), files | {"sheet.csv": WORKSHEET + rows})
    return run(folder, *SPREAD, "--roster", "sheet.csv")


@pytest.mark.parametrize("student", LEAKING)
def test_only_the_instructors_page_has_the_hidden_cases(brief, student):
    assert SECRET not in brief.page(student)
    assert "are not shown" in brief.page(student)
    details = brief.text(brief.student(student)["instructor_page"])
    assert SECRET in details
    assert "For the instructor only" in details


def test_the_uploads_comments_have_none_either(brief):
    assert "each (case 2)" in brief.text("upload.csv")
    assert SECRET not in brief.text("upload.csv")


@pytest.mark.parametrize(
    ("student", "told"),
    [
        ("wrong", "Likely cause: You count both ends."),
        ("wrong", "agrees (on lists)"),
        ("raiser", "KeyError"),
        ("raiser", "spread.py, line 2"),
        ("misspelt", "does not define spread."),
        ("typo", "SyntaxError: expected"),
    ],
)
def test_a_student_is_still_told_what_went_wrong(brief, student, told):
    assert told in brief.page(student)


@pytest.mark.parametrize("cause", get_args(Cause))
def test_no_error_is_told_as_a_wrong_result(cause):
    def told(reason):
        return _failure(Failure(reason=reason, calls=["f(1)"]), is_whole_file=False).explanation

    assert told(cause) != told("wrong")


def test_a_query_shows_its_own_error_but_no_database(tmp_path):
    queries = {"typo": "SELECT nmae FROM employees", "wrong": "SELECT name FROM employees"}
    write(tmp_path, {f"class/{id}/top_earners.sql": query for id, query in queries.items()})
    output = run(tmp_path, "--exercises", "top_earners")
    assert "Referenced column" in output.page("typo")
    assert "<table>" in output.text("instructor-only/wrong.html")
    assert "<table>" not in output.page("typo") + output.page("wrong")


def test_full_feedback_is_a_choice_for_one_run(tmp_path):
    write(tmp_path, BANK | answers(ann=WRONG) | {SUITE_PATH: SUITE})
    full = run(tmp_path, *SPREAD, "--feedback", "full")
    assert SECRET in full.page("ann")
    assert "pages show hidden cases" in full.said
    again = run(tmp_path, *SPREAD)
    assert SECRET not in again.page("ann")
    assert "add --feedback full" in again.said
