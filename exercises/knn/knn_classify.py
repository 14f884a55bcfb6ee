"""k-nearest-neighbour classifier

Label each query by a vote among the k training rows that are nearest to it, by
Euclidean distance. Return a list or array with one label for each query.

- `X` is an (n, d) float array and `y` holds its n labels, which are integers
  or strings. `queries` is an (m, d) float array. 1 <= k <= n, and m >= 1.
- Of rows that are equally far from a query, the earlier in X counts as nearer.
- Each neighbour has one vote. If labels tie for the most votes, the one that
  has the nearest neighbour wins.
- Do not rescale the features, and do not change the arrays.

Rules: besides the standard library, use only numpy, pandas, scipy.linalg and
scipy.stats.

    >>> X = np.array([[0.0], [3.0], [4.0], [9.0]])
    >>> y = np.array(["dog", "cat", "cat", "dog"])
    >>> knn_classify(X, y, np.array([[1.0], [8.0]]), k=3)
    ['cat', 'cat']
    >>> knn_classify(X, y, np.array([[1.0]]), k=2)  # one vote each; 0 is nearer
    ['dog']
"""

import numpy as np


def knn_classify(X: np.ndarray, y: np.ndarray, queries: np.ndarray, k: int) -> list[int | str]:
    raise NotImplementedError
