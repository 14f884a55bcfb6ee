"""Finds the one way, if there is one, in which all wrong answers differ from the expected ones."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from grader.languages.causes.cells import Pair, cell_relation, is_number
from grader.languages.causes.evidence import Finding, combined, is_public
from grader.languages.causes.structure import (
    NEED_SUPPORT,
    OF_ANY_RIGHT_ANSWER,
    StructureComparer,
    aligned_cells,
    items_of,
)
from grader.languages.compare import Tolerance, difference, numbers_agree
from grader.languages.display import is_a
from grader.model.message import Text, joined, message, tr

_SEVERAL = 3
_MOST_PARTS = 8


class DifferenceFinder:
    """Compares wrong answers with the reference's.

    Unless the reference's answer is the only right one, a finding must account for the whole
    of the difference, since any part of it may be allowed.
    """

    def __init__(self, statement: str, tolerance: Tolerance, is_only_answer: bool) -> None:
        self._statement = statement
        self._tolerance = tolerance
        self._is_only_answer = is_only_answer

    def find(self, pairs: Sequence[Pair]) -> Finding | None:
        vague = self._of_parts(pairs)
        if vague and (not vague.is_vague or isinstance(pairs[0][0], tuple)):
            return vague
        for find in (self._of_cells, self.of_structure, self._of_sorting):
            if (found := find(pairs)) and not found.is_vague:
                return found
            vague = vague or found
        return vague

    def of_structure(self, pairs: Sequence[Pair]) -> Finding | None:
        comparer = StructureComparer(self._statement, self._tolerance)
        shared = list(comparer.findings(*pairs[0]))
        for pair in pairs[1:]:
            its_own = list(comparer.findings(*pair)) if shared else []
            shared = [finding for finding in shared if finding in its_own]
        lengths = [len(items_of(expected) or ()) for expected, _ in pairs]
        has_support = len(pairs) >= _SEVERAL and max(lengths) > 2
        for finding in shared:
            is_sound = self._is_only_answer or finding.id in OF_ANY_RIGHT_ANSWER
            is_long_match = finding.id == "reversed" and max(lengths) > 3
            if is_sound and (has_support or is_long_match or finding.id not in NEED_SUPPORT):
                return finding
        return None

    def _differs(self, expected: Any, got: Any) -> bool:
        if type(expected) in (int, float) and type(got) in (int, float):  # spares the wording
            return not numbers_agree(expected, got, self._tolerance)
        return difference(expected, got, self._tolerance) is not None

    def _of_cells(self, pairs: Sequence[Pair]) -> Finding | None:
        wrong, right = [], []
        for pair in pairs:
            for expected, got in aligned_cells(*pair):
                if self._differs(expected, got):
                    wrong.append((expected, got))
                else:
                    right.append(expected)
        found = cell_relation(wrong, "NaN", right)
        return found if found and (self._is_only_answer or not found.is_vague) else None

    def _of_parts(self, pairs: Sequence[Pair]) -> Finding | None:
        """Of answers that are records: tuples, dicts with the same keys, or tables."""
        split = [(self._parts(expected), self._parts(got, expected)) for expected, got in pairs]
        names = list(split[0][0])
        if len(names) < 2 or any({*names} != {*parts} for pair in split for parts in pair):
            return None
        wrong = {
            name: differing
            for name in names
            if (
                differing := [
                    (ours[name], theirs[name])
                    for ours, theirs in split
                    if self._differs(ours[name], theirs[name])
                ]
            )
        }
        if len(wrong) == 2:
            one, other = wrong
            if not any(
                self._differs([ours[one], ours[other]], [theirs[other], theirs[one]])
                for ours, theirs in split
            ):
                observed = message(
                    "In the result, {one} and {two} are swapped.", one=one, two=other
                )
                return Finding("parts_swapped", observed)
        if len(wrong) == 1:
            ((name, differing),) = wrong.items()
            observed = message("In the result, only {part} is wrong.", part=name)
            return combined(Finding("part_wrong", observed, "", True), self.find(differing))
        if (of_all := self._of_cells(pairs)) and not of_all.is_vague:
            return of_all
        for name, differing in wrong.items():
            found = self.find(differing) if self._is_only_answer else self._of_sorting(differing)
            if found and not found.is_vague and found.id not in ("other_order", "misaligned"):
                where: Text = message("Look at {part} of the result.", part=name)
                return found._replace(observed=joined(where, found.observed))
        if 0 < len(wrong) < len(names):
            observed = message(
                "The fault is in {parts}. The rest is right.", parts=", ".join(wrong)
            )
            return Finding("part_wrong", observed, "", True)
        return None

    def _parts(self, value: Any, like: Any = None) -> dict[str, Any]:
        """Each part under the name that a learner reads. Empty if they cannot all be named."""
        is_tuple = isinstance(value, tuple) or (isinstance(like, tuple) and type(value) is list)
        if is_tuple and len(value) <= _MOST_PARTS:
            return {tr("item [{at}]", at=at): part for at, part in enumerate(value)}
        is_frame = is_a(value, "pandas", "DataFrame")
        if is_frame and like is not None and self._differs(getattr(like, "index", 0), value.index):
            return {}
        is_record = is_frame or isinstance(value, Mapping)
        if is_record and all(is_public(key, self._statement) for key in value):
            return {f"`{key}`": part for key, part in value.items()}
        return {}

    def _of_sorting(self, pairs: Sequence[Pair]) -> Finding | None:
        if self._is_only_answer:  # then its order is compared directly
            return None
        lists = [(items_of(expected), items_of(got)) for expected, got in pairs]
        if not all(side and all(map(is_number, side)) for pair in lists for side in pair):
            return None
        for sign, observed in (
            (1, message("The expected numbers are in ascending order, and some of yours are not.")),
            (
                -1,
                message("The expected numbers are in descending order, and some of yours are not."),
            ),
        ):
            in_order = [
                [all(sign * a <= sign * b for a, b in pairwise(side or ())) for side in pair]
                for pair in lists
            ]
            are_sorted = all(ours for ours, _ in in_order)
            if are_sorted and sum(not theirs for _, theirs in in_order) >= _SEVERAL:
                hint = message("Is a sort missing, or the wrong way round?")
                return Finding("not_sorted", observed, hint)
        return None
