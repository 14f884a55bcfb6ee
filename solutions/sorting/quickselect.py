"""Quickselect

Idea: after a partition, the sizes of the parts tell which one holds the k-th
smallest item. The other parts can be thrown away unsorted.

Cost: a random pivot discards a constant share on average, so the work adds up
like n + n/2 + n/4 + ...: O(n) expected, and O(n^2) only by very bad luck.

Trap: keeping k as it is when you go on among the larger items. Everything that
you discarded came before them, so subtract its number from k.
"""

import random
from typing import Any


def quickselect(items: list[Any], k: int) -> Any:
    if not 1 <= k <= len(items):
        raise ValueError("k must be between 1 and the number of items")
    pivot = random.choice(items)
    smaller = [item for item in items if item < pivot]
    if k <= len(smaller):
        return quickselect(smaller, k)
    larger = [item for item in items if item > pivot]
    not_larger = len(items) - len(larger)
    return pivot if k <= not_larger else quickselect(larger, k - not_larger)
