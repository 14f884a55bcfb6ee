"""Helpers for exercises that draw random numbers from a seed, in any way that they like."""


def seeds(random, count):
    return random.sample(range(1, 1_000_000), count)


def collect(holds, read, cases, function=None):
    """What `read(answer, *arguments)` makes of each case. All the calls go in one batch."""
    readings = []
    holds(lambda *call: readings.append(read(*call)), cases, function=function)
    return readings


def assert_repeats(draw):
    """`draw(seed)` gives plain data that depends on nothing but the seed."""
    for seed in (7, 2024, 0):
        first = draw(seed)
        assert draw(seed) == first, f"Two calls with the seed {seed} gave different results."
