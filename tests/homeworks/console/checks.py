import importlib
import importlib.util
import io
import json
import logging
import random
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

lab = importlib.import_module("lab2")
TEXT = Path(lab.__file__).read_text()


def test_greets(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt="": "Ann")
    lab.greet()
    assert capsys.readouterr() == ("Hello, Ann!\n", "done\n")


def test_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("Bo\n"))
    lab.greet()
    assert capsys.readouterr().out == "Name? Hello, Bo!\n"


def test_rolls():
    random.seed(4)
    rolls = [lab.roll() for _ in range(300)]
    random.seed(4)
    assert rolls == [random.randint(1, 6) for _ in range(300)]


def test_uses_roll():
    with mock.patch("lab2.roll", side_effect=[1, 5]) as roll:
        assert lab.roll_twice() == 6
    assert roll.call_count == 2
    assert 2 <= lab.roll_twice() <= 12


def test_counts_lines(tmp_path):
    (tmp_path / "a.txt").write_text("1\n2\n")
    assert lab.count_lines(str(tmp_path / "a.txt")) == 2
    (tmp_path / "a.txt").write_text("123\n")
    assert lab.count_lines(tmp_path / "a.txt") == 1
    with pytest.raises(FileNotFoundError):
        lab.count_lines(tmp_path / "b.txt")


def test_mocked_file():
    with mock.patch("builtins.open", mock.mock_open(read_data="a\nb\nc\n")) as opened:
        assert lab.count_lines("any.txt") == 3
    opened.assert_called_once_with("any.txt")


def test_writes_to_a_stream():
    lab.write_report(["a", "b"], out := io.StringIO())
    assert out.getvalue() == "a,b"


def test_keeps_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab.keep({"a": 1})
    assert json.loads(Path("settings.json").read_text()) == {"a": 1}


def test_bad_json():
    with pytest.raises(json.JSONDecodeError, match="Expecting"):
        lab.parse("{")


def test_level(monkeypatch):
    assert lab.level() == "low"
    monkeypatch.setenv("LEVEL", "high")
    assert lab.level() == "high"


def test_warns_and_logs(caplog):
    with caplog.at_level(logging.INFO), pytest.warns(DeprecationWarning, match="new"):
        lab.old()
    assert caplog.messages == ["old was called"]


@mock.patch("time.time", return_value=100)
def test_elapsed(_):
    assert lab.elapsed(40) == 60


def test_fetches_on_a_fresh_module():
    for _ in range(2):
        spec = importlib.util.spec_from_file_location("fresh", Path(__file__).with_name("lab2.py"))
        fresh = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(fresh)
        client = mock.Mock()
        client.get.return_value.json.return_value = {"n": 3}
        assert (fresh.fetch(client), fresh.CALLS) == (3, [1])
        client.get.assert_called_once_with("/a")


def test_does_not_use_max():
    with mock.patch("builtins.max") as banned:
        assert lab.largest([1, 3, 2]) == 3
    banned.assert_not_called()


def test_exits():
    with pytest.raises(SystemExit) as caught:
        lab.need(None)
    assert caught.value.code == 2


def test_has_no_eval():
    assert "eval(" not in TEXT


def test_runs_as_a_script():
    assert subprocess.run([sys.executable, lab.__file__]).returncode == 0


@pytest.mark.skip(reason="next week")
def test_later():
    assert lab.later()
