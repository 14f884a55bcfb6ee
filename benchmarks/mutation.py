"""Measures how strong the suites are: the share of mutated references that they reject.

python benchmarks/mutation.py [ID or TOPIC]... [--jobs N]

A mutant leaves the count only if it passes and a file in equivalent/ says why it is right.
Exits with 1 if under 95% are rejected, or if a listed mutant no longer exists or passes.
"""

import argparse
import multiprocessing
import sys
import tomllib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import python_mutants
import sql_mutants

from grader.bank import Bank, Exercise
from grader.bank.databases import inserts
from grader.bank.examples import examples
from grader.judge import Judge
from grader.judge.runs import TestRun
from grader.judge.subjects import Disqualified
from grader.languages.cases import Case
from grader.languages.compare import Tolerance
from grader.languages.source import Source
from grader.languages.sql.comparator import SameRows
from grader.languages.sql.examples import run_on
from grader.runner.host.launch import open_launcher

TARGET = 0.95


@cache
def the_judge() -> Judge:
    return Judge(open_launcher())


def passes(exercise: Exercise, source: str) -> bool:
    """As `check` decides it, under the same limits, but stopping at the first failed test."""
    suite = the_judge().suite(exercise, seed=0)
    with the_judge().start(exercise, exercise.language, Source(source)) as subject:
        try:
            runs: list[TestRun] = []
            for test in suite.tests:
                runs.append(suite.run(test, subject, runs))
                if not runs[-1].passed:
                    return False
            return True
        except Disqualified:
            return False


def group(exercise: Exercise) -> str:
    return f"sql_{exercise.catalogue.stem}" if exercise.has_schema else exercise.topic


def caught_by_the_sample(exercise: Exercise, sources: list[str]) -> int:
    """How many queries a grader with only the statement's example database would reject."""
    suite = the_judge().suite(exercise, seed=0)
    database = examples(exercise.statement)[0].database
    case = Case([inserts(database)])
    case.expected_bytes = run_on(suite.subject(None), database).reply.value
    # In the sample's favour: wherever the reference sorts, every column must run alike.
    comparator = SameRows(
        case.expected[0] if sql_mutants.sorts(exercise.solution) else (), Tolerance()
    )
    caught = 0
    for source in sources:
        with the_judge().start(exercise, exercise.language, Source(source)) as subject:
            try:
                caught += bool(comparator.check(case, run_on(subject, database).reply))
            except Disqualified:
                caught += 1
    return caught


def measure(exercise: Exercise) -> tuple[Counter[str], list[str]]:
    assert passes(exercise, exercise.solution), f"{exercise.id}: the reference itself fails"
    listing = Path(__file__).with_name("equivalent") / f"{group(exercise)}.toml"
    reasons = tomllib.loads(listing.read_text("utf-8")) if listing.exists() else {}
    listed = set(reasons.get(exercise.name, {}))
    mutants = list(
        (sql_mutants if exercise.has_schema else python_mutants).mutants(exercise.solution)
    )
    passing = [change for change, source in mutants if passes(exercise, source)]
    survivors = [change for change in passing if change not in listed]
    stale = sorted(listed - set(passing))
    tally = Counter(
        rejected=len(mutants) - len(passing),
        survived=len(survivors),
        equivalent=len(passing) - len(survivors),
        stale=len(stale),
    )
    if exercise.has_schema:
        counted = [source for change, source in mutants if change not in listed]
        tally["by_sample"] = caught_by_the_sample(exercise, counted)
    notes = [f"{exercise.id} survives: {change}" for change in survivors]
    return tally, notes + [f"{exercise.id} is listed in vain: {change}" for change in stale]


def share(tally: Counter[str], kind: str = "rejected") -> float:
    return tally[kind] / max(tally["rejected"] + tally["survived"], 1)


def report(tallies: dict[str, Counter[str]]) -> None:
    has_sample = any("by_sample" in tally for tally in tallies.values())
    heads = ["Topic", "Rejected", "Survived", "Equivalent", "Share rejected"]
    heads += ["By the sample alone"] * has_sample
    print(f"\n| {' | '.join(heads)} |\n|---|{'--:|' * (len(heads) - 1)}")
    for name, tally in tallies.items():
        cells = [name, *(f"{tally[kind]:,}" for kind in ("rejected", "survived", "equivalent"))]
        cells += [f"{share(tally):.1%}", *[f"{share(tally, 'by_sample'):.1%}"] * has_sample]
        print(f"| {' | '.join(cells)} |")


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    bank = Bank()
    exercises = bank.select_all(options.targets)
    tallies: dict[str, Counter[str]] = {}
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        for exercise, (tally, notes) in zip(exercises, pool.map(measure, exercises), strict=True):
            tallies.setdefault(group(exercise), Counter()).update(tally)
            for note in notes:
                print(note, flush=True)
    met = True
    for language in ("Python", "SQL"):
        rows = {
            name: t for name, t in tallies.items() if name.startswith("sql_") == (language == "SQL")
        }
        if rows:
            overall = rows[f"all {language}"] = sum(rows.values(), Counter[str]())
            report(rows)
            met &= share(overall) >= TARGET and not overall["stale"]
    return met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
