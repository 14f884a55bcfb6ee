"""Gini impurity

Idea: the first label has a given class with chance p, and the second then
differs with chance 1 - p. Adding up p * (1 - p) gives 1 - sum(p^2). CART picks
the split whose branches have the least impurity, weighted by size.

Cost: O(n) time, and O(k) space for k classes.

Trap: written as 1 - sum(p^2), an empty branch comes out as 1, the most impure
of all. The form p * (1 - p) gives 0 with no special case.
"""

from collections import Counter

Labels = list[int] | list[str]


def gini(labels: Labels) -> float:
    shares = [count / len(labels) for count in Counter(labels).values()]
    return sum((p * (1 - p) for p in shares), start=0.0)


def split_gini(branches: list[Labels]) -> float:
    total = sum(len(branch) for branch in branches)
    return sum((len(branch) / total * gini(branch) for branch in branches if branch), start=0.0)
