from itertools import accumulate

from grader.suite import alternative, mistake

BH = "benjamini_hochberg"


def families(random, ascending=False):
    chosen = [[0.2], [0.04, 0.03], [0.9, 0.6], [0.02, 0.02], [1.0, 0.0], [0.03, 0.01, 0.02], []]
    for m in range(2, 26):
        drawn = [round(random.random() ** random.choice([1, 3, 6]), 3) for _ in range(m)]
        chosen.append(random.choices(drawn, k=m) if m % 3 == 0 else drawn)
    return [[sorted(p_values) if ascending else p_values] for p_values in chosen]


def test_bonferroni(agree, random):
    """adjusts by Bonferroni's rule"""
    agree(families(random))


def test_holm_in_ascending_order(agree, random):
    """adjusts ascending p-values by Holm's rule"""
    agree(families(random, ascending=True), function="holm")


def test_holm_in_any_order(agree, random):
    """gives Holm's values in the order of the input"""
    agree(families(random), function="holm")


def test_benjamini_hochberg_in_ascending_order(agree, random):
    """adjusts ascending p-values by the Benjamini-Hochberg rule"""
    agree(families(random, ascending=True), function=BH)


def test_benjamini_hochberg_in_any_order(agree, random):
    """gives the Benjamini-Hochberg values in the order of the input"""
    agree(families(random), function=BH)


def test_keeps_the_digits_of_tiny_p_values(agree):
    for function in ("bonferroni", "holm", BH):
        agree([[[3e-12, 1e-12]], [[5e-8, 0.2, 2e-30]]], function=function, abs=0)


def test_leaves_the_p_values_alone(unchanged):
    for function in ("bonferroni", "holm", BH):
        unchanged([[[0.04, 0.01, 0.03]]], function=function)


@alternative
def by_numpy(p_values):
    import numpy as np

    return np.clip(np.array(p_values) * len(p_values), 0, 1)


@alternative(replaces="holm")
def by_trying_each_level(p_values):
    m, ascending = len(p_values), sorted(p_values)
    levels = sorted({p * (m - at) for at, p in enumerate(ascending)})

    def rejected(alpha):
        stop = next((at for at, p in enumerate(ascending) if p * (m - at) > alpha), m)
        return ascending[:stop]

    outcomes = [(alpha, rejected(alpha)) for alpha in levels if alpha < 1]
    return [next((alpha for alpha, found in outcomes if p in found), 1) for p in p_values]


@alternative(replaces=BH)
def by_scipy(p_values):
    from scipy.stats import false_discovery_control

    return false_discovery_control(p_values).reshape(-1) if p_values[1:] else p_values[:]


def _in_place_of(p_values, adjusted):
    order = sorted(range(len(p_values)), key=p_values.__getitem__)
    return [value for _, value in sorted(zip(order, adjusted, strict=True))]


def _holm_levels(p_values, cap=1):
    return [min(p * (len(p_values) - at), cap) for at, p in enumerate(sorted(p_values))]


def _bh_levels(p_values):
    return [min(p * len(p_values) / rank, 1) for rank, p in enumerate(sorted(p_values), 1)]


@mistake("An adjusted p-value cannot be above 1. Cap it.")
def does_not_cap(p_values):
    return [p * len(p_values) for p in p_values]


@mistake("You divided the p-values by m. Dividing alpha by m is the same as multiplying p by it.")
def divides_by_m(p_values):
    return [p / len(p_values) for p in p_values]


@mistake(
    "Holm stops at the first failure, so no value can be below one of lower rank. "
    "Keep a running maximum.",
    replaces="holm",
)
def holm_never_stops(p_values):
    return _in_place_of(p_values, _holm_levels(p_values))


@mistake(
    "Your Holm values are in rank order. Put each back in its p-value's place.", replaces="holm"
)
def holm_stays_sorted(p_values):
    return list(accumulate(_holm_levels(p_values), max))


@mistake("Your Holm values go above 1. Cap them.", replaces="holm")
def holm_does_not_cap(p_values):
    return _in_place_of(p_values, accumulate(_holm_levels(p_values, len(p_values)), max))


@mistake(
    "p * m / rank is only the first step. A rank is also rejected when any higher one is, "
    "so keep a running minimum from the top down.",
    replaces=BH,
)
def bh_judges_each_alone(p_values):
    return _in_place_of(p_values, _bh_levels(p_values))


@mistake(
    "You took a running maximum upwards, as Holm does. "
    "Benjamini-Hochberg takes a running minimum from the top down.",
    replaces=BH,
)
def bh_stops_at_the_first_failure(p_values):
    return _in_place_of(p_values, accumulate(_bh_levels(p_values), max))


@mistake("Your Benjamini-Hochberg values are in rank order. Restore the input's.", replaces=BH)
def bh_stays_sorted(p_values):
    return list(accumulate(_bh_levels(p_values)[::-1], min))[::-1]
