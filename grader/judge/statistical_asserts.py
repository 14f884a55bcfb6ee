"""Checks on random answers that reject right code less than once in a billion uses."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from math import log

from grader.languages.display import brief
from grader.model.message import tr

FALSE_ALARM = 1e-9


def is_plausible(count: int, trials: int, probability: float, risk: float = FALSE_ALARM) -> bool:
    """By Chernoff's bound: each tail is at most exp(-trials * KL(share, probability))."""
    divergence = 0.0
    for seen, due in ((count / trials, probability), (1 - count / trials, 1 - probability)):
        if seen > 0:
            if due <= 0:
                return False
            divergence += seen * log(seen / due)
    return trials * divergence <= log(2 / risk)


def assert_count_is_plausible(
    count: int, trials: int, probability: float, what: str, risk: float = FALSE_ALARM
) -> None:
    """`what` happened `count` times in independent trials that each gave it this probability."""
    assert is_plausible(count, trials, probability, risk), tr(
        "In {trials:,} tries, {what} {count:,} times. "
        "About {due:,.0f} were due, and chance does not explain the gap.",
        trials=trials,
        what=what,
        count=count,
        due=trials * probability,
    )


def assert_draws_follow(
    draws: Iterable[Hashable], probabilities: Mapping[Hashable, float], noun: str = "the value"
) -> None:
    """The independent draws have this distribution. An outcome that is not listed has none."""
    counts = Counter(draws)
    risk = FALSE_ALARM / len(probabilities)
    for outcome in (*(drawn for drawn in counts if drawn not in probabilities), *probabilities):
        what, probability = f"{noun} {brief(outcome)} came up", probabilities.get(outcome, 0.0)
        assert_count_is_plausible(counts[outcome], counts.total(), probability, what, risk)
