"""Faults that no suite lists still score in their bands: sorts, trees and classic models."""

import pytest

from grader.services.authoring.bands import BANDS


def wrapped(name, body):
    """Text to put after the reference. It redefines a function, which may call `right`."""
    return f"\nright = {name}\ndef {name}(*args, **options):\n    {body}\n"


def rounded(name):
    return wrapped(name, "return __import__('numpy').round(right(*args, **options), 2)")


def crashing(name, condition):
    return wrapped(name, f"return 1 / 0 if {condition} else right(*args, **options)")


LAST_OF_TIED_LABELS = """
from builtins import max as first_max
def max(items, *others, **options):
    if not others and isinstance(items, list) and isinstance(items[0], str):
        items = items[::-1]
    return first_max(items, *others, **options)
"""
SLIPS = [
    ("bubble_sort", crashing("bubble_sort", "not args[0]"), "empty"),
    ("counting_sort", crashing("counting_sort", "not args[0]"), "no items"),
    ("radix_sort", crashing("radix_sort", "not args[0]"), "no numbers"),
    ("level_order", crashing("level_order", "args[0] is None"), "empty"),
    ("entropy", rounded("entropy"), "accurate"),
    ("gini", rounded("gini"), "rounded"),
    ("gain_ratio", crashing("gain_ratio", "not args[0]"), "no rows"),
    ("feature_importance", rounded("feature_importance"), "rounded"),
    ("cart_classifier", LAST_OF_TIED_LABELS, "tied"),
    ("id3", LAST_OF_TIED_LABELS, "tied"),
    ("pre_pruning", LAST_OF_TIED_LABELS, "tied"),
    ("pessimistic_pruning", LAST_OF_TIED_LABELS, "tied"),
    ("minimum_error_pruning", LAST_OF_TIED_LABELS, "tied"),
    ("silhouette", rounded("silhouette"), "accurate"),
    ("dbscan", crashing("dbscan", "len(args[0]) == 1"), "single point"),
    ("distances", rounded("minkowski"), "rounded"),
    ("knn_regress", rounded("knn_regress"), "accurate"),
    ("kernels", rounded("rbf_kernel"), "rounded"),
    ("rule_metrics", rounded("rule_metrics"), "rounded"),
    ("linear_svm", crashing("linear_svm", "args[-1] == 0"), "0 passes"),
]


@pytest.mark.parametrize(("name", "fault", "words"), SLIPS, ids=[slip[0] for slip in SLIPS])
def test_an_unlisted_slip_fails_only_the_test_about_it(grade, bank, name, fault, words):
    result = grade(name, bank.find(name).solution + fault)
    (failed,) = (test.name for test in result.tests if test.failure)
    least, most = BANDS["slip"]
    assert words in failed
    assert least <= result.score <= most


def test_a_heapsort_that_negates_its_items_makes_a_slip(grade, bank):
    fault = wrapped("heap_sort", "return [-x for x in reversed(right([-x for x in args[0]]))]")
    least, most = BANDS["slip"]
    assert least <= grade("heap_sort", bank.find("heap_sort").solution + fault).score <= most
