"""Reservoir sampling

Items arrive one at a time, and you do not know how many there will be. Return
a list of k of them, chosen so that every set of k positions in the stream is
equally likely.

- `stream` is an iterator. It has no length, and can be read only once.
- It may be too long to store: hold only O(k) items at any time.
- The order of the result does not matter. Items may be equal to each other,
  and may be anything, None included.
- k >= 0. If there are fewer than k items, return them all.
- Use any generator, started from `seed`: the same seed gives the same sample.

    >>> sample = reservoir_sample(iter(range(1000)), k=3, seed=1)
    >>> len(set(sample)), all(0 <= item < 1000 for item in sample)
    (3, True)
    >>> sorted(reservoir_sample(iter("ab"), k=5, seed=1))
    ['a', 'b']
"""

from collections.abc import Iterator
from typing import Any


def reservoir_sample(stream: Iterator[Any], k: int, seed: int) -> list[Any]:
    raise NotImplementedError
