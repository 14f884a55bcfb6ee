"""Answers of several files, and answers that read the data that was given out."""

import pytest
from interviews import FIRST, Clock, begin, save
from practising import said
from support import VARIANCE, prose, reasons
from test_grade_support import BANK, RIGHT, SPREAD, answers, run, write, zipped
from test_intake import MERGE, Reading

from grader.bank import Bank
from grader.bank.copying import bank_of, write_files
from grader.languages import notebooks
from grader.services.interview.scoring import finish
from grader.services.practice.checking import Answer

HELPER = VARIANCE.replace("sample_variance", "variance")
USES_HELPER = "import utils\ndef sample_variance(values):\n    return utils.variance(values)\n"


@pytest.fixture
def grade_files(judges, bank, tmp_path):
    def grade(files, exercise="sample_variance"):
        exercise = bank.find(exercise) if isinstance(exercise, str) else exercise
        path = write(tmp_path / "mine", files) / next(iter(files))
        return Answer.in_file(exercise, path).judged(next(iter(judges.values())))

    return grade


@pytest.mark.parametrize(
    "files",
    [
        {"utils.py": HELPER.encode("utf-16")},
        {"utils.py": f"!pip install x\nimport not_installed\n{HELPER}open('absent.csv')"},
        {"utils.py": "from more import *", "more.py": f"import utils\n{HELPER}"},
        {"utils/__init__.py": "from .a import variance", "utils/a.py": HELPER},
        {"utils.py": "from lib.a import (\n  variance,\n)", "lib/a.py": HELPER},
        {"utils.py": "from . import more\nvariance = more.variance", "more.py": HELPER},
        {"utils.py": f"import random, numpy\nrandom.seed, numpy.pi\n{HELPER}", "numpy.py": "quit()",
         "random.py": "quit()", "conftest.py": "quit()"},
    ],
)  # fmt: skip
def test_helpers_are_imported(grade_files, files):
    assert grade_files({"sample_variance.py": USES_HELPER, **files}).status == "passed"


def test_the_answer_may_be_imported_below_the_stub(grade_files, bank):
    text = bank.find("sample_variance").stub + "from utils import sample_variance"
    assert grade_files({"sample_variance.py": text, "utils.py": VARIANCE}).status == "passed"


def test_a_notebook_may_have_helpers(grade_files):
    files = {"hw.ipynb": notebooks.of_cells(["!ls", USES_HELPER]), "utils.py": HELPER}
    assert grade_files(files).status == "passed"


@pytest.mark.parametrize(
    ("helper", "reason", "told"),
    [
        ("\ndef variance(values): return 1 / 0", "raised", "utils.py, line 2, in variance"),
        ("\ndef variance(values) return 1", "syntax", "utils.py, line 2"),
        ("import statistics\ndef variance(v): return statistics.variance(v)", "rule", "utils.py"),
        ("from statistics import variance", "rule", "statistics.variance"),
        ("#" * 2**20 + "\n", "syntax", "past the limit"),
    ],
    ids=["raises", "syntax", "banned call", "banned alias", "too large"],
)
def test_a_helper_is_under_the_same_rules(grade_files, helper, reason, told):
    result = grade_files({"sample_variance.py": USES_HELPER, "utils.py": helper})
    assert (reasons(result)[0], result.score) == (reason, 0)
    assert told in prose(result)


def test_a_helpers_lines_are_counted(grade_files, write_exercise):
    exercise = write_exercise(
        "total",
        "def total(n): raise NotImplementedError",
        "def total(n): return n * (n - 1) // 2",
        "def test_is_quick(within): within([[1000]], lines=20)",
        "allowed = []",
    )
    slow = "def total(n):\n    t = 0\n    for i in range(n):\n        t += i\n    return t"
    for helper, reason in [(slow, "budget"), (exercise.solution, None)]:
        files = {"total.py": "from utils import total", "utils.py": helper}
        assert reasons(grade_files(files, exercise)) == [reason]


def test_the_reference_is_no_helper(tmp_path):
    write(tmp_path, BANK | {"bank/spread.py": "from solutions.trial.spread import spread"})
    assert "✗" in said(
        tmp_path, "check", "bank/spread.py", "--bank", str(tmp_path / "bank"), status=1
    )


def test_a_workspace_answer_has_its_helpers(workspace):
    files = {"sample_variance.py": USES_HELPER, "utils.py": HELPER}
    write(workspace / "exercises/statistics", files)
    assert said(workspace, "check", "sample_variance").startswith("✓")


def test_an_interview_grades_the_helpers_that_were_saved_in_time(workspace, bank):
    interview = begin(workspace, bank, Clock())
    helper = interview.paths[FIRST].with_name("utils.py")
    helper.write_text(HELPER, encoding="utf-8")
    save(interview, USES_HELPER.encode(), after=5)
    interview.close()
    helper.write_text("", encoding="utf-8")
    assert finish(interview, bank).coding[0].score == 1


def test_the_latest_copy_of_a_helper_counts_and_can_be_late(tmp_path, bank):
    files = {
        "doe_1_100_merge_sort.py": "from utils import f\ndef merge_sort(x): return f(x)",
        "doe_1_101_utils.py": "def f(x): return x",
        "doe_LATE_1_102_utils-1.py": "def f(x): return x[:]",
    }
    write(tmp_path, {"all.zip": zipped(files)})
    student = Reading(tmp_path / "all.zip", bank.select_all([MERGE]))["1"]
    answer = student.answers[MERGE]
    assert answer.submission.helpers == {"utils.py": b"def f(x): return x[:]"}
    assert (answer.marked_late, student.unmatched) == (True, [])


def test_a_class_may_use_helpers_and_the_data_that_was_given_out(tmp_path):
    reading = "def spread(v):\n    return max(v) - min(v) + int(open({!r}).read())".format
    uses = "import utils\ndef spread(values): return utils.width(values)"
    catalogue = "bank/exercises/trial/topic.toml"
    files = {
        catalogue: BANK[catalogue] + '\ndata = ["data/given.txt"]\n',
        "bank/data/given.txt": "0",
        "bank/data/secret.txt": "0",
        "class/ann/utils.py": RIGHT.replace("spread", "width"),
        "class/bo/utils.py": "def width(values): return -1",
    }
    paths = {"cy": "data/given.txt", "di": "../../data/given.txt", "ed": "data/secret.txt"}
    readers = {student: reading(path) for student, path in paths.items()}
    write(tmp_path, BANK | files | answers(ann=uses, bo=uses, **readers))
    scores = run(tmp_path, *SPREAD).column("score")
    assert {student for student, score in scores.items() if float(score)} == {"ann", "cy", "di"}
    for student, status in [("di", 0), ("ed", 1)]:
        words = "check", f"class/{student}/spread.py", "--bank", str(tmp_path / "bank")
        said(tmp_path, *words, status=status)


def test_the_given_data_goes_with_an_exercise_to_another_machine(bank, tmp_path):
    write_files(tmp_path, bank_of(bank.find("wine_prices")))
    exercise = Bank(tmp_path).find("wine_prices")
    assert exercise.entry.data == ("data/wine_prices.csv",)
    assert (tmp_path / "data/wine_prices.csv").is_file()
