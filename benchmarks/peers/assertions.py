"""The cases as plain assert statements, which each peer wraps in its own kind of test."""

import math
from functools import cache
from typing import Any, NamedTuple

import duckdb

from grader.bank import Exercise
from grader.bank.databases import inserts
from peers.assignment import calls, databases
from peers.comparing import rows_of


class Assertions(NamedTuple):
    names: list[str]  # that the student defines; a query is a string named after its exercise
    imports: list[str]
    statements: list[str]


@cache
def assertions(exercise: Exercise) -> Assertions:
    """The expected values are written out, so that no peer spends time on the reference."""
    name = exercise.name
    if exercise.has_schema:
        imports = ["from comparing import rows_of, same_rows"]
        return Assertions([name], imports, _on_databases(exercise))
    reference: dict[str, Any] = {"__name__": __name__}
    exec(exercise.solution, reference)
    expected = {call: eval(call, reference) for call in (f"{name}({a})" for a in calls(exercise))}
    if name == "entropy":
        statements = [f"assert close({call}, {bits})" for call, bits in expected.items()]
        return Assertions([name], ["from comparing import close"], statements)
    if name == "group_mean":
        statements = [f"assert same_means({call}, {_plain(s)})" for call, s in expected.items()]
        imports = ["import pandas as pd", "from comparing import same_means"]
        return Assertions([name], imports, statements)
    statements = [f"assert {call} == {values}" for call, values in expected.items()]
    return Assertions([name, "Node"] if name == "inorder" else [name], [], statements)


def loading(exercise: Exercise) -> list[str]:
    """Statements that fetch the student's names, from files in the working folder."""
    if not exercise.has_schema:
        return [f"from {exercise.name} import {', '.join(assertions(exercise).names)}"]
    read = f"{exercise.name} = Path({exercise.filename!r}).read_text(encoding='utf-8')"
    return ["from pathlib import Path", read]


def _plain(means: Any) -> dict[Any, float | None]:
    return {key: None if math.isnan(mean) else mean for key, mean in means.to_dict().items()}


def _on_databases(exercise: Exercise) -> list[str]:
    tables = _without_constraints(exercise)
    statements = []
    for database in databases():
        script = str(inserts(database))
        got = f"rows_of({exercise.name}, {tables!r}, {script!r})"
        statements.append(f"assert same_rows({got}, {rows_of(exercise.solution, tables, script)})")
    return statements


def _without_constraints(exercise: Exercise) -> str:
    """dsdrill spares its inserts the constraints, so the peers' are spared them too."""
    assert exercise.has_schema
    with duckdb.connect() as database:
        database.execute(exercise.schema.definition)
        tables = database.execute(
            """SELECT table_name, string_agg(column_name || ' ' || data_type, ', '
                                             ORDER BY ordinal_position)
               FROM information_schema.columns GROUP BY ALL ORDER BY ALL"""
        ).fetchall()
    return " ".join(f"CREATE TABLE {table} ({columns});" for table, columns in tables)
