"""Faults in a SQL exercise's schema, statement and test databases."""

from collections.abc import Iterator, Sequence

import duckdb

from grader.bank import Exercise
from grader.bank.databases import inserts
from grader.bank.examples import examples, listed_tables
from grader.languages.cases import Case
from grader.languages.sql.constraints import violation
from grader.languages.sql.database import open_schema
from grader.model.message import tr
from grader.model.results import Suggestion


def lint(exercise: Exercise) -> Iterator[str]:
    file = exercise.schema_path.relative_to(exercise.root).as_posix()
    try:
        cursor = open_schema(exercise.schema).cursor
    except duckdb.Error as error:
        yield tr("The schema, {file}, does not load: {why}", file=file, why=error)
        return
    for number, example in enumerate(examples(exercise.statement), 1):
        try:
            cursor.execute("BEGIN")
            cursor.execute(inserts(example.database))
        except duckdb.Error as error:
            yield tr("Example {n} does not fit {file}: {why}", n=number, file=file, why=error)
        finally:
            cursor.execute("ROLLBACK")


def lint_loaded(exercise: Exercise, cases: Sequence[Case]) -> Iterator[str]:
    schema = open_schema(exercise.schema)
    listed = listed_tables(exercise.statement)
    if not listed:
        yield Suggestion(tr("The statement lists no table as `name(columns)`."))
    for table, columns in listed.items():
        if unknown := set(columns) - set(schema.columns.get(table, ())):
            name = f"{table}.{min(unknown)}"
            yield tr("The statement lists {name}, which the schema lacks.", name=name)
    for case in cases:
        if not case.is_reordered and (broken := violation(case.args[0].database, schema)):
            yield tr("One of the suite's databases breaks the {constraint}.", constraint=broken)
            return
