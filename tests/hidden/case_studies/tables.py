"""The tables in data/, and the scoring of a model on rows whose labels stay in the judge."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

DATA = Path(__file__).parents[3] / "data"


@cache
def table(name):
    return pd.read_csv(DATA / f"{name}.csv")


@cache
def _parts(name):
    """The open rows, and the held-out ones: two in every five.

    They are the same under every seed, so no test can show a label that another scores on, and
    a sound model's score hardly moves from one seed to the next.
    """
    rows = table(name)
    held_out = rows.index % 5 < 2
    return rows[~held_out], rows[held_out]


def open_rows(name):
    return _parts(name)[0]


def samples(rng, rows, sizes):
    """Shuffled rows, which keep their labels."""
    return (rows.sample(size, random_state=rng) for size in sizes)


def splits(rng, name, features, target):
    """Two `(train, test)` cases: the open rows and the held-out ones, in two orders."""
    known, held_out = _parts(name)
    for _ in range(2):
        train = known.sample(frac=1, random_state=rng)
        yield train[[*features, target]], held_out.sample(frac=1, random_state=rng)[features]


def predictions(answer, test):
    try:
        values = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        values = None
    assert answer is not None and values is not None, "The answer is not a sequence of numbers."
    assert values.shape == (len(test),), (
        f"There should be one number for each row of test, which is shape ({len(test)},). "
        f"The answer has shape {values.shape}."
    )
    assert np.isfinite(values).all(), (
        "Some predictions are missing or infinite. Look for gaps in test, and for values that "
        "train does not have."
    )
    return values


def auc(labels, scores):
    ranks = pd.Series(scores).rank().to_numpy()[np.asarray(labels) == 1]
    ones = len(ranks)
    return (ranks.sum() - ones * (ones + 1) / 2) / (ones * (len(labels) - ones))


def reaches_auc(needed, name, target):
    def check(answer, train, test):
        scores = predictions(answer, test)
        area = auc(table(name)[target].loc[test.index], scores)
        if area <= 1 - needed:
            advice = f"Your scores run the wrong way: a high one must mean that {target} is 1."
        elif len(set(scores)) == 1:
            advice = "Every row has the same score, so nothing is ranked."
        elif len(set(scores)) <= 5:
            advice = (
                "So few distinct scores leave many rows tied. Return probabilities and not "
                "labels, and if the model is a tree, limit its depth."
            )
        else:
            advice = (
                "Guessing gets 0.5. Check that the scores are in the order of test's rows, and "
                "that train and test are encoded alike."
            )
        assert area >= needed, f"The held-out AUC is {area:.3f}, and {needed} is needed. {advice}"

    return check


def one_hot(train, test):
    """Both frames as numbers with the same columns, for the alternatives' models."""
    both = pd.get_dummies(pd.concat([train[test.columns], test]), dtype=float)
    both = both.fillna(both.median()).to_numpy()
    return both[: len(train)], both[len(train) :]
