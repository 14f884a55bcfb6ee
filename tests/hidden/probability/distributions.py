"""Random distributions whose numbers are short enough to read."""

from itertools import pairwise


def shares(random, n, parts=100):
    """n positive probabilities that add up to 1, each a whole number of 1 / parts."""
    cuts = [0, *sorted(random.sample(range(1, parts), n - 1)), parts]
    return [(right - left) / parts for left, right in pairwise(cuts)]
