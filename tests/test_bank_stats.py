"""The exercises of statistics, probability, inference, evaluation and SQL keep their statements."""

import math
import runpy
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats
from support import reasons

PACKAGES = {"np": "numpy as np", "pd": "pandas as pd", "stats": "scipy.stats as stats"}
PACKAGES |= {name: name for name in ("scipy.special", "scipy.ndimage", "scipy.optimize")}
PACKAGES |= {name: name for name in ("scipy.interpolate", "scipy.linalg", "duckdb", "statistics")}


def with_imports(source):
    used = (package for name, package in PACKAGES.items() if f"{name}." in source)
    return "".join(f"import {package}\n" for package in used) + source


def edited(bank, name, old, new):
    solution = bank.find(name).solution
    assert old in solution
    return solution.replace(old, new)


@pytest.fixture
def reference(bank):
    def load(topic, name):
        return runpy.run_path(str(bank.root / "solutions" / topic / f"{name}.py"))

    return load


def after_calling(bank, name, call):
    """The reference, with one more call at the start of its first function."""
    first = bank.find(name).to_write[0]
    return bank.find(name).solution + with_imports(
        f"x, right = [1.0, 2.0, 4.0, 8.0], {first}\n"
        f"def {first}(*args, **kwargs):\n    {call}\n    return right(*args, **kwargs)\n"
    )


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("describe", "pd.Series(x).expanding().median()"),
        ("describe", "np.ma.array(x).mean()"),
        ("quantile", "pd.Series(x).rolling(4).quantile(0.3)"),
        ("quantile", "pd.qcut(x, [0, 0.3, 1], retbins=True)"),
        ("histogram", "scipy.ndimage.histogram(np.array(x), 0, 9, 3)"),
        ("histogram", "pd.Index(x).value_counts(bins=2)"),
        ("skewness_kurtosis", "pd.Series(x).expanding().skew()"),
        ("pearson", "pd.Series(x).rolling(4).corr(pd.Series(x))"),
        ("pearson", "np.polynomial.Polynomial.fit(x, x, 1)"),
        ("spearman", "pd.Series(x).groupby([0] * 4).rank()"),
        ("covariance_matrix", "pd.DataFrame({'x': x}).expanding().cov()"),
        ("confidence_interval", "stats.ttest_rel(x, [0] * 4).confidence_interval()"),
        ("discrete_moments", "np.ma.extras.average(x, weights=x)"),
        ("continuous_moments", "scipy.interpolate.CubicSpline(x, x).integrate(1, 8)"),
        ("binomial", "scipy.special.nbdtr(1, 2, 0.5)"),
        ("normal", "scipy.special.ndtri_exp(-1.0)"),
        ("weighted_sample", "pd.Series(x).groupby([0] * 4).sample(2, weights=x)"),
        ("chi_square", "stats.contingency.association([[1, 2], [3, 4]])"),
        ("ab_test", "stats.barnard_exact([[1, 2], [3, 1]], n=2)"),
        ("roc_auc", "stats.mstats.mannwhitneyu(x, x)"),
    ],
)
def test_a_sibling_of_a_banned_call_breaks_the_rules(grade, bank, name, call):
    result = grade(name, after_calling(bank, name, call))
    assert (result.score, "rule" in reasons(result)) == (0, True)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("describe", "pd.Series(x).sort_values().value_counts().max(), np.unique(x), 'mean'"),
        ("histogram", "np.bincount(np.searchsorted(np.linspace(0, 9, 4), x))"),
        ("pearson", "np.std(x), pd.Series(x).std(), statistics.stdev(x), scipy.linalg.norm(x)"),
        ("spearman", "np.corrcoef(x, np.argsort(x)), pd.Series(x).groupby(x).transform('mean')"),
        ("confidence_interval", "stats.sem(x), stats.t(3).ppf(0.9), scipy.special.ndtri(0.9)"),
        (
            "binomial",
            "scipy.special.gammaln(3), scipy.special.comb(4, 2), scipy.special.xlogy(0, 0)",
        ),
        ("normal", "scipy.optimize.brentq(lambda z: scipy.special.erf(z) - 0.5, 0, 9)"),
        ("error_rates", "np.power(2, 2), stats.norm(0, 1).interval(0.9)"),
        ("cuped", "stats.linregress(x, x), np.cov(x, x)"),
        ("roc_auc", "stats.rankdata(x), pd.Series(x).rank(), np.trapezoid(x)"),
    ],
)
def test_a_building_block_keeps_the_rules(grade, bank, name, call):
    assert grade(name, after_calling(bank, name, call)).status == "passed"


RESCALED = """
right = {0}
def {0}(y_true, scores):
    low, high = min(scores, default=0), max(scores, default=0)
    return right(y_true, [(score - low) / (high - low or 1) for score in scores])
"""
RUNNING_MEANS = "def running_means(values):\n    return {}\n"
DRAWS = """
def weighted_sample(items, weights, k, seed):
    rng, ends = np.random.default_rng(seed), np.cumsum(weights)
    return [items[{}] for point in rng.random(k) * ends[-1]]
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("roc_auc", RESCALED.format("roc_auc")),
        ("pr_curve", RESCALED.format("average_precision")),
        ("weighted_sample", DRAWS.format("np.argmax(ends > point)")),
        (
            "large_numbers",
            "def running_means(values):\n    x = np.array(values, float)\n"
            "    return [x[: i + 1].mean() for i in range(len(x))]",
        ),
        (
            "large_numbers",
            "def draws_needed(v, error, risk):\n    return math.ceil(v / (risk * error**2))",
        ),
        ("multiple_testing", "def bonferroni(x): return [round(min(p * len(x), 1), 6) for p in x]"),
    ],
)
def test_a_wrong_or_too_costly_function_fails(grade, bank, name, source):
    result = grade(name, bank.find(name).solution + with_imports(source))
    assert set(reasons(result)) - {None} in ({"wrong"}, {"budget"}, {"timeout"})


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("weighted_sample", DRAWS.format("np.searchsorted(ends, point, 'right')")),
        (
            "large_numbers",
            RUNNING_MEANS.format("np.cumsum(values) / np.arange(1, len(values) + 1)"),
        ),
        ("large_numbers", RUNNING_MEANS.format("pd.Series(values).expanding().mean().tolist()")),
        (
            "large_numbers",
            "def draws_needed(v, error, risk):\n    return math.ceil(v / risk / error**2 - 1e-9)",
        ),
    ],
)
def test_another_right_function_passes(grade, bank, name, source):
    assert grade(name, bank.find(name).solution + with_imports(source)).status == "passed"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("normal", "range(50)", "range(26)"),
        ("confidence_interval", "upper, n - 1)", "upper, n - 1 if n < 200 else 1e12)"),
        ("permutation_test", "gap(a) - 1e-9", "gap(a) - 1e-6"),
        ("permutation_test", "gap(a) - 1e-9", "gap(a) * (1 - 1e-5) - 1e-8"),
        ("cuped", "x.min() < x.max()", "x.var() > 1e-12"),
        ("regression_metrics", "min(y_true) == max(y_true)", "baseline < 1e-12"),
        ("regression_metrics", "if 0 in y_true", "if min(map(abs, y_true)) < 1e-8"),
        ("reporting_chain", "= above.id", "= above.id AND above.depth < 100"),
        ("sessions", "occurred_at) AS gaps", "occurred_at ROWS UNBOUNDED PRECEDING) AS gaps"),
    ],
)
def test_a_reference_with_one_fault_fails(grade, bank, name, old, new):
    assert "wrong" in reasons(grade(name, edited(bank, name, old, new)))


def test_the_references_keep_the_digits_of_a_far_tail(reference):
    tail = pytest.approx(stats.norm.sf(12), rel=1e-9, abs=0)
    normal = reference("probability", "normal")
    assert normal["normal_cdf"](-12, 0, 1) == tail
    assert normal["normal_between"](12, math.inf, 0, 1) == tail
    assert normal["normal_between"](-math.inf, -12, 0, 1) == tail
    assert reference("probability", "central_limit")["chance_mean_exceeds"]([0, 4], 16, 8) == tail

    z, p, _, _ = reference("inference", "ab_test")["ab_test"](100, 1000, 400, 1000)
    assert p == pytest.approx(2 * stats.norm.sf(z), rel=1e-9, abs=0)
    errors = reference("inference", "error_rates")
    assert errors["error_rates"](0, 24, 1, 1, -math.inf, 12) == (tail, tail)
    assert errors["error_rates"](0, -24, 1, 1, -12, math.inf) == (tail, tail)
    assert errors["power"](0, 0, 1, 1, 1e-20) == pytest.approx(1e-20, rel=1e-9, abs=0)


def test_the_references_take_a_tiny_alpha(reference):
    alpha = 2 * stats.norm.sf(12)
    region = reference("inference", "z_test")["rejection_region"](0, 1, 1, alpha)
    assert region == pytest.approx((-12, 12))
    size = reference("inference", "sample_size")["size_for_means"](5, 1, alpha, 0.5)
    assert size == math.ceil(2 * 12**2 / 25)


def test_rounding_never_adds_a_draw(reference):
    draws_needed = reference("probability", "large_numbers")["draws_needed"]
    for variance, tenths, percent in product(range(1, 20), range(1, 10), (1, 5, 10, 30)):
        bound = variance / (Fraction(percent, 100) * Fraction(tenths, 10) ** 2)
        assert draws_needed(variance, tenths / 10, percent / 100) == math.ceil(bound)


def test_a_whole_number_on_an_edge_is_counted_to_its_right(reference):
    histogram = reference("statistics", "histogram")["histogram"]
    for bins, high in product(range(1, 30), repeat=2):
        counts, _ = histogram(range(high), bins, 0.0, float(high))
        assert counts == np.bincount(np.arange(high) * bins // high, minlength=bins).tolist()


def test_a_binomial_probability_is_at_most_1(reference):
    binomial_cdf = reference("probability", "binomial")["binomial_cdf"]
    assert max(binomial_cdf(n, n, 0.3) for n in range(60)) == 1


def test_cuped_finds_the_slope_of_large_metrics(reference):
    x = np.array([0.1, 0.7, 1.3]) + 1e9
    theta, _ = reference("inference", "cuped")["cuped"](2 * x, x)
    assert theta == pytest.approx(2)
