"""Questions that ask for variables, and the data that they read."""

import pytest
from homework import ANSWERS, FILES, PETS, READ, notebook, with_checks, write_bank
from support import SANDBOX

from grader import languages
from grader.bank import Bank
from grader.bank.copying import bank_of, write_files
from grader.model.errors import BankError
from grader.services.authoring.verify import verify
from grader.services.classroom.assignment import read_assignment


@pytest.fixture
def mark(judge, pets):
    def run(name, *cells):
        exercise = pets.find(name) if isinstance(name, str) else name
        return judge.grade(exercise, exercise.submission(notebook(*cells), "hw.ipynb"))

    return run


@pytest.mark.parametrize("name", ANSWERS)
def test_each_answer_counts_as_it_stands_at_its_check(mark, name):
    assert mark(name, *with_checks(), "result = df = top = double = None").status == "passed"


@pytest.mark.parametrize("name", ["size", "clean", "oldest"])
def test_the_exercises_verify(judge, pets, name):
    assert verify(judge, pets.find(name), range(1), strict=False).problems == []


def test_without_a_check_the_next_answer_cell_ends_the_question(mark):
    cells = [f"# dsdrill: {name}\n{code}" for name, code in ANSWERS.items()]
    assert mark("size", *cells).status == "passed"


def test_an_answer_below_its_check_counts_only_if_there_is_none_above(mark):
    check, below = 'dsdrill_check("size")', "result = len(df)"
    assert mark("size", READ, "result = ...", check, below).status == "passed"
    result = mark("size", READ, "result = 0", check, below)
    assert result.status == "failed" and "cell 4, line 1" in str(result.notes[-1])


def test_an_unanswered_question_does_not_take_another_ones_value(mark):
    assert mark("clean", *with_checks(clean="result = ...")).status == "not_started"
    assert mark("size", *with_checks(size=f"{READ}\nresult = ...")).status == "not_started"


def test_a_mistake_is_named_and_tests_have_their_points(mark):
    result = mark("size", READ, "result = len(df.columns)")
    assert (result.score, result.mistake) == (0.25, "counts_columns")
    assert [test.is_visible for test in result.tests] == [True, False]


def test_a_wrong_frame_is_explained(mark):
    result = mark("clean", *with_checks(clean="result = df.dropna().assign(age=1)"))
    assert "column 'age'" in str(result.tests[-1].failure.explanation)


def test_a_variable_that_is_none_is_not_asked_for_a_return(mark):
    result = mark("clean", *with_checks(clean="result = df.dropna(inplace=True)"))
    for said in map(str, (result.diagnosis, result.tests[-1].failure.explanation)):
        assert said.startswith("`result` is None.")
        assert "inplace=True" in said


def test_an_error_is_shown_though_the_placeholder_is_still_there(mark):
    failure = mark("size", READ, "result = ...", "result = len(dff)").tests[0].failure
    assert failure.reason == "raised" and "dff" in failure.in_short


def test_a_change_made_through_a_function_and_an_alias_counts(mark):
    tidy = "def tidy(t):\n    t.dropna(inplace=True)\nsame = result = df\n_ = [tidy(same)]"
    assert mark("clean", *with_checks(clean=tidy)).status == "passed"


def test_a_rule_holds_for_the_answer_and_not_for_other_questions(mark):
    earlier = ANSWERS["clean"] + "\nprint(max(df.age))"
    assert mark("oldest", *with_checks(clean=earlier)).status == "passed"
    result = mark("oldest", *with_checks(oldest=ANSWERS["oldest"] + "\na = max(df.age)\ntop = a"))
    assert (result.score, result.tests[0].failure.reason) == (0, "rule")


def test_a_top_level_may_take_longer_than_a_test(mark, short_time_limit):
    slow = "import time\nend = time.process_time() + 1\nwhile time.process_time() < end: n = 4"
    assert mark("size", slow, "result = n if time.process_time() >= end else 0").score == 1


@pytest.mark.parametrize(
    "path",
    [
        '"pets.csv"',
        '"../data/pets.csv"',
        '"/content/pets.csv"',
        '"/content/" + "data/pets.csv"',
        '"/content/drive/MyDrive/ds 101/pets.csv"',
        r'r"C:\Users\me\Downloads\pets.csv"',
        '"/Users/me/hw" + "/pets.csv"',
        '"https://example.invalid/files/pets.csv?raw=true"',
    ],
)
def test_data_is_found_where_students_keep_it(mark, path):
    assert mark("size", f"import pandas as pd\nresult = len(pd.read_csv({path}))").score == 1


def test_an_assignment_may_declare_the_data_which_then_travels(mark, tmp_path):
    catalogue = FILES["exercises/pets/topic.toml"].replace('data = ["data/pets.csv"]', "")
    write_bank(tmp_path, **{"exercises/pets/topic.toml": catalogue, "pets.csv": PETS})
    (tmp_path / "data/pets.csv").unlink()
    (tmp_path / "a.toml").write_text('bank="."\ndata=["pets.csv"]\nexercises=["clean"]', "utf-8")
    (exercise,) = read_assignment(tmp_path / "a.toml", None).exercises
    write_files(tmp_path / "copy", bank_of(exercise))
    for each in (exercise, Bank(tmp_path / "copy").find("clean")):
        assert mark(each, *with_checks()).status == "passed"


def test_a_variable_may_be_a_table_past_the_limit_on_a_call(write_exercise, grade):
    code = "import numpy as np\nbig = np.arange(1_000_000.0)\n"
    exercise = write_exercise("big", "big = ...", code, "def test_all(agree): agree()")
    assert grade(exercise, code).status == "passed"


def test_a_change_in_place_needs_no_placeholder(write_exercise, mark):
    suite = "def test_it(agree): agree()"
    exercise = write_exercise("grow", "# Add 2.", "xs = [1, 2]", suite, 'variables = ["xs"]')
    before, check = ["xs = [1]", 'grader.check("q0")'], 'grader.check("grow")'
    assert mark(exercise, *before, "# Add 2.", check).status == "not_started"
    assert mark(exercise, *before, "xs.append(2)", check, "xs.clear()").status == "passed"


def test_an_object_cannot_agree_by_chance(write_exercise, grade):
    exercise = write_exercise("it", "it = ...", "it = object()", "def test_it(agree): agree()")
    with pytest.raises(BankError, match="not data"):
        grade(exercise, "it = object()")


def test_building_on_a_later_exercise_is_refused(write_exercise):
    with pytest.raises(BankError, match="builds on nothing"):
        write_exercise("it", "it = ...", "it = 1", "", 'builds_on = ["nothing"]')


def test_colabs_ways_of_fetching_a_file_work(mark):
    code = """
import io, pandas as pd
from google.colab import drive, files
drive.mount("/content/drive")
result = len(pd.read_csv(io.BytesIO(files.upload()["pets.csv"])))"""
    result = mark("size", code)
    assert (result.score, result.notes) == (1, [])


def test_only_a_questions_own_statements_are_compared_for_copying(pets):
    exercise = pets.find("clean")
    source = languages.read(exercise, exercise.submission(notebook(*with_checks()), "hw.ipynb"))
    assert source.own_text.strip() == ANSWERS["clean"]
    assert "read_csv" in exercise.solution and "read_csv" not in exercise.own_solution


def test_a_students_page_asks_for_no_file_that_a_notebook_never_had(dsdrill, pets, tmp_path):
    write_files(
        tmp_path / "class",
        {"ann/hw.html": b"<html></html>", "bo/hw.ipynb": notebook(*with_checks())},
    )
    dsdrill("grade", "class", "--bank", pets.root, "--exercises", "size", "--out", "out", *SANDBOX)
    page = (tmp_path / "out/feedback/ann.html").read_text(encoding="utf-8")
    assert "No answer to this question was found" in page
    assert "size.py" not in page
