"""Times a cold `dsdrill check` of every exercise, right and wrong, forked and spawned.

python benchmarks/every_check.py [ID or TOPIC]...

The right answer is the reference. The wrong one is the first known mistake of a SQL exercise, and
for Python the first mutant that gives a wrong value. Exits with 1 if a target is missed.
"""

import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from check_speed import METHODS, PLAIN_SUITE, Command, peak_megabytes, report, run
from python_mutants import mutants

from grader.bank import Bank, Exercise
from grader.judge import Judge
from grader.runner.host.launch import open_launcher
from grader.runner.limits import Limits

# The most seconds for the median exercise, and for the slowest.
TARGETS = {"Python, right": (1, 3), "SQL, right": (None, 1), "SQL, wrong": (None, 2)}
MOST_MEGABYTES = 300


def answers(judge: Judge, exercise: Exercise) -> dict[str, str]:
    if exercise.has_schema:
        wrong = judge.suite(exercise, seed=0).mistakes[0].code()
        return {"SQL, right": exercise.solution, "SQL, wrong": wrong}
    found = {"Python, right": exercise.solution}
    for _, source in mutants(exercise.solution):
        tests = judge.grade(exercise, exercise.submission(source.encode("utf-8"))).tests
        reasons = {test.failure.reason for test in tests if test.failure}
        if "wrong" in reasons and reasons.isdisjoint({"timeout", "memory"}):
            return found | {"Python, wrong": source}
    return found


def main(targets: list[str], folder: Path) -> bool:
    bank = Bank()
    with open_launcher() as launcher:
        judge = Judge(launcher)
        judge.limits = Limits(seconds=1)  # some mutants never end
        sources = {exercise: answers(judge, exercise) for exercise in bank.select_all(targets)}
    (folder / "test_plain.py").write_text(PLAIN_SUITE, encoding="utf-8")
    (folder / "merge_sort.py").write_text(bank.find("merge_sort").solution, encoding="utf-8")
    plain = statistics.median(
        run(Command(["pytest", "-q", "test_plain.py"]), folder)[0] for _ in range(9)
    )
    times: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    memory = {}
    for exercise, by_kind in sources.items():
        for kind, source in by_kind.items():
            (folder / exercise.filename).write_text(source, encoding="utf-8")
            check = Command(["dsdrill", "check", exercise.filename], status=int("wrong" in kind))
            if exercise.name not in memory:  # this run also fills the disk cache
                memory[exercise.name] = peak_megabytes(check, folder)
            for method in METHODS:
                times[kind, method][exercise.name] = run(check._replace(method=method), folder)[0]
    met = []
    for (kind, method), by_name in times.items():
        slowest = max(by_name, key=by_name.__getitem__)
        median = statistics.median(by_name.values())
        figures = {f"median of {len(by_name)}": median, slowest: by_name[slowest]}
        targets_of_kind = TARGETS.get(kind, (None, None))
        for (label, seconds), most in zip(figures.items(), targets_of_kind, strict=True):
            figure = f"{seconds / plain:.1f}x  {seconds:.2f} s"
            met.append(report(f"{kind} ({method}): {label}", figure, seconds, most))
    largest = max(memory, key=memory.__getitem__)
    figure = f"{memory[largest]:.0f} MB"
    return report(f"most memory: {largest}", figure, memory[largest], MOST_MEGABYTES) and all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(sys.argv[1:], Path(scratch)) else 1)
