import numpy as np
import pytest
from scipy import stats

from grader.judge.statistical_asserts import FALSE_ALARM, is_plausible
from grader.suite import assert_draws_follow


@pytest.mark.parametrize("trials", [1, 30, 2000])
@pytest.mark.parametrize("probability", [0, 0.001, 0.3, 0.5, 1])
def test_the_exact_chance_of_a_false_alarm_is_below_the_bound(trials, probability):
    refused = [n for n in range(trials + 1) if not is_plausible(n, trials, probability)]
    assert stats.binom.pmf(refused, trials, probability).sum() <= FALSE_ALARM


def test_biased_or_impossible_draws_are_refused():
    rng = np.random.default_rng(0)
    fair = {0: 0.5, 1: 0.5}
    assert_draws_follow(rng.integers(2, size=2000).tolist(), fair)
    with pytest.raises(AssertionError, match="About 1,000 were due"):
        assert_draws_follow(rng.choice(2, 2000, p=[0.4, 0.6]).tolist(), fair)
    with pytest.raises(AssertionError, match="the value 2 came up 1 times"):
        assert_draws_follow([0, 1, 2], fair)
