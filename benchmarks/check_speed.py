"""Times dsdrill's commands beside a plain pytest run, and measures their memory.

python benchmarks/check_speed.py [ROUNDS]

Every command starts cold, in a new process. The commands take turns, so that a change in the
machine's load falls on all of them alike. Exits with 1 if a target is missed.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from grader.bank import Bank

PLAIN_SUITE = """
import random
import pytest
from merge_sort import merge_sort

@pytest.mark.parametrize("size", range(0, 50, 5))
def test_sorts(size):
    items = random.Random(size).sample(range(100), size)
    assert merge_sort(items) == sorted(items)
"""
ENDLESS = {
    "quick_sort.py": "def quick_sort(items):\n    while True:\n        pass\n",
    "group_mean.py": "def group_mean(frame, key, value):\n    while True:\n        pass\n",
    "welch_test.py": "import scipy.stats\ndef welch_test(*args):\n    while True:\n        pass\n",
    "top_earners.sql": "SELECT sum(a.range * b.range) FROM range(10000000) a, range(10000000) b",
}
METHODS = ["fork", "spawn"] if sys.platform == "linux" else ["spawn"]
BASELINE = "plain pytest, 10 cases"
MOST_SECONDS_FOR_A_LOOP = 10
MOST_MEGABYTES = 300


class Command(NamedTuple):
    words: list[str]
    method: str = ""
    most_ratio: float | None = None
    status: int = 0


def start(command: Command, folder: Path) -> "subprocess.Popen[bytes]":
    program = shutil.which(command.words[0], path=sysconfig.get_path("scripts"))
    assert program, f"{command.words[0]} is not installed"
    environment = os.environ | {
        "DSDRILL_START_METHOD": command.method,
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",  # or installed plugins would slow the baseline
        "PYTHONDONTWRITEBYTECODE": "",
    }
    arguments = [program, *command.words[1:]]
    return subprocess.Popen(
        arguments, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    )


def run(command: Command, folder: Path) -> tuple[float, bytes]:
    began = time.perf_counter()
    process = start(command, folder)
    output, _ = process.communicate()
    assert process.returncode == command.status, (command, output)
    return time.perf_counter() - began, output


def peak_megabytes(command: Command, folder: Path) -> float:
    """The most that the command's processes hold at once. Shared pages count in each."""
    peak = 0
    with start(command, folder) as process:
        root = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [root, *root.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
    return peak / 2**20


def report(label: str, figure: str, value: float, most: float | None) -> bool:
    met = most is None or value <= most
    target = "" if most is None else f"target {most:g}{'' if met else ', MISSED'}"
    print(f"{label:46}{figure:22}{target}", flush=True)
    return met


def main(rounds: int, folder: Path) -> bool:
    bank = Bank()
    answers = ["merge_sort.py", "pca.py", "group_mean.py", "top_earners.sql"]
    for name in answers:
        (folder / name).write_text(bank.find(Path(name).stem).solution, encoding="utf-8")
    (folder / "test_plain.py").write_text(PLAIN_SUITE, encoding="utf-8")
    (folder / "endless").mkdir()
    for name, source in ENDLESS.items():
        (folder / "endless" / name).write_text(source, encoding="utf-8")
    (folder / "wrong").mkdir()
    unstable = bank.find("merge_sort").solution.replace("right[j] < left", "right[j] <= left")
    (folder / "wrong" / "merge_sort.py").write_text(unstable, encoding="utf-8")

    checks = {
        f"check {name} ({method})": Command(
            ["dsdrill", "check", name], method, 1.5 if name == answers[0] else None
        )
        for name in answers
        for method in METHODS
    }
    commands = {
        BASELINE: Command(["pytest", "-q", "test_plain.py"]),
        "--help": Command(["dsdrill", "--help"], most_ratio=0.6),
        "list": Command(["dsdrill", "list"], most_ratio=0.6),
        **checks,
        "check a wrong merge_sort.py": Command(
            ["dsdrill", "check", "wrong/merge_sort.py"], most_ratio=1.5, status=1
        ),
    }
    _, output = run(Command(["dsdrill", "check", "merge_sort.py", "--json"]), folder)
    print(f"merge_sort is checked on {json.loads(output)['exercises'][0]['cases']} cases\n")

    times: dict[str, list[float]] = {label: [] for label in commands}
    for _ in range(rounds + 1):
        for label, command in commands.items():
            times[label].append(run(command, folder)[0])
    # The first round only fills the disk cache.
    medians = {label: statistics.median(seconds[1:]) for label, seconds in times.items()}
    met = []
    for label, seconds in medians.items():
        ratio = seconds / medians[BASELINE]
        met.append(
            report(label, f"{ratio:.2f}x  {seconds:.3f} s", ratio, commands[label].most_ratio)
        )
    print()
    for name in ENDLESS:
        for method in METHODS:
            loop = Command(["dsdrill", "check", f"endless/{name}"], method, status=1)
            seconds, _ = run(loop, folder)
            label = f"endless {name} ({method})"
            met.append(report(label, f"{seconds:.1f} s", seconds, MOST_SECONDS_FOR_A_LOOP))
    print()
    for label, command in checks.items():
        megabytes = peak_megabytes(command, folder)
        met.append(report(label, f"{megabytes:.0f} MB", megabytes, MOST_MEGABYTES))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 15, Path(scratch)) else 1)
