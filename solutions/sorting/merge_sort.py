"""Merge sort

Idea: two sorted lists merge in one pass, because the smallest item left is
always at the front of one of them. So sort each half and merge the two.

Cost: log2(n) levels of halving, each with fewer than n comparisons, make
O(n log n) on every input. The merged lists take O(n) extra space.

Trap: on a tie the left item must go first. It came first in the input, and
that one choice is all that makes the sort stable.
"""

from typing import Any


def merge_sort(items: list[Any]) -> list[Any]:
    if len(items) < 2:
        return list(items)
    middle = len(items) // 2
    return merge(merge_sort(items[:middle]), merge_sort(items[middle:]))


def merge(left: list[Any], right: list[Any]) -> list[Any]:
    merged = []
    i = j = 0
    while i < len(left) and j < len(right):
        if right[j] < left[i]:
            merged.append(right[j])
            j += 1
        else:
            merged.append(left[i])
            i += 1
    return merged + left[i:] + right[j:]
