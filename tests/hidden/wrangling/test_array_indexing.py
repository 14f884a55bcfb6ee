import numpy as np

from grader.suite import alternative, mistake, side_check

SHAPES = [(n, d) for n in range(1, 7) for d in range(2, 6)]
LARGE = [(150, 3), (3, 150)]


def grid(rng, n, d):
    """Distinct values of both signs, so that a wrong cell never passes for the right one."""
    return (rng.permutation(n * d).reshape(n, d) - n * d // 2) / 2


def test_latest_takes_the_last_rows_backwards(agree, rng):
    agree([grid(rng, n, d), k] for n, d in [*SHAPES, (0, 2)] for k in sorted({0, 1, 2, n, n + 1}))


def test_pick_per_row_takes_one_value_from_each_row(agree, rng):
    """pick_per_row takes one value from each row"""
    shapes = [*SHAPES, (1, 1), (3, 1), (0, 2)]
    agree(([grid(rng, n, d), rng.integers(d, size=n)] for n, d in shapes), function="pick_per_row")


def test_submatrix_crosses_the_rows_with_the_columns(agree, rng):
    cases = (
        [grid(rng, n, d), rng.integers(n, size=height), rng.integers(d, size=width)]
        for n, d in SHAPES[4::2]
        for height, width in [(2, 2), (1, 3), (4, 1), (3, 4), (0, 2), (2, 0)]
    )
    agree(cases, function="submatrix")


def test_replace_negatives_changes_only_values_below_zero(agree, rng):
    """replace_negatives changes only values below zero"""
    cases = [[np.array([[-1.0, 0.0]]), 9.0], [np.array([[np.nan, -np.inf, np.inf]]), 1.0]]
    cases.append([np.array([[-1.0, 2.0]]), np.nan])
    cases += [[grid(rng, n, d), rng.integers(-9, 10) / 2] for n, d in [*SHAPES, (0, 2)]]
    agree(cases, function="replace_negatives")


@side_check
def test_returns_arrays(holds):
    def is_an_array(answer, *arguments):
        assert isinstance(answer, np.ndarray), "The answer should be a numpy array."

    X, positions = np.eye(2), np.array([1, 0])
    holds(is_an_array, [[X, 2]])
    holds(is_an_array, [[X, positions]], function="pick_per_row")
    holds(is_an_array, [[X, positions, positions]], function="submatrix")
    holds(is_an_array, [[X, 7.0]], function="replace_negatives")


def test_leaves_the_arguments_alone(unchanged, rng):
    X, positions = grid(rng, 3, 3), np.array([2, 0, 1])
    unchanged([[X, 2]])
    unchanged([[X, positions]], function="pick_per_row")
    unchanged([[X, positions, positions]], function="submatrix")
    unchanged([[X, 7.0]], function="replace_negatives")


def test_does_not_loop_over_the_data(within, rng):
    grids = [(grid(rng, n, d), rng.permutation(n), rng.permutation(d)) for n, d in LARGE]
    within(([X, len(X) - 1] for X, *_ in grids), lines=50)
    within(([X, rows % 3] for X, rows, _ in grids), function="pick_per_row", lines=50)
    within(grids, function="submatrix", lines=50)
    within(([X, 7.0] for X, *_ in grids), function="replace_negatives", lines=50)


@alternative
def by_flipping(X, n):
    return np.flipud(np.delete(X, 0, axis=1)[max(len(X) - n, 0) :])


@alternative(replaces="pick_per_row")
def by_take_along_axis(X, columns):
    return np.take_along_axis(X, columns[:, None], axis=1).ravel()


@alternative(replaces="submatrix")
def by_taking_twice(X, rows, columns):
    return X.take(rows, axis=0).take(columns, axis=1)


@alternative(replaces="replace_negatives")
def by_a_mask_on_a_copy(X, fill):
    return assigns_in_place(X.copy(), fill)


@mistake("When n is 0, `X[-n:]` is `X[0:]`, which is every row. Reverse first, then take `[:n]`.")
def slices_from_minus_zero(X, n):
    return X[-n:, 1:][::-1]


@mistake("When n is more than there are rows, `len(X) - n` is negative and counts from the end.")
def starts_below_zero(X, n):
    return X[len(X) - n :, 1:][::-1]


@mistake("You took whole columns. Pair each row's number with its column.", replaces="pick_per_row")
def takes_whole_columns(X, columns):
    return X[:, columns]


@mistake(
    "`X[rows, columns]` pairs the two arrays up, and gives single cells. Cross them with np.ix_.",
    replaces="submatrix",
)
def pairs_the_positions(X, rows, columns):
    return X[rows, columns]


@mistake(
    "NaN fails every comparison, so `X >= 0` does not keep it. Test for `X < 0`.",
    replaces="replace_negatives",
)
def replaces_nan_too(X, fill):
    return np.where(X >= 0, X, fill)


@mistake("You wrote into the caller's array. Copy it first.", replaces="replace_negatives")
def assigns_in_place(X, fill):
    X[X < 0] = fill
    return X


@mistake(
    "pick_per_row visits the rows one by one. Index with np.arange(len(X)) to take all at once.",
    replaces="pick_per_row",
)
def loops_over_the_rows(X, columns):
    return np.array([row[column] for row, column in zip(X, columns, strict=True)])
