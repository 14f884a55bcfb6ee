import numpy as np
import pytest

from grader.suite import alternative, mistake

from .signs import TWO_DECIMALS

SQUARE = [(n, n) for n in (2, 2, 3, 3, 4, 6)]
THIN = [(1, 3), (3, 1)]
OBLONG = [(2, 3), (3, 2), (5, 3), (3, 6), (12, 4), (5, 9)]
# Loose enough for working from A'A, which loses half the digits of a zero singular value.
TOLERANCE = 1e-4


def matrix(rng, m, n, rank=None):
    """Whole numbers, with singular values that lie apart so that each B is settled."""
    while True:
        A = rng.integers(-5, 10, (m, n))
        if rank:
            A = rng.integers(-2, 4, (m, rank)) @ rng.integers(-2, 4, (rank, n))
        s = np.linalg.svd(A, compute_uv=False)[:rank]
        if s[-1] > 0.5 and np.all(s[1:] < 0.95 * s[:-1]):
            return A + 0.0


def truncations(rng, shapes):
    for m, n in shapes:
        for k in range(1, max(min(m, n), 2)):
            yield matrix(rng, m, n), k


def extremes(rng):
    for m, n in [(1, 1), *THIN, *SQUARE, *OBLONG]:
        yield matrix(rng, m, n), 0
        yield matrix(rng, m, n), min(m, n)
    for m, n, rank in (2, 2, 1), (3, 4, 1), (5, 4, 2):
        yield from ((matrix(rng, m, n, rank), k) for k in (rank, rank + 1))


def shares(rng, shapes):
    for shape in shapes:
        A = matrix(rng, *shape)
        kept = np.cumsum(np.linalg.svd(A, compute_uv=False) ** 2) / np.sum(A**2)
        for share in 0.1, 0.5, 0.7, 0.8, 0.9, 0.95, 0.999:
            if np.abs(kept - share).min() > 1e-6:
                yield A, share


def approximation(answer):
    B, _ = answer
    return B


def error(answer):
    _, distance = answer
    return distance


def check_truncations(agree, rng, tolerance):
    for shapes in SQUARE, OBLONG:
        agree(truncations(rng, shapes), on=approximation, abs=tolerance)
    agree(truncations(rng, SQUARE + OBLONG), on=error, abs=tolerance)


@pytest.mark.points(4)
def test_finds_the_nearest_matrix_and_its_distance(agree, rng):
    check_truncations(agree, rng, TWO_DECIMALS)


def test_is_right_to_four_decimals(agree, rng):
    check_truncations(agree, rng, TOLERANCE)


def test_handles_a_k_of_0_or_of_the_full_rank_or_more(agree, rng):
    agree(extremes(rng), abs=TOLERANCE)


@pytest.mark.points(2)
def test_chooses_the_smallest_rank_that_keeps_the_share(agree, rng):
    agree(shares(rng, SQUARE + OBLONG), function="choose_rank")


def test_chooses_a_rank_for_a_matrix_of_low_rank(agree, rng):
    agree(shares(rng, [*THIN, (3, 4, 1), (5, 4, 2), (6, 5, 3)]), function="choose_rank")


@alternative
def by_projecting_on_eigenvectors(A, k):
    top = np.linalg.eigh(A.T @ A)[1][:, ::-1][:, :k]
    B = A @ top @ top.T
    return B, np.sqrt(np.sum((A - B) ** 2))


@alternative(replaces="choose_rank")
def by_trying_each_rank(A, share):
    energies = (np.sum(by_projecting_on_eigenvectors(A, k)[0] ** 2) for k in range(len(A) + 1))
    return next(k for k, energy in enumerate(energies) if energy >= share * np.sum(A**2))


def _parts(A, k):
    U, s, Vt = np.linalg.svd(A)
    return U[:, :k] * s[:k], Vt, s[k:]


@mistake(
    "np.linalg.svd returns V transposed. Keep its first k rows, not its first k columns.", "wrong"
)
def takes_columns_of_Vt(A, k):
    left, Vt, dropped = _parts(A, k)
    return left @ Vt[:, :k].T, np.linalg.norm(dropped)


@mistake("That is the squared distance. Take its square root.", "wrong")
def leaves_the_error_squared(A, k):
    left, Vt, dropped = _parts(A, k)
    return left @ Vt[:k], np.sum(dropped**2)


@mistake(
    "Your error is the largest singular value that was dropped, which is the spectral norm. "
    "The Frobenius norm is the root of the sum of all their squares.",
    "wrong",
)
def uses_the_spectral_norm(A, k):
    left, Vt, dropped = _parts(A, k)
    return left @ Vt[:k], max(dropped, default=0.0)


@mistake(
    "Energy is the sum of the squared singular values. Square them.",
    "wrong",
    replaces="choose_rank",
)
def does_not_square(A, share):
    s = np.linalg.svd(A, compute_uv=False)
    return np.argmax(np.cumsum(s) >= share * s.sum()) + 1


@mistake(
    "That is a position, counted from 0. The rank is one more.", "wrong", replaces="choose_rank"
)
def returns_a_position(A, share):
    return by_trying_each_rank(A, share) - 1
