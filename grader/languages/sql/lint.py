"""What `verify` asks of a SQL exercise besides."""

from collections.abc import Iterator

from grader.bank.examples import listed_tables
from grader.judge.loaded_suite import Examiner
from grader.languages.sql.constraints import violation
from grader.languages.sql.database import open_schema


def sql_problems(examiner: Examiner) -> Iterator[str]:
    exercise = examiner.exercise
    assert exercise.sql_task
    schema = open_schema(exercise.sql_task.schema, exercise.sql_task.definition)
    listed = listed_tables(exercise.statement)
    if not listed:
        yield "The statement lists no table as `name(columns)`."
    for table, columns in listed.items():
        if unknown := set(columns) - set(schema.columns.get(table, ())):
            yield f"The statement lists {table}.{min(unknown)}, which the schema lacks."
    for case in examiner.cases_made():
        if not case.is_twin and (broken := violation(case.args[0].database, schema)):
            yield f"One of the suite's databases breaks the {broken}."
            return
