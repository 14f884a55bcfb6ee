"""Inputs that every comparison sort is tried on."""

from itertools import combinations, permutations, product
from math import log2

from grader.suite import labelled

# Large enough to separate n log n from a quadratic, small enough for Python's recursion limit.
LARGE = 512


def n_log_n(factor):
    return int(factor * LARGE * log2(LARGE))


def shuffled(random, size=LARGE):
    return random.sample(range(size), size)


def distinct_numbers(random):
    """Every order of two to four items, then longer lists of odd and even lengths."""
    for size in range(2, 5):
        yield from ([list(order)] for order in permutations(range(1, size + 1)))
    for size in [*range(5, 34), 63, 100, 129]:
        yield [random.sample(range(1, 4 * size), size)]


def fewer_than_two():
    return [[[]], [[1]]]


def extreme_numbers(random):
    for size in [*range(5, 34, 3), 100]:
        yield [random.sample(range(-2 * size, 2 * size), size)]
    yield [[0.5, float("inf"), -0.25, float("-inf"), 10**20, 0, 0.125]]


def repeated_numbers(random):
    for size in (2, 3):
        yield from ([list(values)] for values in product((0, 1), repeat=size))
    for size in range(4, 24):
        yield [random.choices(range(-2, size // 3), k=size)]


def other_kinds(random):
    return ([list(dict.fromkeys(items))] for (items,) in _strings_and_tuples(random))


def _strings_and_tuples(random):
    for size in range(2, 10):
        yield [["".join(random.choices("abAB", k=random.randrange(4))) for _ in range(size)]]
        yield [[(random.randrange(3), random.choice("xyz")) for _ in range(size)]]


def two_or_more(random):
    yield from ([values] for values in ([2, 1], [1, 2], [1, 1], [1, 2, 3], [3, 1, 2]))
    yield from ([shuffled(random, size)] for size in (5, 8, 40))


def with_ties(random):
    """Lists whose equal items can be told apart."""
    for size in (2, 3):
        yield from ([labelled(keys)] for keys in product((1, 2), repeat=size))
    for size in [*range(4, 16), 40]:
        yield [labelled(random.choices(range(1 + size // 4), k=size))]


def has_each_once(answer, items):
    assert list(answer) == sorted(items), "That is not the input in ascending order."
    assert sorted(map(repr, answer)) == sorted(map(repr, items)), (
        "Equal items are not the same item. Each must be in the result, once."
    )


def insertion_sort(items):
    result = []
    for item in items:
        place = len(result)
        while place and item < result[place - 1]:
            place -= 1
        result.insert(place, item)
    return result


def exchange_sort(items):
    """What is often written by mistake for bubble sort, or for selection sort."""
    items = list(items)
    for i, j in combinations(range(len(items)), 2):
        if items[j] < items[i]:
            items[i], items[j] = items[j], items[i]
    return items
