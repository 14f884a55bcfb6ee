"""Quicksort

Sort a list into ascending order by partitioning: choose a pivot, separate the
other items by comparing them with it, and sort the parts in the same way.

- Return a new list and leave `items` as it was. A list of fewer than two
  items may be returned as it is. Partitioning a copy in place is fine.
- Do not go quadratic on input that is sorted, reversed or all equal. The
  tests allow 10 n log2(n) comparisons on these, and on shuffled input.
- Items that compare equal may come in any order, but each must be there.
- Items need not be numbers. They support <, <=, >, >=, == and !=.

Rules: no sorted, list.sort, heapq or bisect, and no library's sort. You may
use random numbers.

    >>> quick_sort([7, -1, 7, 3])
    [-1, 3, 7, 7]
    >>> quick_sort(["pear", "fig", "lime"])
    ['fig', 'lime', 'pear']
"""

from typing import Any


def quick_sort(items: list[Any]) -> list[Any]:
    raise NotImplementedError
