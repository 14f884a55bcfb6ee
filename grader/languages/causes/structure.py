"""How one wrong answer differs from the expected one in type, shape, labels or order."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grader.languages.causes.cells import Pair, is_number
from grader.languages.causes.evidence import Finding, is_public
from grader.languages.compare import (
    SCALARS,
    Tolerance,
    Unordered,
    cells_of,
    difference,
    unboxed,
    unmatched,
)
from grader.languages.display import is_a, is_labelled, kind_of
from grader.model.message import Text, message
from grader.runner.codec import Handle

_MOST_TO_PAIR = 200  # pairing items off takes quadratic time
_SORT_HINT = message("Which order does the statement ask for, also among ties?")
# These hold by chance of one small answer, so they need several, or a long one.
NEED_SUPPORT = {"reversed", "shifted", "first_missing", "last_missing", "first_wrong", "last_wrong"}
NEED_SUPPORT |= {"one_too_few", "one_too_many", "repeats_dropped"}
# These hold against any right answer, and not only against the reference's.
OF_ANY_RIGHT_ANSWER = {"other_type", "transposed", "dimensions", "returns_none"}


def items_of(value: Any) -> list[Any] | None:
    """The items of anything that is compared as a sequence. A frame's items are its rows."""
    if type(value) in SCALARS:
        return None
    if is_a(value, "pandas", "DataFrame"):
        return list(zip(*(cells_of(column) for _, column in value.items()), strict=True))
    if is_a(value, "pandas", "Series") or is_a(value, "pandas", "Index"):
        return cells_of(value)
    if is_a(value, "numpy", "ndarray") and value.ndim:
        return list(value.tolist())
    return list(value) if isinstance(value, list | tuple) else None


def aligned_cells(expected: Any, got: Any) -> Iterator[Pair]:
    """The values that stand in the same place. Parts that differ in shape are left whole."""
    if type(expected) in SCALARS and type(got) in SCALARS:
        yield expected, got
        return
    expected, got = unboxed(expected), unboxed(got)
    ours, theirs = items_of(expected), items_of(got)
    if is_labelled(expected) and not _same_labels(expected, got):
        yield expected, got
    elif ours is not None and theirs is not None and len(ours) == len(theirs):
        for pair in zip(ours, theirs, strict=True):
            for due, cell in aligned_cells(*pair):
                is_gap = cell is None and is_labelled(got)
                yield due, float("nan") if is_gap and due is not None else cell
    elif isinstance(expected, Mapping) and isinstance(got, Mapping) and {*expected} == {*got}:
        for key, value in expected.items():
            yield from aligned_cells(value, got[key])
    else:
        yield expected, got


def _same_labels(expected: Any, got: Any) -> bool:
    return type(expected) is type(got) and all(
        repr(cells_of(one)) == repr(cells_of(other))
        for one, other in zip(expected.axes, got.axes, strict=True)
    )


class StructureComparer:
    """Lists what is true of a pair of answers, the most definite finding first."""

    def __init__(self, statement: str, tolerance: Tolerance) -> None:
        self._statement = statement
        self._tolerance = tolerance

    def findings(self, expected: Any, got: Any) -> Iterator[Finding]:
        expected, got = unboxed(expected), unboxed(got)
        ours, theirs = items_of(expected), items_of(got)
        if is_labelled(expected) and type(expected) is type(got):
            yield from self._of_labelled(expected, got)
        elif ours is not None and theirs is not None and not is_labelled(expected):
            yield from self._of_shapes(expected, got)
            yield from self._of_sequences(ours, theirs, message("items"))
        elif isinstance(expected, Mapping) and isinstance(got, Mapping):
            yield from self._of_names(list(expected), list(got), "keys", message("keys"))
        elif isinstance(expected, set | frozenset) and isinstance(got, set | frozenset):
            yield from self.of_members(list(expected), list(got), message("items"))
        elif isinstance(expected, Unordered) and isinstance(got, Unordered):
            yield from self.of_members(expected.items, got.items, message("items"))
        elif _kind(expected) != _kind(got) and got is not None and expected is not None:
            observed = message(
                "You give {got} where {expected} is expected.",
                got=_kind(got),
                expected=_kind(expected),
            )
            yield Finding("other_type", observed, message("Which type does the statement ask for?"))

    def _same(self, one: Any, other: Any) -> bool:
        return not difference(one, other, self._tolerance)

    def _is_reordering(self, one: Sequence[Any], other: Sequence[Any]) -> bool:
        return len(one) == len(other) and self._unmatched(one, other) == ([], [])

    def _unmatched(self, one: Sequence[Any], other: Sequence[Any]) -> Pair | None:
        odd = Counter(map(repr, one)) - Counter(map(repr, other))
        is_quick = odd.total() * len(other) <= _MOST_TO_PAIR**2 // 10
        return unmatched(one, other, self._tolerance) if is_quick else None

    def _of_shapes(self, expected: Any, got: Any) -> Iterator[Finding]:
        ours, theirs = _shape(expected), _shape(got)
        if len(ours) == len(theirs) == 2:
            rows = (items_of(row) or [] for row in items_of(got) or [])
            if self._same(expected, list(zip(*rows, strict=False))):
                observed = message("The result is transposed: its rows are the expected columns.")
                yield Finding("transposed", observed, message("Which axis should be the rows?"))
            elif ours != theirs and ours == theirs[::-1]:
                observed = message("The numbers of rows and of columns are swapped.")
                yield Finding("transposed", observed, message("Which axis should be the rows?"))
            if ours[0] == theirs[0] and ours[1] != theirs[1]:
                yield Finding("other_width", message("The number of columns is wrong."), "", True)
        elif len(ours) != len(theirs) and hasattr(expected, "shape") and 0 not in ours + theirs:
            observed = message(
                "The result is {got}-dimensional, and should be {expected}-dimensional.",
                got=len(theirs),
                expected=len(ours),
            )
            yield Finding("dimensions", observed, message("Check each axis and reshape."))

    def _of_sequences(self, ours: list[Any], theirs: list[Any], noun: Text) -> Iterator[Finding]:
        if len(ours) != len(theirs):
            yield from self._of_lengths(ours, theirs, noun)
            return
        if self._same(ours, theirs[::-1]):
            observed = message("The {items} are right, but in reverse order.", items=noun)
            yield Finding("reversed", observed, message("Should it be ascending or descending?"))
        if self._is_reordering(ours, theirs):
            observed = message("The {items} are right, but in another order.", items=noun)
            yield Finding("other_order", observed, _SORT_HINT)
        if len(ours) < 3:
            return
        ends = message("Check where the loop, the slice or the window starts and ends.")
        if self._same(ours[1:], theirs[:-1]) or self._same(ours[:-1], theirs[1:]):
            observed = message("The {items} are shifted by one position.", items=noun)
            yield Finding("shifted", observed, ends)
        if self._same(ours[1:], theirs[1:]):
            observed = message("Only the first of the {items} is wrong.", items=noun)
            yield Finding("first_wrong", observed, ends)
        if self._same(ours[:-1], theirs[:-1]):
            observed = message("Only the last of the {items} is wrong.", items=noun)
            yield Finding("last_wrong", observed, ends)

    def _of_lengths(self, ours: list[Any], theirs: list[Any], noun: Text) -> Iterator[Finding]:
        ends = message("Check where the loop or the slice starts and ends.")
        if self._same(ours[:-1], theirs):
            observed = message("The last of the {items} is missing.", items=noun)
            yield Finding("last_missing", observed, ends)
        if self._same(ours[1:], theirs):
            observed = message("The first of the {items} is missing.", items=noun)
            yield Finding("first_missing", observed, ends)
        yield from self.of_members(ours, theirs, noun)
        if len(theirs) == len(ours) - 1:
            observed = message("The number of {items} is 1 too low.", items=noun)
            yield Finding("one_too_few", observed, ends)
        if len(theirs) == len(ours) + 1:
            observed = message("The number of {items} is 1 too high.", items=noun)
            yield Finding("one_too_many", observed, ends)
        if len(theirs) < len(ours):
            yield Finding("too_few", message("There are too few {items}.", items=noun), "", True)
        else:
            yield Finding("too_many", message("There are too many {items}.", items=noun), "", True)

    def of_members(
        self, ours: Sequence[Any], theirs: Sequence[Any], noun: Text
    ) -> Iterator[Finding]:
        """Whatever their order."""
        missing, extra = self._unmatched(ours, theirs) or ([], [])
        has_same_members = set(map(repr, ours)) == set(map(repr, theirs))
        if missing and not extra:
            if has_same_members:
                observed = message("Some {items} that should repeat are dropped.", items=noun)
                hint = message("Does a step merge equal values?")
                yield Finding("repeats_dropped", observed, hint)
            observed = message("Some {items} are missing, and the rest are right.", items=noun)
            yield Finding("items_missing", observed, message("Which step drops them?"), True)
        if extra and not missing:
            if has_same_members:
                observed = message("The {items} are right, but some repeat too often.", items=noun)
                hint = message("Does a join or a loop produce the same one more than once?")
                yield Finding("repeated", observed, hint)
            observed = message("All expected {items} are there, but so are others.", items=noun)
            hint = message("Which ones does the statement leave out?")
            yield Finding("items_extra", observed, hint, True)

    def _of_names(
        self, ours: list[Any], theirs: list[Any], id: str, noun: Text
    ) -> Iterator[Finding]:
        missing = [name for name in ours if name not in theirs]
        extra = [name for name in theirs if name not in ours]
        if missing and all(is_public(name, self._statement) for name in missing):
            names = ", ".join(f"`{name}`" for name in missing)
            observed = message("The {items} lack {names}.", items=noun, names=names)
            yield Finding(f"{id}_missing", observed)
        if missing and not extra:
            yield Finding(f"{id}_missing", message("Some {items} are missing.", items=noun))
        if extra and not missing:
            observed = message("There are {items} that should not be there.", items=noun)
            yield Finding(f"{id}_extra", observed)
        if missing or extra:
            observed = message("The {items} are not the expected ones.", items=noun)
            yield Finding(f"other_{id}", observed, "", True)

    def _of_labelled(self, expected: Any, got: Any) -> Iterator[Finding]:
        if expected.ndim == 2:
            wanted, given = cells_of(expected.columns), cells_of(got.columns)
            if self._same(expected, got.T):
                yield Finding("transposed", message("The rows and the columns are swapped."))
            if self._is_reordering(wanted, given) and wanted != given:
                yield Finding("column_order", message("The columns are in another order."))
            if not self._same(wanted, given):
                yield from self._of_names(wanted, given, "columns", message("columns"))
                return
        ours, theirs = items_of(expected) or [], items_of(got) or []
        labels, their_labels = cells_of(expected.index), cells_of(got.index)
        rows = message("rows")
        if self._same(labels, their_labels):
            if self._is_reordering(ours, theirs) and not _has_plain_index(expected):
                yield Finding(
                    "misaligned",
                    message("The values are right, but they stand beside the wrong row labels."),
                    message("After a sort or a groupby, are they put back by position?"),
                )
            yield from self._of_sequences(ours, theirs, rows)
            return
        if self._same(ours, theirs):
            yield Finding(
                "other_index",
                message("The values are right, but the index is not."),
                message("Should the index be kept, reset, or made from a column?"),
            )
        labelled = list(zip(labels, ours, strict=False))
        their_labelled = list(zip(their_labels, theirs, strict=False))
        yield from self._of_sequences(labelled, their_labelled, rows)
        yield from self._of_sequences(ours, theirs, rows)
        observed = message("The row labels are not the expected ones, in the expected order.")
        yield Finding("other_index", observed, "", True)


def _has_plain_index(data: Any) -> bool:
    return data.ndim == 2 and cells_of(data.index) == list(range(len(data)))


def _shape(value: Any) -> tuple[int, ...]:
    if hasattr(value, "shape"):
        return tuple(value.shape)
    widths = {len(row) if isinstance(row, list | tuple) else None for row in value}
    width = widths.pop() if len(widths) == 1 else None
    return (len(value),) if width is None else (len(value), width)


def _kind(value: Any) -> Text:
    if isinstance(value, Handle) and value.type_name != "generator":
        return message("an object")  # its class may have been named after a hidden input
    return kind_of(0 if is_number(value) else value)
