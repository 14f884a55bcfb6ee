"""Shows that a query gives the same rows on the combined databases as on each one alone.

python benchmarks/combined_queries.py [ID or TOPIC]...

Tries every SQL reference, alternative, mistake and mutant on every database of its suite, and has
the suite's own comparator judge both results. Exits with 1 if any differ.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator

import duckdb
import sql_mutants
from msgspec.structs import replace

from grader import languages
from grader.bank import Bank, Exercise
from grader.judge import Judge
from grader.judge.declarations import Mistake
from grader.judge.loaded_suite import LoadedSuite
from grader.judge.runs import JudgedBatch
from grader.languages.sql.examples import example_inserts
from grader.languages.sql.program import SqlProgram
from grader.runner import codec
from grader.runner.errors import CallFailed
from grader.runner.host.launch import open_launcher


def queries_of(suite: LoadedSuite) -> Iterator[tuple[str, str]]:
    yield "references", suite.exercise.solution
    for variant in suite.variants:
        yield "mistakes" if isinstance(variant, Mistake) else "alternatives", variant.code()
    yield from (("mutants", sql) for _, sql in sql_mutants.mutants(suite.exercise.solution))


def compare(exercise: Exercise, sql: str, batches: list[JudgedBatch]) -> Counter[str]:
    tally = Counter(queries=1)
    program = SqlProgram(sql, exercise.schema, example=example_inserts(exercise))
    try:
        if not program.load().can_prefetch:
            return tally
    except CallFailed:
        return tally
    began = time.perf_counter()
    try:
        program.prefetch()
    except duckdb.InternalException:  # for which a judge starts a new runner
        return tally + Counter(restarted=1)
    at_once, one_by_one = time.perf_counter() - began, 0.0
    for batch in batches:
        for case, call in ((one.case, one.call) for one in batch.attempts):
            assert call
            if case.is_reordered or not (combined := program.call(call)).is_prefetched:
                continue
            began = time.perf_counter()
            alone = program.call(replace(call, ordered_by=None))
            one_by_one += time.perf_counter() - began
            judge = batch.comparator
            is_same = judge.check(case, combined) == judge.check(case, alone) and judge.same(
                case, codec.decode(combined.value), codec.decode(alone.value)
            )
            tally.update(databases=1, different=not is_same)
    if tally["different"]:
        print(f"{exercise.id} differs on {tally['different']} databases:\n{sql}\n", flush=True)
    if tally["databases"]:
        tally.update(combined=1, at_once=round(1e6 * at_once), one_by_one=round(1e6 * one_by_one))
    return tally


def main(targets: list[str]) -> bool:
    tallies: dict[str, Counter[str]] = {}
    with open_launcher() as launcher:
        judge = Judge(launcher)
        for exercise in Bank().select_all(targets or ["sql"]):
            suite = judge.suite(exercise, seed=0)
            batches = [batch for run in suite.run_all(None) for batch in run.batches]
            combine = languages.get("sql").preload(exercise, suite.cases_made()).in_each
            for kind, sql in queries_of(suite):
                if combine:  # anew, since an error spoils the transaction that holds the tables
                    combine()
                tallies.setdefault(kind, Counter()).update(compare(exercise, sql, batches))
    tallies["all"] = total = sum(tallies.values(), Counter[str]())
    print("| | Queries | Combined | Results compared | Different |\n|---|--:|--:|--:|--:|")
    for kind, tally in tallies.items():
        counts = (tally[key] for key in ("queries", "combined", "databases", "different"))
        print(f"| {kind.capitalize()} |", *(f"{count:,} |" for count in counts))
    print(f"\nCombined, they ran {total['one_by_one'] / total['at_once']:.0f} times as fast.")
    print(f"On {total['restarted']}, DuckDB had an internal error, and they were run one by one.")
    return not total["different"]


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
