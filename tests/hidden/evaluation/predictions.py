"""Labels for the suites that judge a classifier."""

# Shifting or rescaling these scores makes two of them equal.
FAR_APART = [
    ([0, 1, 0], [-1e20, 2.0, 1.0]),
    ([0, 0, 1], [-1e20, 2.0, 1.0]),
    ([1, 0, 1, 0], [1e-30, 2e-30, 1.0, -1.0]),
    ([0, 1, 1, 0], [1e-200, 2e-200, 1e200, 0.0]),
]
ANIMALS = ["cat", "dog", "fox", "hen", "owl"]


def guessed(random, classes, size):
    """True labels from lopsided classes, and predictions that are right more often than chance."""
    y_true = random.choices(classes, [random.uniform(1, 4) for _ in classes], k=size)
    return y_true, [y if random.random() < 0.4 else random.choice(classes) for y in y_true]


def each_class_found(random, classes, size):
    """Like `guessed`, with a right prediction for every class, so that no ratio is 0 / 0."""
    pairs = [(label, label) for label in classes]
    pairs += zip(*guessed(random, classes, size - len(classes)), strict=True)
    random.shuffle(pairs)
    return [y for y, _ in pairs], [guess for _, guess in pairs]


def ratio(top, bottom):
    return top / bottom if bottom else 0.0


def harmonic_mean(precision, recall):
    return ratio(2 * precision * recall, precision + recall)


def counts(y_true, y_pred, label):
    """How often the label is rightly predicted, is predicted, and is true."""
    hits = sum(y == guess == label for y, guess in zip(y_true, y_pred, strict=True))
    return hits, y_pred.count(label), y_true.count(label)
