"""Visible tests: what students get of a suite, and that it acts as the grade does."""

import pytest
from homework import notebook, with_checks

from grader.bank import Bank
from grader.bank.copying import bank_of, catalogues, declared_data, files_for_solving, write_files
from grader.model.errors import BankError
from grader.runner.limits import Limits
from grader.services.classroom.assignment import AssignedExercise
from grader.services.classroom.gradescope_scores import report_of
from grader.services.classroom.marking import Grade, MarkedPart
from grader.services.classroom.redaction import without_hidden_cases
from grader.services.classroom.student_record import StudentRecord

STUB, RIGHT = "def f(x):\n    raise NotImplementedError", "def f(x):\n    return 2 * x"
VISIBLE = "import pytest\nfrom grader.suite import alternative\nvisible = pytest.mark.visible\n"


@pytest.fixture
def released(judge, tmp_path):
    """The exercise as students have it."""

    def release(exercise):
        files = judge.visible_tests(exercise, Limits()).files | files_for_solving(exercise)
        write_files(tmp_path / "given", files | declared_data(exercise) | catalogues([exercise]))
        return Bank(tmp_path / "given").find(exercise.name)

    return release


@pytest.mark.parametrize(
    ("name", "answer", "passes"),
    [
        ("size", "result = 7", [True]),
        ("size", "result = '4'", [False]),
        ("clean", "result = df.dropna().assign(age=0)", [True, True]),
        ("clean", "result = df", [False, True]),
        ("double", "def double(x): return 2 * abs(x)", [True]),
        ("double", "def double(x): return x * x", [False]),
    ],
)
def test_a_check_gives_the_grades_verdict_under_any_seed(
    judge, pets, released, name, answer, passes
):
    exercise = pets.find(name)
    submission = exercise.submission(notebook(*with_checks(**{name: answer})), "hw.ipynb")
    checked = judge.run_examples(released(exercise), submission)
    graded = judge.grade(exercise, submission, seed=99)
    visible = [test for test in graded.tests if test.is_visible]
    assert [test for test in checked.tests if test.is_visible] == visible
    assert [test.failure is None for test in visible] == passes


@pytest.mark.parametrize("name", ["size", "clean", "double"])
def test_nothing_hidden_is_released(judge, pets, name):
    given = judge.visible_tests(pets.find(name), Limits())
    everything = b"".join(given.files.values())
    assert given.count and not given.values
    # Rex is in the frame that is the answer, and the tests asked only for its shape and columns.
    assert [word for word in (b"SECRET", b"Rex", b"mistake", b"-77") if word in everything] == []


def test_a_local_name_brings_in_no_hidden_global(judge, write_exercise):
    suite = """
cases = x = n = [["SECRET"]]
def doubled(cases): return [[2 * x] for x in cases]
@pytest.fixture(name="few")
def _few(): return doubled([1, 2])
@visible
@pytest.mark.parametrize("n", [1])
def test_a(agree, few, n): agree(map(lambda x: x, few * n))
def test_b(agree): agree(cases)
"""
    given = judge.visible_tests(write_exercise("f", STUB, RIGHT, VISIBLE + suite), Limits())
    assert given.count == 1 and b"SECRET" not in b"".join(given.files.values())


def test_the_instructor_hears_of_a_value_that_is_given_away(judge, write_exercise):
    exercise = write_exercise(
        "n", "n = ...", "n = 1", VISIBLE + "@visible\ndef test_n(agree): agree()"
    )
    assert judge.visible_tests(exercise, Limits()).values == ["n"]


def test_a_query_has_visible_tests_too(judge, released, bank, tmp_path):
    files = bank_of(bank.find("top_earners"))
    files["tests/hidden/sql/test_top_earners.py"] += (
        b"\nimport pytest\npytestmark = pytest.mark.visible\n"
    )
    write_files(tmp_path / "own", files)
    exercise = Bank(tmp_path / "own").find("top_earners")
    given = released(exercise)
    for query in (exercise.solution, exercise.solution.replace("DESC", "ASC")):
        submission = exercise.submission(query.encode())
        graded, checked = judge.grade(exercise, submission), judge.run_examples(given, submission)
        assert [not t.failure for t in checked.tests[1:]] == [not t.failure for t in graded.tests]
    assert graded.status == "failed"


@pytest.mark.parametrize(
    ("suite", "why"),
    [
        (
            "@alternative\ndef other(x): return x + x\n"
            "@visible\ndef test_a(learner): assert learner.f(1) == other(1)",
            "uses other",
        ),
        (
            "@pytest.mark.parametrize('x', [1, pytest.param(2, marks=visible)])\n"
            "def test_a(agree, x): agree([[x]])",
            "only some cases",
        ),
        (
            "import random\nA = random.random()\nB = random.random()\n"
            "@visible\ndef test_a(agree): agree([[B]])",
            "does not act the same",
        ),
        (
            "import pathlib\n@visible\ndef test_a(agree):\n"
            "    agree([[(pathlib.Path(__file__).parents[3] / 'solutions').exists()]])",
            "only the declared data",
        ),
    ],
)
def test_what_would_leak_or_disagree_is_refused(judge, write_exercise, suite, why):
    with pytest.raises(BankError, match=why):
        judge.visible_tests(write_exercise("f", STUB, RIGHT, VISIBLE + suite), Limits())


def test_feedback_and_gradescope_show_only_the_visible_cases(judge, pets):
    exercise = pets.find("double")
    result = judge.grade(exercise, exercise.submission(b"def double(x): return x * x"))
    part = MarkedPart(AssignedExercise(exercise, 10, "double"), "double.py", result)
    grade = Grade(StudentRecord("1", "A"), [part], None, None)
    visible, hidden = without_hidden_cases(grade).parts[0].result.tests
    assert visible.failure.calls and not hidden.failure.calls
    listed = [(test.visibility, test.most) for test in report_of(grade, [], "hidden").tests]
    assert listed == [("visible", 5), ("hidden", 5)]
