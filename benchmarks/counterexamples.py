"""Measures the databases on which SQL's known mistakes are shown, and checks that they are fair.

python benchmarks/counterexamples.py [ID]...

Exits with 1 if the median is over 4 rows, if a database breaks a constraint, or if a right query
disagrees with the reference on one.
"""

import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial

from grader.bank import Bank
from grader.bank.databases import reversed_rows
from grader.judge import Judge
from grader.judge.declarations import Alternative, variants
from grader.judge.failures import FailureAnalyser
from grader.judge.loaded_suite import LoadedSuite
from grader.judge.runs import FailedCases
from grader.languages.source import Source
from grader.languages.sql.constraints import size, violation
from grader.languages.sql.database import open_schema
from grader.languages.sql.examples import run_on
from grader.languages.sql.explainer import SqlExplainer, database_of
from grader.runner.host.launch import open_launcher

MOST_ROWS = 4


def counterexamples(suite: LoadedSuite) -> Iterator[tuple[int, list[str]]]:
    """For each mistake, the rows in the database of its first failed test, and any faults."""
    exercise = suite.exercise
    schema = open_schema(exercise.schema)
    right = {
        variant.name: suite.subject(variant) for variant in variants(suite.module, Alternative)
    }
    right["the reference"] = suite.subject(None)
    for mistake in suite.mistakes:
        failure = next(run.failure for run in suite.run_all(mistake) if run.failure)
        assert isinstance(failure, FailedCases)
        explainer = SqlExplainer(exercise, Source(mistake.code()))
        analyser = FailureAnalyser(suite, suite.subject(mistake), explainer)
        retry = partial(analyser.retry, comparator=failure.comparator)
        attempt = explainer.smallest_counterexample(failure.by_size, retry, lambda _: True)
        database = database_of(attempt)
        faults = [f"breaks the {broken}" for broken in [violation(database, schema)] if broken]
        for name, query in right.items():
            reply = run_on(query, reversed_rows(database)).reply
            if failure.comparator.check(attempt.case, reply):
                faults.append(f"fails {name}")
        yield size(database), [f"{exercise.id}, {mistake.name}: {database} {f}" for f in faults]


def main(targets: list[str]) -> bool:
    bank = Bank()
    with open_launcher() as launcher:
        judge = Judge(launcher)
        exercises = bank.select_all(targets)
        found = [pair for e in exercises for pair in counterexamples(judge.suite(e, seed=0))]
    sizes = [rows for rows, _ in found]
    faults = [fault for _, faults in found for fault in faults]
    print(*faults, sep="\n")
    print(f"{len(sizes)} mistakes; rows: {dict(sorted(Counter(sizes).items()))}")
    print(f"median {statistics.median(sizes):g} rows, target {MOST_ROWS}")
    return statistics.median(sizes) <= MOST_ROWS and not faults


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:] or ["sql"]) else 1)
