"""Runs a statement's worked examples against the reference."""

import doctest
import pickle
import re
from itertools import pairwise

from grader.bank import Exercise
from grader.judge import rows
from grader.judge.compare import Tolerance
from grader.judge.databases import inserts
from grader.judge.display import sql_cell
from grader.judge.subjects import Trusted, load_module
from grader.runner import codec
from grader.runner.messages import Answer, Call

_RULE = re.compile(r"\s*-+(\s+-+)*\s*")


def check_examples(exercise: Exercise) -> tuple[int, list[str]]:
    """How many examples there are, and what is wrong with them."""
    return _sql_examples(exercise) if exercise.is_sql else _python_examples(exercise)


def _python_examples(exercise: Exercise) -> tuple[int, list[str]]:
    namespace = vars(load_module(exercise.stub, str(exercise.stub_path)))
    reference = vars(Trusted(exercise).module)
    namespace.update({name: reference[name] for name in exercise.to_write if name in reference})
    test = doctest.DocTestParser().get_doctest(exercise.statement, namespace, exercise.id, None, 0)
    report: list[str] = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    runner.run(test, out=report.append)
    problems = [
        f"An example does not hold:{text.partition('Failed example:')[2]}" for text in report
    ]
    return sum(bool(example.want) for example in test.examples), problems


def _sql_examples(exercise: Exercise) -> tuple[int, list[str]]:
    """An example is a run of tables, ending with one named `result`."""
    reference = Trusted(exercise)
    database: dict[str, list[dict[str, str | None]]] = {}
    count, problems = 0, []
    for name, columns, records in _tables(exercise.statement):
        if name != "result":
            database[name] = [
                {
                    column: None if cell == "NULL" else cell
                    for column, cell in zip(columns, record, strict=True)
                }
                for record in records
            ]
            continue
        count += 1
        reference.send([Call(exercise.name, pickle.dumps(((inserts(database),), {})))])
        ((reply, _),) = reference.receive(lambda _: Answer())
        if reply.error:
            problems.append(f"The reference fails on example {count}: {reply.error.message}")
            continue
        names, got = codec.decode(reply.value)
        got = [[sql_cell(cell) for cell in row] for row in got]
        if names != columns or any(rows.unmatched(records, got, Tolerance())):
            problems.append(f"Example {count} does not hold: the reference gives {names}, {got}.")
        database = {}
    return count, problems


def _tables(statement: str) -> list[tuple[str, list[str], list[list[str]]]]:
    """Each paragraph made of a name, a header, a rule of dashes under each column, and rows."""
    tables = []
    for paragraph in re.split(r"\n\s*\n", statement):
        lines = paragraph.splitlines()
        if len(lines) >= 3 and _RULE.fullmatch(lines[2]):
            edges = [*(dashes.start() for dashes in re.finditer("-+", lines[2])), None]
            header, _, *records = (
                [line[start:end].strip() for start, end in pairwise(edges)] for line in lines[1:]
            )
            tables.append((lines[0].strip(), header, records))
    return tables
