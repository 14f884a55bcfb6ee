"""Training rows and queries for the classifier and the regressor."""

import numpy as np


def distances(X, query):
    return np.sqrt(((X - query) ** 2).sum(axis=1))


def nearest_rows(measured, k):
    return np.argsort(measured, kind="stable")[:k]


def scattered(rng, n, d, m):
    """n rows and m queries. A query's distances are all clearly apart, and none is 0."""
    while True:
        X, queries = (rng.uniform(-9, 9, (rows, d)).round(1 if n < 9 else 2) for rows in (n, m))
        if all(np.diff(np.sort(distances(X, q)), prepend=0).min() > 1e-4 for q in queries):
            return X, queries


def on_a_grid(rng, n, d):
    """Small whole coordinates, so that equal distances are exactly equal by any formula."""
    return rng.integers(0, 4, (n, d)).astype(float)
