"""The calls that a cause is drawn from, and what is found in them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from grader.languages.cases import Case, Fault
from grader.languages.comparators import Comparator
from grader.model.message import Text, joined, message
from grader.runner import codec
from grader.runner.protocol import Reply

_MANY = 5


class Finding(NamedTuple):
    """A general cause: a stable id, what was observed, and a question about the reason."""

    id: str
    observed: Text
    hint: Text = ""
    is_vague: bool = False  # true, but anything else that is known says more

    @property
    def sentence(self) -> Text:
        return joined(self.observed, self.hint)


@dataclass(eq=False)
class Observation:
    """One call on a submission, beside the reference's reply to the same call."""

    name: str  # of the function; empty for a script of the suite's
    case: Case
    reply: Reply
    fault: Fault | None
    comparator: Comparator
    reference: Reply | None = None
    is_only_answer: bool = False  # no answer but the reference's is right
    seed: int | None = None  # None if the call cannot be made again

    @cached_property
    def got(self) -> Any:
        return codec.decode(self.reply.value)

    @cached_property
    def expected(self) -> Any:
        assert self.reference
        return codec.decode(self.reference.value)


Probe = Callable[[Observation, Any], Observation | None]
"""Makes an observed call again, with other arguments. None if that shows nothing."""


class Evidence(NamedTuple):
    """The calls of one function that failed in the same way, and those that were accepted."""

    wrong: list[Observation]  # the smallest first
    right: list[Observation]
    probe: Probe
    is_complete: bool  # no other call failed in this way
    is_otherwise_right: bool  # no other call failed at all

    def sample(self, most: int) -> list[Observation]:
        """Wrong calls of all sizes."""
        count = min(most, len(self.wrong))
        last = len(self.wrong) - 1
        return [self.wrong[at * last // max(count - 1, 1)] for at in range(count)]


def wrong_throughout(evidence: Evidence) -> Finding | None:
    """The last resort: it tells the learner not to hunt for an edge case."""
    wrong = evidence.wrong
    if len(wrong) < max(_MANY, 3 * len(evidence.right)) or not wrong[0].comparator.needs_reference:
        return None
    return Finding(
        "wrong_throughout",
        message("Most of the answers are wrong, so this is not about one edge case."),
        message("If you work a small input by hand, at which step do you get another value?"),
        True,
    )


def is_public(name: object, statement: str) -> bool:
    """Whether a key or a label may be named: any other one could be hidden data."""
    return isinstance(name, str) and name in re.findall(r"[^\W\d]\w*", statement)


def combined(*findings: Finding | None) -> Finding | None:
    """All that was observed, under the id of the first definite finding.

    A later finding is about the inputs, so its question is nearer to the reason.
    """
    found = [finding for finding in findings if finding]
    if not found:
        return None
    first = min(found, key=lambda finding: finding.is_vague)
    ranked = [finding for finding in reversed(found) if not finding.is_vague] + found[::-1]
    hints = (finding.hint for finding in ranked if finding.hint)
    observed = joined(*(finding.observed for finding in found))
    return first._replace(observed=observed, hint=next(hints, ""))
