"""Grades classes of growing size on the bank's own suites, and one in which a tenth misbehave.

python benchmarks/class_scale.py [--sizes 300,3000] [--exercises merge_sort,entropy] [--jobs 2]

Each run is one cold `dsdrill grade` with the sandbox on and the usual limits, reports and
similarity included. No two answers are alike, so none is reused. Exits with 1 if a target is
missed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from check_speed import report
from peers.assignment import NAMES
from peers.submissions import write_class

from grader.bank import Bank, Exercise

# The status that each should get, and what it does when it is called.
MISBEHAVIOURS = [
    ("stopped", "while True: pass"),
    ("crashed", "import ctypes; ctypes.string_at(0)"),
    ("stopped", "while True: print('x' * 10**5)"),
    ("stopped", "hoard = [b'x' * 10**7 for _ in range(400)]"),
]
ENDLESS_QUERY = "SELECT sum(a.range * b.range) FROM range(10000000) a, range(10000000) b"
SEED = 2027
MOST_GROWTH = 1.2  # of the time per student, over the smallest class's
MOST_MEGABYTES = 1000
SAMPLING_SECONDS = 0.1


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    students: dict[str, dict[str, Any]]  # as in results.json


def grade(submissions: Path, exercises: list[Exercise], jobs: int) -> Measured:
    out = submissions.with_name(f"{submissions.name}-out")
    command = [sys.executable, "-m", "grader", "grade", str(submissions), "--out", str(out)]
    command += ["--exercises", ",".join(exercise.id for exercise in exercises)]
    command += ["--jobs", str(jobs), "--seed", str(SEED)]
    began, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        root = psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, bytes_held(root))
            time.sleep(SAMPLING_SECONDS)
    seconds = time.perf_counter() - began
    assert process.returncode == 0, command
    students = json.loads((out / "results.json").read_bytes())["students"]
    return Measured(seconds, peak / 2**20, {each["student_id"]: each for each in students})


def bytes_held(root: psutil.Process) -> int:
    """By a process and all its descendants. Shared pages count in each."""
    held = 0
    with suppress(psutil.Error):
        for member in root, *root.children(recursive=True):
            with suppress(psutil.Error):  # runners come and go all the time
                held += member.memory_info().rss
    return held


def spoil_a_tenth(submissions: Path, exercises: list[Exercise]) -> dict[str, str]:
    """Replace one answer of every tenth student. Gives the status that each should get."""
    statuses = {}
    chosen = sorted(submissions.iterdir())[::10]
    for folder, exercise, (status, deed) in zip(chosen, cycle(exercises), cycle(MISBEHAVIOURS)):
        text = f"# {folder.name}\ndef {exercise.name}(*args):\n    {deed}\n"
        if exercise.has_schema:
            status, text = "stopped", f"-- {folder.name}\n{ENDLESS_QUERY}"
        (folder / exercise.filename).write_text(text, encoding="utf-8")
        statuses[folder.name] = status
    return statuses


def main(sizes: list[int], exercises: list[Exercise], jobs: int, folder: Path) -> bool:
    print(f"{', '.join(exercise.name for exercise in exercises)}, on {jobs} jobs\n")
    met, runs = [], []
    for size in sizes:
        write_class(folder / str(size), size)
        runs.append(run := grade(folder / str(size), exercises, jobs))
        growth = (run.seconds / size) / (runs[0].seconds / sizes[0])
        ungraded = size - sum(each["status"] == "graded" for each in run.students.values())
        each_takes = f"{growth:.2f}x  {1000 * run.seconds / size:.0f} ms"
        met += [
            report(f"{size:,} students", f"{run.seconds:.1f} s", run.seconds, None),
            report("  time per student", each_takes, growth, MOST_GROWTH),
            report("  peak memory", f"{run.megabytes:.0f} MB", run.megabytes, MOST_MEGABYTES),
            report("  students not plainly graded", str(ungraded), ungraded, 0),
        ]

    write_class(folder / "unruly", sizes[0])
    statuses = spoil_a_tenth(folder / "unruly", exercises)
    run = grade(folder / "unruly", exercises, jobs)
    others = runs[0].students.keys() - statuses.keys()
    changed = sum(run.students.get(id) != runs[0].students[id] for id in others)
    mislabelled = sum(run.students[id]["status"] != status for id, status in statuses.items())
    print()
    label = f"{sizes[0]:,} students, {len(statuses)} of them misbehaving"
    met += [
        report(label, f"{run.seconds:.1f} s", run.seconds, None),
        # Each job may let a hoarder have its whole allowance.
        report("  peak memory", f"{run.megabytes:.0f} MB", run.megabytes, None),
        report(f"  of the other {len(others):,}, results changed", str(changed), changed, 0),
        report("  of those misbehaving, with a wrong status", str(mislabelled), mislabelled, 0),
    ]
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", default="300,3000", help="the smallest also misbehaves")
    parser.add_argument("--exercises", default=",".join(NAMES), help="any of %(default)s")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if not set(names := options.exercises.split(",")) <= set(NAMES):
        parser.error(f"there are answers only for {', '.join(NAMES)}")
    class_sizes = sorted(set(map(int, options.sizes.split(","))))
    with tempfile.TemporaryDirectory() as scratch:
        all_met = main(class_sizes, Bank().select_all(names), options.jobs, Path(scratch))
    sys.exit(0 if all_met else 1)
