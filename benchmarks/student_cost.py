"""What one student costs on one core, and where the time goes. Needs Linux.

python benchmarks/student_cost.py [STUDENTS]

A whole `dsdrill grade --jobs 1` on the bank's own suites is set beside the imports that any grader
with a process for each student must pay for. Exits with 1 if a target is missed.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from check_speed import Command, report, run
from peers.assignment import NAMES
from peers.submissions import write_class
from peers.with_dsdrill import write_bank

from grader.bank import Bank, Exercise
from grader.judge import Judge
from grader.runner.host.launch import open_launcher

IMPORTS = Command(["python", "-c", "import pytest, numpy, pandas, duckdb"])
MOST_OF_THE_IMPORTS = 0.25, 1.25  # forked, and spawned
SPAWNED_STUDENTS = 60
WARM_UP, TIMED = 20, 60  # answers


def each_student(folder: Path, students: int, method: str) -> float:
    write_class(folder / method, students)
    words = ["dsdrill", "grade", method, "--exercises", ",".join(NAMES), "--jobs", "1"]
    return run(Command([*words, "--out", f"{method}-out"], method), folder)[0] / students


def each_answer(judge: Judge, exercise: Exercise, answers: list[bytes]) -> float:
    for data in answers[:WARM_UP]:
        judge.grade(exercise, exercise.submission(data))
    began = time.perf_counter()
    for data in answers[WARM_UP:]:
        judge.grade(exercise, exercise.submission(data))
    return 1000 * (time.perf_counter() - began) / len(answers[WARM_UP:])


def break_down(folder: Path) -> None:
    write_class(folder / "sample", WARM_UP + TIMED)
    write_bank(folder / "ten")
    print("\nMilliseconds for an answer, once warm\n")
    print("| Exercise | Starting and ending its runner | Ten cases | The full suite |")
    print("|---|--:|--:|--:|")
    with open_launcher("fork", sandbox_hiding=[]) as launcher:
        judge = Judge(launcher)
        for name in NAMES:
            full, ten = Bank().find(name), Bank(folder / "ten").find(name)
            answers = [
                path.read_bytes() for path in sorted(folder.glob(f"sample/*/{full.filename}"))
            ]
            # A file that does not compile is given a runner, and runs no test.
            runs = (ten, [b"("] * len(answers)), (ten, answers), (full, answers)
            print(f"| {name} |", *(f"{each_answer(judge, *one):.0f} |" for one in runs), flush=True)


def main(students: int, folder: Path) -> bool:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    imports, costs = [], {}
    for method, size in ("fork", students), ("spawn", SPAWNED_STUDENTS):
        imports += [run(IMPORTS, folder)[0] for _ in range(7)]
        costs[method] = each_student(folder, size, method)
    floor = statistics.median(imports)
    report("the imports", f"{floor:.3f} s", floor, None)
    met = [
        report(f"a student ({method})", f"{cost / floor:.2f}x  {cost:.3f} s", cost / floor, most)
        for (method, cost), most in zip(costs.items(), MOST_OF_THE_IMPORTS, strict=True)
    ]
    break_down(folder)
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 200, Path(scratch)) else 1)
