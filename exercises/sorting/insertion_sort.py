"""Insertion sort

Sort a list into ascending order as you would a hand of cards: pick up the
items one by one, and put each in its place among those that you already hold.

- Pick them up in the order of the list, starting from either end.
- Find the place by stepping along the sorted items or by bisecting them, and
  stop comparing once you have found it.
- Be stable: of two equal items, the earlier stays in front.
- Return a new list (optional below two items), and do not touch `items`.
- The items can be compared in all six ways, but may not be numbers.

Rules: use only the standard library and numpy, and nothing in them that sorts:
no sorted, list.sort, heapq, bisect, PriorityQueue, most_common, sqlite3, median
or quantile, and none of numpy's sort, searchsorted, partition, unique or set
functions. You may write your own bisection. Another algorithm scores 0.

    >>> insertion_sort([4, 7, 1, 5])  # 4, then 4 7, then 1 4 7, then 1 4 5 7
    [1, 4, 5, 7]
    >>> insertion_sort([3, 0.0, 0])
    [0.0, 0, 3]
"""

from typing import Any


def insertion_sort(items: list[Any]) -> list[Any]:
    raise NotImplementedError
