"""Noticing saves, however an editor makes them."""

import sys
from queue import SimpleQueue

import pytest
from support import PATIENCE_SECONDS

from grader.services.practice import watching


@pytest.fixture
def watch(tmp_path):
    """Watches one file, and gives it with a function that waits for its next change."""
    path, changes, watchers = tmp_path / "answer.py", SimpleQueue(), []
    path.write_bytes(b"#")

    def start(is_open):
        watchers.append(watcher := watching.Watcher([path], changes.put))
        watcher.focus = path if is_open else None
        return path, lambda: changes.get(timeout=PATIENCE_SECONDS)

    yield start
    for watcher in watchers:
        watcher.stop()


def test_the_open_file_can_be_replaced_however_often_it_is_looked_at(watch, monkeypatch):
    monkeypatch.setattr(watching, "_TICK_SECONDS", 0)
    monkeypatch.setattr(watching, "_TICKS_BETWEEN_SWEEPS", sys.maxsize)
    path, next_change = watch(is_open=True)
    draft = path.with_name("draft")
    for size in range(2, 100):
        draft.write_bytes(b"#" * size)
        draft.replace(path)  # Windows refuses if the watcher has it open
        assert next_change() == path


@pytest.mark.parametrize("is_open", [True, False])
def test_a_file_is_seen_to_change_to_go_and_to_come_back(watch, is_open):
    path, next_change = watch(is_open)
    for change in lambda: path.write_bytes(b"# 2"), path.unlink, lambda: path.write_bytes(b"# 33"):
        change()
        assert next_change() == path
