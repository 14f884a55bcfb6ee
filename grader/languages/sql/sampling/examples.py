"""What students get for an exercise on real data: a fuller statement, and examples to check."""

import textwrap
from functools import lru_cache
from pathlib import Path
from random import Random

from msgspec import DecodeError, json

from grader.bank import Exercise
from grader.bank.examples import Example
from grader.bank.layout import database_file
from grader.languages.sql import rows
from grader.languages.sql.constraints import size
from grader.model.errors import BankError
from grader.model.message import tr

_EXAMPLES = 2
_ROWS = 500  # that an example has at most, if it can
_WIDTH = 80


def sampled_examples(exercise: Exercise) -> list[Example]:
    """A bundle has no reference, so it carries them in a file."""
    if exercise.solution_path.exists():
        return _drawn(exercise, exercise.solution)
    try:
        return json.decode((exercise.root / _file(exercise)).read_bytes(), type=list[Example])
    except (OSError, DecodeError) as error:
        why = tr("{id}: cannot read {path}: {why}", id=exercise.id, path=_file(exercise), why=error)
        raise BankError(why) from None


@lru_cache(64)
def _drawn(exercise: Exercise, solution: str) -> list[Example]:
    from grader.languages.sql.sampling.reference import reference_query
    from grader.languages.sql.sampling.samples import Samples

    try:
        reference = reference_query(solution, exercise.schema)
        databases = list(Samples(exercise, Random(0)).typical())
    except BankError as error:
        raise BankError(f"{exercise.id}: {error}.") from None
    found: list[Example] = []
    for database in sorted(databases, key=lambda database: size(database) // _ROWS):
        if len(found) < _EXAMPLES and (result := reference.result(database)):
            as_text = {
                table: [{k: v if v is None else str(v) for k, v in row.items()} for row in records]
                for table, records in database.items()
            }
            shown = [list(map(rows.sql_cell, rows.comparable(row))) for row in result]
            found.append(Example(as_text, reference.columns, shown, reference.ordered_by))
    return found


def columns_used(exercise: Exercise) -> dict[str, list[str]]:
    """By the reference."""
    from grader.languages.sql.sampling.reference import reference_query

    return reference_query(exercise.solution, exercise.schema).columns_used


def examples_file(exercise: Exercise) -> dict[str, bytes]:
    return {_file(exercise).as_posix(): json.encode(sampled_examples(exercise))}


def released_stub(exercise: Exercise) -> str:
    """The stub, which now also says all that the tests take from the reference."""
    from grader.languages.sql.sampling.reference import reference_query

    try:
        reference = reference_query(exercise.solution, exercise.schema)
    except BankError:  # which is reported wherever the reference is needed
        return exercise.stub
    columns = ", ".join(reference.columns)
    said = [] if exercise.entry.changes else [tr("The result's columns: {names}.", names=columns)]
    if keys := reference.sort_keys:
        terms = (key.text + (" DESC" if key.is_descending else "") for key in keys)
        said.append(tr("Sort the rows by {keys}.", keys=", ".join(terms)))
    elif said:
        said.append(tr("Rows may come in any order."))
    about_data = tr(
        "The data is in {file}, and `dsdrill sql {name}` runs queries on it. Your answer is tested "
        "on samples of it, in which some ids and names are swapped. So do not copy values that "
        "this statement does not give.",
        file=database_file(exercise.schema.name),
        name=exercise.name,
    )
    lines = []
    for paragraph in filter(None, (" ".join(said), about_data)):
        lines += ["--", *(f"-- {line}" for line in textwrap.wrap(paragraph, _WIDTH - 3))]
    stub = exercise.stub.splitlines()
    end = len(exercise.statement.splitlines())
    return "\n".join([*stub[:end], *lines, *stub[end:], ""])


def _file(exercise: Exercise) -> Path:
    return exercise.relative_path.with_suffix(".examples.json")
