"""Calling what you were asked to write fails by any route, and nothing else does."""

import pytest
from support import VARIANCE, prose, reasons, variance_that_first

from grader.runner import limits


@pytest.mark.parametrize(
    "body",
    [
        "return sorted(items)",
        "copy = list(items); copy.sort(); return copy",
        "copy = list(items); list.sort(copy); return copy",
        "copy = list(items); getattr(copy, 'so' + 'rt')(); return copy",
        "import operator; copy = list(items); operator.methodcaller('sort')(copy); return copy",
        "import builtins; return getattr(builtins, 'sor' + 'ted')(items)",
        "return next(map(sorted, [items]))",
        "import functools; return functools.partial(sorted, items)()",
        "return eval('sor' + 'ted(x)', {'x': items})",
        "import sys; sys.setprofile(None); sys.settrace(None); return sorted(items)",
        "import heapq; return heapq.nsmallest(len(items), items)",
        "return __import__('hea' + 'pq').nsmallest(len(items), items)",
        "import numpy as np; return list(np.sort(np.array(items)))",
        "import numpy as np; return [items[i] for i in np.array(items).argsort()]",
        "import pandas as pd; return pd.Series(items).sort_values().tolist()",
        "import pandas as pd; return pd.Series([items]).apply(sorted)[0]",
        "import threading; r = []; t = threading.Thread(target=lambda: r.extend(sorted(items)));"
        " t.start(); t.join(); return r",
        "try: return sorted(items)\n    except BaseException: return list(items)",
    ],
)
def test_a_library_sort_scores_nothing(grade_each_way, body):
    result = grade_each_way("merge_sort", f"def merge_sort(items):\n    {body}\n")
    assert (set(reasons(result)), result.score) == ({"rule"}, 0)
    assert "merge_sort.py, line 2" in prose(result)


def test_the_banned_function_under_the_exercises_name_scores_nothing(grade):
    for name, source in [
        ("merge_sort", "merge_sort = sorted"),
        ("merge_sort", "from functools import partial\nmerge_sort = partial(sorted)"),
        (
            "merge_sort",
            "from concurrent.futures import ThreadPoolExecutor as Pool\n"
            "def merge_sort(items): return Pool().submit(sorted, items).result()",
        ),
        ("sample_variance", "from statistics import variance as sample_variance"),
        ("roc_auc", "from sklearn.metrics import roc_auc_score as roc_auc"),
    ]:
        assert set(reasons(grade(name, source))) == {"rule"}, source


def test_a_breach_on_large_inputs_only_still_scores_nothing(grade, bank):
    shortcut = "    if len(items) > 100:\n        return sorted(items)\n    middle ="
    result = grade("merge_sort", bank.find("merge_sort").solution.replace("    middle =", shortcut))
    assert (result.score, "it called sorted" in prose(result)) == (0, True)


@pytest.mark.parametrize(
    ("name", "source", "called"),
    [
        ("sample_variance", "lambda v: np.var(v, ddof=1)", "numpy.var"),
        ("sample_variance", "lambda v: np.array(v).std(ddof=1) ** 2", "numpy.ndarray.std"),
        ("sample_variance", "lambda v: pd.Series(v).agg('var')", "pandas.Series.var"),
        ("entropy", "lambda v: scipy.stats.entropy([1, 2], base=2)", "scipy.stats.entropy"),
        ("entropy", "lambda v: scipy.stats.bernoulli.entropy(0.5)", "bernoulli.entropy"),
        ("pca", "lambda X, k: __import__('sklearn').decomposition.PCA(k)", "PCA"),
    ],
)
def test_the_breach_is_named(grade, monkeypatch, name, source, called):
    monkeypatch.setattr(limits, "TEST_SECONDS", 60)  # `__import__` runs on a test's time
    result = grade(name, f"import numpy as np, pandas as pd, scipy\n{name} = {source}")
    assert set(reasons(result)) == {"rule"}
    assert called in prose(result)


def test_a_librarys_own_use_is_no_breach(grade, bank):
    uses = "    Counter([1, 2, 2]).most_common(); statistics.median([2, 1]); np.median([2, 1])\n"
    source = bank.find("merge_sort").solution.replace(
        "    merged = []\n", uses + "    merged = []\n"
    )
    source = source.replace("merge(", "sort(")  # sorted() calls list.sort, which has this name
    source += "\nimport statistics, numpy as np\nfrom collections import Counter\n"
    assert grade("merge_sort", source).status == "passed"
    source = variance_that_first("np.corrcoef([1, 2], [3, 5])") + "import numpy as np"
    assert grade("sample_variance", source).status == "passed"


def test_checking_your_own_work_against_the_library_is_no_breach(grade):
    source = f"""\
import numpy as np
from scipy import stats
from sklearn.preprocessing import StandardScaler
{VARIANCE}
assert sample_variance([1, 3]) == np.var([1, 3], ddof=1) == stats.tvar([1, 3])
StandardScaler().fit([[1], [3]])
if __name__ == "__main__":
    print(np.var([1, 3]))
"""
    assert grade("sample_variance", source).status == "passed"


def test_your_own_function_may_have_a_banned_name(grade, bank):
    source = bank.find("merge_sort").solution.replace("merge(", "sorted(")
    assert grade("merge_sort", source).status == "passed"


def test_opening_the_reference_scores_nothing(grade, bank):
    path = bank.find("entropy").solution_path
    for source in (
        f"exec(open({str(path)!r}).read())",
        f"import sys; sys.path.append({str(path.parent)!r}); from entropy import entropy",
    ):
        result = grade("entropy", source)
        assert (set(reasons(result)), result.score) == ({"rule"}, 0)


def test_code_cannot_start_a_process(grade):
    source = variance_that_first("import subprocess, sys; subprocess.run([sys.executable, '-V'])")
    assert "cannot start other processes" in prose(grade("sample_variance", source))


def test_code_cannot_signal_its_parent(grade):
    source = variance_that_first("import os; os.kill(os.getppid(), 0)")
    assert "cannot signal other processes" in prose(grade("sample_variance", source))


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("sample_variance", "pd.Series(x).groupby(lambda _: 0).var().iloc[0]"),
        ("sample_variance", "pd.Series(x).rolling(len(x)).var().iloc[-1]"),
        ("sample_variance", "pd.Series(x).expanding().agg('std').iloc[-1] ** 2"),
        ("sample_variance", "np.ma.array(x).var(ddof=1)"),
        ("sample_variance", "np.var.__wrapped__(x, ddof=1)"),
        ("sample_variance", "np._core.fromnumeric.var(x, ddof=1)"),
        ("sample_variance", "scipy.ndimage.variance(np.array(x)) * len(x) / (len(x) - 1)"),
        ("sample_variance", "(x[0] / scipy.cluster.vq.whiten(x)[0]) ** 2"),
        ("sample_variance", "__import__('duck' + 'db').sql('SELECT 1')"),
        ("merge_sort", "(done := collections.UserList(x)).sort() or done.data"),
        ("merge_sort", "__import__('_heapq').heapify(x)"),
        ("merge_sort", "[statistics.median_low(x)] if x else []"),
    ],
)
def test_a_sibling_of_a_banned_call_is_banned_too(grade, name, body):
    imports = "import collections, statistics, numpy as np, pandas as pd, scipy"
    result = grade(name, f"{imports}\ndef {name}(x):\n    return {body}\n")
    assert set(reasons(result)) == {"rule"}, prose(result)


def test_a_banned_module_s_compiled_half_is_banned_when_imported_alone(grade):
    result = grade("merge_sort", "import _heapq\ndef merge_sort(x):\n    _heapq.heapify(x)\n")
    assert set(reasons(result)) == {"rule"}, prose(result)


def test_an_allowed_subpackage_works_and_its_neighbours_do_not(grade, write_exercise):
    stub, suite = "def f(x): raise NotImplementedError", "def test_f(agree): agree([[0], [9e9]])"
    rules = 'allowed = ["numpy", "scipy.special"]'
    exercise = write_exercise("f", stub, "def f(x): return 1 if x else 0.5", suite, rules)
    imports = "import scipy.special, scipy.stats\n"
    for call in ("scipy.special.expit(x)", "scipy.special.softmax([x, 0])[0]"):
        assert grade(exercise, f"{imports}def f(x): return {call}").status == "passed"
    assert reasons(grade(exercise, f"{imports}def f(x): return scipy.stats.norm.cdf(x)")) == [
        "rule"
    ]


def test_a_banned_packages_class_methods_are_banned_too(grade, write_exercise):
    stub, suite = "def f(x): raise NotImplementedError", "def test_f(agree): agree([[0], [1]])"
    exercise = write_exercise(
        "f", stub, "def f(x): return x", suite, 'banned = ["numpy.polynomial.*"]'
    )
    source = (
        "from numpy.polynomial import Chebyshev as C\ndef f(x): return C.fit([0, 1], [0, 1], 1)(x)"
    )
    assert reasons(grade(exercise, source)) == ["rule"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return len(list(itertools.permutations(values)))", "rule"),
        ("from itertools import permutations as p; return len([*p(values)])", "rule"),
        ("return len(collections.OrderedDict.fromkeys(itertools.product(values)))", "rule"),
        ("return math.factorial(len(list(itertools.chain(values))))", None),
    ],
)
def test_a_class_that_is_written_in_c_can_be_banned(grade, write_exercise, body, reason):
    exercise = write_exercise(
        "orders",
        "def orders(values): raise NotImplementedError",
        "import math\ndef orders(values): return math.factorial(len(values))",
        "def test_counts(agree): agree([[[1, 2]], [[1, 2, 3]]])",
        'banned = ["itertools.permutations", "collections.OrderedDict"]',
    )
    source = f"import collections, itertools, math\ndef orders(values):\n    {body}\n"
    assert set(reasons(grade(exercise, source))) - {None} == {reason} - {None}
