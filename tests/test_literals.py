"""A suite's values, written as source and made again."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

from grader.languages.python.literals import SourceWriter
from grader.runner import trees
from grader.suite import Inline, Node, Stream, labelled


def made_again(value):
    writer, names = SourceWriter(has_node_class=False), {}
    text = writer.write(value)
    exec("\n".join([*writer.imports, *writer.definitions.values(), f"value = {text}"]), names)
    return names["value"]


@pytest.mark.parametrize(
    "value",
    [
        [
            float("nan"),
            -float("inf"),
            (1,),
            (),
            {"a": {2}},
            frozenset(),
            set(),
            dt.date(2024, 1, 2),
        ],
        ("a'\n" * 50,),
        list(range(500)),
        np.array([[0.1 + 0.2, np.nan]]),
        np.array(["a", "bc"]),
        np.zeros((0, 3), dtype=np.int8),
        np.float32(0.5),
    ],
)
def test_plain_values_and_arrays_keep_their_types(value):
    assert repr(made_again(value)) == repr(value)


def test_a_frame_keeps_its_dtypes_gaps_and_labels():
    frame = pd.DataFrame({
        "when": pd.to_datetime(["2024-01-02 03:04", None]),
        "kind": pd.Categorical(["b", None], ["b", "a"], ordered=True),
        "count": pd.array([1, None], dtype="Int64"),
        "text": ["x", None],
    })  # fmt: skip
    frame = frame.set_axis(pd.Index([7, 7], name="id")).rename_axis(columns="what")
    pd.testing.assert_frame_equal(made_again(frame), frame)
    pd.testing.assert_series_equal(made_again(frame["when"]), frame["when"])


@pytest.mark.parametrize("depth", [3, 3000])
def test_a_tree_of_any_depth(depth):
    root = None
    for value in range(depth):
        root = Node(value, root, Node(-1)) if value % 2 else Node(value, None, root)
    ours, theirs = (trees.flatten(list(trees.preorder_nodes(n))) for n in (root, made_again(root)))
    assert ours == theirs


def test_counted_items_streams_and_functions():
    assert repr(sorted(made_again(labelled([2, 1, 2])))) == "[1a, 2a, 2b]"
    assert next(made_again(Stream(range(4, 9)))) == 4
    assert made_again(Inline("lambda x: math.sqrt(x)"))(9) == 3
