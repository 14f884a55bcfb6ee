"""Low-rank approximation

Compress a matrix with its singular value decomposition. The distance between
two matrices is the Frobenius norm of their difference: the square root of the
sum of its squared entries.

`low_rank_svd(A, k)` returns `(B, error)`. B is the matrix of rank at most k
that is nearest to A, and `error` is its distance from A. B will be unique.

`choose_rank(A, share)` returns the smallest k whose B keeps at least that share
of A's energy. A matrix's energy is the sum of its squared entries.

- A is a float array of shape (m, n), tall, wide or square, and not all zeros.
  Do not centre it.
- 0 <= k <= min(m, n). k may be more than the rank of A.
- 0 < share < 1, and no k keeps exactly that share.

Rules: besides the standard library, use only numpy, pandas and scipy, but not
scipy.sparse.linalg or scipy.linalg.interpolative. np.linalg.svd is fine.

    >>> A = np.array([[3.0, 1.0], [1.0, 3.0]])  # singular values 4 and 2
    >>> B, error = low_rank_svd(A, 1)
    >>> np.round(B, 6).tolist(), round(error, 6)
    ([[2.0, 2.0], [2.0, 2.0]], 2.0)
    >>> choose_rank(A, 0.75), choose_rank(A, 0.9)  # rank 1 keeps 16 of 20
    (1, 2)
"""

import numpy as np


def low_rank_svd(A: np.ndarray, k: int) -> tuple[np.ndarray, float]:
    raise NotImplementedError


def choose_rank(A: np.ndarray, share: float) -> int:
    raise NotImplementedError
