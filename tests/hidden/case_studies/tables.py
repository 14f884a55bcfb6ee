"""The real tables: the rows that learners are given, and those that score their models."""

from functools import cache
from pathlib import Path

import pandas as pd

DATA = Path(__file__).parents[3] / "data"
HELD_OUT = Path(__file__).parent / "held_out"


@cache
def table(name):
    return pd.read_csv(DATA / f"{name}.csv")


@cache
def split(name):
    """The given rows and the held-out ones, shuffled.

    They are the same under every seed, so no test shows a label that another scores on, and a
    model near the bar does not pass under one seed and fail under the next.
    """
    train, test = table(name), pd.read_csv(HELD_OUT / f"{name}.csv")
    test.index += len(train)
    return train.sample(frac=1, random_state=0), test.sample(frac=1, random_state=0)


def samples(rng, rows, sizes):
    """Shuffled rows, which keep their labels."""
    return (rows.sample(size, random_state=rng) for size in sizes)


def renumbered(rows):
    """Labelled 0, 1, 2 and so on, for the tests that are not about row labels."""
    return rows.reset_index(drop=True)
