"""What the suite of an imported homework says in place of tests of its own."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import pytest

# What instructors call the mark that dsdrill calls `points`.
POINTS_MARKS = ("points", "point", "weight", "score", "max_score", "marks")


@dataclass(frozen=True)
class PytestFiles:
    """The pytest files in the suite's `homework` folder, and how to run them."""

    tests: Sequence[str]
    inputs: Sequence[str] = ()  # hidden files that the tests have the answer read
    plugins: Sequence[str] = ()  # pytest's, by their modules
    left_out: Sequence[str] = ()  # tests that count for nobody
    seconds: Mapping[str, float] = field(default_factory=dict)  # for tests that need more time


def numbered(items: Iterable[pytest.Item]) -> dict[str, pytest.Item]:
    """By ids that hold no parameter's value, since that may come from the answer."""
    seen: Counter[str] = Counter()
    found = {}
    for item in items:
        id = item.nodeid.removesuffix(item.name) + getattr(item, "originalname", item.name)
        seen[id] += 1
        found[f"{id} #{seen[id]}" if hasattr(item, "callspec") else id] = item
    return found


def declared_points(item: pytest.Item) -> tuple[object, ...] | None:
    """The arguments of its nearest mark for points, or of gradescope-utils' `@weight`."""
    for mark in item.iter_markers():
        if mark.name in POINTS_MARKS:
            return (*mark.args, *mark.kwargs.values())
    weight = getattr(getattr(item, "function", None), "__weight__", None)
    return None if weight is None else (weight,)
