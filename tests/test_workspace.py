"""`init`, `reset` and saving, when they are interrupted."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest

from grader.model.errors import DsdrillError
from grader.services.practice.checking import find_answers
from grader.services.practice.workspace import MARKER, Workspace, replace_file

MERGE_SORT = "exercises/sorting/merge_sort.py"
# Python ignores the signal for a file that is too large, so the write fails as on a full disk.
WITH_SMALL_FILES = """
import resource, signal, sys
from grader.ui.cli import main
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv.pop(1)))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
main()
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")


def contents(root):
    return {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}


@posix_only
@pytest.mark.parametrize("action", ["SIG_IGN", "SIG_DFL"], ids=["full disk", "killed"])
def test_an_interrupted_init_is_completed_by_the_next(workspace, tmp_path, bank, action):
    root, whole = tmp_path / "second", contents(workspace)
    command = [sys.executable, "-B", "-c", WITH_SMALL_FILES, action, "init", root]
    assert subprocess.run(command, capture_output=True).returncode != 0
    written = {name: data for name, data in contents(root).items() if name in whole}
    assert 0 < len(written) < len(whole)
    assert written.items() <= whole.items()
    Workspace.create(root, bank)
    assert contents(root) == whole


def test_init_repairs_the_files_that_were_left_empty_or_cut_off(dsdrill, workspace):
    whole = contents(workspace)
    for name in (MARKER, MERGE_SORT, "sql/schemas/hr.sql"):
        (workspace / name).write_bytes(b"")
    table = workspace / "data/wine_prices.csv"
    table.write_bytes(table.read_bytes()[:4096])
    assert "Added 1 stub " in dsdrill("init", workspace).stdout
    assert contents(workspace) == whole


def test_init_leaves_files_that_the_learner_shortened(workspace, bank):
    stub = workspace / MERGE_SORT
    stub.write_bytes(stub.read_bytes().removesuffix(b"raise NotImplementedError\n"))
    (workspace / "sql/top_earners.sql").write_bytes(b"#" * 512)
    (workspace / "data/titanic.csv").write_bytes(b"an older table")
    before = contents(workspace)
    assert Workspace.create(workspace, bank)[1] == 0
    assert contents(workspace) == before


def test_an_empty_file_is_not_work(workspace, bank):
    (workspace / MERGE_SORT).write_bytes(b"")
    assert not Workspace(workspace).holds_work(bank.find("merge_sort"))
    assert Workspace(workspace).reset(bank.find("merge_sort")) is None


@posix_only
@pytest.mark.parametrize("work", [b"short", b"long" * 100], ids=["stub fails", "backup fails"])
def test_a_reset_on_a_full_disk_leaves_the_answer_whole(workspace, work):
    (workspace / MERGE_SORT).write_bytes(work)
    command = [sys.executable, "-B", "-c", WITH_SMALL_FILES, "SIG_IGN", "reset", "merge_sort"]
    done = subprocess.run(command, cwd=workspace, capture_output=True)
    assert (done.returncode, b"merge_sort" in done.stderr) == (2, True)
    assert (workspace / MERGE_SORT).read_bytes() == work
    assert set(contents(workspace / ".dsdrill/backups").values()) <= {work}


def test_a_save_waits_for_another_program_that_is_reading_the_file(tmp_path):
    path = tmp_path / "answer.py"
    path.write_bytes(b"old")
    reading = threading.Timer(0.1, path.open("rb").close)
    reading.start()
    replace_file(path, b"new")
    reading.join()
    assert contents(tmp_path) == {Path("answer.py"): b"new"}


@pytest.mark.parametrize("name", ["upsert_customers.sql", "sql/upsert_customers.sql"])
def test_a_file_is_found_from_any_folder_of_its_workspace(bank, workspace, name):
    (workspace / "sql" / "upsert_customers.sql").write_bytes(b"SELECT 1")
    (answer,) = find_answers([name], bank, workspace / "exercises" / "sorting")
    assert answer.submission.data == b"SELECT 1"
    with pytest.raises(DsdrillError, match="There is no file"):
        find_answers([f"elsewhere/{name}"], bank, workspace)
