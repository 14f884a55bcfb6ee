"""Runs a statement's worked examples. Needs neither the suite nor the reference."""

import doctest
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from grader.bank import Exercise
from grader.bank.databases import Database, inserts
from grader.bank.examples import Example, examples
from grader.judge.subjects import Subject
from grader.languages.cases import Case, Lent
from grader.languages.comparators import Exhibits
from grader.languages.compare import Tolerance, difference, unmatched
from grader.languages.display import sql_cell, sql_table
from grader.languages.explainer import Adviser
from grader.languages.sql import rows
from grader.model.results import Drawing, Failure, Shown, Table, TestResult
from grader.runner import codec
from grader.runner.host.process import Outcome
from grader.runner.protocol import Answer, Call, Reply, Watch

_AS_PRINTED = Tolerance(rel=1e-5)
_MAY_BE_RIGHT = "If the statement leaves an order or a numbering open, yours may still be right."
_NUMPY_SCALAR = re.compile(r"np\.(?:float\d+|u?int\d+|str_)\(([^()]*)\)")
_DTYPE = re.compile(r"\bdtype: \w+")
_WORD = re.compile(
    r"""(-?\d{1,30}+(?![.e\d]))|(-?\d+\.?\d*(?:e[-+]\d+)?)|('[^'\n]*'|"[^"\n]*"|\w+|\S)"""
)
_LITERALS = {"nan": math.nan, "inf": math.inf, "array": lambda items, **_: items}


def run_examples(exercise: Exercise, subject: Subject, adviser: Adviser) -> list[TestResult]:
    each = _queries if exercise.is_sql else _calls
    failures = each(exercise, subject, adviser)
    return [TestResult(f"example {number}", found) for number, found in enumerate(failures, 1)]


def run_on(query: Subject, database: Database) -> Reply:
    query.begin_test()
    return _make(query, Call("query", Case([inserts(database)], Lent()).packed)).reply


def _make(subject: Subject, call: Call) -> Outcome:
    subject.send([call])
    return subject.receive(lambda _: Answer())[0]


def _calls(exercise: Exercise, subject: Subject, adviser: Adviser) -> Iterator[Failure | None]:
    """Ends at the first line that raises, since later lines may build on it."""
    subject.begin_test()
    for line in (exercise.stub, f"take(*{[*exercise.to_write, 'Node']})"):
        _make(subject, Call(line, None, is_example=True))
    set_up: list[str] = []
    for step in doctest.DocTestParser().get_examples(exercise.statement):
        subject.begin_test()
        reply, printed = _make(subject, Call(step.source, None, is_example=True))
        calls = [*set_up, step.source.rstrip()]
        expected: Exhibits = [("expected", _shown(step.want))] if step.want else []
        if reply.error and step.exc_msg and step.exc_msg.partition(":")[0] in reply.error.types:
            yield None
        elif reply.error:
            reason, advice, where = adviser.describe(reply.error, Watch())
            exhibits = expected + where
            yield Failure(
                reason=reason, calls=calls, exhibits=exhibits, explanation=advice, printed=printed
            )
            return
        elif not step.want:
            set_up += step.source.splitlines()
        elif isinstance(got := _unlike(step.want, reply), str):
            exhibits = [*expected, ("got", _shown(got or "None"))]
            caveat = _MAY_BE_RIGHT if "\n" in step.want.strip() or "[" in step.want else ""
            yield Failure(
                reason="wrong", calls=calls, exhibits=exhibits, explanation=caveat, printed=printed
            )
        else:
            yield None


def _unlike(wanted: str, reply: Reply) -> str | None:
    """What the prompt showed, unless that is what was wanted, as text or by value."""
    try:
        text, value = codec.decode(reply.value)
    except (codec.Malformed, ValueError, TypeError):
        return "<a value that cannot be shown>"
    if not difference(_words(wanted), _words(str(text)), _AS_PRINTED):
        return None
    with suppress(Exception):  # not every example shows a literal
        if not difference(eval(wanted, dict(_LITERALS)), value, _AS_PRINTED):
            return None
    return str(text)[:2000]


def _words(shown: str) -> list[object]:
    """With the numbers read, so that a frame of 2.0 is like a frame of 2."""
    plain = _NUMPY_SCALAR.sub(r"\1", _DTYPE.sub("", shown))
    found = _WORD.findall(plain)
    return [word or (int(whole) if whole else float(number)) for whole, number, word in found]


def _shown(text: str) -> Shown:
    lines = text.rstrip().split("\n")
    return lines[0] if len(lines) == 1 else Drawing(lines)


def _queries(exercise: Exercise, subject: Subject, adviser: Adviser) -> Iterator[Failure | None]:
    from grader.languages.sql.constraints import with_keys  # which imports DuckDB
    from grader.languages.sql.database import open_schema

    assert exercise.sql_task
    schema = open_schema(exercise.sql_task.schema, exercise.sql_task.definition)
    for example in examples(exercise.statement):
        reply = run_on(subject, with_keys(example.database, schema.constraints))
        expected = ("expected", Table(example.columns, example.rows))
        if reply.error:
            reason, advice, where = adviser.describe(reply.error, Watch())
            yield Failure(reason=reason, exhibits=where, explanation=advice)
            continue
        names, got = codec.decode(reply.value)
        if exercise.entry.changes:  # the example may leave out columns, as its input does
            kept = [at for at, name in enumerate(names) if name in example.columns]
            names, *got = ([row[at] for at in kept] for row in (names, *got))
        exhibits: Exhibits = [expected, ("got", sql_table(names, got))]
        yield None if _has_rows(example, names, got) else Failure(reason="wrong", exhibits=exhibits)


def _has_rows(example: Example, names: list[str], got: list[list[Any]]) -> bool:
    positions = rows.match_columns(example.columns, names)
    if positions is None:
        return False
    aligned = (rows.comparable([row[at] for at in positions]) for row in got)
    theirs = [[_read(sql_cell(cell)) for cell in row] for row in aligned]
    stated = [list(map(_read, row)) for row in example.rows]
    return not any(unmatched(stated, theirs, _AS_PRINTED))


def _read(cell: str) -> object:
    try:
        return float(cell)
    except ValueError:
        return cell.removesuffix(" 00:00:00")
