"""Measures of how mixed a node is, and the columns to measure them on."""

from collections import Counter
from math import log2
from statistics import multimode


def entropy(labels):
    return sum(n / len(labels) * log2(len(labels) / n) for n in Counter(labels).values())


def entropy_with_epsilon(labels):
    shares = [n / len(labels) for n in Counter(labels).values()]
    return -sum(p * log2(p + 1e-9) for p in shares)


def gini(labels):
    return sum(n / len(labels) * (1 - n / len(labels)) for n in Counter(labels).values())


def majority(labels):
    return max(sorted(set(labels)), key=labels.count)


def is_tied(labels):
    return len(multimode(labels)) > 1


def first_seen_majority(labels):
    return Counter(labels).most_common(1)[0][0]


def grouped(values, labels):
    groups = {}
    for value, label in zip(values, labels, strict=True):
        groups.setdefault(value, []).append(label)
    return list(groups.values())


def weighted(measure, groups):
    return sum(len(group) * measure(group) for group in groups) / max(sum(map(len, groups)), 1)


def unweighted(measure, groups):
    return sum(map(measure, groups)) / max(len(groups), 1)


def gain(values, labels, measure=entropy):
    return measure(labels) - weighted(measure, grouped(values, labels))


def columns(random, count):
    """A categorical feature beside its labels, as strings and as integers. Neither is constant."""
    for case in range(count):
        size = 3 + case // 2
        values = ["sun", "rain", "fog", "snow"] if case % 3 else [0, -1, 7, 2]
        labels = ["no", "yes", "maybe"] if case % 2 else [0, 1, 5]
        yield (
            _varied(random, values[: random.randint(2, 4)], size),
            _varied(random, labels[: random.randint(2, 3)], size),
        )


def _varied(random, kinds, size):
    return random.sample([*kinds[:2], *random.choices(kinds, k=size - 2)], size)


# A small number in the logarithm adds an error for each class, so these have many.
MANY_CLASSES = [
    (["a", "a", "b"], [0, 1, 1]),
    ([row % 2 for row in range(21)], list(range(21))),
    ([row // 3 for row in range(20)], [row // 2 for row in range(20)]),
]
IMPRECISE = (
    "Your answers are close, but not within 1e-12. Do not round, and do not add a small number "
    "to avoid 0: a class that occurs never has a share of 0."
)

EXTREME_COLUMNS = [
    (["a"], [1]),
    (["a", "a"], [0, 1]),
    (["a", "b"], [0, 1]),
    (["a", "b"], [1, 1]),
    ([4, 4, 4], ["no", "no", "yes"]),
    ([1, 2, 3, 4], [0, 0, 0, 1]),
    (["a", "a", "b", "b"], [0, 1, 0, 1]),
]
