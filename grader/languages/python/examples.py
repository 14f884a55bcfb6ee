"""Runs a statement's worked examples. Needs neither the suite nor the reference."""

import ast
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from grader.bank import Exercise
from grader.languages.compare import AS_PRINTED, difference
from grader.languages.explainer import Explainer
from grader.model.message import tr
from grader.model.results import Drawing, Exhibits, Failure, Shown
from grader.runner import codec
from grader.runner.protocol import Call, CallOutcome, Reply, Subject, call_once

if TYPE_CHECKING:
    import doctest

# An example may call `.tolist()` on what the reference gives as an array, and an answer as a list.
_ATTRIBUTE = """
def _having(name, value):
    if hasattr(value, name):
        return value
    if isinstance(value, list | tuple) and hasattr(list, name):
        return list(value)
    if isinstance(value, list | tuple | int | float):
        return __import__("numpy").asarray(value)
    return value.tolist() if hasattr(value, "tolist") and hasattr(list, name) else value
"""
# The suites compare neither the kind of a missing value, nor dtypes, nor the names of axes.
_SAME_WORDS: dict[object, object] = {
    "True": 1,
    "False": 0,
    **dict.fromkeys(["None", "NaN", "NaT", "NA"], "nan"),
}
_FOOTER = re.compile(r"(?m)^(Name: |Freq: |Length: |Categories \(|dtype: ).*")
_AXIS_NAMES = re.compile(r"\A[^\W\d]\w*(?= {2})|(?<=\n)\w+ *\n(?=.* {2})")
_NUMPY_SCALAR = re.compile(r"np\.(?:float\d+|u?int\d+|str_)\(([^()]*)\)")
_WORD = re.compile(
    r"""(-?\d{1,30}+(?![.e\d]))|(-?\d+\.?\d*(?:e[-+]\d+)?)|('[^'\n]*'|"[^"\n]*"|\w+|\S)"""
)
_LITERALS = {"nan": math.nan, "inf": math.inf, "array": lambda items, **_: items}


def steps_of(exercise: Exercise) -> "list[doctest.Example]":
    import doctest  # which is slow to import

    return doctest.DocTestParser().get_examples(exercise.statement)


def open_prompt(exercise: Exercise, subject: Subject, helpers: Iterable[str] = ()) -> None:
    """It has the stub's imports, and the subject's own functions."""
    subject.begin_test()
    given, taken = exercise.stub, [*exercise.to_write, "Node", *helpers]
    if exercise.runs_whole:  # the stub's set-up is in the answer, and has been run
        given, taken = "pass", [*taken, *sorted({*re.findall(r"\w+", exercise.statement)})]
    for line in (given, _ATTRIBUTE, f"take(*{taken})"):
        call_once(subject, Call(line, None, is_example=True))


def at_prompt(subject: Subject, line: str) -> CallOutcome:
    tree = ast.parse(line.strip())
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            node.value = ast.Call(ast.Name("_having"), [ast.Constant(node.attr), node.value], [])
    subject.begin_test()
    return call_once(subject, Call(ast.unparse(tree), None, is_example=True))


def run_examples(
    exercise: Exercise, subject: Subject, explainer: Explainer
) -> Iterator[Failure | None]:
    """Ends at the first line that raises, since later lines may build on it."""
    from doctest import SKIP

    open_prompt(exercise, subject)
    set_up: list[str] = []
    for step in steps_of(exercise):
        reply, printed = outcome = at_prompt(subject, step.source)
        calls = [*set_up, step.source.rstrip()]
        expected: Exhibits = [(tr("expected"), shown_text(step.want))] if step.want else []
        if reply.error and step.exc_msg and step.exc_msg.partition(":")[0] in reply.error.types:
            yield None
        elif reply.error:
            failure = explainer.failed_call(outcome)
            failure.calls, failure.exhibits = calls, expected + failure.exhibits
            yield failure
            return
        elif not step.want:
            set_up += step.source.splitlines()
        elif not step.options.get(SKIP) and isinstance(got := _unlike(step.want, reply), str):
            exhibits = [*expected, (tr("got"), shown_text(got or "None"))]
            yield Failure(reason="wrong", calls=calls, exhibits=exhibits, printed=printed)
        else:
            yield None


def _unlike(wanted: str, reply: Reply) -> str | None:
    """What the prompt showed, unless that is what was wanted, as text or by value."""
    try:
        text, value = codec.decode(reply.value)
    except (codec.Malformed, ValueError, TypeError):
        return tr("<a value that cannot be shown>")
    if not difference(_words(wanted), _words(str(text)), AS_PRINTED):
        return None
    with suppress(Exception):  # not every example shows a literal
        if not difference(eval(wanted, dict(_LITERALS)), value, AS_PRINTED):
            return None
    return str(text)[:2000]


def _words(shown: str) -> list[object]:
    """With the numbers read, so that a frame of 2.0 is like a frame of 2."""
    plain, is_series = _FOOTER.subn("", shown.rstrip())
    if "\n" in plain and not is_series:
        plain = _AXIS_NAMES.sub("", plain)
    plain = _NUMPY_SCALAR.sub(r"\1", plain).replace("<NA>", "NA")
    found = _WORD.findall(plain)
    words = [word or (int(whole) if whole else float(number)) for whole, number, word in found]
    return [_SAME_WORDS.get(word, word) for word in words]


def shown_text(text: str) -> Shown:
    lines = text.rstrip().split("\n")
    return lines[0] if len(lines) == 1 else Drawing(lines)
