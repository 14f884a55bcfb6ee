"""Measures how strong the suites are: the share of mutated references that they reject.

python benchmarks/mutation.py [ID or TOPIC]... [--jobs N]

A mutant leaves the count only if it passes and equivalent/<topic>.toml says why it is right.
Exits with 1 if under 95% are rejected, or if a listed mutant no longer exists or passes.
"""

import argparse
import multiprocessing
import sys
import tomllib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path

import python_mutants

from grader.bank import Bank, Exercise
from grader.judge import Judge
from grader.judge.subjects import Disqualified, Submission
from grader.runner.launch import Launcher, open_launcher

TARGET = 0.95


@cache
def judge_and_launcher() -> tuple[Judge, Launcher]:
    launcher = open_launcher()
    return Judge(launcher), launcher


def passes(exercise: Exercise, source: str) -> bool:
    """As `check` decides it, under the same limits, but stopping at the first failed test."""
    judge, launcher = judge_and_launcher()
    if "scipy" in source:
        launcher.prepare(["scipy.stats"])
    examiner = judge.examiner(exercise, seed=0)
    with closing(Submission(exercise, source, launcher)) as submission:
        try:
            return all(examiner.run(test, submission).passed for test in range(len(examiner.names)))
        except Disqualified:
            return False


def measure(exercise: Exercise) -> tuple[Counter[str], list[str]]:
    assert passes(exercise, exercise.solution), f"{exercise.id}: the reference itself fails"
    listing = Path(__file__).with_name("equivalent") / f"{exercise.topic}.toml"
    reasons = tomllib.loads(listing.read_text("utf-8")) if listing.exists() else {}
    listed = set(reasons.get(exercise.name, {}))
    mutants = list(python_mutants.mutants(exercise.solution))
    passing = [change for change, source in mutants if passes(exercise, source)]
    survivors = [change for change in passing if change not in listed]
    stale = sorted(listed - set(passing))
    tally = Counter(
        rejected=len(mutants) - len(passing),
        survived=len(survivors),
        equivalent=len(passing) - len(survivors),
        stale=len(stale),
    )
    notes = [f"{exercise.id} survives: {change}" for change in survivors]
    return tally, notes + [f"{exercise.id} is listed in vain: {change}" for change in stale]


def share(tally: Counter[str]) -> float:
    return tally["rejected"] / max(tally["rejected"] + tally["survived"], 1)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    bank = Bank()
    exercises = [e for target in options.targets for e in bank.select(target)] or bank.exercises
    exercises = [exercise for exercise in exercises if not exercise.is_sql]
    tallies: dict[str, Counter[str]] = {}
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        for exercise, (tally, notes) in zip(exercises, pool.map(measure, exercises), strict=True):
            tallies.setdefault(exercise.topic, Counter()).update(tally)
            for note in notes:
                print(note, flush=True)
    overall = tallies["all"] = sum(tallies.values(), Counter[str]())
    print("\n| Topic | Rejected | Survived | Equivalent | Share rejected |\n|---|--:|--:|--:|--:|")
    for topic, tally in tallies.items():
        counts = " | ".join(str(tally[kind]) for kind in ("rejected", "survived", "equivalent"))
        print(f"| {topic} | {counts} | {share(tally):.1%} |")
    return share(overall) >= TARGET and not overall["stale"]


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
