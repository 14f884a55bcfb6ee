"""Measures the databases on which SQL's known mistakes are shown, and checks that they are fair.

python benchmarks/counterexamples.py [ID]...

Exits with 1 if the median is over 4 rows, if a database breaks a constraint, or if a right query
disagrees with the reference on one.
"""

import statistics
import sys
from collections import Counter
from collections.abc import Iterator

from grader.bank import Bank
from grader.bank.databases import reversed_rows
from grader.judge import Judge
from grader.judge.context import WrongAnswers
from grader.judge.declarations import Alternative, variants
from grader.judge.loaded_suite import Examiner
from grader.judge.subjects import Trusted
from grader.languages import Source
from grader.languages.python.examples import run_on
from grader.languages.sql.constraints import size, violation
from grader.languages.sql.database import open_schema
from grader.languages.sql.explainer import SqlExplainer, database_of
from grader.runner.host.launch import open_launcher

MOST_ROWS = 4


def counterexamples(examiner: Examiner) -> Iterator[tuple[int, list[str]]]:
    """For each mistake, the rows in the database of its first failed test, and any faults."""
    exercise = examiner.exercise
    assert exercise.sql_task
    schema = open_schema(exercise.sql_task.schema, exercise.sql_task.definition)
    right = {
        variant.name: Trusted(exercise, variant)
        for variant in variants(examiner.module, Alternative)
    }
    right["the reference"] = examiner.reference
    for mistake in examiner.mistakes:
        runs = (examiner.run_variant(test, mistake) for test in range(len(examiner.names)))
        run = next(run for run in runs if not run.passed)
        assert isinstance(run.setback, WrongAnswers)
        attempt = SqlExplainer(exercise, Source(mistake.code())).smallest_counterexample(run)
        database = database_of(attempt)
        faults = [f"breaks the {broken}" for broken in [violation(database, schema)] if broken]
        for name, query in right.items():
            reply = run_on(query, reversed_rows(database))
            if run.trial.fault(run.setback.standard, attempt.case, reply):
                faults.append(f"fails {name}")
        yield size(database), [f"{exercise.id}, {mistake.name}: {database} {f}" for f in faults]


def main(targets: list[str]) -> bool:
    bank = Bank()
    with open_launcher() as launcher:
        judge = Judge(launcher)
        exercises = bank.select_all(targets)
        found = [pair for e in exercises for pair in counterexamples(judge.examiner(e, seed=0))]
    sizes = [rows for rows, _ in found]
    faults = [fault for _, faults in found for fault in faults]
    print(*faults, sep="\n")
    print(f"{len(sizes)} mistakes; rows: {dict(sorted(Counter(sizes).items()))}")
    print(f"median {statistics.median(sizes):g} rows, target {MOST_ROWS}")
    return statistics.median(sizes) <= MOST_ROWS and not faults


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:] or ["sql"]) else 1)
