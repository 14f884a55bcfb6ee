"""`check --examples`, which needs neither the suite nor the reference."""

import copy

import pytest
from practising import log_of, said
from support import SAMPLE, VARIANCE, prose, variance_returned_as


@pytest.fixture
def run(judges, bank):
    def run_examples(exercise, source):
        exercise = bank.find(exercise) if isinstance(exercise, str) else exercise
        return next(iter(judges.values())).run_examples(
            exercise, exercise.submission(source.encode("utf-8"))
        )

    return run_examples


@pytest.mark.parametrize("name", [*SAMPLE, "gaussian_nb", "give_raises"])
def test_the_reference_passes_and_the_stub_is_not_started(run, bank, name):
    exercise = bank.find(name)
    result = run(exercise, exercise.solution)
    assert (result.status, bool(result.tests)) == ("passed", True)
    assert run(exercise, exercise.stub).status == "not_started"


@pytest.mark.parametrize(
    ("expression", "status"),
    [
        ("np.float64(right)", "passed"),
        ("round(right)", "passed"),
        ("right + 1e-12", "passed"),
        ("print('noise') or right", "passed"),
        ("right + 0.01", "failed"),
        ("str(right)", "failed"),
        ("print(right)", "failed"),
        ("np.nan", "failed"),
    ],
)
def test_values_are_compared_and_not_text(run, expression, status):
    source = variance_returned_as(expression, "import numpy as np")
    assert run("sample_variance", source).status == status


@pytest.mark.parametrize(
    ("shown", "returned", "status"),
    [
        ("[1, 2]", "np.array([1.0, 2.0])", "passed"),
        ("{'a': 1, 'b': 2}", "dict(b=2, a=1)", "passed"),
        ("a    2.0\ndtype: float64", "pd.Series({'a': 2})", "passed"),
        ("   a\n0  2.0", "pd.DataFrame({'a': [2]})", "passed"),
        ("   a\n0  2.0", "pd.DataFrame({'a': [-2]})", "failed"),
        ("   a\n0  2.0", "pd.DataFrame({'b': [2]})", "failed"),
        ("1000000", "1000001", "failed"),
        ("['007']", "['7']", "failed"),
        ("'a b'", "'a  b'", "failed"),
    ],
)
def test_tables_and_containers_are_compared_by_value(run, write_exercise, shown, returned, status):
    stub = f'"""Task\n\n>>> f()\n{shown}\n"""\ndef f():\n    raise NotImplementedError\n'
    source = f"import numpy as np, pandas as pd\ndef f():\n    return {returned}\n"
    assert run(write_exercise("f", stub, "", ""), source).status == status


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 1", "sample_variance([2.0, 4.0, 9.0]) # (9 + 1 + 16) / 2 expected 13.0 got 1"),
        ("return values[9]", "IndexError"),
        ("import statistics; return statistics.variance(values)", "statistics.variance"),
        ("while True: pass", "Timed out"),
        ("import os; os._exit(0)", "0 of 1 examples"),
        ("return (", "line 2"),
    ],
)
def test_a_failure_is_explained(run, short_time_limit, body, told):
    result = run("sample_variance", f"def sample_variance(values):\n    {body}\n")
    assert (result.status, result.score) == ("failed", 0)
    assert told in prose(result)


def test_a_query_is_compared_by_its_rows(run, bank):
    query = bank.find("top_earners").solution.strip().removesuffix(";")
    moved = f"SELECT salary * 1.0 AS salary, employee, department FROM ({query})"
    assert run("top_earners", moved).status == "passed"
    for wrong in (f"{moved} LIMIT 2", f"{moved} UNION ALL {moved}", "SELECT nope"):
        assert run("top_earners", wrong).status == "failed"


def test_passing_the_examples_is_not_solving(workspace):
    (workspace / "exercises/statistics/sample_variance.py").write_text(VARIANCE, encoding="utf-8")
    assert "only the examples" in said(workspace, "check", "sample_variance", "--examples")
    assert "only the examples" in said(workspace, "check", "--examples", status=1)
    assert log_of(workspace).event_counts() == {}


@pytest.mark.parametrize(
    ("example", "returned", "status"),
    [
        ("f().tolist()\n[1, 2]", "(1, 2)", "passed"),
        ("f().round(1)\narray([0.3])", "[0.26]", "passed"),
        ("f().count(1)\n2", "np.array([1, 1, 2])", "passed"),
        ("f().tolist()\n['a', nan]", "pd.Series(['a', None], dtype=object)", "passed"),
        ("f()\n   a\nid\n0  2", "pd.DataFrame({'a': [2]})", "passed"),
        ("f()\n   a\n0  2", "pd.DataFrame({'a': [2]}).rename_axis('id', axis=1)", "passed"),
        ("f()  # doctest: +SKIP\n'one way'", "'another'", "passed"),
        ("f()  # doctest: +SKIP\n'one way'", "1 / 0", "failed"),
        ("f().tolist()\n[1, 2]", "(2, 1)", "failed"),
    ],
)
def test_other_forms_of_a_value_pass_with_no_suite(run, write_exercise, example, returned, status):
    stub = f'"""Task\n\n>>> {example}\n"""\ndef f():\n    raise NotImplementedError\n'
    exercise = write_exercise("f", stub, "", "")
    exercise.suite_path.unlink()
    source = f"import numpy as np, pandas as pd\ndef f():\n    return {returned}\n"
    assert run(exercise, source).status == status


def test_an_answer_that_the_suite_accepts_passes_whatever_the_example_shows(run, write_exercise):
    stub = '"""Task\n\n>>> f(2)\n[0, 1]\n"""\ndef f(n):\n    raise NotImplementedError\n'
    suite = "def test_any_order(agree):\n    agree([[2], [3]], on=sorted)"
    exercise = write_exercise("f", stub, "def f(n): return list(range(n))", suite)
    assert run(exercise, "def f(n): return list(range(n))[::-1]").status == "passed"
    assert run(exercise, "def f(n): return [1, 0]").status == "failed"


def test_rows_are_in_the_order_that_the_example_declares(run, bank):
    exercise = copy.copy(bank.find("top_earners"))
    exercise.stub = exercise.stub.replace("--\n", "--\n--   (ordered by salary)\n--\n", 1)
    query = exercise.solution.strip().removesuffix(";")
    for order, status in ("salary DESC, employee DESC", "passed"), ("salary", "failed"):
        assert run(exercise, f"SELECT * FROM ({query}) ORDER BY {order}").status == status
