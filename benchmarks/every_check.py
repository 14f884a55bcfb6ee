"""Times a cold `dsdrill check` of every exercise's reference, and for SQL of a wrong query too.

python benchmarks/every_check.py [ID or TOPIC]...

Exits with 1 if a target is missed.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from check_speed import PLAIN_SUITE, Command, peak_megabytes, report, run

from grader.bank import Bank, Exercise
from grader.judge import Judge
from grader.runner.launch import open_launcher

ROUNDS = 2
# The most seconds for the median exercise, and for the slowest.
TARGETS = {"Python, right": (1, 3), "SQL, right": (None, 1), "SQL, wrong": (None, 2)}


def answers(judge: Judge, exercise: Exercise) -> dict[str, str]:
    if not exercise.is_sql:
        return {"Python, right": exercise.solution}
    wrong = judge.examiner(exercise, seed=0).mistakes[0].code()
    return {"SQL, right": exercise.solution, "SQL, wrong": wrong}


def main(targets: list[str], folder: Path) -> bool:
    bank = Bank()
    exercises = bank.select_all(targets)
    with open_launcher() as launcher:
        judge = Judge(launcher)
        sources = {exercise: answers(judge, exercise) for exercise in exercises}
    (folder / "test_plain.py").write_text(PLAIN_SUITE, encoding="utf-8")
    (folder / "merge_sort.py").write_text(bank.find("merge_sort").solution, encoding="utf-8")
    plain = statistics.median(
        run(Command(["pytest", "-q", "test_plain.py"]), folder)[0] for _ in range(9)
    )
    times: dict[str, dict[str, float]] = {}
    memory = {}
    for exercise, by_kind in sources.items():
        for kind, source in by_kind.items():
            (folder / exercise.filename).write_text(source, encoding="utf-8")
            check = Command(["dsdrill", "check", exercise.filename], status=int("wrong" in kind))
            # This run also fills the disk cache.
            memory[exercise.name] = peak_megabytes(check, folder)
            seconds = statistics.mean(run(check, folder)[0] for _ in range(ROUNDS))
            times.setdefault(kind, {})[exercise.name] = seconds
    met = []
    for kind, by_name in times.items():
        slowest = max(by_name, key=by_name.__getitem__)
        figures = {"median": statistics.median(by_name.values()), slowest: by_name[slowest]}
        for (label, seconds), most in zip(figures.items(), TARGETS[kind], strict=True):
            figure = f"{seconds / plain:.1f}x  {seconds:.2f} s"
            met.append(report(f"{kind}: {label}", figure, seconds, most))
    largest = max(memory, key=memory.__getitem__)
    met.append(report(f"most memory: {largest}", f"{memory[largest]:.0f} MB", memory[largest], 300))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(sys.argv[1:], Path(scratch)) else 1)
