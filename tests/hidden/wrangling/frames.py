"""What the pandas suites share: awkward inputs, and views of an answer for `on=`."""

from math import nan

import pandas as pd

from grader.suite import Unordered


def with_gaps(random, values):
    return [nan if random.random() < 0.3 else value for value in values]


def text(values):
    """A Series that holds strings, even if it is empty or all missing."""
    return pd.Series(values, dtype="str")


def numbers(values):
    return pd.Series(values, dtype=float)


def dates(values):
    return pd.Series(values, dtype="datetime64[us]")


def relabelled(random, data):
    """Copies of a frame or Series whose index runs backwards, and repeats its labels."""
    n = len(data)
    yield data.set_axis(list(range(n, 0, -1)))
    yield data.set_axis([0, 0, *random.choices(range(n // 2 + 1), k=n)][:n])


def in_any_column_order(frame):
    return frame.sort_index(axis=1)


def in_any_order(frame):
    """A frame's column names and rows, free of its index and of the order of both."""
    frame = in_any_column_order(frame)
    columns = ([None if pd.isna(cell) else cell for cell in cells] for _, cells in frame.items())
    rows = list(zip(*columns, strict=True))
    return Unordered(frame.columns), Unordered(rows)


def view(change):
    """Makes a view for `on=` that leaves an answer of the wrong kind for the comparison to name."""

    def viewed(answer):
        try:
            return change(answer)
        except (AttributeError, KeyError, TypeError):
            return answer

    return viewed


without_index = view(lambda data: data.reset_index(drop=True))
in_index_order = view(lambda data: data.sort_index())
gaps_as_zeros = view(lambda data: data.fillna(0))


def sorted_by(*columns):
    """A view of a frame's rows in this order, without their labels."""
    return view(lambda frame: frame.sort_values([*columns], kind="stable", ignore_index=True))
