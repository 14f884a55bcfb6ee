"""Points to cluster, and a way to compare clusterings whatever their numbering."""

import numpy as np


def line(*positions):
    return np.array(positions, float)[:, None]


def blobs(rng, n, d):
    """n different points around three centres that may overlap. A few points are whole numbers."""
    while True:
        X = rng.uniform(-9, 9, (3, d))[rng.integers(3, size=n)] + rng.normal(0, 3, (n, d))
        X = X.round(0 if n <= 6 else 2 if d > 1 else 3) + 0.0  # adding 0.0 turns -0.0 into 0.0
        if len(set(map(tuple, X))) == n:
            return X


def squared_distances(X, others):
    return ((X[:, None] - others) ** 2).sum(axis=2)


def manhattan_distances(X, others):
    return abs(X[:, None] - others).sum(axis=2)


def renumbered(labels):
    """Clusters numbered in order of first appearance. Negative labels stay as they are."""
    numbers = {}
    return [label if label < 0 else numbers.setdefault(label, len(numbers)) for label in labels]


def in_fixed_order(points):
    """Sorted along a direction on which different points do not tie."""
    points = np.asarray(points, float)
    return points[np.argsort(points @ np.sqrt(np.arange(points.shape[1]) + np.pi))]
