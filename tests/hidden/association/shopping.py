"""Baskets for the association suites, and their itemsets by brute force."""

from collections import Counter
from itertools import combinations

GOODS = ["tea", "jam", "egg", "ham", "oil", "fig"]


def baskets(random, n, goods):
    """n baskets, none empty and none with a repeat, of the first few goods."""
    return [random.sample(GOODS[:goods], random.randint(1, goods)) for _ in range(n)]


def with_repeats(random, baskets):
    """Some items are bought twice, and some baskets are empty."""
    doubled = [basket + random.choices(basket, k=random.randint(0, 2)) for basket in baskets]
    return [basket if random.random() < 0.8 else [] for basket in doubled]


def subsets(items, sizes=None):
    items = sorted(set(items))
    sizes = range(1, len(items) + 1) if sizes is None else sizes
    return (frozenset(subset) for size in sizes for subset in combinations(items, size))


def supports(baskets, min_support=0.0):
    counts = Counter(subset for basket in baskets for subset in subsets(basket))
    shares = {itemset: count / len(baskets) for itemset, count in counts.items()}
    return {itemset: share for itemset, share in shares.items() if share >= min_support}
