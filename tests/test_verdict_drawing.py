"""The HTML of a verdict in the browser app."""

import re
from itertools import combinations

import msgspec
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from grader.languages.comparators import labelled_parts
from grader.languages.illustration import illustrate
from grader.languages.illustration.trees import diagram_of
from grader.model.results import Failure, Result, Table, TestResult
from grader.runner.trees import Node
from grader.ui.web.rendering import ENVIRONMENT
from grader.ui.web.verdict.tree_layout import lay_out_tree

NUMBERS = st.floats() | st.integers(-3, 3) | st.sampled_from([1e-320, 1e99, 10**400])
TREES = st.recursive(
    st.none(), lambda tree: st.builds(Node, st.text(max_size=9), tree, tree), max_leaves=30
).filter(bool)
VALUES = st.one_of(
    TREES,
    st.lists(NUMBERS, max_size=8),
    st.lists(st.floats(-1, 1), min_size=40, max_size=44),
    st.lists(st.tuples(NUMBERS, NUMBERS), max_size=4).map(sorted),
    st.recursive(
        NUMBERS | st.none() | st.text(max_size=3),
        lambda inner: (
            st.tuples(inner, inner)
            | st.lists(inner, max_size=3)
            | st.dictionaries(st.sampled_from(["left", "right", "leaf", "branches", 1]), inner)
        ),
    ),
)


def html_of(failure, **fields):
    tests = [TestResult("passes"), TestResult("fails", failure)]
    result = Result(id="a/b", status="failed", score=0, seed=0, tests=tests, lead_test="fails")
    result = msgspec.structs.replace(result, **fields)
    return str(ENVIRONMENT.get_template("verdict.html").module.verdict(result))


def failure_of(expected, got, *arguments):
    labels = {"expected": "expected", "got": "got"}
    return Failure(
        reason="wrong",
        exhibits=labelled_parts("expected", expected) + labelled_parts("got", got),
        illustration=illustrate({"expected": expected, "got": got}, labels, lambda: arguments),
    )


def marked(html):
    return re.findall(r"<mark>(.*?)</mark>", html)


def test_the_cause_and_the_finding_come_before_the_data_and_the_other_tests():
    exhibits = [("staff", Table(["x"], [["input"]])), ("expected", "due"), ("got", "given")]
    failure = Failure(reason="wrong", exhibits=exhibits, explanation="A row is missing.")
    html = html_of(failure, diagnosis="You lost the ties.")
    order = ["You lost the ties.", "A row is missing.", ">due<", ">given<", ">input<", ">passes<"]
    assert sorted(order, key=html.index) == order


def test_a_result_stored_before_there_were_pictures_loads_and_has_its_cells_marked():
    stored = """{"reason": "wrong", "exhibits": [
        ["expected", {"type": "Table", "columns": ["a", "b"], "rows": [["x", "1"]]}],
        ["got", {"type": "Table", "columns": ["a", "b"], "rows": [["x", "NULL"]]}]]}"""
    assert marked(html_of(msgspec.json.decode(stored, type=Failure))) == ["1", "NULL"]


def test_a_tuple_of_lists_is_drawn_in_parts():
    html = html_of(failure_of(([1, 2], 0.5), ([1, 3], 0.25)))
    assert marked(html) == ["2", "3"] and "<pre>0.25</pre>" in html


def test_clusters_are_drawn_for_each_side_with_a_mark_for_each_point():
    html = html_of(failure_of([0, 0, 1], [0, 1, 1], np.arange(6.0).reshape(3, 2)))
    plots = re.findall(r'<svg viewBox="0 0 \d+ \d+" width.*?</svg>', html, re.DOTALL)
    assert [re.findall(r'class="cluster c(\d)"', plot) for plot in plots] == [[*"001"], [*"011"]]


def test_a_learners_text_stays_text():
    text = "<img src=x>"
    for got in (Node(text), [text], {text: text}, {"branches": {text: {"leaf": text}}}):
        failure = failure_of(got, got)
        failure.calls, failure.printed, failure.explanation = [text], text, text
        failure.exhibits += [(text, Table([text], [[text]])), ("error", text)]
        assert "<img" not in html_of(failure, diagnosis=text, notes=[text])


@given(VALUES, VALUES)
def test_any_two_values_can_be_drawn(expected, got):
    for other in (got, expected):
        html = html_of(failure_of(expected, other, np.ones((4, 2)), np.eye(3)))
        assert not re.search(r' d="[^"]*(nan|inf)', html)
    assert not marked(html) and "differs" not in html


@given(TREES)
def test_no_nodes_overlap_and_a_left_child_stands_to_the_left(tree):
    layout = lay_out_tree(diagram_of(tree))
    for one, other in combinations(layout.nodes, 2):
        assert one.y != other.y or abs(one.x - other.x) > (one.width + other.width) / 2
    for one in layout.nodes:
        assert one.width / 2 <= one.x <= layout.width - one.width / 2
        assert not one.parent or (one.x < one.parent[0]) == (one.node.side == "left")
