"""Reads an algorithm off its comparisons, which is all that shows of how a sort works."""

from collections import Counter
from itertools import chain, groupby, pairwise

from grader.suite import counted


def record(compared_pairs, keys, *arguments):
    """Run the subject on these keys, which are 0 to n - 1 in some order."""
    pairs = compared_pairs(counted(keys), *arguments)
    # An opening check for a list that is sorted already is no part of the algorithm.
    scan = list(pairwise(range(len(keys))))
    if pairs[: len(scan)] == scan:
        pairs = pairs[len(scan) :]
    elif pairs[:1] == [(0, 1)] and pairs[1:2] not in ([(0, 2)], [(1, 2)]):
        pairs = pairs[1:]
    return Trace(keys, [sorted((keys[one], keys[other])) for one, other in pairs])


def needs_numbers(compared_pairs, *arguments):
    """Whether it does arithmetic on the items, so that its comparisons cannot be followed.

    Other tests fail for that. It is no sign of another algorithm, so it must not score 0.
    """

    def error_on(items):
        try:
            compared_pairs(items, *arguments)
        except Exception as error:
            return error
        return None

    return isinstance(error_on(list("bca")), TypeError) and error_on([2, 3, 1]) is None


def far_from_home(random, size):
    """Shuffled, with the largest first and the smallest last, so that no sort gets lucky."""
    return [size - 1, *random.sample(range(1, size - 1), size - 2), 0]


class Trace:
    """The keys in their first order, and each comparison as (smaller key, larger key)."""

    def __init__(self, keys, pairs):
        self.keys = list(keys)
        self.pairs = list(map(tuple, pairs))

    def without_repeats(self):
        return Trace(self.keys, dict.fromkeys(self.pairs))

    def replay(self, wrapping=False):
        """Yield each comparison's places and the list before it, swapping what is out of order.

        Shifting an item along in a variable comes to the same as swapping it step by step.
        A comparison that steps off the front, to a negative index, is left out. Right code makes
        it by checking its index second. With `wrapping`, it is acted on unless made from index 0.
        """
        row = list(self.keys)
        place = {key: at for at, key in enumerate(row)}
        off_the_front = None
        for small, large in self.pairs:
            left, right = sorted((place[small], place[large]))
            if (left, right) != off_the_front:
                yield left, right, row
                off_the_front = (left, 2 * left - right + len(row)) if row[left] == large else None
            else:
                off_the_front = None
                if not (wrapping and left):
                    continue
                left, right = right, left
            row[left], row[right] = small, large
            place[small], place[large] = left, right

    def gaps(self, wrapping=False):
        """How far apart the compared items are in the replay, once for each run of one gap."""
        steps = self.replay(wrapping)
        return [gap for gap, _ in groupby(right - left for left, right, _ in steps)]

    def has_shrinking_gaps(self, wrapping=False):
        return all(gap > later for gap, later in pairwise(self.gaps(wrapping)))

    def cost_of_finding(self, nth):
        """How many comparisons it takes to prove which item is the nth from one end or other."""
        top = len(self.keys) - 1
        mirrored = [(top - large, top - small) for small, large in self.pairs]
        return min(_cost_of_proving(pairs, top + 1 - nth) for pairs in (self.pairs, mirrored))

    def most_partners(self, first=None):
        """With how many others the busiest item is compared, in the first so many comparisons."""
        return max(Counter(chain.from_iterable(set(self.pairs[:first]))).values(), default=0)


def _cost_of_proving(pairs, key):
    """A key is proved larger than the keys below it once each has lost to it or another of them."""
    beaten = set()
    for cost, (small, large) in enumerate(pairs, 1):
        if large <= key:
            beaten.add(small)
            if len(beaten) == key:
                return cost
    return len(pairs)  # it never finds out, which is for the other tests to report
