"""A query exercise, answered in pandas."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from interviews import begin
from playwright.sync_api import expect
from practising import command, log_of, said
from support import SANDBOX, prose, reasons

from grader.bank import Bank
from grader.languages.notebooks import of_cells
from grader.services.practice import coach
from grader.services.practice.workspace import Workspace

pytestmark = pytest.mark.slow
FILE = "top_earners.py"
HEAD = "import pandas as pd\ndef top_earners(departments, employees):\n"
STAFF = """\
    staff = employees.merge(departments, left_on="department_id", right_on="id")
    staff = staff.rename(columns={"name_x": "employee", "name_y": "department"})
    top = staff[staff.salary == staff.groupby("id_y").salary.transform("max")]
    top = top.sort_values("salary", ascending=False)[["department", "employee", "salary"]]
"""
RIGHT = f"{HEAD}{STAFF}    return top\n"
LOSES_TIES = RIGHT.replace("    top = top.sort", '    top = top.drop_duplicates("id_y").sort')


def tables(result):
    (lead,) = (test for test in result.tests if test.name == result.lead_test)
    return {label: len(shown.rows) for label, shown in lead.failure.exhibits}


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
@pytest.mark.parametrize("hint", ["DataFrame", "pd.Dataframe"])
def test_an_annotation_may_name_what_does_not_exist(grade, hint):
    assert grade(FILE, RIGHT.replace("employees):", f"employees: {hint}):")).status == "passed"


def test_a_right_answer_passes_under_the_id_of_the_query(grade_each_way):
    result = grade_each_way(FILE, RIGHT)
    assert (result.id, result.status) == ("sql/top_earners", "passed")


@pytest.mark.parametrize(
    "source",
    [
        RIGHT.replace("departments, employees", "employees, departments"),
        RIGHT.replace("return top", "return top.set_index(['department', 'employee'])"),
        RIGHT.replace("return top", "return top.set_index(['department', 'employee']).salary"),
        RIGHT.replace("return top", "return top.rename_axis('row')"),
        RIGHT.replace("return top", "return top.convert_dtypes().iloc[:, ::-1]"),
        RIGHT.replace("return top", "employees.drop(employees.index, inplace=True); return top"),
    ],
)
def test_the_order_of_parameters_the_index_and_the_dtypes_do_not_matter(grade, source):
    assert grade(FILE, source).status == "passed"


def test_a_failure_is_shrunk_and_gets_a_cause_in_the_words_of_pandas(grade):
    result = grade(FILE, LOSES_TIES)
    assert tables(result) == {"departments": 1, "employees": 2, "expected": 2, "got": 1}
    assert "drop_duplicates" in result.diagnosis
    assert 0.6 <= result.score < 1


def test_a_mistake_of_the_query_that_is_shared_explains_a_pandas_answer(grade):
    source = """
        def earns_more_than_manager(employees):
            pairs = employees.merge(employees, left_on="manager_id", right_on="id")
            pairs = pairs.assign(gap=pairs.salary_x - pairs.salary_y).query("gap >= 0")
            names = {"name_x": "employee", "name_y": "manager"}
            return pairs.rename(columns=names)[["employee", "manager", "gap"]]
    """
    assert grade("earns_more_than_manager.py", source).mistake == "includes_equal_pay"


def test_a_general_cause_names_no_clause_of_sql(grade):
    result = grade(FILE, RIGHT.replace("ascending=False", "ascending=True"))
    assert "sort_values" in result.diagnosis
    assert "ORDER BY" not in prose(result)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (RIGHT.replace("return top", "top"), "Did you forget `return`"),
        (RIGHT.replace("return top", "return top.values"), "ndarray, and not a DataFrame"),
        (RIGHT.replace("(departments,", "(teams,"), "No table is named teams"),
        (RIGHT.replace('"id_y"', '"dept"'), "KeyError: 'dept'"),
    ],
)
def test_an_answer_of_the_wrong_form_is_told_why(grade, source, words):
    result = grade(FILE, source)
    assert result.score == 0
    assert words in prose(result)


@pytest.mark.parametrize("call", ["duckdb.connect()", "sqlite3.connect(':memory:')"])
def test_a_query_cannot_pass_for_pandas(grade, call):
    source = RIGHT.replace("return top", f"import duckdb, sqlite3; {call}.close(); return top")
    assert set(reasons(grade(FILE, source))) == {"rule"}


def test_the_dtypes_follow_from_the_schema_and_not_from_the_rows(grade):
    checks = """\
    assert list(employees) == ["id", "name", "department_id", "salary"]
    assert [dtype.kind for dtype in employees.dtypes] == ["i", "O", "f", "f"]
    employees.name.str.lower()
"""
    assert grade(FILE, RIGHT.replace(STAFF, checks + STAFF)).status == "passed"


def test_a_name_means_the_answer_that_was_saved_last(workspace, bank):
    query, frame = (workspace / "sql" / f"top_earners.{suffix}" for suffix in ("sql", "py"))
    assert "dsdrill show top_earners.py" in said(workspace, "show", "top_earners")
    assert not frame.exists()
    assert "departments: pd.DataFrame" in said(workspace, "show", FILE)
    assert "not started" in said(workspace, "check", FILE, status=1)
    query.write_text(bank.find("top_earners").solution, encoding="utf-8")
    frame.write_text(LOSES_TIES, encoding="utf-8")
    os.utime(query, (0, 0))
    assert "drop_duplicates" in said(workspace, "check", "top_earners", status=1)
    assert "def top_earners" in said(workspace, "solution", "top_earners")
    said(workspace, "show", FILE)
    assert frame.read_text(encoding="utf-8") == LOSES_TIES
    os.utime(frame, (0, 0))
    os.utime(query)
    assert "✓" in said(workspace, "check", "top_earners")


def test_it_solves_the_exercise_and_a_review_clears_both_answers(workspace, bank):
    exercise, place = bank.find("top_earners"), Workspace(workspace)
    (workspace / "sql" / FILE).write_text(RIGHT, encoding="utf-8")
    said(workspace, "check", f"sql/{FILE}")
    (state,) = coach.exercise_states([exercise], place, log_of(workspace))
    assert state.status == "solved"
    backup = coach.start_again(exercise, place, log_of(workspace), "review")
    assert backup.read_text(encoding="utf-8") == RIGHT
    assert not any(map(place.holds_work, exercise.in_each_language))


def test_run_knows_the_tables_and_a_script_replays_the_failure(workspace):
    (workspace / "sql" / FILE).write_text(LOSES_TIES, encoding="utf-8")
    assert "They differ" in said(workspace, "run", "top_earners")
    assert "yours (5, 4)" in said(workspace, "run", "top_earners", "employees.shape")
    script = command(workspace, "debug", "top_earners", "--code").stdout
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert (ran.stderr, len(ran.stdout.splitlines())) == ("", 2)


def test_a_notebook_may_hold_it_beside_an_untouched_query(tmp_path):
    cells = ["%%sql\n-- dsdrill: top_earners\n", RIGHT]
    (tmp_path / "mine.ipynb").write_bytes(of_cells(cells))
    assert "✓ sql/top_earners" in said(tmp_path, "check", "mine.ipynb")


@pytest.mark.parametrize(("setting", "score"), [("", 1), ("pandas = false", 0)])
def test_a_class_may_answer_in_pandas_unless_the_assignment_says_no(
    dsdrill, tmp_path, bank, setting, score
):
    exercise = bank.find("top_earners")
    handed_in = {
        f"ann/{FILE}": RIGHT,
        "ann/top_earners.sql": exercise.stub,
        f"bob/{FILE}": exercise.in_language("pandas").solution,
        f"cy/{FILE}": LOSES_TIES,
        "cy/top_earners.sql": exercise.solution,
    }
    for name, text in handed_in.items():
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    (tmp_path / "hw.toml").write_text(f'{setting}\nexercises = ["top_earners"]', encoding="utf-8")
    done = dsdrill("grade", "class", "-a", "hw.toml", "--out", "out", *SANDBOX)
    assert done.returncode == 0, done.stderr
    stored = (tmp_path / "out" / "results.json").read_text(encoding="utf-8")
    scores = [one["exercises"][0]["score"] for one in json.loads(stored)["students"]]
    assert scores == [score, score, 1]
    assert ("answers top_earners in pandas" in stored) == bool(score)


def test_a_private_bank_takes_pandas_only_where_its_author_says_so(tmp_path, grade):
    said(tmp_path, "author", "new", "busy", "--sql", "--bank", "course")
    (tmp_path / "busy.py").write_text("def busy(): ...", encoding="utf-8")
    refusal = said(tmp_path, "check", "busy.py", "--bank", "course", status=2)
    assert "cannot answer busy, which asks for busy.sql" in refusal
    (catalogue,) = (tmp_path / "course" / "sql" / "schemas").glob("*.toml")
    catalogue.write_text(f"pandas = true\n{catalogue.read_text('utf-8')}", encoding="utf-8")
    exercise = Bank(tmp_path / "course").find("busy.py")
    assert grade(exercise, exercise.stub).status == "not_started"
    assert "no reference in pandas" in said(tmp_path, "verify", "--bank", "course")


def test_verify_finds_a_wrong_pandas_reference(tmp_path, bank):
    for folder in "sql", "solutions/sql", "tests/hidden/sql":
        shutil.copytree(bank.root / folder, tmp_path / "copy" / folder)
    (tmp_path / "copy" / "solutions" / "sql" / FILE).write_text(LOSES_TIES, encoding="utf-8")
    found = said(tmp_path, "verify", "top_earners", "--bank", "copy", status=1)
    assert "In pandas: The reference fails" in found


def test_the_page_changes_language_and_explores_the_failing_database(page, served):
    (served.folder / "sql" / FILE).write_text(LOSES_TIES, encoding="utf-8")
    page.goto("/exercises/sql/top_earners")
    page.get_by_role("link", name="pandas").click()
    expect(page.locator(".cm-content")).to_contain_text("drop_duplicates")
    page.get_by_role("button", name="Submit").click()
    page.get_by_role("button", name="Explore the failing database").click()
    expect(page.locator(".of-failing tbody tr")).to_have_count(3)
    page.get_by_label("Your input").fill("len(employees) * 111")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome")).to_contain_text("222")


def test_the_later_hints_are_in_the_language_of_the_answer(bank, workspace):
    for exercise in bank.exercises:
        for other in exercise.in_each_language[1:]:
            assert [hint[:5] for hint in other.hints] == [exercise.hints[0][:5], "Trap:", "Idea:"]
    query = bank.find("top_earners")
    assert query.hints[0] in said(workspace, "hint", "top_earners")
    (workspace / "sql" / FILE).write_text(HEAD + STAFF, "utf-8")
    assert said(workspace, "hint", "top_earners").endswith(query.in_language("pandas").hints[1])
    assert query.hints[2] in said(workspace, "hint", "top_earners.sql")


def test_an_interview_says_that_it_takes_only_the_query(bank, workspace):
    interview = begin(workspace, bank, ids=["top_earners"])
    assert "only the query" in said(workspace, "mock", "submit", FILE, status=2)
    said(workspace, "hint", FILE)
    assert bank.find("top_earners").hints[1] in said(workspace, "hint", FILE)
    interview.cancel()
