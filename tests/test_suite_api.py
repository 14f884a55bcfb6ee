"""What a suite's author can express, shown on exercises that strain the design."""

import pytest
from support import prose, reasons, screen

from grader.model.errors import BankError

FOREST = """
import numpy as np

class Forest:
    def __init__(self, n_trees, seed):
        self.n_trees, self.rng = n_trees, np.random.default_rng(seed)

    def fit(self, X, y):
        self.trees_ = []
        for _ in range(self.n_trees):
            rows = self.rng.integers(len(X), size=len(X))
            self.trees_.append(self.grow(X[rows], y[rows], 4))
        return self

    def grow(self, X, y, depth):
        feature = self.rng.integers(X.shape[1])
        left = X[:, feature] <= np.median(X[:, feature])
        if depth == 0 or left.all():
            return int(y.mean() > 0.5)
        low, high = (self.grow(X[side], y[side], depth - 1) for side in (left, ~left))
        return {"feature": feature, "cut": np.median(X[:, feature]), "low": low, "high": high}

    def predict(self, X):
        def vote(tree, x):
            while isinstance(tree, dict):
                tree = tree["low" if x[tree["feature"]] <= tree["cut"] else "high"]
            return tree
        return [int(np.mean([vote(tree, x) for tree in self.trees_]) > 0.5) for x in X]
"""
FOREST_STUB = """
class Forest:
    def __init__(self, n_trees, seed): raise NotImplementedError
    def fit(self, X, y): raise NotImplementedError
    def predict(self, X): raise NotImplementedError
"""
FOREST_SUITE = """
import numpy as np

def blobs(rng, n):
    y = rng.integers(2, size=n)
    return rng.normal(size=(n, 3)) + 4 * y[:, None], y

def test_predicts_labels_it_never_saw(learner, rng):
    for _ in range(2):
        model = learner.Forest(9, seed=1).fit(*blobs(rng, 60))
        X, y = blobs(rng, 40)
        assert np.mean(model.predict(X) == y) > 0.8, "It gets too many unseen labels wrong."

def test_grows_different_trees(holds, rng):
    def differ(trees, X, y):
        assert len(set(map(repr, trees))) == 5, "Some trees are the same."
    holds(differ, [blobs(rng, 30)], script=lambda m, X, y: m.Forest(5, 0).fit(X, y).trees_)
"""


def test_a_random_forest_stays_in_the_runner_and_may_draw_its_own_numbers(
    grade_each_way, write_exercise
):
    forest = write_exercise("forest", FOREST_STUB, FOREST, FOREST_SUITE)
    assert grade_each_way(forest, FOREST.replace("rng(seed)", "rng(seed + 99)")).score == 1

    clones = FOREST.replace(
        "            rows =", "            self.__init__(5, 0)\n            rows ="
    )
    assert "Some trees are the same." in prose(grade_each_way(forest, clones))

    shown = screen(grade_each_way(forest, FOREST.replace("y.mean() > 0.5", "y.mean() < 0.5")))
    assert "forest = Forest(9, seed=1)\n      forest.fit(X, y)\n      forest.predict(X')" in shown
    assert "It gets too many unseen labels wrong." in shown


CROSS_VALIDATE = """
def cross_validate(make_model, X, y, k, metric):
    scores = []
    for fold in range(k):
        train = [i for i in range(len(X)) if i % k != fold]
        model = make_model().fit([X[i] for i in train], [y[i] for i in train])
        scores.append(metric(y[fold::k], model.predict(X[fold::k])))
    return scores
"""
CROSS_VALIDATE_SUITE = """
from grader.suite import Args, Inline

class MeanModel:
    def fit(self, X, y):
        self.seen, self.mean = X, sum(y) / len(y)
        return self
    def predict(self, X):
        self.asked = X
        return [self.mean] * len(X)

def error(truth, guesses):
    return sum(abs(t - g) for t, g in zip(truth, guesses))

def test_scores_each_fold(agree, random):
    agree(
        Args(MeanModel, list(range(n)), random.sample(range(50), n), k=3, metric=metric)
        for n in (3, 7)
        for metric in (error, Inline("lambda truth, guesses: truth[0] - guesses[0]"))
    )

def test_never_trains_on_the_fold_it_tests(learner):
    models = []
    def make_model():
        models.append(MeanModel())
        return models[-1]
    learner.cross_validate(make_model, list(range(6)), [1] * 6, 2, error)
    assert len(models) == 2, "Each fold needs a new model."
    assert all(set(m.seen).isdisjoint(m.asked) for m in models), "A test row was trained on."
"""


def test_functions_and_models_can_be_arguments(grade_each_way, write_exercise):
    stub = "def cross_validate(make_model, X, y, k, metric): raise NotImplementedError"
    exercise = write_exercise("cross_validate", stub, CROSS_VALIDATE, CROSS_VALIDATE_SUITE)
    assert grade_each_way(exercise, CROSS_VALIDATE).status == "passed"

    leaky = prose(grade_each_way(exercise, CROSS_VALIDATE.replace(" if i % k != fold", "")))
    assert "A test row was trained on." in leaky
    assert "cross_validate(<MeanModel>, [0, 1, 2]" in leaky

    misused = prose(grade_each_way(exercise, CROSS_VALIDATE.replace("y[fold::k], ", "")))
    assert "missing 1 required positional argument" in misused
    assert "cross_validate.py, line 6" in misused


MIRROR = """
def mirror(root):
    stack = [root]
    while stack:
        node = stack.pop()
        if node:
            node.left, node.right = node.right, node.left
            stack += node.left, node.right
    return root
"""
RECURSIVE_MIRROR = """
import sys
sys.setrecursionlimit(10**6)
def mirror(root):
    if root:
        root.left, root.right = mirror(root.right), mirror(root.left)
    return root
"""
MIRROR_SUITE = """
from grader.suite import Node

def chain(depth):
    root = None
    for value in range(depth):
        root = Node(value, root)
    return root

def test_mirrors(agree):
    agree([[chain(2)], [chain(3)]])

def test_does_not_recurse(within):
    within([[chain(100_000)]], depth=50)

def test_does_linear_work(within):
    within([[chain(300)]], lines=20 * 300)
"""


def test_a_tree_100_000_deep_goes_in_and_comes_back(grade_each_way, write_exercise):
    exercise = write_exercise(
        "mirror", "def mirror(root): raise NotImplementedError", MIRROR, MIRROR_SUITE
    )
    assert grade_each_way(exercise, MIRROR).status == "passed"
    result = grade_each_way(exercise, RECURSIVE_MIRROR)
    assert reasons(result) == [None, "raised", None]
    assert "100,000 nodes in all" in prose(result)
    assert "Calls may nest only 50 deep" in prose(result)


def test_executed_lines_are_counted(grade, write_exercise):
    exercise = write_exercise(
        "mirror", "def mirror(root): raise NotImplementedError", MIRROR, MIRROR_SUITE
    )
    wasteful = MIRROR.replace("if node:", "for _ in range(30):\n            pass\n        if node:")
    result = grade(exercise, wasteful)
    assert reasons(result) == [None, None, "budget"]
    assert "6,000 of your lines" in prose(result)


def test_trees_are_made_of_the_learners_own_node_class(grade, bank):
    source = bank.find("inorder").solution.replace("node is not None", "isinstance(node, Node)")
    assert grade("inorder", source).status == "passed"


@pytest.fixture
def doubling(write_exercise):
    def write(suite, solution="def double(x): return 2 * x"):
        return write_exercise("double", "def double(x): raise NotImplementedError", solution, suite)

    return write


def test_a_suite_is_real_pytest(grade, doubling):
    suite = """
        import pytest

        @pytest.fixture
        def offset(random):
            yield random.randrange(100)

        @pytest.mark.parametrize("size", [1, 10])
        def test_doubles(learner, reference, offset, size):
            for x in (size, size + 1 + offset):
                assert learner.double(x) == pytest.approx(reference.double(x))

        def test_refuses_none(learner):
            with pytest.raises(TypeError, match="NoneType"):
                learner.double(None)
    """
    exercise = doubling(suite)
    result = grade(exercise, "double = lambda x: x + x")
    assert [test.name for test in result.tests] == ["doubles (1)", "doubles (10)", "refuses none"]
    assert result.status == "passed"
    assert "It should have raised TypeError." in prose(grade(exercise, "double = str"))


def test_a_subclass_of_the_expected_exception_counts(grade, bank):
    source = bank.find("sample_variance").solution.replace("ValueError", "TooFew")
    assert grade("sample_variance", source + "class TooFew(ValueError): pass").status == "passed"


def test_an_answer_that_the_suite_cannot_unpack_is_the_learners_failure(grade):
    result = grade("pca", "def pca(X, k): return 3")
    assert "does not have the form" in prose(result)


@pytest.mark.parametrize(
    "suite",
    [
        "def test_x(agree): agree([[None]])",
        "def test_x(agree): agree([])",
        "def test_x(agree): agree([1, 2])",
        "def test_x(agree): agree([[1]], on=lambda answer: answer[0]); assert False",
        "def test_x(learner): assert learner.double(1) == 3",
        "def test_x(learner): learner.double(1); undefined",
        "def test_x(holds): holds(lambda answer, x: answer == 2 * x, [[1]])",
        "def test_x(no_such_fixture): pass",
        "import pytest\ndef test_x(): pytest.skip()",
        "def test_x(:",
        "",
    ],
)
def test_a_faulty_suite_is_reported_as_that_and_not_as_a_score(grade, doubling, suite):
    with pytest.raises(BankError, match="trial/double"):
        grade(doubling(suite), "def double(x): return x + x")


def test_cases_and_reference_answers_are_made_once_per_seed(grade, doubling, tmp_path):
    log = tmp_path / "log"
    note = f"def note(what):\n    with open({str(log)!r}, 'a') as file: file.write(what)\n"
    exercise = doubling(
        note
        + "def cases(random):\n    note('c'); yield [random.random()]\n"
        + "def test_x(agree, learner, random):\n"
        + "    agree(cases(random))\n"
        + "    learner.double(random.random())\n"
        + "    assert learner.double(1) == 2, repr(random.random())\n",
        note + "def double(x):\n    note('r'); return 2 * x",
    )
    assert all(grade(exercise, "double = lambda x: x + x").score == 1 for _ in range(3))
    assert log.read_text(encoding="utf-8") == "cr"
    wrong = "double = lambda x: 0 if x == 1 else 2 * x"
    made, recalled = grade(exercise, wrong, seed=1), grade(exercise, wrong, seed=1)
    assert made == recalled


def test_a_seed_set_by_a_constructor_lasts_into_its_methods(grade, write_exercise):
    die = """
        import random
        class Die:
            def __init__(self, seed): random.seed(seed)
            def roll(self): return random.random()
    """
    suite = "def test_repeats(learner): assert learner.Die(1).roll() == learner.Die(1).roll()"
    exercise = write_exercise("die", "class Die: raise NotImplementedError", die, suite)
    assert grade(exercise, die).status == "passed"


def test_one_test_can_have_a_longer_time_limit(grade, doubling, short_time_limit):
    suite = """
        import pytest
        @pytest.mark.seconds(5)
        def test_patiently(agree): agree([[1]])
        def test_as_usual(agree): agree([[2]])
    """
    result = grade(doubling(suite), "import time\ndef double(x): time.sleep(1); return 2 * x")
    assert reasons(result) == [None, "timeout"]
    assert "the limit is 0.6 s" in prose(result)


def test_a_suites_own_fixtures_and_set_up_are_run(grade, doubling):
    suite = """
        import pytest
        sizes = []
        def setup_function(): sizes[:] = [1, 2]
        @pytest.fixture
        def cases(random): return [[random.randrange(9)], *([size] for size in sizes)]
        def test_with_a_fixture(agree, cases): assert len(cases) == 3; agree(cases); sizes.clear()
        def test_with_only_ours(agree): agree([size] for size in sizes)
    """
    assert reasons(grade(doubling(suite), "double = lambda x: 2 * x")) == [None, None]
    assert reasons(grade(doubling(suite), "double = lambda x: 2")) == ["wrong", "wrong"]


def test_a_test_that_collects_answers_is_run_anew_for_each_submission(grade, doubling):
    suite = """
        def test_adds_up(holds):
            answers = []
            holds(lambda answer, x: answers.append(answer), [[1], [2]])
            assert sum(answers) == 6
    """
    exercise = doubling(suite)
    sources = ["double = lambda x: 2 * x", "double = lambda x: x", "double = lambda x: x + x"]
    assert [grade(exercise, source).status for source in sources] == ["passed", "failed", "passed"]


def test_the_arguments_of_a_method_can_be_watched(grade, write_exercise):
    model = "class Model:\n    def fit(self, X):\n        self.top = sorted(X)[-1]\n"
    suite = "def test_x(unchanged): unchanged([[[2, 1]]], script=lambda m, X: m.Model().fit(X))"
    exercise = write_exercise("model", "class Model: raise NotImplementedError", model, suite)
    assert grade(exercise, model).status == "passed"
    result = grade(exercise, model.replace("sorted(X)[-1]", "X.sort()"))
    assert reasons(result) == ["changed_input"]
    assert "model.fit([2, 1]) left as [1, 2]" in prose(result)


MARKED = """
import pytest
pytestmark = pytest.mark.points(2)
def test_counts(agree): agree([[1], [2]])
@pytest.mark.points(6)
def test_counts_more(agree): agree([[3], [4]])
@pytest.mark.skip(reason="dropped")
def test_skipped(learner): assert learner.double(1) == 3
@pytest.mark.skipif("sys.maxsize > 0", reason="not here")
def test_skipped_here(learner): assert learner.double(1) == 3
@pytest.mark.xfail
def test_expected_to_fail(learner): assert learner.double(1) == 3
@pytest.mark.xfail(strict=True)
def test_passes_unexpectedly(learner): assert learner.double(1) == 2
def test_skips_itself(learner): pytest.importorskip("not_installed_here")
@pytest.mark.parametrize("x", [pytest.param(9, marks=pytest.mark.skip)])
def test_skipped_case(agree, x): agree([[x]])
"""


def test_a_test_that_pytest_would_skip_counts_for_nobody(grade, doubling):
    exercise = doubling(MARKED)
    result = grade(exercise, "double = lambda x: min(2 * x, 4)")
    assert ([test.name for test in result.tests], result.score) == (["counts", "counts more"], 0.25)
    assert grade(exercise, "double = lambda x: 2 * x").status == "passed"
    assert "skipped" not in [test.name for test in grade(exercise, "double = (").tests]


def test_an_answer_cannot_skip_a_test_that_the_reference_takes(grade, doubling):
    suite = """
        import pytest
        def test_x(agree): agree([[1], [2]])
        def test_y(learner):
            if learner.double(9) is None: pytest.skip("not done")
    """
    assert grade(doubling(suite), "double = {1: 2, 2: 4}.get").score == 0.5


def test_the_exception_that_is_wanted_is_named_however_the_suite_spells_it(grade, doubling):
    suite = """
        from pytest import mark, raises
        @mark.parametrize(("x", "error"), [(None, TypeError)])
        def test_refuses(learner, x, error):
            with raises(error): learner.double(x)
    """
    for source in ("double = str", "def double(x): raise KeyError", "def double(x): pass"):
        assert "It should have raised TypeError." in prose(grade(doubling(suite), source))


def test_a_mistake_that_shows_only_under_a_budget_is_diagnosed(grade, write_exercise):
    known = "from grader.suite import mistake\n@mistake('Recursive.')\ndef recurses(root):\n"
    known += "    if root: root.left, root.right = recurses(root.right), recurses(root.left)\n"
    suite = MIRROR_SUITE.replace("100_000", "200") + known + "    return root\n"
    exercise = write_exercise(
        "mirror", "def mirror(root): raise NotImplementedError", MIRROR, suite
    )
    assert grade(exercise, RECURSIVE_MIRROR).mistake == "recurses"
