"""What can be true of a call's arguments, and how to change them so that it no longer is."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from grader.languages.causes.cells import is_missing, is_number
from grader.languages.causes.evidence import is_public
from grader.languages.causes.structure import items_of
from grader.languages.compare import unboxed
from grader.languages.display import is_a, is_labelled
from grader.model.message import Message, Text, message
from grader.runner.arguments import Stream
from grader.runner.counting import Item, fields
from grader.runner.trees import Node, preorder_nodes

_LARGE, _TINY = 1e6, 1e-6
Repair = Callable[[list[Any]], list[Any]]


class Trait(NamedTuple):
    """Something that an argument has or lacks."""

    id: str
    clause: Message  # has a field for the argument's name
    hint: Text = ""
    is_edge: bool = False  # so unusual that it needs no experiment
    repair: Repair | None = None


def _filled(values: list[Any]) -> list[Any]:
    known = [value for value in values if not is_missing(value)] or [1.0]
    return [known[0] if is_missing(value) else value for value in values]


def _untied(values: list[Any]) -> list[Any]:
    """Equal values become different ones, and the others keep their order."""
    seen: Counter[Any] = Counter()
    numbers = sorted({value for value in values if is_number(value)})
    step = min((b - a for a, b in pairwise(numbers)), default=1) / (2 * len(values))
    untied: list[Any] = []
    for value in values:
        if isinstance(value, str):
            untied.append(value + "x" * seen[value])
        elif isinstance(value, int):
            untied.append(value * len(values) + seen[value])
        else:
            untied.append(value + step * seen[value])
        seen[value] += 1
    return untied


def _raised(values: list[Any]) -> list[Any]:
    """All above 0, with the same order and the same ties."""
    least = min(filter(is_number, values))
    return [value - least + 1 if is_number(value) else value for value in values]


def _without_zeros(values: list[Any]) -> list[Any]:
    """0 becomes a value that is not there yet, since two classes made one are another problem."""
    numbers = list(filter(is_number, values))
    new = min((abs(number) for number in numbers if number), default=2) / 2
    if all(isinstance(number, int) for number in numbers):
        new = min(set(range(1, len(numbers) + 2)) - set(numbers))
    return [new if is_number(value) and not value else value for value in values]


def _each(change: Callable[[str], str]) -> Repair:
    return lambda values: [change(v) if isinstance(v, str) else v for v in values]


_EDGE = message("What does the statement ask for in that case?")
_FALSE = message("Is 0 taken for false or for missing, or is it a divisor?")
EMPTY = Trait("empty", message("{name} is empty"), _EDGE, True)
NONE = Trait("none", message("{name} is None"), _EDGE, True)
ONE_ITEM = Trait("one_item", message("{name} has just one item"), _EDGE, True)
FEW_ITEMS = Trait("few_items", message("{name} has fewer than two items"), _EDGE, True)
IS_ZERO = Trait("zero", message("{name} is 0"), _FALSE, True)
IS_NEGATIVE = Trait("negative", message("{name} is negative"), _EDGE)
MISSING = Trait(
    "missing_value",
    message("{name} has a missing value"),
    message("What does the statement say about missing values?"),
    repair=_filled,
)
REPEATED_LABELS = Trait(
    "repeated_labels",
    message("the index of {name} has repeated labels"),
    message("Does a step select or align rows by their labels?"),
)
SHUFFLED_INDEX = Trait(
    "shuffled_index",
    message("the index of {name} is not 0, 1, 2 and so on"),
    message("Does a step mix up labels and positions, or lose the index?"),
)
EMPTY_PART = Trait("empty_part", message("{name} has an empty part"), _EDGE, True)
ALL_EQUAL = Trait("all_equal", message("all values in {name} are equal"), _EDGE, True)
INFINITE = Trait("infinite", message("{name} has an infinite value"), _EDGE, True)
TIES = Trait(
    "ties",
    message("{name} has equal values"),
    message("What does the statement say about ties and duplicates?"),
    repair=_untied,
)
NEGATIVES = Trait(
    "negative",
    message("{name} has a negative number"),
    message("Does a step assume that the numbers are positive?"),
    repair=_raised,
)
ZEROS = Trait("zero", message("{name} has a 0"), _FALSE, repair=_without_zeros)
UNSORTED = Trait(
    "unsorted",
    message("{name} is not in ascending order"),
    message("Does a step assume that it is sorted, or lose its order?"),
    repair=sorted,
)
HUGE = Trait(
    "huge_numbers",
    message("{name} has very large numbers"),
    message("Does a step overflow, or subtract large numbers that are nearly equal?"),
)
TINY = Trait(
    "tiny_numbers",
    message("{name} has numbers very close to 0"),
    message("Does a tolerance, an added constant or an underflow change them?"),
)
INTEGERS = Trait(
    "integers",
    message("{name} holds only integers"),
    message("Is a fraction stored in an integer type?"),
    repair=lambda values: list(map(float, values)),
)
FRACTIONS = Trait("fractions", message("{name} has numbers that are not whole"))
TEXT = Trait("text", message("{name} holds text"), message("Does a step assume numbers?"))
CAPITALS = Trait("capitals", message("{name} has capital letters"), _EDGE, repair=_each(str.lower))
PADDED = Trait("spaces", message("{name} has spaces around text"), _EDGE, repair=_each(str.strip))
EVEN = Trait("even_length", message("{name} has an even number of items"), _EDGE)
ODD = Trait("odd_length", message("{name} has an odd number of items"), _EDGE)
SETTING = Trait("setting", message("{name} is {value}"), _EDGE, True)
GIVEN = Trait("setting", message("{name} is given"), message("Is it used everywhere?"))

# Where several fit, the first is named.
TRAITS = [
    EMPTY, NONE, ONE_ITEM, FEW_ITEMS, IS_ZERO, SETTING, EMPTY_PART, MISSING, INFINITE, ALL_EQUAL,
    SHUFFLED_INDEX, REPEATED_LABELS, IS_NEGATIVE, HUGE, TINY, TIES, NEGATIVES, ZEROS, CAPITALS,
    PADDED, EVEN, ODD, UNSORTED, INTEGERS, TEXT, FRACTIONS, GIVEN,
]  # fmt: skip


class ArgumentTrait(NamedTuple):
    """A trait, as its place in TRAITS, of one argument or of one of its columns."""

    rank: int
    argument: str
    column: str = ""
    value: str = ""

    @property
    def trait(self) -> Trait:
        return TRAITS[self.rank]


def traits_of(name: str, value: Any, statement: str) -> Iterator[ArgumentTrait]:
    value = unboxed(value)
    yield ArgumentTrait(TRAITS.index(GIVEN), name)
    if isinstance(value, bool) or is_public(value, statement):
        yield ArgumentTrait(TRAITS.index(SETTING), name, value=repr(value))
    is_frame = is_a(value, "pandas", "DataFrame")
    for trait in _of_whole(value):
        yield ArgumentTrait(TRAITS.index(trait), name)
    if is_frame:
        for column, cells in value.items():
            for trait in _of_values(items_of(cells) or []) if isinstance(column, str) else ():
                yield ArgumentTrait(TRAITS.index(trait), name, column)
    elif items := contents(value):
        is_nested = items_of(items[0]) is not None
        for trait in _of_values(_flat(items)):
            if not (is_nested and trait is UNSORTED):
                yield ArgumentTrait(TRAITS.index(trait), name)


def contents(value: Any) -> list[Any] | None:
    if isinstance(value, Node):
        return [node.value for node in preorder_nodes(value)]
    if isinstance(value, Stream):
        return list(value.items)
    if isinstance(value, Mapping):
        return list(value.values())
    return list(value) if isinstance(value, set | frozenset | range) else items_of(value)


def _flat(items: Sequence[Any]) -> list[Any]:
    flat = []
    for item in items:
        inner = items_of(item)
        key = fields(item)[0] if isinstance(item, Item) else unboxed(item)
        flat += [key] if inner is None else _flat(inner)
    return flat


def _of_whole(value: Any) -> Iterator[Trait]:
    if value is None:
        yield NONE
    elif is_number(value):
        if value <= 0:
            yield IS_NEGATIVE if value else IS_ZERO
    elif isinstance(value, str):
        yield from _of_values([value]) if value else [EMPTY]
    elif (items := contents(value)) is not None:
        if len(items) < 2:
            yield from (ONE_ITEM if items else EMPTY, FEW_ITEMS)
        yield ODD if len(items) % 2 else EVEN
        if any(items_of(item) == [] for item in items):
            yield EMPTY_PART
    if is_labelled(value):
        if value.index.has_duplicates:
            yield REPEATED_LABELS
        if value.index.tolist() != list(range(len(value))):
            yield SHUFFLED_INDEX


def _of_values(values: list[Any]) -> Iterator[Trait]:
    known = [value for value in values if not is_missing(value)]
    numbers = list(filter(is_number, known))
    texts = [value for value in known if isinstance(value, str)]
    distinct = len(set(map(repr, known)))
    is_ordered = len(known) in (len(numbers), len(texts)) or all(
        hasattr(value, "toordinal") for value in known
    )
    facts = [
        (MISSING, len(known) < len(values)),
        (ALL_EQUAL, distinct == 1 and len(values) == len(known) > 1),
        (TIES, distinct < len(known)),
        (INFINITE, any(map(math.isinf, numbers))),
        (NEGATIVES, any(number < 0 for number in numbers)),
        (ZEROS, 0 in numbers),
        (HUGE, any(abs(number) >= _LARGE for number in numbers)),
        (TINY, any(0 < abs(number) <= _TINY for number in numbers)),
        (INTEGERS, bool(values) and all(type(value) is int for value in values)),
        (FRACTIONS, any(math.isfinite(number) and number % 1 for number in numbers)),
        (TEXT, bool(texts)),
        (CAPITALS, any(text != text.lower() for text in texts)),
        (PADDED, any(text != text.strip() for text in texts)),
        (UNSORTED, is_ordered and any(a > b for a, b in pairwise(known))),
    ]
    return (trait for trait, is_true in facts if is_true)


def repaired(arguments: Mapping[str, Any], found: ArgumentTrait) -> dict[str, Any] | None:
    """The arguments without the trait, if there is a way to take it out."""
    trait, value = found.trait, arguments[found.argument]
    if trait in (SHUFFLED_INDEX, REPEATED_LABELS):  # of all, since their labels may go together
        return {
            name: other.reset_index(drop=True) if is_labelled(other) else other
            for name, other in arguments.items()
        }
    if not trait.repair:
        return None
    try:
        if found.column and trait is UNSORTED:
            value = value.sort_values(found.column, kind="stable")
        elif found.column:
            value = value.assign(**{found.column: _changed(value[found.column], trait.repair)})
        elif trait is UNSORTED:
            return _sorted_together(arguments, found.argument)
        else:
            value = _changed(value, trait.repair)
    except (TypeError, ValueError, OverflowError):  # it holds values that the repair is not for
        return None
    return {**arguments, found.argument: value}


def _sorted_together(arguments: Mapping[str, Any], name: str) -> dict[str, Any]:
    """Arguments of one length go together: to sort the labels alone would make another problem."""
    keys = items_of(arguments[name]) or []
    order = sorted(range(len(keys)), key=keys.__getitem__)

    def in_order(value: Any) -> Any:
        if len(items_of(value) or []) != len(order):
            return value
        if type(value) in (list, tuple):
            return type(value)(value[at] for at in order)
        return value.take(order, axis=0)

    ordered = {key: in_order(value) for key, value in arguments.items()} if order else arguments
    return {**ordered, name: _changed(ordered[name], sorted)}


def _changed(value: Any, repair: Repair) -> Any:
    if is_a(value, "pandas", "Series"):
        return type(value)(repair(items_of(value) or []), index=value.index, name=value.name)
    if is_a(value, "numpy", "ndarray"):
        import numpy as np

        return np.array(repair(value.ravel().tolist())).reshape(value.shape)
    if isinstance(value, str):
        return repair([value])[0]
    if type(value) not in (list, tuple) or any(isinstance(item, Item) for item in value):
        raise TypeError
    if any(items_of(item) is not None for item in value):
        raise TypeError
    return type(value)(repair(list(value)))
