"""Grades answers that have one fault each, to see if the score is fair and the cause is true.

python benchmarks/imperfect.py [ANSWERS.toml]... [--causes]

A file has an `[[answer]]` table for each, with `exercise`, `band`, `fault` and `code`, and `part`
if the exercise has several functions. Whether a cause is true has to be read: `--causes` prints
each beside its fault, and `true_causes` or `false_causes` then lists its id. Exits with 1 if a
target is missed.
"""

import sys
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from grader.bank import Bank, Exercise
from grader.judge import Judge
from grader.model.results import Result
from grader.runner.host.launch import open_launcher
from grader.services.authoring.bands import BANDS

# These say only that the answers are wrong.
NOT_CAUSES = {None, "wrong_throughout"}


def share_of_part(judge: Judge, exercise: Exercise, part: str | None, result: Result) -> float:
    """The score on the tests that call the faulty function, or that fail."""
    runs = judge.suite(exercise, 0).run_all(None)
    calling = {run.test.name for run in runs if part in run.called}
    if not calling or not result.score:
        return result.score
    tests = [test for test in result.tests if test.name in calling or test.failure]
    earned = sum(test.points for test in tests if not test.failure)
    return earned / sum(test.points for test in tests)


def tally(judge: Judge, exercise: Exercise, answer: dict[str, Any], show: bool) -> Counter[str]:
    result = judge.grade(exercise, exercise.submission(answer["code"].encode()))
    share = share_of_part(judge, exercise, answer.get("part"), result)
    least, most = BANDS[answer["band"]]
    is_in_band = least <= round(share, 6) <= most
    has_cause = result.mistake not in NOT_CAUSES
    is_true = result.mistake in answer.get("true_causes", ())
    is_read = is_true or result.mistake in answer.get("false_causes", ())
    if show or not (is_in_band and has_cause and is_true):
        verdict = "" if is_in_band else ", OUT OF BAND"
        print(f"{exercise.name}: {answer['band']}, {share:.0%}{verdict}. {answer['fault']}")
        print(f"    [{result.mistake}] {result.diagnosis}", flush=True)
    return Counter(
        answers=1,
        in_band=is_in_band,
        failures=result.status != "passed",
        causes=has_cause,
        true=has_cause and is_true,
        unread=has_cause and not is_read,
    )


def main(paths: list[Path], show: bool) -> bool:
    bank, total = Bank(), Counter[str]()
    with open_launcher() as launcher:
        judge = Judge(launcher)
        for path in paths:
            for answer in tomllib.loads(path.read_text("utf-8"))["answer"]:
                total.update(tally(judge, bank.find(answer["exercise"]), answer, show))
    rows = [
        ("Scores in their band", total["in_band"], total["answers"], 0.9),
        ("Failures with a cause", total["causes"], total["failures"], 0.95),
        ("Causes that are true", total["true"], total["causes"], 0.98),
    ]
    print("\n| | Count | Share | Target |\n|---|--:|--:|--:|")
    for label, count, of, target in rows:
        print(f"| {label} | {count} of {of} | {count / max(of, 1):.1%} | {target:.0%} |")
    print(f"{total['answers'] - total['failures']} passed. {total['unread']} causes are unread.")
    return all(count >= target * of for _, count, of, target in rows)


if __name__ == "__main__":
    files = [Path(word) for word in sys.argv[1:] if word.endswith(".toml")]
    default = sorted(Path(__file__).with_name("imperfect_answers").glob("*.toml"))
    sys.exit(0 if main(files or default, "--causes" in sys.argv) else 1)
