"""Opening and saving an answer for the browser's editor."""

from pathlib import Path

import pytest

from grader.model.errors import DsdrillError
from grader.runner import limits
from grader.services.practice.editing import AnswerFile
from grader.services.practice.workspace import MARKER, Workspace, marker_text, replace_file

TEXT = "# café, déjà vu, très bien, à côté de la fenêtre\nx = 1\n"


@pytest.fixture
def folder(tmp_path):
    replace_file(tmp_path / MARKER, marker_text())
    return Workspace(tmp_path)


@pytest.fixture
def file(folder, bank):
    return AnswerFile(folder, bank.find("merge_sort"))


def test_a_missing_file_opens_as_the_stub_with_its_statement_counted(file):
    found = file.read()
    assert found.text == file.exercise.stub
    assert found.text.splitlines()[found.statement_lines - 1] == '"""'
    assert file.save("x = 1", found.version).statement_lines == 0


def test_a_save_on_an_old_version_changes_nothing(file):
    version = file.read().version
    file.save("first", version)
    assert file.save("second", version).text == "first"
    assert file.path.read_bytes() == b"first"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_file_opens_alike_and_keeps_its_line_ends(file, folder, encoding, newline):
    replace_file(file.path, original := TEXT.replace("\n", newline).encode(encoding))
    found = file.read()
    assert found.text == TEXT
    assert file.save(f"{TEXT}y\n", found.version).text == f"{TEXT}y\n"
    if encoding != "utf-16":
        assert file.path.read_bytes() == f"{TEXT}y\n".replace("\n", newline).encode("utf-8")
    kept = [path.read_bytes() for path in folder.backups(file.exercise)]
    assert kept == ([] if encoding.startswith("utf-8") else [original])


def test_typed_work_that_another_editor_replaced_is_told_once_and_kept(file, folder):
    file.save("typed", file.read().version)
    assert file.look()[1] is None
    file.path.write_bytes(b"outside")
    assert [file.look()[1], file.look()[1]] == ["typed", None]
    assert [path.read_bytes() for path in folder.backups(file.exercise)] == [b"typed"]


def test_a_reset_is_not_taken_for_another_editor(file, folder):
    file.save("typed", file.read().version)
    folder.reset(file.exercise)
    assert file.look()[1] is None
    assert len(folder.backups(file.exercise)) == 1


def test_a_file_past_the_limit_is_neither_cut_short_nor_written(file):
    version, large = file.read().version, "x" * (limits.SOURCE_BYTES + 9)
    with pytest.raises(DsdrillError, match="size limit"):
        file.save(large, version)
    replace_file(file.path, large.encode())
    with pytest.raises(DsdrillError, match="size limit"):
        file.read()


@pytest.mark.parametrize("path", ["../a.py", "a/../../a.py", ".dsdrill/a.py", "a.txt", "ABSOLUTE"])
def test_only_an_answer_in_the_workspace_can_be_opened(folder, file, path):
    path = folder.root.parent / "a.py" if path == "ABSOLUTE" else Path(path)
    with pytest.raises(DsdrillError, match="not an answer"):
        AnswerFile(folder, file.exercise, path)
