"""The central limit theorem

Draw n values from `population`, independently and with replacement, and take
their mean. For large n that mean is close to normal, whatever the population
looks like. Simulate it, and predict it.

- `sample_means`: a list of `repeats` such means, each from a fresh sample.
  Use any generator, started from `seed`: the same seed gives the same list.
- `standard_error`: the exact standard deviation of such a mean. The list is
  the whole population, not a sample from it.
- `chance_mean_exceeds`: the normal approximation to P(mean > threshold), with
  no continuity correction. Here the population's values are not all equal.

Every position in the population is equally likely, so a value listed twice is
drawn twice as often. n and `repeats` are at least 1, and n may be more than
the population's size.

    >>> means = sample_means([0, 4], n=2, repeats=100, seed=1)
    >>> len(means), sorted(set(means))
    (100, [0.0, 2.0, 4.0])
    >>> standard_error([0, 4], n=16)  # one draw has standard deviation 2
    0.5
    >>> round(chance_mean_exceeds([0, 4], n=16, threshold=3), 4)  # z = 2
    0.0228
"""


def sample_means(population: list[float], n: int, repeats: int, seed: int) -> list[float]:
    raise NotImplementedError


def standard_error(population: list[float], n: int) -> float:
    raise NotImplementedError


def chance_mean_exceeds(population: list[float], n: int, threshold: float) -> float:
    raise NotImplementedError
