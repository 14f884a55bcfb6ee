"""Slips in an exercise's files, named before they can surface as something obscure."""

import symtable
from collections.abc import Iterator

from grader.bank import Exercise
from grader.bank.copying import declared_data
from grader.bank.databases import inserts
from grader.bank.examples import examples
from grader.model.errors import BankError


def slips(exercise: Exercise) -> list[str]:
    """Runs none of the exercise's Python."""
    try:
        declared_data(exercise)
        unreadable = list(_unreadable_files(exercise))
        return unreadable or list((_sql_slips if exercise.is_sql else _python_slips)(exercise))
    except BankError as error:
        return [str(error)]


def _unreadable_files(exercise: Exercise) -> Iterator[str]:
    paths = {
        "stub": exercise.stub_path,
        "reference": exercise.solution_path,
        "suite": exercise.suite_path,
        **({"schema": exercise.catalogue.with_suffix(".sql")} if exercise.is_sql else {}),
    }
    for part, path in paths.items():
        name = path.relative_to(exercise.root).as_posix()
        if not path.is_file():
            yield f"The {part}, {name}, is missing."
        elif path.suffix == ".py":
            try:
                compile(path.read_bytes(), name, "exec")
            except (SyntaxError, ValueError) as error:
                line = f", line {error.lineno}" if isinstance(error, SyntaxError) else ""
                yield f"The {part} does not load: {name}{line}: {error.args[0]}"


def _python_slips(exercise: Exercise) -> Iterator[str]:
    if not exercise.to_write:
        yield "The stub leaves nothing to write: none of its functions raises NotImplementedError."
    symbols = symtable.symtable(exercise.solution, exercise.filename, "exec").get_symbols()
    defined = {symbol.get_name() for symbol in symbols if symbol.is_local()}
    for name in exercise.to_write:
        if name not in defined:
            yield f"The stub asks for {name}, which the reference does not define."


def _sql_slips(exercise: Exercise) -> Iterator[str]:
    import duckdb

    from grader.languages.sql.database import open_schema

    task = exercise.sql_task
    assert task
    try:
        cursor = open_schema(task.schema, task.definition).cursor
    except duckdb.Error as error:
        yield f"The schema, sql/schemas/{task.schema}.sql, does not load: {error}"
        return
    for number, example in enumerate(examples(exercise.statement), 1):
        try:
            cursor.execute("BEGIN")
            cursor.execute(inserts(example.database))
        except duckdb.Error as error:
            yield f"Example {number} does not fit sql/schemas/{task.schema}.sql: {error}"
        finally:
            cursor.execute("ROLLBACK")
