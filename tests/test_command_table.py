"""The table of commands, which lets `dsdrill` import only the command that runs."""

import subprocess
import sys

import pytest
from practising import command, said

from grader.ui.cli import COMMANDS, group


@pytest.mark.parametrize("listed", COMMANDS.values(), ids=COMMANDS)
def test_each_row_agrees_with_its_command(listed):
    loaded = listed.load()
    assert (loaded.name, loaded.hidden) == (listed.name, listed.hidden)
    assert listed.hidden or loaded.help.splitlines()[0] == listed.help


def test_the_list_of_commands_imports_none_of_them():
    script = (
        "import sys; from grader.ui.cli import dsdrill; dsdrill(['-h'], standalone_mode=False); "
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    ours = {name for name in done.stderr.decode().split() if name.startswith("grader.")}
    expected = {"grader.ui", "grader.ui.cli", "grader.ui.cli.group", "grader.ui.cli.options"}
    assert {name for name in ours if not name.startswith("grader.model")} == expected


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ([], "Grade your answers."),
        ([], "Use the exercises of this bank."),
        (["check"], "Grade your answers."),
        (["check"], "Draw other random cases."),
        (["mock"], "Show the time left, and the questions."),
        (["mock", "start"], "The length, which decides how many questions there are."),
        (
            ["init"],
            "Run it again to add new exercises after an upgrade, or if it was interrupted. "
            "It never overwrites your work.",
        ),
    ],
)
def test_help_is_translated_when_it_is_shown(tmp_path, monkeypatch, words, text):
    in_english = command(tmp_path, *words, "--help").output
    with monkeypatch.context() as patch:
        patch.setattr(group, "tr", lambda id: "Übersetzt." if id == text else id)
        assert "Übersetzt." in said(tmp_path, *words, "--help")
    assert command(tmp_path, *words, "--help").output == in_english
