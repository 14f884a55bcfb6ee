from statistics import multimode

import numpy as np
import pytest

from grader.suite import alternative, mistake, side_check

from . import resampling
from .resampling import LABELS, as_multisets, majority, table

SIZES = [(2, 1), (3, 2), (3, 3), (4, 2), (4, 4), (5, 3), (6, 4), (9, 6)]  # rows, models


class NearestRow:
    """Gives the label of the nearest row that it was trained on, by the first feature."""

    def __init__(self, fits):
        self.fits, self.known = fits, None

    def fit(self, X, y):
        self.known = list(zip(_first_feature(X), np.asarray(y).tolist(), strict=True))
        self.fits.append((self, np.asarray(X).tolist(), self.known))
        return self

    def predict(self, X):
        if self.known is None:
            raise ValueError("this model has not been fitted")
        return np.array([_nearest(self.known, x) for x in _first_feature(X)], dtype=int)


def _first_feature(X):
    if len(X) and np.ndim(X) != 2:
        raise ValueError("X must be 2-D; a single row is X[[i]], not X[i]")
    return [row[0] for row in np.asarray(X).tolist()]


def _nearest(known, x):
    return min(known, key=lambda pair: (abs(pair[0] - x), pair[0]))[1]


class Bag:
    """One call, and what its models were trained on. Row i's first feature is i."""

    def __init__(self, learner, X, y, n_models, seed):
        self.X, self.y, self.fits = X, y.tolist(), []
        self.new = np.array([[x + 0.25, 0.0] for x in range(-1, min(len(X), 5))])

        def make_model():
            return NearestRow(self.fits)

        self.predictions, self.error = learner.bagging(make_model, X, y, self.new, n_models, seed)
        assert len(self.fits) == n_models, (
            f"It should call fit {n_models} times, once for each model, not {len(self.fits)}."
        )
        self.samples = [[int(x) for x, _ in known] for *_, known in self.fits]

    def votes(self, x, without=None):
        pairs = zip(self.fits, self.samples, strict=True)
        return [_nearest(known, x) for (*_, known), rows in pairs if without not in rows]


def numbered(rng, n, labels=LABELS[0]):
    X, y = table(rng, n, 2, labels)
    return X[X[:, 0].argsort()], y


def bags(learner, rng, sizes=SIZES):
    for n, n_models in sizes:
        for labels in LABELS[::2]:
            yield Bag(learner, *numbered(rng, n, labels), n_models, int(rng.integers(1000)))


def check_training(learner, rng):
    for bag in ordinary_bags(learner, rng):
        assert len({id(model) for model, *_ in bag.fits}) == len(bag.fits), (
            "One model was fitted more than once, so it forgot its earlier sample."
        )
        resampling.assert_sizes(bag.samples, len(bag.X))
        for (_, X, known), rows in zip(bag.fits, bag.samples, strict=True):
            assert bag.X[rows].tolist() == X, "A model was given rows that are not rows of X."
            labels, due = [label for _, label in known], [bag.y[row] for row in rows]
            assert labels == due, f"A model got rows {rows} with labels {labels}, not {due}."


def check_draws(learner, rng):
    samples = Bag(learner, *numbered(rng, 24), 3, int(rng.integers(1000))).samples
    resampling.assert_some_row_repeats(samples)
    resampling.assert_some_differ(samples)
    samples = Bag(learner, *numbered(rng, 3), 120, int(rng.integers(1000))).samples
    resampling.assert_bootstraps_of_three_rows(samples)


def smallest(votes):
    return [majority(votes)]


def check_predictions(bag, winners):
    assert np.shape(bag.predictions) == (len(bag.new),), (
        f"The predictions should have shape {(len(bag.new),)}: one label for each new row."
    )
    for row, label in enumerate(bag.predictions):
        votes = bag.votes(bag.new[row, 0])
        assert label in winners(votes), (
            f"On row {row} of X_new the models vote {votes}, "
            f"so the prediction is {majority(votes)}, not {label}."
        )


def check_error(bag, winners, slack=0.0051):
    """`winners` gives the labels that a vote may end in."""
    votes = {row: cast for row in range(len(bag.X)) if (cast := bag.votes(row, without=row))}
    if votes:
        outcomes = [[label != bag.y[row] for label in winners(cast)] for row, cast in votes.items()]
        least, most = (np.mean(list(map(end, outcomes))) for end in (min, max))
        misses = sum(majority(cast) != bag.y[row] for row, cast in votes.items())
        assert least - slack <= bag.error <= most + slack, (
            f"Your samples held the rows {bag.samples}, so the out-of-bag votes, by row, are "
            f"{votes}. The error is {misses}/{len(votes)}, not {bag.error:.6g}."
        )


def ordinary_bags(learner, rng):
    """Large enough that a sample all but surely leaves some row out."""
    for n, n_models in [(9, 3), (10, 5), (14, 5), (13, 3)]:
        yield Bag(learner, *numbered(rng, n), n_models, int(rng.integers(1000)))


@pytest.mark.points(9)
@pytest.mark.seconds(8)
def test_trains_on_bootstrap_samples_votes_and_scores_out_of_bag(learner, rng):
    check_training(learner, rng)
    check_draws(learner, rng)
    for bag in ordinary_bags(learner, rng):
        check_predictions(bag, multimode)
        check_error(bag, multimode)


@pytest.mark.seconds(4)
def test_gives_a_tied_vote_to_the_smallest_label_of_any_sign(learner, rng):
    # A tied vote needs two models that left out a row and disagree, so it takes many tries.
    for bag in bags(learner, rng, [*SIZES, *[(14, 5)] * 8]):
        check_predictions(bag, smallest)
        check_error(bag, smallest)


@side_check
def test_gives_nan_when_no_row_is_left_out(learner, rng):
    for bag in bags(learner, rng, [(1, 2), (1, 1)]):
        assert bag.error != bag.error, (
            f"Every row was in every sample, so the error is nan, not {bag.error}."
        )


@side_check
def test_gives_the_error_to_six_decimals(learner, rng):
    for bag in ordinary_bags(learner, rng):
        check_error(bag, multimode, slack=1e-6)


@side_check
def test_the_seed_decides_the_samples(learner, rng):
    X, y = numbered(rng, 20)
    first, other, again = (as_multisets(Bag(learner, X, y, 3, seed).samples) for seed in (0, 7, 0))
    assert first == again, "Two calls with seed 0 drew different samples."
    assert first != other, "Seeds 0 and 7 drew the same samples."


@alternative
def by_counting_copies(make_model, X, y, X_new, n_models, seed):
    """Other draws, in sorted order, with a tally in place of lists of votes."""
    classes, n = np.unique(y), len(X)
    on_new, on_unseen = np.zeros((len(X_new), len(classes))), np.zeros((n, len(classes)))
    for number in range(n_models):
        copies = np.random.RandomState(seed + number).multinomial(n, [1 / n] * n)
        model = make_model()
        model.fit(X.repeat(copies, axis=0), y.repeat(copies))
        on_new += model.predict(X_new)[:, None] == classes
        on_unseen[copies == 0] += model.predict(X[copies == 0])[:, None] == classes
    misses = (classes[on_unseen.argmax(axis=1)] != y)[on_unseen.any(axis=1)]
    return classes[on_new.argmax(axis=1)], np.mean(misses)


def _bag(make_model, X, y, X_new, n_models, seed, fault):
    rng, n = np.random.default_rng(np.random.randint(2**31) if fault == "seed" else seed), len(X)
    samples = [rng.choice(n, n, replace=fault != "shuffle") for _ in range(n_models)]
    if fault == "same":
        samples = samples[:1] * n_models
    models = [make_model().fit(X[rows], y if fault == "labels" else y[rows]) for rows in samples]
    answers = np.array([model.predict(np.vstack([X, X_new])) for model in models]).T.tolist()
    misses = []
    for row in range(n):
        voters = [m for m in range(n_models) if row not in samples[m] or fault == "in bag"]
        if voters:
            misses.append(majority(answers[row][m] for m in voters) != y[row])
    return [majority(votes) for votes in answers[n:]], np.mean(misses)


@mistake(
    "No row is ever drawn twice. Without replacement, n of n rows are just the whole set.",
    "wrong",
    match="failures",
)
def draws_without_replacement(*arguments):
    return _bag(*arguments, fault="shuffle")


@mistake(
    "Every model gets the same sample. Seed one generator before the loop, and draw inside it.",
    "wrong",
    match="failures",
)
def draws_one_sample(*arguments):
    return _bag(*arguments, fault="same")


@mistake(
    "The labels do not match their rows. Draw row numbers once, and index both X and y by them.",
    "wrong",
    match="failures",
)
def resamples_only_X(*arguments):
    return _bag(*arguments, fault="labels")


@mistake(
    "The ensemble is right, but not its out-of-bag error. Take one vote for each row, among "
    "only the models that never saw it, and divide by the rows that had such a vote.",
    "wrong",
    match="failures",
)
def lets_every_model_vote(*arguments):
    return _bag(*arguments, fault="in bag")


@mistake(
    "Your draws do not follow from the seed. Make them all with np.random.default_rng(seed).",
    "slip",
    match="failures",
)
def ignores_the_seed(*arguments):
    return _bag(*arguments, fault="seed")
