import json
import sqlite3
from contextlib import closing

import click
import pytest
from support import VARIANCE

MERGE_SORT = "exercises/sorting/merge_sort.py"


def test_a_learner_goes_from_init_to_a_pass(dsdrill, workspace, bank):
    for name in ("merge_sort", "top_earners"):
        exercise = bank.find(name)
        done = dsdrill("check", name, cwd=workspace)
        assert (done.returncode, "not started" in done.stdout) == (1, True)
        (workspace / exercise.relative_path).write_text(exercise.solution, encoding="utf-8")
        done = dsdrill("check", exercise.id, cwd=workspace / "exercises")
        assert (done.returncode, done.stdout.startswith(f"✓ {exercise.id}")) == (0, True)
    done = dsdrill("check", cwd=workspace)
    assert done.returncode == 1
    assert done.stdout.endswith(f"2 passed, {len(bank.exercises) - 2} not started.\n")


def test_a_workspace_holds_stubs_and_no_answers(workspace, bank):
    files = {path for path in workspace.rglob("*") if path.suffix in (".py", ".sql")}
    stubs = {workspace / exercise.relative_path for exercise in bank.exercises}
    assert {path.parent for path in files - stubs} == {workspace / "sql" / "schemas"}
    assert stubs <= files


def test_init_again_restores_stubs_and_overwrites_nothing(dsdrill, workspace):
    (workspace / MERGE_SORT).write_bytes(b"my work")
    (workspace / "sql/top_earners.sql").unlink()
    assert "Added 1 stub " in dsdrill("init", workspace).stdout
    assert (workspace / MERGE_SORT).read_bytes() == b"my work"
    assert (workspace / "sql/top_earners.sql").exists()


def test_a_workspace_is_not_made_inside_another(dsdrill, workspace):
    done = dsdrill("init", "practice", cwd=workspace)
    assert (done.returncode, "dsdrill init ." in done.stderr) == (2, True)


def test_reset_keeps_every_backup(dsdrill, workspace, bank):
    for work in (b"first \xff try", b"second try"):
        (workspace / MERGE_SORT).write_bytes(work)
        done = dsdrill("reset", "merge_sort", cwd=workspace)
        assert (workspace / done.stdout.split("kept in ")[1].strip()).read_bytes() == work
    assert "kept" not in dsdrill("reset", "merge_sort", cwd=workspace).stdout
    assert len(list(workspace.glob(".dsdrill/backups/*/*"))) == 2
    assert (workspace / MERGE_SORT).read_text(encoding="utf-8") == bank.find("merge_sort").stub


def test_list_gives_the_fixed_json(dsdrill, bank):
    entries = json.loads(dsdrill("list", "--json").stdout)
    assert [entry["id"] for entry in entries] == [exercise.id for exercise in bank.exercises]
    (entry,) = (entry for entry in entries if entry["id"] == "sql/top_earners")
    assert (entry["topic"], entry["difficulty"]) == ("sql", "medium")


def test_check_gives_the_fixed_json_for_a_path_with_no_workspace(dsdrill, tmp_path):
    source = "print('noise')\n" + VARIANCE.replace("(len(values) - 1)", "len(values)")
    (tmp_path / "Sample_Variance.py").write_text(source, encoding="utf-8")
    done = dsdrill("check", "Sample_Variance.py", "--json", "--seed", "7")
    (result,) = json.loads(done.stdout)["exercises"]
    assert done.returncode == 1
    assert (result["id"], result["status"]) == ("statistics/sample_variance", "failed")
    assert (result["score"], result["seed"]) == (0, 7)
    assert result["diagnosis"] == "You divided by n. A sample's variance divides by n - 1."
    first = result["tests"][0]
    assert (first["name"], first["status"]) == ("matches the definition", "failed")
    assert first["message"] == "sample_variance([1, 2])\nexpected  0.5\ngot       0.25"


def test_check_takes_topics_and_folders(dsdrill, workspace, tmp_path, bank):
    sorts = [exercise.id for exercise in bank.select("sorting")]
    for target, cwd in (("sorting", workspace), (workspace / "exercises/sorting", tmp_path)):
        results = json.loads(dsdrill("check", target, "--json", cwd=cwd).stdout)["exercises"]
        assert {(r["id"], r["status"]) for r in results} == {(id, "not_started") for id in sorts}


def test_hints_come_one_at_a_time_and_start_again_after_a_reset(dsdrill, workspace, bank):
    shown = [dsdrill("hint", "entropy", cwd=workspace).stdout for _ in range(4)]
    assert [text.count("Hint ") for text in shown] == [1, 2, 3, 3]
    assert bank.find("entropy").entry.hints[1] in " ".join(shown[1].split())
    dsdrill("reset", "entropy", cwd=workspace)
    assert dsdrill("hint", "entropy", cwd=workspace).stdout == shown[0]


def test_outside_a_workspace_everything_is_stored_in_dsdrill_home(dsdrill, tmp_path):
    assert "Hint 2" in [dsdrill("hint", "entropy") for _ in range(2)][1].stdout
    assert [path.name for path in tmp_path.rglob("*")] == ["home", "progress.sqlite3"]


def test_show_gives_the_statement_and_signature(dsdrill):
    shown = dsdrill("show", "roc_auc").stdout
    assert "counts as half" in shown
    assert "def roc_auc(y_true: list[int], scores: list[float]) -> float" in shown


@pytest.mark.parametrize("filename", ["pca.py", "top_earners.sql"])
def test_the_printed_solution_passes(dsdrill, tmp_path, filename):
    printed = dsdrill("solution", filename.partition(".")[0]).stdout
    (tmp_path / filename).write_text(printed, encoding="utf-8")
    assert dsdrill("check", filename).returncode == 0


def test_demo_really_grades(dsdrill):
    done = dsdrill("demo")
    assert done.returncode == 0
    assert done.stdout.count("\n✓ ") == 1
    assert done.stdout.count("\n✗ ") == 4
    assert done.stdout.count("Likely cause") == 3


@pytest.mark.parametrize("command", ["show", "hint", "solution", "reset", "check", "verify"])
def test_a_mistyped_name_gets_did_you_mean(dsdrill, command):
    done = dsdrill(command, "mergesrot")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Did you mean merge_sort?" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chek"], "No such command 'chek'"),
        pytest.param(
            ["chek"],
            "Did you mean 'check'?",
            marks=pytest.mark.skipif(not hasattr(click, "NoSuchCommand"), reason="needs click 8.4"),
        ),
        (["check"], "no workspace"),
        (["check", "merge_sort", "--json"], "no workspace"),
        (["check", "absent/merge_sort.py"], "There is no file"),
        (["check", "mergesort.py"], "Did you mean merge_sort.py?"),
        (["check", "give_raises.py"], "which asks for give_raises.sql"),
        (["check", "."], "No file in . is named after an exercise"),
        (["check", "--seed", "x"], "not a valid integer"),
        (["show", "sorting"], "is a topic"),
        (["show", "\x1b[2J"], "\\x1b[2J"),
        (["reset", "merge_sort"], "no workspace"),
        (["init", "mergesort.py"], "is a file"),
    ],
)
def test_what_cannot_be_done_exits_with_2_and_says_why(dsdrill, tmp_path, words, cause):
    (tmp_path / "mergesort.py").touch()
    (tmp_path / "give_raises.py").touch()
    done = dsdrill(*words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_deleted_answer_gets_the_next_step(dsdrill, workspace):
    (workspace / MERGE_SORT).unlink()
    done = dsdrill("check", "merge_sort", cwd=workspace)
    assert (done.returncode, "dsdrill reset merge_sort" in done.stderr) == (2, True)


def test_skipped_asserts_cannot_pass_wrong_code(dsdrill, workspace):
    done = dsdrill("check", "merge_sort", cwd=workspace, PYTHONOPTIMIZE="1")
    assert (done.returncode, "PYTHONOPTIMIZE" in done.stderr) == (2, True)


def test_a_newer_or_damaged_store_is_left_as_it_is(dsdrill, workspace):
    store = workspace / ".dsdrill/progress.sqlite3"
    with closing(sqlite3.connect(store)) as newer:
        newer.execute("PRAGMA user_version = 99")
    assert "newer dsdrill" in dsdrill("hint", "pca", cwd=workspace).stderr
    store.write_bytes(b"not a database" * 100)
    assert "progress.sqlite3" in dsdrill("hint", "pca", cwd=workspace).stderr
    assert store.read_bytes() == b"not a database" * 100
    (workspace / ".dsdrill/workspace.toml").write_text("format = 99", encoding="utf-8")
    assert "newer dsdrill" in dsdrill("check", cwd=workspace).stderr


def test_piped_output_is_plain_utf8_within_80_columns(dsdrill, bank):
    for words in (["demo"], ["list"], ["show", "pca"], ["solution", "top_earners"]):
        done = dsdrill(*words, PYTHONIOENCODING="cp1252")
        assert done.returncode == 0
        assert "\x1b" not in done.stdout
        assert max(map(len, done.stdout.splitlines())) <= 80
