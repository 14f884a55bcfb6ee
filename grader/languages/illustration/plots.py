"""Chooses a plot where one says more than the numbers: clusters, a curve or a distribution."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean, pstdev
from typing import Any, TypeVar

from grader.languages.compare import Tolerance, difference
from grader.languages.display import brief
from grader.languages.illustration.grids import as_list, as_matrix
from grader.model.illustration import Plot, PlotSeries, Side
from grader.model.message import tr

T = TypeVar("T")
Parts = list[tuple[str, dict[Side, Any]]]
_MOST_POINTS, _MOST_CLUSTERS, _MOST_BARS = 400, 12, 16
_FEWEST_POINTS, _FEWEST_IN_A_CURVE, _FEWEST_IN_A_SAMPLE = 3, 5, 40
_LARGEST = 1e100  # beyond which the arithmetic of an axis would overflow


def plots_of(parts: Parts, arguments: Callable[[], Sequence[Any]], tol: Tolerance) -> list[Plot]:
    """Of an answer's several parts, only those that are wrong are plotted."""
    if clusters := _clusters(parts, arguments):
        return [clusters]
    plots = []
    for part, pair in parts:
        is_right = len(pair) == 2 and not difference(pair["expected"], pair["got"], tol)
        if len(parts) > 1 and is_right:
            continue
        if plot := _shares(pair) or _sample(pair) or _curve(pair) or _path(pair):
            plot.part = part
            plots.append(plot)
    return plots


def _each(pair: dict[Side, Any], read: Callable[[Any], T | None]) -> dict[Side, T]:
    """Nothing, unless every side can be read in this way."""
    found = {side: one for side, value in pair.items() if (one := read(value))}
    return found if len(found) == len(pair) else {}


def _numbers(value: Any) -> list[Any] | None:
    items = [getattr(item, "tolist", lambda same=item: same)() for item in as_list(value) or ()]
    are_numbers = all(type(item) in (int, float) and abs(item) < _LARGEST for item in items)
    return items if are_numbers else None


def _labels(value: Any) -> list[int] | None:
    items = _numbers(value) or []
    is_whole = all(isinstance(item, int) for item in items)
    is_few = len(set(items)) <= _MOST_CLUSTERS
    return items if is_whole and is_few and _FEWEST_POINTS <= len(items) <= _MOST_POINTS else None


def _points(value: Any) -> list[list[Any]] | None:
    rows = [_numbers(row) or [] for row in as_matrix(value) or ()]
    return rows if all(rows) else None


def _flat(rows: list[list[Any]]) -> list[tuple[float, float]]:
    return [(float(row[0]), float(row[1])) for row in rows]


def _clusters(parts: Parts, arguments: Callable[[], Sequence[Any]]) -> Plot | None:
    """A label for each row of an argument."""
    labels = next(filter(None, (_each(pair, _labels) for _, pair in parts)), None)
    if not labels:
        return None
    sizes = {len(one) for one in labels.values()}
    given = (rows for rows in map(_points, reversed(arguments())) if rows and {len(rows)} == sizes)
    if not (rows := next(given, None)):
        return None
    matrices = (_each(pair, _points) for _, pair in parts)
    centres = next(
        (m for m in matrices if m and all(len(c[0]) == len(rows[0]) for c in m.values())), {}
    )
    if len(rows[0]) == 1:  # on one line they would hide each other
        series = [
            PlotSeries(side, _flat([[*row, n] for row, n in zip(rows, own, strict=True)]), own)
            for side, own in labels.items()
        ]
        return Plot(kind="clusters", series=series, x_label=tr("value"), y_label=tr("label"))
    return Plot(
        kind="clusters",
        series=[
            PlotSeries(side, _flat(rows), own, _flat(centres.get(side, [])[:_MOST_CLUSTERS]))
            for side, own in labels.items()
        ],
        x_label=tr("column {n}", n=0),
        y_label=tr("column {n}", n=1),
    )


def _shares(pair: dict[Side, Any]) -> Plot | None:
    """Probabilities that should add up to 1."""

    def read(value: Any) -> dict[str, float] | None:
        items = _numbers(list(value.values()) if isinstance(value, Mapping) else value) or []
        keys = value if isinstance(value, Mapping) else range(len(items))
        return dict(zip((brief(key, 16) for key in keys), items, strict=False))

    shares = _each(pair, read)
    names = list(dict.fromkeys(name for one in shares.values() for name in one))
    model = list(next(iter(shares.values()), {}).values())
    is_distribution = math.isclose(sum(model), 1) and min(model) >= 0 and max(model) < 1
    if not (is_distribution and _FEWEST_POINTS <= len(names) <= _MOST_BARS):
        return None
    series = [
        PlotSeries(side, [(at, float(one[name])) for at, name in enumerate(names) if name in one])
        for side, one in shares.items()
    ]
    return Plot(kind="bars", series=series, categories=names, y_label=tr("share"))


def _sample(pair: dict[Side, Any]) -> Plot | None:
    """Many numbers, each unrelated to the one before it."""
    samples = _each(pair, _numbers)
    model = next(iter(samples.values()), [])
    if len(model) < _FEWEST_IN_A_SAMPLE:
        return None
    if fmean(abs(a - b) for a, b in pairwise(model)) <= pstdev(model[:_MOST_POINTS]) / 2:
        return None
    low, high = (end(end(one) for one in samples.values()) for end in (min, max))
    bins = min(2 * _MOST_BARS, round(math.sqrt(len(model))))
    if not (width := (high - low) / bins):
        return None
    series = []
    for side, one in samples.items():
        counts = Counter(min(int((number - low) / width), bins - 1) for number in one)
        # The last point only closes the last bin.
        series.append(PlotSeries(side, [(low + at * width, counts[at]) for at in range(bins + 1)]))
    return Plot(kind="histogram", series=series, x_label=tr("value"), y_label=tr("count"))


def _curve(pair: dict[Side, Any]) -> Plot | None:
    """Measurements in order. Whole numbers are more often items or positions."""
    curves = _each(pair, _numbers)
    model = next(iter(curves.values()), [])
    if len(model) < _FEWEST_IN_A_CURVE or all(isinstance(number, int) for number in model):
        return None
    series = [PlotSeries(side, _thinned(list(enumerate(one)))) for side, one in curves.items()]
    return Plot(kind="curve", series=series, x_label=tr("position"), y_label=tr("value"))


def _path(pair: dict[Side, Any]) -> Plot | None:
    """A list of points, one of whose last two coordinates only rises, as in a ROC curve."""
    paths = _each(pair, _points)
    model = next(iter(pair.values()))
    if not (paths and isinstance(model, list) and isinstance(model[0], tuple)):
        return None
    widths = {len(rows[0]) for rows in paths.values()}
    if len(model) < _FEWEST_POINTS or widths not in ({2}, {3}):
        return None
    last = widths.pop() - 1
    for x, y in ((last - 1, last), (last, last - 1)):
        along = [row[x] for row in model]
        if along == sorted(along) and along[0] < along[-1] and isinstance(along[-1], float):
            series = [
                PlotSeries(side, _thinned([(row[x], row[y]) for row in rows]))
                for side, rows in paths.items()
            ]
            x_label, y_label = (tr("item {n} of each tuple", n=at) for at in (x, y))
            return Plot(kind="curve", series=series, x_label=x_label, y_label=y_label)
    return None


def _thinned(points: list[tuple[Any, Any]]) -> list[tuple[float, float]]:
    kept = [*points[: -1 : math.ceil(len(points) / _MOST_POINTS)], points[-1]]
    return [(float(x), float(y)) for x, y in kept]
