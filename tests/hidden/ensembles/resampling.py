"""What bagging and random forests share. Nothing here depends on how the draws are made."""

from collections import Counter
from itertools import product
from statistics import multimode

import numpy as np

from grader.suite import assert_draws_follow

LABELS = [[0, 1], [0, 1, 2], [-1, 4, 10]]


def majority(votes):
    return min(multimode(votes))


def table(rng, n, d, labels=LABELS[0]):
    """Random labels, and columns that each hold 0 to n - 1 in some order."""
    X = np.column_stack([rng.permutation(n) for _ in range(d)]) + 0.0
    return X, rng.permutation(np.resize(labels, n))


def as_multisets(samples):
    """The order within a sample is free."""
    return [tuple(sorted(map(int, rows))) for rows in samples]


def assert_sizes(samples, n):
    for rows in samples:
        assert len(rows) == n, f"A sample has {len(rows)} rows. It needs {n}, as many as X has."


def assert_some_differ(samples):
    assert len(set(as_multisets(samples))) > 1, f"All {len(samples)} samples hold the same rows."


def assert_some_row_repeats(samples):
    assert any(len(set(rows)) < len(rows) for rows in as_multisets(samples)), (
        f"Not one of {len(samples)} samples holds a row twice."
    )


def assert_bootstraps_of_three_rows(samples):
    ways = Counter(as_multisets(product(range(3), repeat=3)))
    chances = {rows: count / 27 for rows, count in ways.items()}
    assert_draws_follow(as_multisets(samples), chances, "the sample of rows")
