"""Hinge loss and its gradient

A linear classifier gives a row x the score w . x + b. With a label y of -1 or
+1, the row's margin is y * score, and its hinge loss is max(0, 1 - margin).
A soft-margin SVM minimises

    mean hinge loss over the rows  +  lam / 2 * (w . w)

- `hinge_loss` returns that objective. The bias b is not penalised.
- `hinge_gradient` returns `(dw, db)`, its gradient in w and in b. Where a
  margin is exactly 1 the hinge has a corner: that row contributes nothing.
- X has shape (n, d) with n >= 1, y has shape (n,), and w and dw have shape
  (d,). lam >= 0. Do not modify the arrays.
- Both raise ValueError if any label is not -1 or +1.

Rules: besides the standard library, use only numpy, pandas and scipy.

The margins here are 2, 0.5 and -1, so the losses are 0, 0.5 and 2.

    >>> X, y = np.array([[2.0], [0.5], [1.0]]), np.array([1, 1, -1])
    >>> w = np.array([1.0])
    >>> round(hinge_loss(X, y, w, 0.0, 0.2), 4)  # 2.5 / 3 + 0.1
    0.9333
    >>> dw, db = hinge_gradient(X, y, w, 0.0, 0.2)
    >>> np.round(dw, 4), abs(db)  # (-0.5 + 1) / 3 + 0.2, and (-1 + 1) / 3
    (array([0.3667]), 0.0)
"""

import numpy as np


def hinge_loss(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float) -> float:
    raise NotImplementedError


def hinge_gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lam: float
) -> tuple[np.ndarray, float]:
    raise NotImplementedError
