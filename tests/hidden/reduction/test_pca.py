import numpy as np

from grader.suite import alternative, mistake

from .signs import directions

TALL = [(n, d) for d in range(2, 7) for n in (d + 1, d + 2, d + 4, 12, 20, 40)]
AWKWARD = [(2, 1), (5, 1), (2, 2), (2, 3), (3, 3), (3, 5), (4, 4), (4, 9), (6, 12)]


def samples(rng, shapes):
    """Off-centre data whose variances lie well apart, so that each direction is settled."""
    for n, d in shapes:
        rank = min(n - 1, d)
        while True:
            X = rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) * 3 + rng.integers(-9, 10, d)
            X = X.round(0 if n * d <= 12 else 2)
            spread = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)[:rank]
            if spread[-1] > 0.5 and np.all(spread[1:] < 0.95 * spread[:-1]):
                break
        for k in sorted({int(rng.integers(1, rank + 1)), rank}):
            yield X, k


def variances(answer):
    _, values = answer
    return values


def test_finds_the_variances_largest_first(agree, rng):
    agree(samples(rng, TALL), on=variances)


def test_finds_the_directions_as_unit_rows_of_either_sign(agree, rng):
    agree(samples(rng, TALL), on=directions, abs=1e-5)


def test_handles_one_feature_or_more_features_than_samples(agree, rng):
    agree(samples(rng, AWKWARD), on=lambda found: (variances(found), directions(found)), abs=1e-5)


def test_leaves_X_alone(unchanged, rng):
    unchanged(samples(rng, TALL[:3]))


@alternative
def by_singular_values(X, k):
    _, singular, rows = np.linalg.svd(X - X.mean(axis=0))
    return -rows[:k], singular[:k] ** 2 / (len(X) - 1)


@alternative
def by_scikit_learn(X, k):
    from sklearn.decomposition import PCA

    model = PCA(k).fit(X)
    return model.components_, model.explained_variance_


def _eigenpairs(data, divisor):
    """Eigenvectors as rows, and eigenvalues, largest first."""
    values, vectors = np.linalg.eigh(data.T @ data / divisor)
    return vectors.T[::-1], values[::-1]


@mistake("You did not centre the data. Subtract each column's mean first.")
def does_not_centre(X, k):
    rows, values = _eigenpairs(X, len(X) - 1)
    return rows[:k], values[:k]


@mistake("Your variances divide by n. A sample's variance divides by n - 1.")
def divides_by_n(X, k):
    rows, values = _eigenpairs(X - X.mean(axis=0), len(X))
    return rows[:k], values[:k]


@mistake("eigh lists eigenvalues in ascending order, so you kept the smallest. Reverse them.")
def keeps_the_smallest(X, k):
    rows, values = _eigenpairs(X - X.mean(axis=0), len(X) - 1)
    return rows[::-1][:k], values[::-1][:k]


@mistake(
    "The variances are right, but the rows are not the unit directions, of either sign. "
    "Mind that eig and eigh return the vectors as columns, and svd returns them as rows.",
    match="failures",
)
def takes_rows_for_vectors(X, k):
    rows, values = _eigenpairs(X - X.mean(axis=0), len(X) - 1)
    return rows.T[:k], values[:k]


@mistake("Those are singular values. Square them and divide by n - 1 to get variances.")
def returns_singular_values(X, k):
    _, singular, rows = np.linalg.svd(X - X.mean(axis=0))
    return rows[:k], singular[:k]


@mistake("`X -= mean` changes the caller's array. Write `X = X - mean`.")
def centres_in_place(X, k):
    X -= X.mean(axis=0)
    return by_singular_values(X, k)
