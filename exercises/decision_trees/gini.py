"""Gini impurity

Draw two labels from a node at random, with replacement. The chance that they
differ is the node's Gini impurity: 1 minus the sum of the squares of the
classes' shares.

- `gini` returns the impurity of one list of labels. They are integers or
  strings, of any number of classes. No labels have an impurity of 0.0.
- `split_gini` takes the labels in each branch of a split, and returns the
  branches' impurities weighted by their shares of all the labels. There may be
  any number of branches, and some may be empty. If all are, return 0.0.

Rules: use only the standard library, numpy, pandas and scipy.

    >>> gini(["cat", "cat", "cat", "dog"])  # 1 - 9/16 - 1/16
    0.375
    >>> split_gini([[0, 1], [1, 1, 1, 1, 1, 1]])  # 2/8 * 0.5 + 6/8 * 0
    0.125
"""

Labels = list[int] | list[str]


def gini(labels: Labels) -> float:
    raise NotImplementedError


def split_gini(branches: list[Labels]) -> float:
    raise NotImplementedError
