"""What lies around an answer at the top level, in a file and in a notebook alike."""

import json

import pytest
from support import VARIANCE, prose, reasons

from grader.languages import notebooks
from grader.model.submission import NOTEBOOK

STUB = "def sample_variance(values): raise NotImplementedError"
WITH_DDOF = VARIANCE.replace("- 1)", "- DDOF)")


@pytest.fixture
def grade_both(judges, bank):
    """Gives the file's result, having checked that the notebook's verdict is the same."""
    judge = next(iter(judges.values()))

    def grade(*cells, name="sample_variance"):
        exercise = bank.find(name)
        file = judge.grade(exercise, exercise.submission("\n".join(cells).encode()))
        book = judge.grade(exercise, exercise.submission(notebooks.of_cells(cells), NOTEBOOK))
        assert (book.status, book.score, reasons(book)) == (file.status, file.score, reasons(file))
        return file

    return grade


@pytest.mark.parametrize(
    "scratch",
    [
        "import not_installed",
        "!pip install numpy",
        "rows = open('absent.csv').read()",
        "from google.colab import drive; drive.mount('/content')",
        "get_ipython().run_line_magic('matplotlib', 'inline')",
        "n = int(input())",
        "assert sample_variance([1, 2]) == 7",
        "print('oops'",
        "This is my answer",
        "while True: sample_variance([1, 2])",
        "sample_variance = sample_variance([1, 2])",
        "sum = 0",
        "import argparse; argparse.ArgumentParser().error('no arguments')",
    ],
)
def test_a_scratch_line_is_skipped_and_named(grade_both, scratch):
    result = grade_both(VARIANCE, scratch)
    assert result.status == "passed"
    assert "sample_variance.py, line 7" in prose(result)


def test_plain_definitions_and_a_main_block_need_no_note(grade_both):
    main = "if __name__ == '__main__':\n    print(spare())"
    assert grade_both("def spare(): ...", VARIANCE, VARIANCE, main).notes == []


@pytest.mark.parametrize(("steps", "status"), [(1, "passed"), (2, "failed")])
def test_a_statement_that_changes_what_the_answer_computes_is_run(grade_both, steps, status):
    cells = ["import itertools\nc = itertools.count()", *["x = next(c)"] * steps, "DDOF = next(c)"]
    assert grade_both(*cells, WITH_DDOF).status == status


def test_a_file_that_the_top_level_writes_can_be_read(grade_both):
    cells = ["with open('n.txt', 'w') as f: n = f.write('1')", "DDOF = int(open('n.txt').read())"]
    assert grade_both(*cells, WITH_DDOF).status == "passed"


def test_a_very_long_expression_is_read(grade_both):
    assert grade_both(VARIANCE, "x = " + "1 + " * 600 + "1").status == "passed"


def test_many_endless_statements_cost_no_marks(judges, bank, short_time_limit):
    exercise = bank.find("sample_variance")
    text = "T = [1]\nDDOF = T[0]\n" + WITH_DDOF + "while T: pass\n" * 8
    result = next(iter(judges.values())).grade(exercise, exercise.submission(text.encode()))
    assert (result.status, len(result.notes)) == ("passed", 8)


def test_a_failure_names_the_skipped_statement_behind_it(grade_both):
    result = grade_both("import not_installed\nDDOF = not_installed.ONE", WITH_DDOF)
    failure = result.tests[0].failure
    assert "line 1 was skipped: ModuleNotFoundError" in str(failure.explanation)
    assert (failure.missing_package, result.is_repeatable) == ("not_installed", False)


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        ([VARIANCE.replace("    return", "return")], "'return' outside function"),
        ([VARIANCE.replace("    mean", "mean")], "unexpected indent"),
        (["def one() return 1", VARIANCE.replace("- 1", "- one()")], "line 1"),
        ([STUB, VARIANCE.replace(":", "", 1)], "line 2"),
        (["!ls", VARIANCE.replace("def", "Def")], "line 2"),
    ],
)  # fmt: skip
def test_a_syntax_error_in_what_the_answer_needs_is_the_failure(grade_both, cells, told):
    result = grade_both(*cells)
    assert reasons(result)[0] == "syntax"
    assert told in result.tests[0].failure.in_short


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_half_a_surrogate_pair_in_an_output_is_harmless(encoding):
    cell = {"cell_type": "code", "source": "x = 'un café crème'", "outputs": ["HALF"]}
    text = json.dumps({"cells": [cell]}, ensure_ascii=False).replace("HALF", "\\ud83d")
    assert notebooks.slim(text.encode(encoding)) == notebooks.of_cells([cell["source"]])


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_a_query_in_another_encoding_passes(judges, bank, encoding):
    exercise = bank.find("top_earners")
    data = f"-- 每个部门工资最高的员工\n{exercise.solution}".encode(encoding, "replace")
    assert next(iter(judges.values())).grade(exercise, exercise.submission(data)).status == "passed"
