"""Linear regression

Fit the model y = X @ weights + intercept by least squares: make the sum of
the squared residuals as small as it can be. Solve for it directly, without
iterating.

- `fit(X, y)` takes float arrays of shapes (n, d) and (n,). X has no column of
  ones added. It sets `weights_`, of shape (d,), and the number `intercept_`,
  and returns the model.
- `predict(X)` takes m rows and returns shape (m,).
- A feature may be constant or a multiple of another, and there may be more
  features than rows. Many weights then fit equally well, and any will do.

Rules: no lstsq, polyfit or Polynomial.fit, and nothing from scipy.optimize,
scipy.stats, sklearn or statsmodels. The rest of np.linalg is fine.

    >>> X, y = np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0])
    >>> model = LinearRegression().fit(X, y)
    >>> model.weights_.round(6), round(model.intercept_, 6)
    (array([2.5]), 0.5)
    >>> model.predict(np.array([[3.0], [-1.0]])).round(6)
    array([ 8., -2.])
"""

from typing import Self

import numpy as np


class LinearRegression:
    weights_: np.ndarray
    intercept_: float

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError
