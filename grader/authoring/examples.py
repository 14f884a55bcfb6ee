"""Runs a statement's worked examples against the reference."""

import doctest

from grader.bank import Exercise
from grader.bank.databases import Database, inserts
from grader.bank.examples import examples
from grader.judge.cases import Case, Lent
from grader.judge.compare import Tolerance, unmatched
from grader.judge.display import sql_cell
from grader.judge.subjects import Subject, Trusted, load_module
from grader.runner import codec
from grader.runner.messages import Answer, Call, Reply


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
    reference, problems = Trusted(exercise), []
    stated = examples(exercise.statement)
    for number, example in enumerate(stated, 1):
        reply = run_on(reference, example.database)
        if reply.error:
            problems.append(f"The reference fails on example {number}: {reply.error.message}")
            continue
        names, got = codec.decode(reply.value)
        if exercise.entry.changes:  # the example may leave out columns, as its input does
            kept = [at for at, name in enumerate(names) if name in example.columns]
            names, *got = ([row[at] for at in kept] for row in (names, *got))
        got = [[sql_cell(cell) for cell in row] for row in got]
        if names != example.columns or any(unmatched(example.rows, got, Tolerance())):
            problems.append(f"Example {number} does not hold: the reference gives {names}, {got}.")
    return len(stated), problems


def run_on(query: Subject, database: Database) -> Reply:
    query.begin_test()
    query.send([Call("query", Case([inserts(database)], Lent()).packed)])
    return query.receive(lambda _: Answer())[0].reply
