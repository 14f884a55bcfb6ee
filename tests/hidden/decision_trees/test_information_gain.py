from math import log

import pytest

from grader.suite import alternative, mistake, side_check

from .measures import (
    EXTREME_COLUMNS,
    IMPRECISE,
    MANY_CLASSES,
    columns,
    entropy,
    entropy_with_epsilon,
    gain,
    grouped,
    unweighted,
    weighted,
)


@pytest.mark.points(6)
def test_finds_the_conditional_entropy(agree, random):
    agree(columns(random, 50), function="conditional_entropy")


@pytest.mark.points(6)
def test_finds_the_information_gain(agree, random):
    agree(columns(random, 50))


def test_handles_useless_and_perfect_features(agree):
    agree(EXTREME_COLUMNS, function="conditional_entropy")
    agree(EXTREME_COLUMNS)


@side_check
def test_is_zero_for_no_rows(agree):
    agree([([], [])], function="conditional_entropy")
    agree([([], [])])


@side_check
def test_is_accurate(agree, precise):
    """is accurate to 1e-12"""
    precise()
    agree(MANY_CLASSES, function="conditional_entropy", rel=0, abs=1e-12)
    agree(MANY_CLASSES, rel=0, abs=1e-12)


@alternative
def by_mutual_information(values, labels):
    from sklearn.metrics import mutual_info_score

    return mutual_info_score(values, labels) / log(2) if labels else 0.0


@alternative(replaces="conditional_entropy")
def by_the_chain_rule(values, labels):
    return entropy(list(zip(values, labels, strict=True))) - entropy(values)


@mistake(
    "You take a plain average of the groups' entropies. Weight each by its share of the rows.",
    "wrong",
    replaces="conditional_entropy",
)
def averages_the_groups(values, labels):
    return unweighted(entropy, grouped(values, labels))


@mistake(
    "You add up the groups' entropies as they are. Multiply each by its share of the rows.",
    "wrong",
    replaces="conditional_entropy",
)
def adds_the_groups(values, labels):
    return sum(map(entropy, grouped(values, labels)))


@mistake(
    "That is the entropy of the feature given the class. Group the labels by value, "
    "not the values by label.",
    "wrong",
    replaces="conditional_entropy",
)
def conditions_the_other_way(values, labels):
    return weighted(entropy, grouped(labels, values))


@mistake(
    "The gain starts from the entropy of the labels. You start from that of the values.", "wrong"
)
def starts_from_the_values(values, labels):
    return entropy(values) - weighted(entropy, grouped(values, labels))


@mistake(
    "The sign is flipped. The gain is the entropy before the split minus the entropy after.",
    "wrong",
)
def after_minus_before(values, labels):
    return -gain(values, labels)


@mistake(IMPRECISE, "slip", match="failures")
def adds_epsilon_in_the_logarithm(values, labels):
    return gain(values, labels, entropy_with_epsilon)
