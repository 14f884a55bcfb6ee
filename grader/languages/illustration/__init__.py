"""Turns the values of a call into grids, trees and plots, going by their shape alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, cast

from grader.languages.compare import Tolerance, difference
from grader.languages.display import is_labelled, show
from grader.languages.illustration.grids import grids_of
from grader.languages.illustration.plots import plots_of
from grader.languages.illustration.tables import marked_grids, plain_grid
from grader.languages.illustration.trees import diagrams_of, is_tree
from grader.model.illustration import Grid, Illustration, Side, TreeDiagram
from grader.model.results import Table

_MOST_PARTS = 4


def illustrate(
    values: dict[Side, Any],
    labels: dict[Side, str],
    arguments: Callable[[], Sequence[Any]],
    tolerance: Tolerance = Tolerance(),
    on: Callable[[Any], Any] | None = None,
) -> Illustration:
    """Where other answers are right too, `on` gives what the test compares of a value."""
    found = Illustration()
    parts = list(_parts(values)) if values else []
    for at, (part, pair) in enumerate(parts):
        is_compared = len(pair) == 2 and (
            on is None or _is_compared(values, at if part else None, on, tolerance)
        )
        pictures = _pictures(pair, tolerance if is_compared else None)
        found.in_place_of |= {labels[side] + part: one for side, one in pictures.items()}
    if found.in_place_of:  # so that a tuple can be shown in parts
        for part, pair in parts:
            for side, value in pair.items():
                if part and isinstance(text := show(value), str):
                    found.in_place_of.setdefault(labels[side] + part, text)
    found.plots = plots_of(parts, arguments, tolerance)
    return found


def _pictures(
    pair: dict[Side, Any], tolerance: Tolerance | None
) -> Mapping[Side, Grid | TreeDiagram]:
    if any(map(is_tree, pair.values())):
        return diagrams_of(pair, tolerance)
    if not all(map(is_labelled, pair.values())):
        return grids_of(pair, tolerance)
    tables = [cast(Table, show(frame)) for frame in pair.values()]
    grids = marked_grids(*tables) if len(tables) == 2 else map(plain_grid, tables)
    return dict(zip(pair, grids, strict=True))


def _parts(values: dict[Side, Any]) -> Iterator[tuple[str, dict[Side, Any]]]:
    """A short tuple is several answers."""
    sizes = {len(value) if isinstance(value, tuple) else 0 for value in values.values()}
    if len(sizes) == 1 and 0 < (size := sizes.pop()) <= _MOST_PARTS:
        for at in range(size):
            yield f"[{at}]", {side: value[at] for side, value in values.items()}
    else:
        yield "", values


def _is_compared(
    values: dict[Side, Any], at: int | None, on: Callable[[Any], Any], tolerance: Tolerance
) -> bool:
    """Whether the test sees the values as they are, or fails for this part of a tuple alone."""
    if at is None:
        return not any(difference(value, on(value), tolerance) for value in values.values())
    expected = values["expected"]
    swapped = (*expected[:at], values["got"][at], *expected[at + 1 :])
    return bool(difference(on(expected), on(swapped), tolerance))
