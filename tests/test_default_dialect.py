"""A workspace's or an assignment's dialect reaches every place where a query is graded."""

import json

from support import SANDBOX

from grader.services.classroom import gradescope, release
from grader.services.classroom.assignment import read_assignment
from grader.services.practice.workspace import Workspace

# Right only where NULLs sort first.
QUERY = """SELECT id, principal, reviewed_on FROM loans WHERE status = 'open'
ORDER BY principal DESC, reviewed_on, id LIMIT 3"""
ASSIGNMENT = 'exercises = ["largest_open_loans"]\n'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_workspace_reads_its_queries_in_its_dialect(dsdrill, tmp_path):
    assert dsdrill("init", "work", "--dialect", "mysql").returncode == 0
    write(tmp_path / "work/sql/largest_open_loans.sql", QUERY)
    done = dsdrill("check", "largest_open_loans", cwd=tmp_path / "work")
    assert (done.returncode, "read as MySQL" in done.stdout) == (0, True)
    done = dsdrill("sql", "-c", "SELECT 1 / 0 AS x", cwd=tmp_path / "work")
    assert done.stdout.split()[-1] == "NULL"


def test_a_mistyped_dialect_is_named_and_can_be_mended(dsdrill, workspace):
    write(workspace / ".dsdrill/workspace.toml", 'format = 2\ndialect = "msql"\n')
    done = dsdrill("list", cwd=workspace)
    assert (done.returncode, "not msql" in " ".join(done.stderr.split())) == (2, True)
    assert dsdrill("init", ".", "--dialect", "sqlite", cwd=workspace).returncode == 0
    assert Workspace(workspace).dialect == "sqlite"


def test_a_stored_verdict_is_not_reused_once_the_dialect_changes(dsdrill, tmp_path):
    write(tmp_path / "class/ada/largest_open_loans.sql", QUERY)
    reports = []
    for setting in ("", 'dialect = "mysql"'):
        write(tmp_path / "hw.toml", ASSIGNMENT + setting)
        done = dsdrill("grade", "class", "-a", "hw.toml", "--out", "out", "--jobs", 1, *SANDBOX)
        assert done.returncode == 0, done.stderr
        reports.append((tmp_path / "out/results.json").read_text("utf-8"))
    assert ['"other_dialect"' in report for report in reports] == [True, False]
    assert "MySQL" in reports[1]


def test_a_bundle_and_gradescope_carry_the_dialect(tmp_path):
    path = write(tmp_path / "hw.toml", ASSIGNMENT + 'dialect = "mysql"')
    assignment = read_assignment(path, None)
    release.save_bundle(assignment, tmp_path / "bundle")
    assert Workspace(tmp_path / "bundle").open_bank().dialect == "mysql"
    assert "Write your queries for MySQL." in (tmp_path / "bundle/README.md").read_text("utf-8")
    files = gradescope.autograder(assignment, "visible", is_sandboxed=False)
    assert json.loads(files["settings.json"])["dialect"] == "mysql"
    release.save(files, tmp_path / "autograder/source", as_zip=False)
    write(tmp_path / "autograder/submission/largest_open_loans.sql", QUERY)
    assert gradescope.grade_submission(tmp_path / "autograder").score == 10
