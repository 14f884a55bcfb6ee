import numpy as np

from grader.suite import alternative, mistake


def runs(rng, penalties, passes):
    """Training runs in which no margin comes near enough to 1 for rounding to matter."""
    for n, d in [(n, d) for n in (2, 3, 5, 8, 12) for d in (1, 2, 4)]:
        while True:
            y = rng.permutation(np.resize([1, -1, 1], n))
            X = (rng.normal(size=(n, d)) * 1.5 + y[:, None]).round(1)
            lam, rate = float(rng.choice(penalties)), float(rng.choice([0.1, 0.3, 0.5, 1.0]))
            case, margins = (X, y, lam, rate, int(rng.choice(passes))), []
            _descend(*case, margins=margins)
            if all(abs(margin - 1) > 1e-6 for margin in margins):
                break
        yield case


def test_makes_one_pass_without_a_penalty(agree, rng):
    agree(runs(rng, [0], [1]))


def test_shrinks_the_weights_at_every_step(agree, rng):
    agree(runs(rng, [0.1, 0.3, 0.8], [1]))


def test_carries_on_from_one_pass_to_the_next(agree, rng):
    agree(runs(rng, [0], [2, 3, 6]))


def test_trains_for_any_number_of_passes(agree, rng):
    agree([*runs(rng, [0.01, 0.2], [2, 5, 15]), (np.eye(2), np.array([1, -1]), 0.1, 0.5, 0)])


def test_predicts_by_the_side_of_the_boundary(agree, rng):
    def cases():
        yield np.array([[-1.0], [0.5], [1.0]]), np.array([2.0]), -1.0
        for n in range(1, 21):
            X, w = rng.integers(-3, 4, (n, 1 + n % 3)) / 2, rng.integers(-2, 3, 1 + n % 3) / 2
            yield X, w, int(rng.integers(-2, 3)) / 2

    agree(cases(), function="predict")


def test_leaves_the_arrays_alone(unchanged):
    X, y = np.array([[1.0, 2.0], [-3.0, 0.5], [2.0, 2.5]]), np.array([1, -1, 1])
    unchanged([(X, y, 0.1, 0.3, 2)])
    unchanged([(X, np.array([0.5, -1.0]), 0.5)], function="predict")


@alternative
def by_scikit_learn(X, y, lam, rate, epochs):
    from sklearn.linear_model import SGDClassifier

    if not epochs:
        return np.zeros(X.shape[1]), 0
    schedule = {"learning_rate": "invscaling", "eta0": rate, "power_t": 0.5}
    model = SGDClassifier(alpha=lam, max_iter=epochs, tol=None, shuffle=False, **schedule).fit(X, y)
    return model.coef_[0], model.intercept_[0]


def _descend(X, y, lam, rate, epochs, fault=None, margins=None):
    w, b = [0.0] * X.shape[1], 0.0
    for t, (x, label) in enumerate(list(zip(X.tolist(), y.tolist(), strict=True)) * epochs):
        step = rate / {"restarts": t % len(y) + 1, "constant": 1}.get(fault, t + 1) ** 0.5
        margin = label * (sum(u * v for u, v in zip(w, x, strict=True)) + b)
        if margins is not None:
            margins.append(margin)
        push = step * label * (margin <= 0 if fault == "perceptron" else margin < 1)
        keep = 1 - step * lam * {"doubles": 2, "lazy": bool(push)}.get(fault, 1)
        late = keep if fault == "late" else 1
        w = [keep * u + late * push * v for u, v in zip(w, x, strict=True)]
        b = b * (keep if fault == "bias" else 1) + push
    return np.array(w), b


@mistake("You push only on misclassified rows, as a perceptron does. Any margin below 1 pushes.")
def pushes_only_on_errors(*case):
    return _descend(*case, fault="perceptron")


@mistake("You shrink w only when the margin is below 1. The penalty applies at every row.")
def shrinks_only_on_a_push(*case):
    return _descend(*case, fault="lazy")


@mistake("You shrink w after adding the row, so the push is shrunk too. Use the old w for both.")
def shrinks_after_the_push(*case):
    return _descend(*case, fault="late")


@mistake("You shrink b along with w. The penalty is on w alone.")
def shrinks_the_bias(*case):
    return _descend(*case, fault="bias")


@mistake("You shrink twice as hard as you should. The gradient of lam / 2 * (w . w) is lam * w.")
def doubles_the_penalty(*case):
    return _descend(*case, fault="doubles")


@mistake(
    "Your step count starts again on each pass. Let t run on, so that the steps keep shrinking."
)
def restarts_the_count(*case):
    return _descend(*case, fault="restarts")


@mistake("All your steps have the same size. Step t has size rate / sqrt(t).")
def keeps_the_rate(*case):
    return _descend(*case, fault="constant")


@mistake("A score of 0 gives you the label 0, as np.sign does. Make it +1.", replaces="predict")
def takes_the_sign(X, w, b):
    return np.sign(X @ w + b)
