"""dsdrill: one `grade` command for the class, on a private bank that holds the ten-case suites."""

import json
from pathlib import Path

import msgspec

from grader.bank import Exercise
from peers.assignment import CASES_EACH, NAMES, calls, databases, exercises
from peers.commands import Command
from peers.contestant import Batch, Contestant, Scores, write

_IMPORTS = {"inorder": "from grader.suite import Node", "group_mean": "import pandas as pd"}


class Dsdrill(Contestant):
    name = "dsdrill"

    def set_up(self) -> None:
        self.bank = self.folder / "bank"
        write_bank(self.bank)
        self.variables["DSDRILL_HOME"] = str(self.folder / "home")

    def grade_class(self, submissions: Path, scratch: Path, jobs: int) -> Batch:
        out = scratch / "out"
        options = ["--bank", str(self.bank), "--exercises", ",".join(NAMES), "--jobs", str(jobs)]
        grade = self.command(
            "dsdrill", "grade", submissions, *options, "--out", out, folder=scratch
        )
        return Batch([grade], lambda _: read_scores(out))

    def check_one(self, exercise: Exercise, student: Path) -> Command:
        arguments = ["check", "--bank", str(self.bank), exercise.filename]
        return self.command("dsdrill", *arguments, folder=student)


def write_bank(root: Path) -> None:
    """Only the suites differ from the bundled bank's: the rules still hold, and are checked."""
    for exercise in exercises():
        copied = [exercise.stub_path, exercise.solution_path]
        if exercise.has_schema:
            copied.append(exercise.catalogue.with_suffix(".sql"))
        files = {path: path.read_text(encoding="utf-8").splitlines() for path in copied}
        files |= {exercise.catalogue: _catalogue(exercise), exercise.suite_path: _suite(exercise)}
        for path, lines in files.items():
            write(root / path.relative_to(exercise.root), *lines)


def read_scores(out: Path) -> Scores:
    """Tests passed, not `score`: that is 0 for a partly right answer when each test is one case."""
    results = json.loads((out / "results.json").read_text(encoding="utf-8"))
    return {
        student["student_id"]: {
            each["id"].rpartition("/")[2]: sum(test["status"] == "passed" for test in each["tests"])
            for each in student["exercises"]
        }
        for student in results["students"]
    }


def _catalogue(exercise: Exercise) -> list[str]:
    # Strings, numbers and lists of them are written alike in JSON and TOML.
    fields = msgspec.structs.asdict(exercise.entry).items()
    entry = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in fields if value]
    return [f"position = {NAMES.index(exercise.name)}", "", "[[exercise]]", *entry]


def _suite(exercise: Exercise) -> list[str]:
    cases = map(repr, databases()) if exercise.has_schema else (f"[{a}]" for a in calls(exercise))
    order = ", ordered_by=['salary']" if exercise.has_schema else ""
    return [
        "import pytest",
        _IMPORTS.get(exercise.name, ""),
        "CASES = [",
        *(f"    {case}," for case in cases),
        "]",
        f"@pytest.mark.parametrize('number', range({CASES_EACH}))",
        "def test_case(agree, number):",
        f"    agree([CASES[number]]{order})",
    ]
