"""The decision-tree references reproduce values that are in print."""

import pytest

from solutions.decision_trees import c45, cart_classifier
from solutions.decision_trees.best_threshold import best_threshold
from solutions.decision_trees.entropy import entropy
from solutions.decision_trees.information_gain import information_gain

# Zhou Zhihua, Machine Learning (2016), watermelon data set 3.0 alpha: density and sugar content.
GOOD = [
    (0.697, 0.460), (0.774, 0.376), (0.634, 0.264), (0.608, 0.318),
    (0.556, 0.215), (0.403, 0.237), (0.481, 0.149), (0.437, 0.211),
]  # fmt: skip
BAD = [
    (0.666, 0.091), (0.243, 0.267), (0.245, 0.057), (0.343, 0.099), (0.639, 0.161),
    (0.657, 0.198), (0.360, 0.370), (0.593, 0.042), (0.719, 0.103),
]  # fmt: skip
MELONS = [list(melon) for melon in GOOD + BAD]
QUALITY = ["good"] * len(GOOD) + ["bad"] * len(BAD)

# Xuejun Yang, 常用数据挖掘算法总结及Python实现 (2016): height in metres and weight in kilograms.
PEOPLE = [
    [1.5, 50.0], [1.5, 60.0], [1.6, 40.0], [1.6, 60.0], [1.7, 60.0],
    [1.7, 80.0], [1.8, 60.0], [1.8, 90.0], [1.9, 70.0], [1.9, 80.0],
]  # fmt: skip
BUILDS = ["thin", "fat"] * 5


def test_entropy_of_the_watermelons():
    assert entropy(QUALITY) == pytest.approx(0.9975, abs=5e-5)


@pytest.mark.parametrize(
    ("feature", "threshold", "gain"),
    [(0, 0.3815, 0.2624), (1, 0.126, 0.3493)],
    ids=["density", "sugar"],
)
def test_best_splits_of_the_watermelons(feature, threshold, gain):
    values = [melon[feature] for melon in MELONS]
    assert best_threshold(values, QUALITY) == pytest.approx((threshold, gain), abs=5e-5)
    sides = [int(value > threshold) for value in values]
    assert information_gain(sides, QUALITY) == pytest.approx(gain, abs=5e-5)


def test_an_unpruned_entropy_tree_fits_every_build():
    tree = c45.c45(PEOPLE, BUILDS, min_weight=1)
    assert [c45.class_shares(tree, row) for row in PEOPLE] == [{build: 1.0} for build in BUILDS]


def test_an_unpruned_gini_tree_fits_every_build_too():
    tree = cart_classifier.cart_classifier(PEOPLE, BUILDS)
    assert [cart_classifier.predict(tree, row) for row in PEOPLE] == BUILDS
