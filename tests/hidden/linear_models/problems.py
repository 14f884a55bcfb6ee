"""Small training sets, and what the linear models' suites do with them."""

import numpy as np

TWO_DECIMALS = 0.0051


def features(rng, n, d):
    """Off-centre, and whole numbers where there are few enough to work by hand."""
    return (rng.normal(size=(n, d)) * 1.5 + rng.uniform(-1, 1, d)).round(int(n * d > 8)) + 0.0


def regression(rng, n, d):
    """A noisy linear relation, with features as far from dependent as n allows."""
    while True:
        X = features(rng, n, d)
        spread = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
        if np.all(spread[: n - 1] > 0.3):
            y = X @ rng.normal(size=d) * 2 + rng.integers(2, 9) + rng.normal(size=n)
            return X, y.round(int(n * d > 8)) + 0.0


def classification(rng, n, d, k):
    """Overlapping classes 0 to k - 1, all present and not all of one size."""
    while True:
        y = rng.integers(k, size=n)
        sizes = np.bincount(y, minlength=k)
        if 0 < sizes.min() < sizes.max():
            return (features(rng, n, d) + rng.integers(-1, 2, (k, d))[y]).round(1), y


def with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def slope(loss, theta):
    """The gradient by a complex step, which is exact to rounding and needs no calculus."""
    nudges = 1e-20j * np.eye(theta.size).reshape(-1, *theta.shape)
    return np.reshape([loss(theta + nudge).imag * 1e20 for nudge in nudges], theta.shape)
