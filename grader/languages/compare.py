"""Compares an answer with the expected one by value, and says where they first differ."""

import cmath
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from grader.languages.display import brief, is_a, is_labelled, kind_of
from grader.model.message import Message, Text, message, tr
from grader.runner.counting import Item, fields
from grader.runner.trees import Node, flatten, preorder_nodes

_NUMBER = int | float | complex | Decimal | Fraction


class Tolerance(NamedTuple):
    """How far apart two numbers may be, relatively and absolutely."""

    rel: float = 1e-6
    abs: float = 1e-8


SCALARS = {int, float, str, bool}  # most values are, so these are asked about first
AS_PRINTED = Tolerance(rel=1e-5)  # for the numbers in a statement's examples


class Unordered:
    """Items, such as rows, to compare in any order. Repeats count, and so do tolerances."""

    def __init__(self, items: Iterable[Any]) -> None:
        self.items = list(items)


class Difference(NamedTuple):
    """The first place where two values differ, and how."""

    what: Message
    where: str = ""  # such as "[2]['mean']"; empty at the top
    is_plain: bool = False  # two unequal values, as opposed to shapes or kinds

    @property
    def is_at_an_index(self) -> bool:
        return self.where.startswith("[")

    @property
    def sentence(self) -> Text:
        if not self.where:
            return "" if self.is_plain else message("{what:capital}.", what=self.what)
        return message("At {where}: {what}.", where=self.where, what=self.what)


def difference(expected: Any, got: Any, tolerance: Tolerance) -> Difference | None:
    if type(expected) in SCALARS and type(got) is type(expected) and expected == got:
        return None
    expected, got = unboxed(expected), unboxed(got)
    if isinstance(expected, Unordered) and isinstance(got, Unordered):
        return _of_unordered(expected.items, got.items, tolerance)
    if is_a(expected, "pandas", "DataFrame") and is_a(got, "pandas", "DataFrame"):
        return _of_frames(expected, got, tolerance)
    if is_a(expected, "pandas", "Series") and is_a(got, "pandas", "Series"):
        return _of_series(expected, got, tolerance)
    if _is_sequence(expected) and (_is_sequence(got) or is_labelled(got)):
        return _of_sequences(expected, got, tolerance)
    if isinstance(expected, _NUMBER) and isinstance(got, _NUMBER):
        return None if numbers_agree(expected, got, tolerance) else _unequal(expected, got)
    if isinstance(expected, Mapping) and isinstance(got, Mapping):
        return _of_mappings(expected, got, tolerance)
    if isinstance(expected, set | frozenset) and isinstance(got, set | frozenset):
        return _of_members(expected, got, message("member"))
    if isinstance(expected, Node) and isinstance(got, Node):
        return _of_trees(expected, got, tolerance)
    if isinstance(expected, Item) and isinstance(got, Item):
        (key, _, label), (their_key, _, their_label) = fields(expected), fields(got)
        same = label == their_label and not difference(key, their_key, tolerance)
        return None if same else _unequal(expected, got)
    if kind_of(expected) != kind_of(got):
        return Difference(_expected(kind_of(expected), kind_of(got)))
    return None if expected == got else _unequal(expected, got)


def numbers_agree(expected: Any, got: Any, tolerance: Tolerance) -> bool:
    if isinstance(expected, int) and isinstance(got, int):
        return expected == got
    try:
        wanted, given = complex(expected), complex(got)
    except (OverflowError, ValueError):
        return False
    if cmath.isnan(wanted):
        return cmath.isnan(given)
    if isinstance(expected, int):  # a count that is off by one is wrong, however large
        return abs(wanted - given) <= min(max(tolerance.abs, tolerance.rel * abs(wanted)), 0.01)
    return cmath.isclose(wanted, given, rel_tol=tolerance.rel, abs_tol=tolerance.abs)


def unmatched(
    expected: Sequence[Any], got: Sequence[Any], tolerance: Tolerance
) -> tuple[list[Any], list[Any]]:
    """The rows that are missing from `got` and those that are extra, counting duplicates."""
    # Identical rows pair off first, so that a near match cannot take an exact one's partner.
    shared = Counter(map(repr, expected)) & Counter(map(repr, got))
    missing: list[Any] = []
    extra = _without(got, shared.copy())
    for row in _without(expected, shared):
        near = (at for at, other in enumerate(extra) if not difference(row, other, tolerance))
        if (partner := next(near, None)) is None:
            missing.append(row)
        else:
            del extra[partner]
    return missing, extra


def _without(rows: Sequence[Any], dropped: Counter[str]) -> list[Any]:
    kept = []
    for row in rows:
        dropped[repr(row)] -= 1
        if dropped[repr(row)] < 0:
            kept.append(row)
    return kept


def _of_unordered(expected: list[Any], got: list[Any], tolerance: Tolerance) -> Difference | None:
    missing, extra = unmatched(expected, got, tolerance)
    if missing:
        return Difference(message("{item} is missing", item=brief(missing[0])))
    return Difference(message("{item} is extra", item=brief(extra[0]))) if extra else None


def unboxed(value: Any) -> Any:
    if type(value) in SCALARS:
        return value
    np = sys.modules.get("numpy")
    is_boxed = np and isinstance(value, np.generic | np.ndarray) and value.ndim == 0
    return value.item() if is_boxed else value


def _is_sequence(value: object) -> bool:
    return (
        isinstance(value, list | tuple)
        or is_a(value, "numpy", "ndarray")
        or is_a(value, "pandas", "Index")
    )


def _unequal(expected: Any, got: Any) -> Difference:
    return Difference(_expected(brief(expected), brief(got)), is_plain=True)


def _expected(expected: Text, got: Text) -> Message:
    return message("expected {expected}, got {got}", expected=expected, got=got)


def _first(pairs: Iterable[tuple[Any, Any, Any]], place: str, tol: Tolerance) -> Difference | None:
    for key, expected, got in pairs:
        if found := difference(expected, got, tol):
            return found._replace(where=place.format(key=brief(key)) + found.where)
    return None


def _of_sequences(expected: Any, got: Any, tolerance: Tolerance) -> Difference | None:
    if is_a(got, "pandas", "DataFrame"):
        got = got.to_numpy()
    # Not an array of objects, which may hold the rows that the other has as a dimension.
    have_shapes = all(getattr(side, "dtype", "O") != "O" for side in (expected, got))
    if have_shapes and expected.shape != got.shape:
        return Difference(_expected(message("shape {s}", s=str(expected.shape)), str(got.shape)))
    expected, got = _as_list(expected), _as_list(got)
    if len(expected) != len(got):
        return Difference(_expected(message("length {n}", n=len(expected)), str(len(got))))
    return _first(zip(range(len(got)), expected, got, strict=True), "[{key}]", tolerance)


def _as_list(values: Any) -> Any:
    if is_a(values, "numpy", "ndarray") and values.dtype.kind in "mM":
        values = values.astype(f"{values.dtype.kind}8[us]")  # finer units would list as integers
    return values.tolist() if hasattr(values, "tolist") else values


def _of_members(expected: Any, got: Any, noun: Message) -> Difference | None:
    if odd := [brief(member) for member in expected if member not in got]:
        return Difference(message("the {noun} {item} is missing", noun=noun, item=min(odd)))
    if odd := [brief(member) for member in got if member not in expected]:
        return Difference(message("the {noun} {item} is extra", noun=noun, item=min(odd)))
    return None


def _of_mappings(expected: Any, got: Any, tolerance: Tolerance) -> Difference | None:
    pairs = ((key, value, got[key]) for key, value in expected.items())
    return _of_members(expected, got, message("key")) or _first(pairs, "[{key}]", tolerance)


def _of_trees(expected: Node, got: Node, tolerance: Tolerance) -> Difference | None:
    values, shape = flatten(list(preorder_nodes(expected)))
    their_values, their_shape = flatten(list(preorder_nodes(got)))
    if shape != their_shape:
        return Difference(message("the trees have different shapes"))
    pairs = zip(values, values, their_values, strict=True)
    return _first(pairs, tr("the node {key}"), tolerance)


def cells_of(data: Any) -> list[Any]:
    """The values of a Series or Index, with None for every kind of missing value."""
    if getattr(data, "nlevels", 1) > 1:
        return list(
            zip(*(cells_of(data.get_level_values(n)) for n in range(data.nlevels)), strict=True)
        )
    return [None if gap else cell for cell, gap in zip(data.tolist(), data.isna(), strict=True)]


def _of_labels(expected: Any, got: Any, noun: Message, tolerance: Tolerance) -> Difference | None:
    wanted, given = cells_of(expected), cells_of(got)
    if not difference(wanted, given, tolerance):
        return None
    if sorted(map(repr, wanted)) == sorted(map(repr, given)):
        due, found = next(
            pair for pair in zip(wanted, given, strict=True) if difference(*pair, tolerance)
        )
        what = message(
            "the {labels} are in another order: {found} stands where {due} should",
            labels=noun,
            found=brief(found),
            due=brief(due),
        )
        return Difference(what)
    labels = message("the {labels} {items}", labels=noun, items=brief(wanted))
    return Difference(_expected(labels, brief(given)))


def _of_cells(expected: Any, got: Any, tolerance: Tolerance) -> Difference | None:
    for label, wanted, given in zip(expected.index, cells_of(expected), cells_of(got), strict=True):
        if difference(wanted, given, tolerance):
            shown = [
                tr("a missing value") if cell is None else brief(cell) for cell in (wanted, given)
            ]
            return Difference(_expected(*shown), tr("row {label}", label=brief(label)))
    return None


def _of_series(expected: Any, got: Any, tolerance: Tolerance) -> Difference | None:
    in_labels = _of_labels(expected.index, got.index, message("row labels"), tolerance)
    return in_labels or _of_cells(expected, got, tolerance)


def _of_frames(expected: Any, got: Any, tolerance: Tolerance) -> Difference | None:
    if found := _of_labels(expected.columns, got.columns, message("columns"), tolerance):
        return found
    if found := _of_labels(expected.index, got.index, message("row labels"), tolerance):
        return found
    for (name, wanted), (_, given) in zip(expected.items(), got.items(), strict=True):
        if found := _of_cells(wanted, given, tolerance):
            return Difference(
                found.what, tr("{row}, column {name}", row=found.where, name=brief(name))
            )
    return None
