"""`run`, `debug` and `sql --failing`, as real commands."""

import json
import subprocess
import sys

import pytest
from interviews import FIRST, WRONG, begin

from grader.services.classroom.assignment import read_assignment
from grader.services.classroom.release import save_bundle

ONE_PER_DEPARTMENT = """
WITH ranked AS (
  SELECT *, row_number() OVER (PARTITION BY department_id ORDER BY salary DESC) AS place
  FROM employees)
SELECT d.name AS department, e.name AS employee, salary
FROM ranked e JOIN departments d ON d.id = e.department_id WHERE place = 1 ORDER BY salary DESC
"""


@pytest.fixture
def on(dsdrill, tmp_path):
    """Saves a file and runs a command on it. Gives all that is printed, on one line."""

    def run(name, source, command, *words, typed="", status=0):
        (tmp_path / name).write_text(source, encoding="utf-8")
        done = dsdrill(command, name, *words, typed=typed)
        assert done.returncode == status, done.stdout + done.stderr
        run.stdout = done.stdout
        return " ".join((done.stdout + done.stderr).split())

    return run


def output_of(script):
    command = [sys.executable, "-X", "utf8", "-"]  # a pipe on Windows would not take a drawn table
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_run_and_a_verbose_check_show_every_print(on):
    source = "def sample_variance(v):\n    for n in range(900): print('line', n)\n    return 7"
    shown = on("sample_variance.py", source, "run", "v = [1, 3]; sample_variance(v)")
    assert "line 898 line 899 yours 7 reference 2.0 They differ." in shown
    assert "line 899" in on("sample_variance.py", source, "check", "-v", status=1)


def test_arguments_alone_are_not_said_to_agree_with_the_reference(on):
    source = "def sample_variance(v):\n    return 7"
    shown = on("sample_variance.py", source, "run", "[1, 3]")
    assert "does not use your answer" in shown
    assert "reference" not in shown


def test_a_misspelled_column_is_not_blamed_on_another_dialect(on):
    shown = on("top_earners.sql", "SELECT e.salry FROM employees e", "run", status=1)
    assert 'Table "e" does not have a column named "salry"' in shown
    assert "MySQL" not in shown


def test_run_reports_an_error_and_a_call_that_is_not_python(on):
    source = "def sample_variance(v):\n    return v[9]"
    shown = on("sample_variance.py", source, "run", status=1)
    assert "IndexError" in shown
    assert "reference 13.0" in shown
    assert "not valid Python" in on("sample_variance.py", source, "run", "f(", status=2)


STOP = 3 if sys.version_info >= (3, 13) else 4  # pdb stops at breakpoint(), and once did after it


@pytest.mark.parametrize(
    ("body", "place", "value"),
    [
        ("x = 40\n    return x", "(2)sample_variance()", "name 'x' is not defined"),
        ("x = 40\n    breakpoint()\n    return x", f"({STOP})sample_variance()", "(Pdb) 41"),
        ("import json; x = 40\n    return json.loads('')", "(3)sample_variance()", "(Pdb) 41"),
    ],
    ids=["first line", "breakpoint", "post mortem"],
)
def test_debug_stops_in_the_learners_function(on, body, place, value):
    source = f"def sample_variance(values):\n    {body}\n"
    shown = on("sample_variance.py", source, "debug", typed="p x + 1\nq\n")
    assert f"sample_variance.py{place}" in shown
    assert value in shown


def test_debug_passes_over_scratch_code_and_stops_in_a_helper_file(on, tmp_path):
    (tmp_path / "tools.py").write_text("def mean(v):\n    return v.sum()\n", encoding="utf-8")
    source = "from tools import mean\ninput()\ndef sample_variance(v):\n    return mean(v)\n"
    shown = on("sample_variance.py", source, "debug", typed="p type(v)\nq\n")
    assert "tools.py(2)mean() -> return v.sum() (Pdb) <class 'list'>" in shown


def test_debug_replays_each_call_on_an_object(on):
    source = (
        "class LinearRegression:\n"
        "    def fit(self, X, y):\n        self.weights_, self.intercept_ = X[0] * 0, 77\n"
        "        return self\n"
        "    def predict(self, X):\n        return X[:, 0]\n"
    )
    shown = on("linear_regression.py", source, "debug", typed="p type(X)\nc\nc\nc\n")
    assert "(3)fit()" in shown
    assert "numpy.ndarray" in shown
    assert "77" in shown.partition("(Pdb)")[2]


def test_the_script_holds_the_suites_own_models(on):
    source = "def bagging(make_model, X, y, X_new, *_):\n"
    source += "    return make_model().fit(X, y).predict(X_new), 0.125"
    on("bagging.py", source, "debug", "--code")
    assert "0.125" in output_of(on.stdout)


def test_the_script_follows_the_file_and_needs_no_dsdrill(on, tmp_path):
    on("sample_variance.py", WRONG.decode(), "debug", "--code")
    assert "grader" not in on.stdout
    wrong = float(output_of(on.stdout))
    (tmp_path / "sample_variance.py").write_text("def sample_variance(v): return -1", "utf-8")
    assert wrong > 0 > float(output_of(on.stdout))


def test_the_script_repeats_the_calls_that_left_state_behind(on, bank):
    source = (
        "def inorder(root, out=[]):\n    if root:\n"
        "        inorder(root.left); out.append(root.value); inorder(root.right)\n"
        "    return out\n"
    )
    on("inorder.py", source, "debug", "--code")
    assert "earlier_root" in on.stdout
    alone = "\n".join(x for x in on.stdout.splitlines() if not x.startswith("inorder(earlier"))
    assert output_of(on.stdout) != output_of(alone)


def test_the_script_of_an_example_has_what_the_stub_gave(on):
    on("inorder.py", "def inorder(root): return [root.value]", "debug", "--code", "--examples")
    assert output_of(on.stdout) == "[4]\n"


def test_a_part_of_a_query_runs_on_the_example(on):
    assert "place" in on("top_earners.sql", ONE_PER_DEPARTMENT, "run", "ranked")
    own = "WITH a AS (SELECT max(place) * 111 AS n FROM ranked WHERE place < 3) SELECT n FROM a"
    assert "222" in on("top_earners.sql", ONE_PER_DEPARTMENT, "run", own)
    assert "ranked, departments" in on("top_earners.sql", ONE_PER_DEPARTMENT, "run", "x", status=2)
    assert "yours" in on("give_raises.sql", "DELETE FROM employees", "run", "employees")


def test_the_prompt_and_the_script_have_the_shrunken_database(on):
    count = "SELECT count(*) || ' tied at ' || count(DISTINCT salary) FROM employees"
    assert "2 tied at 1" in on(
        "top_earners.sql", ONE_PER_DEPARTMENT, "sql", "--failing", "-c", count
    )
    on("top_earners.sql", ONE_PER_DEPARTMENT, "debug", "--code")
    assert output_of(on.stdout + "print(len(db.table('employees')))").endswith("2\n")


def assert_only_examples_are_shown(dsdrill, folder):
    assert "expected  13.0" in dsdrill("run", "sample_variance", cwd=folder).stdout
    own = dsdrill("run", "sample_variance", "sample_variance([0, 74])", cwd=folder).stdout
    assert "1369.0" in own
    assert "2738" not in own
    script = dsdrill("debug", "sample_variance", "--code", cwd=folder).stdout
    assert "sample_variance([2.0, 4.0, 9.0])" in script


def test_an_interview_keeps_the_reference_and_the_hidden_cases_back(dsdrill, workspace, bank):
    path = begin(workspace, bank).paths[FIRST]
    path.write_bytes(WRONG)
    assert_only_examples_are_shown(dsdrill, workspace)
    from_outside = dsdrill("run", path, "sample_variance([0, 74])").stdout
    assert "1369.0" in from_outside
    assert "2738" not in from_outside


def test_a_bundle_does_too(dsdrill, tmp_path):
    settings = 'title = "One"\nexercises = { sample_variance = 1 }\n'
    (tmp_path / "hw.toml").write_text(settings, encoding="utf-8")
    save_bundle(read_assignment(tmp_path / "hw.toml", None), tmp_path / "hw")
    (tmp_path / "hw/sample_variance.py").write_bytes(WRONG)
    assert_only_examples_are_shown(dsdrill, tmp_path / "hw")


def test_what_a_suite_prints_stays_out_of_the_script_and_the_json(on, write_exercise):
    exercise = write_exercise(
        "double",
        '"""Double x."""\ndef double(x):\n    raise NotImplementedError',
        "def double(x):\n    return 2 * x",
        "print('a note')\ndef test_doubles(agree):\n    print('a note')\n    agree([[3], [4]])",
    )
    answer = "double.py", "def double(x):\n    return x"
    on(*answer, "debug", "--code", "--bank", exercise.root)
    assert "double(" in on.stdout and "a note" not in on.stdout
    assert "a note" in on(*answer, "check", "--json", "--bank", exercise.root, status=1)
    assert json.loads(on.stdout)["exercises"][0]["status"] == "failed"
