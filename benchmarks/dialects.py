"""Compares our verdicts on MySQL and PostgreSQL queries with those of real servers.

python benchmarks/dialects.py [QUERIES.toml] [ID]...

It needs `mysqld` (MySQL 8 or later), `initdb` and `postgres` on the PATH, and the packages pymysql
and psycopg. The file has a `[[query]]` table for each query, with `exercise`, `dialect` (mysql or
postgres) and `sql`. A query is right if the exercise's suite passes it on its own server.

Exits with 1 if too few right queries pass, or if a wrong one passes with its dialect named.
"""

import sys
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from sql_servers import ServerSubject, server

from grader.bank import Bank, Exercise
from grader.judge import Judge
from grader.judge.runs import TestRun
from grader.languages.sql.dialects import TITLES, TRIED, naming
from grader.model.results import Result
from grader.runner.host.launch import open_launcher

TARGETS = {"named": 0.98, "not named": 0.92}


def fault_on_server(judge: Judge, exercise: Exercise, subject: ServerSubject) -> str:
    suite = judge.suite(exercise, seed=0)
    runs: list[TestRun] = []
    for test in suite.tests:
        runs.append(suite.run(test, subject, runs))
        if not runs[-1].passed:
            return subject.error or test.name
    return ""


def in_short(result: Result) -> str:
    failures = [test.failure.in_short[-300:] for test in result.tests if test.failure]
    return " ".join([*map(str, result.notes), result.diagnosis or "", *failures[:1]]).strip()


def compare(judge: Judge, cursor: Any, exercise: Exercise, dialect: str, sql: str) -> Counter[str]:
    fault = fault_on_server(judge, exercise, ServerSubject(cursor, dialect, exercise, sql))
    truth = "wrong" if fault else "right"
    tally = Counter([truth])
    for way, text in {"named": naming(dialect, sql), "not named": sql}.items():
        result = judge.grade(exercise, exercise.submission(text.encode()))
        passed = result.status == "passed"
        tally[f"{truth}, {way}"] += passed
        tally["told"] += not fault and result.mistake == "other_dialect"
        is_own = any(TITLES[dialect] in str(note) for note in result.notes)
        tally["right elsewhere"] += bool(fault) and passed and not is_own
        if passed == bool(fault):
            print(f"{exercise.name}, {dialect}, {way}: {truth} on its server, but {result.status}")
            print(f"  {' '.join(sql.split())}\n  {fault} {in_short(result)}", flush=True)
    return tally


def main(path: Path, only: list[str]) -> bool:
    queries = tomllib.loads(path.read_text("utf-8"))["query"]
    if unknown := {query["dialect"] for query in queries} - set(TRIED):
        raise SystemExit(f"There is no server for {', '.join(unknown)}.")
    bank, tallies = Bank(), {dialect: Counter[str]() for dialect in TRIED}
    with open_launcher() as launcher:
        judge = Judge(launcher)
        for dialect, tally in tallies.items():
            with server(dialect) as cursor:
                cursor.execute("SELECT version()")
                print(dialect, cursor.fetchone()[0])
                for query in queries:
                    exercise = bank.find(query["exercise"])
                    if query["dialect"] == dialect and (not only or exercise.name in only):
                        tally.update(compare(judge, cursor, exercise, dialect, query["sql"]))
    total = tallies["both"] = sum(tallies.values(), Counter[str]())
    print("\n| Dialect | On its server | Queries | Pass, named | Pass, not named |")
    print("|---|---|---|---|---|")
    for name, tally in tallies.items():
        for truth in ("right", "wrong"):
            passes = " | ".join(str(tally[f"{truth}, {way}"]) for way in TARGETS)
            print(f"| {name} | {truth} | {tally[truth]} | {passes} |")
    print(f"{total['told']} right queries that failed were told which dialect to name.")
    print(f"{total['right elsewhere']} wrong queries that passed were read in another dialect.")
    are_met = (total[f"right, {way}"] >= share * total["right"] for way, share in TARGETS.items())
    return all(are_met) and not total["wrong, named"]


if __name__ == "__main__":
    files = [Path(word) for word in sys.argv[1:] if word.endswith(".toml")]
    names = [word for word in sys.argv[1:] if not word.endswith(".toml")]
    default = Path(__file__).with_name("dialect_queries.toml")
    sys.exit(0 if main(files[0] if files else default, names) else 1)
