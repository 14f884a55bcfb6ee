"""Remembers the work that is the same for every answer. No verdict depends on it.

`Judge(caching=False)` uses none of this, and loads the suite anew for each answer.
"""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

from grader.languages.cases import Case
from grader.languages.comparators import Comparator
from grader.runner.protocol import Reply

_ANSWERS_KEPT, _ANSWER_BYTES_KEPT = 40, 10_000  # for each case


class Batch(NamedTuple):
    """The cases of one use of a fixture, with the state of the generators before and after."""

    cases: list[Case]
    before: Any  # None if they may depend on the answers to earlier cases
    after: Any
    findings: dict[Case, dict[tuple[str, bytes], Any]]


class CaseCache:
    """One test's cases. Each holds the reference's answer, so that is worked out once too."""

    def __init__(self) -> None:
        self.batches: dict[int, Batch] = {}

    def recall(self, number: int, before: Any) -> Batch | None:
        """The batch that was made from the same state of the generators."""
        known = self.batches.get(number)
        return known if known and known.before == before else None

    def keep(self, number: int, cases: list[Case], before: Any, after: Any) -> Batch:
        """Gives the earlier batch instead, if it has the very same cases."""
        known = self.batches.get(number)
        if not known or [case.packed for case in known.cases] != [case.packed for case in cases]:
            known = Batch(cases, before, after, {case: {} for case in cases})
        self.batches[number] = known
        return known


def remembering(comparator: Comparator, batch: Batch) -> Comparator:
    """A class gives few different answers to one case, so what follows from each is kept."""
    if not comparator.needs_reference or comparator.may_keep_answers:
        return comparator

    def remember(name: str) -> Callable[[Case, Reply], Any]:
        work_out = getattr(comparator, name)

        def remembered(case: Case, reply: Reply) -> Any:
            known, key = batch.findings.get(case, {}), (name, reply.value)
            if key in known:
                return copy.copy(known[key])
            found = work_out(case, reply)
            if len(known) < _ANSWERS_KEPT and len(reply.value) < _ANSWER_BYTES_KEPT:
                known[key] = found
            return found

        return remembered

    wrapped = copy.copy(comparator)
    vars(wrapped).update(
        uncached=comparator, fault=remember("fault"), exhibits=remember("exhibits")
    )
    return wrapped
