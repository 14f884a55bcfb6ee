"""Runs a statement's worked examples. Needs neither the suite nor the reference."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from grader.bank import Exercise
from grader.languages.compare import AS_PRINTED, difference
from grader.languages.explainer import Explainer
from grader.model.message import message, tr
from grader.model.results import Drawing, Exhibits, Failure, Shown
from grader.runner import codec
from grader.runner.protocol import Call, Reply, Subject, call_once

_MAY_BE_RIGHT = message(
    "If the statement leaves an order or a numbering open, yours may still be right."
)
_NUMPY_SCALAR = re.compile(r"np\.(?:float\d+|u?int\d+|str_)\(([^()]*)\)")
_DTYPE = re.compile(r"\bdtype: \w+")
_WORD = re.compile(
    r"""(-?\d{1,30}+(?![.e\d]))|(-?\d+\.?\d*(?:e[-+]\d+)?)|('[^'\n]*'|"[^"\n]*"|\w+|\S)"""
)
_LITERALS = {"nan": math.nan, "inf": math.inf, "array": lambda items, **_: items}


def run_examples(
    exercise: Exercise, subject: Subject, explainer: Explainer
) -> Iterator[Failure | None]:
    """Ends at the first line that raises, since later lines may build on it."""
    import doctest  # which is slow to import

    subject.begin_test()
    for line in (exercise.stub, f"take(*{[*exercise.to_write, 'Node']})"):
        call_once(subject, Call(line, None, is_example=True))
    set_up: list[str] = []
    for step in doctest.DocTestParser().get_examples(exercise.statement):
        subject.begin_test()
        reply, printed = outcome = call_once(subject, Call(step.source, None, is_example=True))
        calls = [*set_up, step.source.rstrip()]
        expected: Exhibits = [(tr("expected"), _shown(step.want))] if step.want else []
        if reply.error and step.exc_msg and step.exc_msg.partition(":")[0] in reply.error.types:
            yield None
        elif reply.error:
            failure = explainer.failed_call(outcome)
            failure.calls, failure.exhibits = calls, expected + failure.exhibits
            yield failure
            return
        elif not step.want:
            set_up += step.source.splitlines()
        elif isinstance(got := _unlike(step.want, reply), str):
            exhibits = [*expected, (tr("got"), _shown(got or "None"))]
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
        return tr("<a value that cannot be shown>")
    if not difference(_words(wanted), _words(str(text)), AS_PRINTED):
        return None
    with suppress(Exception):  # not every example shows a literal
        if not difference(eval(wanted, dict(_LITERALS)), value, AS_PRINTED):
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
