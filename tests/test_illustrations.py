"""The grids, trees, plots and figures that a screen may ask for with a verdict."""

import msgspec
import numpy as np
import pytest
from conftest import METHODS

from grader.languages.illustration import illustrate
from grader.languages.illustration.tables import marked_grids
from grader.languages.python.figures import is_bounded_png
from grader.model.results import Result, Table
from grader.runner import limits
from grader.runner.trees import Node
from grader.services.attempts import Attempts
from grader.services.debugging import Debugging
from grader.services.practice.checking import Answer

PLOTS_INSIDE = """
import matplotlib.pyplot as plt

def sample_variance(values):
    plt.plot(values)
    plt.show()
    plt.hist(values)
    plt.show()
    plt.close()
    return 0.5
"""


def drawn(expected, got, *arguments, **options):
    labels = {"expected": "expected", "got": "got"}
    return illustrate({"expected": expected, "got": got}, labels, lambda: arguments, **options)


def cells(grid):
    return [grid.rows[row][column] for row, column in grid.differing]


@pytest.fixture
def answer(bank):
    return lambda name, text: Answer.of(bank.find(name), text.encode())


@pytest.fixture
def run(judges, answer):
    def steps(name, text, call=None, illustrated=True, method=METHODS[0]):
        debugging = Debugging.of(answer(name, text), Attempts(None, print))
        return debugging.run_task(call, illustrated)(judges[method])

    return steps


def lead_of(result):
    return next(test.failure for test in result.tests if test.name == result.lead_test)


def test_a_wrong_cell_is_marked_wherever_its_row_stands():
    expected = Table(["name", "pay"], [["Ada", "7"], ["Bo", "5"], ["Cy", "1.0"]])
    got = Table(["PAY", "name"], [["1", "Cy"], ["9", "Zed"], ["NULL", "Bo"], ["7", "Ada"]])
    ours, theirs = marked_grids(expected, got)
    assert (cells(ours), ours.lone_rows) == (["5"], [])
    assert (cells(theirs), theirs.lone_rows) == (["NULL"], [1])


def test_only_the_rows_that_the_judge_marked_are_looked_into():
    expected = Table(["a", "b"], [["x", "1.00"], ["y", "2"]], marks=["", "missing"])
    got = Table(["a", "b"], [["x", "1.004"], ["y", "3"]], marks=["", "extra"])
    assert [cells(grid) for grid in marked_grids(expected, got)] == [["2"], ["3"]]


def test_a_row_beyond_those_shown_is_not_called_missing():
    ours, theirs = marked_grids(Table(["a"], [["1"], ["2"]], 5), Table(["a"], [["3"], ["1"]], 5))
    assert ours.lone_rows == theirs.lone_rows == cells(theirs) == []


def test_a_column_that_one_side_lacks_is_marked_and_not_its_cells():
    ours, theirs = marked_grids(Table(["a", "b"], [["1", "2"]]), Table(["b"], [["2"]]))
    assert (ours.lone_columns, theirs.lone_columns, cells(ours)) == ([0], [], [])


def test_lists_matrices_and_dicts_have_their_differing_values_marked():
    def marked(expected, got):
        return cells(drawn(expected, got).in_place_of["got"])

    assert marked([1.0, 2.0, 3.0], [1 + 1e-9, 5.0, 3.0, 4.0]) == ["5.0", "4.0"]
    assert marked(np.eye(2), [[1, 0], [7, 1]]) == ["7"]
    assert marked({"a": 1, "b": 2}, {"b": 3, "a": 1}) == ["3"]
    assert marked({"a": {"p": 1, "r": 2}}, {"a": {"p": 1, "r": 3}}) == ["3"]
    assert marked([[1], [2, 3]], [[1], [3, 2]]) == ["[3, 2]"]
    assert marked(list(range(500)), [*range(400), -1, *range(401, 500)]) == ["-1"]


def test_nothing_is_marked_in_a_part_that_the_test_does_not_compare():
    found = drawn(([0, 1], [5, 6]), ([1, 0], [5, 7]), on=lambda answer: answer[1])
    assert cells(drawn([1, 2], [3, 1], on=sorted).in_place_of["got"]) == []
    assert [cells(found.in_place_of[part]) for part in ("got[0]", "got[1]")] == [[], ["7"]]


def test_the_nodes_that_differ_are_marked_and_a_deep_tree_is_cut():
    def marked(expected, got):
        return [
            node.label for node in drawn(expected, got).in_place_of["got"].nodes if node.differs
        ]

    assert marked(Node(1, Node(2), Node(3)), Node(1, Node(2, Node(9)), Node(4))) == ["4", "9"]
    split = {"feature": 0, "threshold": 1.5, "left": {"leaf": "a"}, "right": {"leaf": "b"}}
    assert marked(split, split | {"threshold": 1.0}) == ["x[0] ≤ 1"]
    chain = None
    for value in range(5000):
        chain = Node(value, chain)
    nodes = drawn(chain, chain).in_place_of["got"].nodes
    assert len(nodes) < 50 and nodes[-1].is_cut


SAMPLE = np.random.default_rng(0).normal(size=200)


@pytest.mark.parametrize(
    ("expected", "kinds"),
    [
        ([0, 0, 1, 1], ["clusters"]),
        ([1 / n for n in range(1, 60)], ["curve"]),
        ([(0.0, 0.0), (0.5, 0.9), (1.0, 1.0)], ["curve"]),
        (SAMPLE, ["histogram"]),
        ({"a": 0.5, "b": 0.25, "c": 0.25}, ["bars"]),
        ([3, 1, 2, 5, 4, 6], []),
        ([1.0, float("nan"), 2.0, float("inf"), 3.0], []),
        (0.5, []),
        ([], []),
    ],
)
def test_a_plot_is_chosen_by_the_shape_of_the_answer(expected, kinds):
    plots = drawn(expected, expected, np.arange(8.0).reshape(4, 2)).plots
    assert [plot.kind for plot in plots] == kinds


def test_pictures_come_only_when_asked_for_and_change_no_verdict(judges, answer):
    one = answer("inorder", "def inorder(root):\n    return [root.value] if root else []")
    plain, illustrated = one.judged(judges[METHODS[0]]), one.illustrated(judges[METHODS[0]])
    assert {"root", "got"} <= lead_of(illustrated).illustration.in_place_of.keys()
    assert msgspec.json.decode(msgspec.json.encode(illustrated), type=Result).score == plain.score
    for test in illustrated.tests:
        if test.failure:
            test.failure.illustration = None
    assert illustrated == plain


@pytest.mark.slow
def test_each_shown_figure_comes_back_and_only_when_asked_for(run, method):
    call = "sample_variance([1, 2, 4])"
    (step,) = run("sample_variance", PLOTS_INSIDE, call, method=method)
    first, second = step.illustration.figures
    assert is_bounded_png(first) and first != second
    assert run("sample_variance", PLOTS_INSIDE, call, False)[0].illustration is None


@pytest.mark.slow
def test_a_plot_at_the_top_level_is_drawn_though_grading_leaves_it_out(run, bank):
    text = bank.find("sample_variance").solution + (
        "\nimport matplotlib.pyplot as plt\n"
        "for n in range(9):\n"
        "    plt.figure(figsize=(90, 2))\n"
        "    plt.plot([sample_variance([0, n])])\n"
    )
    figures = run("sample_variance", text)[-1].illustration.figures
    assert len(figures) == limits.FIGURES and all(map(is_bounded_png, figures))


@pytest.mark.slow
def test_a_failed_check_has_the_figures_of_the_call_that_it_shows(judges, answer):
    result = answer("sample_variance", PLOTS_INSIDE.replace("plt.hist", "len")).illustrated(
        judges[METHODS[0]], examples_only=True
    )
    assert len(lead_of(result).illustration.figures) == 1


def test_only_a_small_png_is_taken_from_a_runner():
    header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
    assert is_bounded_png(header + (10).to_bytes(4) * 2)
    assert not is_bounded_png(header + (60_000).to_bytes(4) * 2)
    assert not is_bounded_png(header + bytes(limits.FIGURE_BYTES))
    assert not is_bounded_png(b"<svg></svg>")
