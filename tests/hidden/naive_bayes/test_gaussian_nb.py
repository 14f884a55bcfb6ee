import numpy as np
import pytest

from grader.suite import alternative, mistake, side_check

# Rows, features and classes.
SHAPES = [(5, 1, 2), (5, 2, 2), (7, 1, 3), (7, 2, 2), (8, 3, 3), (12, 2, 4), (15, 4, 2), (40, 5, 3)]
LABELS = [[0, 1, 2, 3], [7, -1, 10, 3], ["dog", "cat", "owl", "bee"]]


def problems(rng, shapes, reach=0, names=LABELS[:1]):
    """Overlapping classes of unequal size and spread. No new row is close to a tie."""
    for at, (n, d, c) in enumerate(shapes):
        while True:
            which = rng.permutation([*range(c), *range(c), *rng.integers(c, size=n - 2 * c)])
            X = rng.normal(rng.uniform(0, 4, (c, d))[which], rng.uniform(1, 3, (c, d))[which])
            X, y = X.round(0 if n < 10 else 1), np.array(names[at % len(names)])[which]
            new = rng.normal(2, 3, (1 + at % 4, d)).round(1)
            new[0] += reach
            epsilon = float(rng.choice([0.01, 0.1, 0.5]))
            scores = np.sort(_Model(epsilon).fit(X, y).scores(new))
            if np.all(scores[:, -1] - scores[:, -2] > 0.01):
                break
        yield epsilon, X, y, new


def fitted(module, epsilon, X, y):
    model = module.GaussianNB(epsilon)
    model.fit(X, y)
    return model


def parameters(module, epsilon, X, y, new):
    model = fitted(module, epsilon, X, y)
    return {name: getattr(model, name) for name in ("classes", "priors", "means", "variances")}


def posteriors(module, epsilon, X, y, new):
    return fitted(module, epsilon, X, y).predict_proba(new)


def predictions(module, epsilon, X, y, new):
    return fitted(module, epsilon, X, y).predict(new)


@pytest.mark.points(13)
def test_fits_the_priors_means_and_variances_and_predicts(agree, rng):
    """fits the priors, means and variances, and predicts from them"""
    agree(problems(rng, SHAPES * 2), script=parameters)
    agree(problems(rng, SHAPES * 2), script=posteriors)
    agree(problems(rng, SHAPES * 3), script=predictions)


def test_takes_any_integers_or_strings_as_labels(agree, rng):
    for script in (parameters, posteriors, predictions):
        agree(problems(rng, SHAPES, names=LABELS[1:]), script=script)


def test_handles_a_constant_feature_a_class_of_one_row_or_one_class(agree):
    """handles a constant feature, a class of one row, and a single class"""
    X, new = np.array([[1.0, 0.0], [1.0, 2.0], [2.0, 3.0]]), np.array([[1.5, 2.5], [1.0, 3.0]])
    labels = [[0, 0, 1], [4, 2, 2], [2, 1, 0], [5, 5, 5]]
    for script in (parameters, posteriors):
        agree(([0.25, X, np.array(y), new] for y in labels), script=script)


def test_does_not_underflow_on_distant_rows_or_many_features(agree, rng):
    cases = [*problems(rng, SHAPES[:6], reach=300), *problems(rng, [(9, 600, 3)] * 2)]
    for script in (posteriors, predictions):
        agree(cases, script=script)


def test_forgets_an_earlier_fit(agree, rng):
    def refit(module, epsilon, X, y, new):
        model = fitted(module, epsilon, X + 1, np.arange(len(X)) % 2 + 20)
        model.fit(X, y)
        return model.predict_proba(new), model.predict(new)

    agree(problems(rng, SHAPES[:3]), script=refit)


@side_check
def test_fit_returns_the_model(learner):
    model = learner.GaussianNB(0.5)
    assert model.fit(np.array([[0.0], [1.0], [3.0]]), np.array([0, 0, 1])) is model, (
        "fit should return the model that it was called on."
    )


def test_does_not_modify_its_inputs(unchanged, rng):
    def fit_and_predict(module, epsilon, X, y, new):
        model = fitted(module, epsilon, X, y)
        model.predict_proba(new)
        model.predict(new)

    unchanged(problems(rng, SHAPES[:3]), script=fit_and_predict)


def test_is_not_rounded(precise):
    precise()


@alternative
class ByScikitLearn:
    def __init__(self, epsilon):
        self.epsilon = epsilon

    def fit(self, X, y):
        from sklearn import naive_bayes

        self.model = model = naive_bayes.GaussianNB(var_smoothing=0).fit(X, y)
        model.var_ += self.epsilon
        self.classes, self.priors = model.classes_, model.class_prior_
        self.means, self.variances = model.theta_, model.var_
        return self

    def predict_proba(self, X):
        return self.model.predict_proba(X)

    def predict(self, X):
        return self.model.predict(X)


class _Model:
    """A right model, in steps that a mistake can replace."""

    ddof = 0

    def __init__(self, epsilon):
        self.epsilon = epsilon

    def fit(self, X, y):
        self.classes, sizes = np.unique(y, return_counts=True)
        self.priors = sizes / len(y)
        self.means = np.array([X[y == label].mean(0) for label in self.classes])
        spreads = [X[y == label].var(0, ddof=self.ddof) for label in self.classes]
        self.variances = np.array(spreads) + self.epsilon
        return self

    def distances(self, X):
        return ((X[:, None] - self.means) ** 2 / self.variances).sum(2) / 2

    def scores(self, X):
        return (
            np.log(self.priors) - np.log(2 * np.pi * self.variances).sum(1) / 2 - self.distances(X)
        )

    def predict_proba(self, X):
        scores = self.scores(X)
        return np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))

    def predict(self, X):
        return self.classes[self.scores(X).argmax(1)]


@mistake(
    "Your variances divide by the class's size minus 1. Here they divide by its size.", "wrong"
)
class UsesTheSampleVariance(_Model):
    ddof = 1


@mistake("Your scores leave out the prior. Add the log of each class's share.", "wrong")
class LeavesOutThePrior(_Model):
    def scores(self, X):
        return super().scores(X) - np.log(self.priors)


@mistake(
    "You dropped the density's 1 / sqrt(variance). It differs between classes, so it matters.",
    "wrong",
)
class DropsTheNormaliser(_Model):
    def scores(self, X):
        return np.log(self.priors) - self.distances(X)


@mistake("The exponent divides the squared distance by 2 * variance. You left out the 2.", "wrong")
class LeavesOutTheHalf(_Model):
    def distances(self, X):
        return 2 * super().distances(X)


@mistake("You predict positions in `classes`. Return the labels at those positions.", "slip")
class PredictsPositions(_Model):
    def predict(self, X):
        return self.scores(X).argmax(1)


@mistake(
    "The densities underflow to 0. Add their logs, and subtract each row's own largest score "
    "before you take exp.",
    "slip",
    match="failures",
)
class Underflows(_Model):
    def predict_proba(self, X):
        weights = np.exp(self.scores(X))
        return weights / weights.sum(1, keepdims=True)


@mistake("fit returns nothing. End it with `return self`, so that calls can be chained.", "slip")
class FitReturnsNothing(_Model):
    def fit(self, X, y):
        super().fit(X, y)


@mistake(
    "A method changes the caller's data, as `X -= ...` does. Make a new array instead.", "slip"
)
class FitChangesItsInput(_Model):
    def fit(self, X, y):
        super().fit(X, y)
        X -= X.mean(axis=0)
        return self


@mistake("Your variances leave out `epsilon`. Add it to each one.", "wrong")
class LeavesOutEpsilon(_Model):
    def __init__(self, epsilon):
        super().__init__(0.0)
