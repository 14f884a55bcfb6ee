"""What the tests of `dsdrill grade` share: a small private bank, downloads, and the command."""

import csv
import io
import json
import os
import subprocess
import sys
import zipfile
from functools import cached_property

RIGHT = "def spread(values):\n    return max(values) - min(values)\n"
HALF_RIGHT = "def spread(values):\n    return max(0, *values) - min(values)\n"
WRONG = "def spread(values):\n    return None\n"
STUB = '"""The largest minus the smallest."""\ndef spread(values):\n    raise NotImplementedError\n'
DIAGNOSIS = "Your maximum starts at 0."
SUITE = f"""
from grader.suite import mistake

from .sizes import SIZES

def test_positive_numbers(agree, random):
    agree([random.sample(range(1, 10**6), size)] for size in SIZES)

def test_negative_numbers(agree, random):
    agree([random.sample(range(-10**6, 0), size)] for size in SIZES)

@mistake("{DIAGNOSIS}")
def starts_from_zero(values):
    return max(0, *values) - min(values)
"""
SUITE_PATH = "bank/tests/hidden/trial/test_spread.py"
REFERENCE_PATH = "bank/solutions/trial/spread.py"
HELPER_PATH = "bank/tests/hidden/trial/sizes.py"


def catalogue(*names):
    entry = 'difficulty = "easy"\nminutes = 1\ntags = []\nhints = []\n'
    tables = (f'[[exercise]]\nname = "{name}"\ntitle = "The {name}"\n{entry}' for name in names)
    return "position = 1\n" + "".join(tables)


BANK = {
    "bank/exercises/trial/topic.toml": catalogue("spread"),
    "bank/exercises/trial/spread.py": STUB,
    REFERENCE_PATH: f"# the instructor's own\n{RIGHT}",
    SUITE_PATH: SUITE,
    HELPER_PATH: "SIZES = range(2, 6)\n",
}
SPREAD = ["--bank", "bank", "--exercises", "spread"]


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    return folder


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def notebook(*sources):
    cells = [{"cell_type": "code", "source": source, "outputs": []} for source in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def answers(**sources):
    return {f"class/{student}/spread.py": source for student, source in sources.items()}


def doing(statement):
    """An answer that would be right, if it got past this."""
    return RIGHT.replace("\n", f"\n    {statement}\n", 1)


def start(folder, *words, submissions="class", out="out", **environment):
    unsandboxed = ["--no-sandbox"] * (sys.platform == "win32")
    return subprocess.Popen(
        [sys.executable, "-m", "grader", "grade", submissions, "--out", out, *words, *unsandboxed],
        cwd=folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def run(folder, *words, out="out", status=0, jobs=1, **options):
    with start(folder, *words, "--jobs", str(jobs), out=out, **options) as process:
        try:
            stdout, stderr = process.communicate(timeout=600)
        finally:
            process.kill()
    assert process.returncode == status, stdout + stderr
    return Output(folder / out, stdout + stderr)


class Output:
    def __init__(self, folder, printed):
        self.folder = folder
        self.printed = printed
        self.said = " ".join(printed.split())

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8-sig")

    def sheet(self, name):
        return list(csv.DictReader(io.StringIO(self.text(name))))

    def column(self, header):
        return {row["student_id"]: row[header] for row in self.sheet("grades.csv")}

    @property
    def grades(self):
        return {r["student_id"]: (r["status"], r["score"]) for r in self.sheet("grades.csv")}

    @cached_property
    def results(self):
        return json.loads(self.text("results.json"))

    def student(self, id):
        (student,) = (each for each in self.results["students"] if each["student_id"] == id)
        return student

    def notes(self, id):
        return " ".join(self.student(id)["notes"])

    def page(self, id):
        return self.text(self.student(id)["feedback"])
