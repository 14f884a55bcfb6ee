"""Gradient boosting

Build a regressor out of stumps, for the squared error. The model starts by
predicting the mean of y everywhere. Each round fits a stump to the residuals,
y minus the current predictions, and adds `learning_rate` times that stump to
the model.

A stump sends a row left if row[feature] <= threshold, and predicts the mean
residual of the training rows on that side. Choose the one that leaves the
least sum of squared errors. Its threshold lies halfway between two
neighbouring distinct values of its feature. There will be no tie for the best.

- `fit(X, y)` takes float arrays of shapes (n, d) and (n,). It forgets any
  earlier fit, runs exactly `rounds` rounds, which may be 0, and returns the
  model. Values in X may repeat, but at least one feature varies.
- `predict(X)` takes m rows, which may be new, and returns shape (m,).
- Neither method may modify its arguments.

Rules: write the stumps too. Besides the standard library, use only numpy,
pandas and scipy.

    >>> X, y = np.array([[1.0], [2.0], [3.0]]), np.array([0.0, 2.0, 10.0])
    >>> model = GradientBoosting(rounds=1, learning_rate=0.5).fit(X, y)
    >>> model.predict(X)  # 4, plus half of -3 up to 2.5 and half of 6 beyond
    array([2.5, 2.5, 7. ])
"""

from typing import Self

import numpy as np


class GradientBoosting:
    def __init__(self, rounds: int, learning_rate: float) -> None:
        raise NotImplementedError

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError
