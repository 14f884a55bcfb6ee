"""Turns the values of a call into grids, trees and plots, going by their shape alone."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from grader.languages.compare import Tolerance, difference
from grader.languages.illustration.grids import grids_of
from grader.languages.illustration.plots import plots_of
from grader.languages.illustration.trees import diagrams_of, is_tree
from grader.model.illustration import Grid, Illustration, Side, TreeDiagram

_MOST_PARTS = 4


def illustrate(
    values: dict[Side, Any],
    labels: dict[Side, str],
    arguments: Callable[[], Sequence[Any]],
    tolerance: Tolerance = Tolerance(),
    compared: tuple[Any, Any] | None = None,
) -> Illustration:
    """Where other answers are right too, `compared` is what the test looks at in each value."""
    found = Illustration()
    if not values:
        return found
    for part, pair in _parts(values):
        is_compared = len(pair) == 2 and (compared is None or _are(pair, compared, tolerance))
        drawn: dict[Side, Grid] | dict[Side, TreeDiagram]
        if any(map(is_tree, pair.values())):
            drawn = diagrams_of(pair, tolerance if is_compared else None)
        else:
            drawn = grids_of(pair, tolerance if is_compared else None)
        found.in_place_of |= {labels[side] + part: one for side, one in drawn.items()}
    found.plots = plots_of(list(_parts(values)), arguments, tolerance)
    return found


def _parts(values: dict[Side, Any]) -> Iterator[tuple[str, dict[Side, Any]]]:
    """A short tuple is several answers."""
    sizes = {len(value) if isinstance(value, tuple) else 0 for value in values.values()}
    if len(sizes) == 1 and 0 < (size := sizes.pop()) <= _MOST_PARTS:
        for at in range(size):
            yield f"[{at}]", {side: value[at] for side, value in values.items()}
    else:
        yield "", values


def _are(pair: dict[Side, Any], compared: tuple[Any, Any], tolerance: Tolerance) -> bool:
    both = zip((pair["expected"], pair["got"]), compared, strict=True)
    return not any(difference(whole, part, tolerance) for whole, part in both)
