"""Finds what the inputs of the failing calls share, and those of the passing calls lack."""

from collections.abc import Callable, Sequence
from math import comb
from typing import Any
from weakref import WeakKeyDictionary

from grader.languages.cases import Args, Case
from grader.languages.causes.cells import is_number
from grader.languages.causes.evidence import Evidence, Finding, Observation, is_public
from grader.languages.compare import unboxed
from grader.languages.python import input_traits
from grader.languages.python.input_traits import ArgumentTrait, contents, repaired, traits_of
from grader.model.message import Message, Text, message, tr
from grader.runner import codec

_CHANCE = 0.002  # dozens of traits are tried
_CHANCE_OF_AN_EDGE = 0.34
_EXPERIMENTS = 4  # for each trait
_PEERS = 3
_OF_LABELS = (input_traits.TIES, input_traits.ZEROS)
_MOST_CLASSES = 4
_MOST_TRAITS_TRIED = 8
_LARGEST_BYTES = 30_000
# Any input may be given these ways, so the suite need not have a passing one to show it.
_ALWAYS_ALLOWED = (input_traits.SHUFFLED_INDEX, input_traits.UNSORTED, input_traits.MISSING)
# By the parameters' names. A class meets the same cases again and again.
_TRAITS: WeakKeyDictionary[Case, dict[tuple[str, ...], set[ArgumentTrait]]] = WeakKeyDictionary()


class FailingInputs:
    """Looks for a condition on the arguments that every failing call meets."""

    def __init__(self, evidence: Evidence, parameters: Sequence[str], statement: str) -> None:
        self._evidence = evidence
        self._parameters = parameters
        self._statement = statement

    def find(self) -> Finding | None:
        if not self._evidence.is_complete:  # what one test's cases share may be its mere topic
            return self._by_trait()
        return self._by_trait() or self._by_expected_sign() or self._by_threshold()

    def _arguments(self, call: Observation) -> dict[str, Any]:
        args = call.case.args
        names = [*self._parameters, *map(str, range(len(self._parameters), len(args)))]
        return {**dict(zip(names, args, strict=False)), **call.case.kwargs}

    def _traits(self, call: Observation) -> set[ArgumentTrait]:
        known, key = _TRAITS.setdefault(call.case, {}), tuple(self._parameters)
        if key not in known:
            arguments = self._arguments(call).items()
            known[key] = {t for pair in arguments for t in traits_of(*pair, self._statement)}
        return known[key]

    def _by_trait(self) -> Finding | None:
        wrong, right = self._evidence.wrong, self._evidence.right
        shared = set(self._traits(wrong[0]))
        for call in wrong[1:]:
            shared &= self._traits(call)
        tries, unproven = 0, None
        for found in sorted(shared):
            trait = found.trait
            also_have = sum(found in self._traits(call) for call in right)
            lack = len(right) - also_have
            if not lack and trait not in _ALWAYS_ALLOWED:
                continue
            if trait in _OF_LABELS and self._may_be_labels(found):
                continue
            # That these calls, if drawn at random, would all have the trait.
            chance = comb(len(wrong) + also_have, len(wrong)) / comb(
                len(wrong) + len(right), len(wrong)
            )
            is_fixed = None
            if tries < _MOST_TRAITS_TRIED and (not also_have or len(wrong) > 1):
                is_fixed = self._is_fixed_without(found)
                tries += is_fixed is not None
            if is_fixed and (len(wrong) > 1 or lack > 1):
                observed = message(
                    "It goes wrong where {condition}, and is right once that is changed.",
                    condition=self._clause(found),
                )
                return Finding(f"when_{trait.id}", observed, trait.hint)
            if trait.is_edge:
                is_clear = chance <= (_CHANCE if also_have else _CHANCE_OF_AN_EDGE)
            else:  # large inputs have most traits, so some that pass must be as large
                has_peers = self._peers_without(found) >= _PEERS
                is_clear = chance <= _CHANCE and not also_have and has_peers
            if is_clear and is_fixed is None and self._evidence.is_complete:
                finding = _only_when(trait.id, self._clause(found), trait.hint)
                if trait.is_edge:
                    return finding
                unproven = unproven or finding._replace(is_vague=True)
        return unproven

    def _may_be_labels(self, found: ArgumentTrait) -> bool:
        """Class labels repeat and include 0, and nearly any code is right once they do not.

        So most calls have such a trait, or only very short arguments lack it.
        """
        wrong, right = self._evidence.wrong, self._evidence.right
        lacking = [call for call in right if found not in self._traits(call)]
        if len(wrong) + len(right) > 3 * len(lacking) or self._peers_without(found) < _PEERS:
            return True
        lengths = (_length(self._arguments(call).get(found.argument)) or 0 for call in lacking)
        return sum(length > _MOST_CLASSES for length in lengths) < _PEERS

    def _peers_without(self, found: ArgumentTrait) -> int:
        """How many passing calls lack the trait, and are no smaller than every failing one."""
        smallest = len(self._evidence.wrong[0].case.packed)
        peers = (call for call in self._evidence.right if len(call.case.packed) >= smallest)
        return sum(found not in self._traits(call) for call in peers)

    def _is_fixed_without(self, found: ArgumentTrait) -> bool | None:
        """None if no experiment could be made."""
        verdict = None
        for call in self._evidence.sample(_EXPERIMENTS):
            is_small = len(call.case.packed) <= _LARGEST_BYTES
            if not (is_small and (changed := repaired(self._arguments(call), found))):
                continue
            values, count = list(changed.values()), len(call.case.args)
            given = Args(*values[:count], **{name: changed[name] for name in call.case.kwargs})
            if not (again := self._evidence.probe(call, given)):
                continue
            # A sort that is given sorted items has nothing to do.
            if again.fault or again.reply.value == codec.encode(changed[found.argument]):
                return False
            verdict = True
        return verdict

    def _name(self, argument: str, column: str = "") -> Text:
        if is_public(column, self._statement):
            return message("the column `{name}`", name=column)
        name = f"`{argument}`" if is_public(argument, self._statement) else tr("an argument")
        return message("a column of {name}", name=name) if column else name

    def _clause(self, found: ArgumentTrait) -> Text:
        name = self._name(found.argument, found.column)
        return Message(found.trait.clause.id, {"name": name, "value": found.value})

    def _is_clear_split(self) -> bool:
        wrong, right = len(self._evidence.wrong), len(self._evidence.right)
        return min(wrong, right) > 1 and 1 / comb(wrong + right, wrong) <= _CHANCE

    def _by_expected_sign(self) -> Finding | None:
        wrong, right = self._evidence.wrong, self._evidence.right
        if not (self._is_clear_split() and all(c.comparator.needs_reference for c in wrong)):
            return None

        def negatives(value: Any) -> set[int]:
            parts = enumerate(value) if isinstance(value, tuple) else [(-1, value)]
            return {at for at, part in parts if is_number(unboxed(part)) and part < 0}

        shared = set.intersection(*(negatives(call.expected) for call in wrong))
        shared.difference_update(*(negatives(call.got) for call in right if not call.reply.error))
        if not shared:
            return None
        part = message("item [{at}] of the expected result is negative", at=min(shared))
        clause = part if min(shared) >= 0 else message("the expected result is negative")
        hint = message("Does a step assume a positive sign, or need abs()?")
        return _only_when("negative_result", clause, hint)

    def _by_threshold(self) -> Finding | None:
        if not self._is_clear_split():
            return None
        sides = self._evidence.wrong, self._evidence.right
        measures: list[tuple[Callable[[Any], Any], Text, Text]] = [
            (unboxed, message("larger"), message("smaller")),
            (_length, message("longer"), message("shorter")),
        ]
        for measure, more, less in measures:
            for name in self._arguments(sides[0][0]):
                wrong, right = ([measure(self._arguments(c).get(name)) for c in s] for s in sides)
                if not all(map(is_number, wrong + right)):
                    continue
                if measure is _length and max(right) < 3:  # these pass with nothing to do
                    continue
                if min(wrong) > max(right) or max(wrong) < min(right):
                    observed = message(
                        "It goes wrong in this way only where {name} is {more} "
                        "than in any passing call.",
                        name=self._name(name),
                        more=more if min(wrong) > max(right) else less,
                    )
                    return Finding("when_size", observed, "", True)
        return None


def _length(value: Any) -> int | None:
    items = contents(value)
    return None if items is None else len(items)


def _only_when(id: str, condition: Text, hint: Text) -> Finding:
    observed = message("It goes wrong in this way only where {condition}.", condition=condition)
    return Finding(f"when_{id}", observed, hint)
