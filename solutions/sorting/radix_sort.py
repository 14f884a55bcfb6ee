"""Radix sort

Idea: deal the numbers into one bucket per digit, and gather the buckets in
order. Dealing is stable, so after p passes the numbers are sorted by their last
p digits: the newest digit decides, and the earlier passes break its ties.

Cost: O(d (n + base)) for d digits. A larger base buys fewer passes with more
buckets.

Trap: counting digits with a logarithm. math.log(1000, 10) is just under 3, so
the last pass goes missing. Stay with integers throughout.
"""


def radix_sort(numbers: list[int], base: int) -> list[list[int]]:
    if not numbers:
        return []
    largest = max(numbers)
    passes: list[list[int]] = []
    place = 1
    while not passes or place <= largest:
        buckets: list[list[int]] = [[] for _ in range(base)]
        for number in numbers:
            buckets[number // place % base].append(number)
        numbers = [number for bucket in buckets for number in bucket]
        passes.append(numbers)
        place *= base
    return passes
