"""The one-split trees that both kinds of boosting search."""

from itertools import pairwise

import numpy as np


def all_cuts(X):
    """Each (feature, threshold), and a matrix with a row for each: which rows lie above it."""
    cuts = [
        (feature, (low + high) / 2)
        for feature, values in enumerate(X.T.tolist())
        for low, high in pairwise(sorted(set(values)))
    ]
    return cuts, np.array([X[:, feature] > threshold for feature, threshold in cuts])


def has_clear_minimum(costs):
    return np.count_nonzero(costs < costs.min() + 1e-4) == 1


def whole_numbers(rng, n, d):
    """Features whose values may repeat. At least one varies, so there is a cut."""
    while True:
        X = rng.integers(-2, n + 1, (n, d)) + 0.0
        if np.ptp(X, axis=0).any():
            return X
