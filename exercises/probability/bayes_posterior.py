"""Bayes' theorem

Exactly one of several hypotheses is true. `priors` maps each to its
probability, and `likelihoods` maps each to the probability of some evidence
if that hypothesis is true. Both have the same keys, in any order.

- `total_probability`: the overall probability of seeing the evidence.
- `bayes_posterior`: a dict of each hypothesis's probability once the evidence
  is seen, zeros included. Raise ValueError if the evidence is impossible.
  Evidence that is only very rare, such as 1e-20, is fine.
- `chance_of_illness`: a share `prevalence` of people are ill. A test is
  positive for a share `sensitivity` of the ill, and negative for a share
  `specificity` of the healthy. Someone takes it `positives` times, from 0 to
  10, and is positive each time. How likely are they to be ill? The results
  are independent for a given person. All three shares lie in (0, 1).

    >>> priors = {"fair": 0.75, "two-headed": 0.25}
    >>> heads = {"fair": 0.5, "two-headed": 1.0}
    >>> total_probability(priors, heads)
    0.625
    >>> bayes_posterior(priors, heads)
    {'fair': 0.6, 'two-headed': 0.4}
    >>> round(chance_of_illness(0.1, 0.9, 0.8, 1), 4)  # 0.09 / (0.09 + 0.18)
    0.3333
"""


def total_probability(priors: dict[str, float], likelihoods: dict[str, float]) -> float:
    raise NotImplementedError


def bayes_posterior(priors: dict[str, float], likelihoods: dict[str, float]) -> dict[str, float]:
    raise NotImplementedError


def chance_of_illness(
    prevalence: float, sensitivity: float, specificity: float, positives: int
) -> float:
    raise NotImplementedError
