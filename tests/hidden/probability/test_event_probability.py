import math
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from grader.suite import alternative, mistake, side_check

from .distributions import shares

LOADED = {1: 0.5, 2: 0.3, 3: 0.2, 4: 0.0}


def two_events(random):
    """A space and two events in it. The second is possible."""
    for n in (2, 3, 4, 5, 6, 9) * 8:
        space = dict(enumerate(shares(random, n), 1))
        yield space, *(set(random.sample(range(1, n + 1), random.randint(1, n))) for _ in "ab")


def rows_and_columns(random):
    """Two trials, the tens digit and the units digit, with an event about each."""
    for height, width in [(2, 2), (2, 3), (3, 3), (3, 4)] * 8:
        rows, columns = shares(random, height, 10), shares(random, width, 10)
        space = {
            10 * row + column: round(p * q, 2)
            for (row, p), (column, q) in product(enumerate(rows, 1), enumerate(columns, 1))
        }
        yield space, {at for at in space if at < 20}, {at for at in space if at % 10 > 1}


def pairs_of_events(random):
    return [*rows_and_columns(random), *two_events(random)]


@pytest.mark.points(4)
def test_lists_the_outcomes_of_repeated_trials(agree, random):
    agree([[{"H": 0.5, "T": 0.5}, 2]])
    sizes = [(2, 1), (2, 2), (3, 1), (3, 2), (2, 3), (4, 2), (3, 3), (2, 5)] * 2
    agree([dict(enumerate(shares(random, m, 10), 1)), n] for m, n in sizes)


def test_lists_outcomes_that_are_certain_or_impossible(agree):
    agree([[{"H": 1.0}, 3], [{0: 0.0, 1: 1.0}, 2]])


@pytest.mark.points(6)
def test_adds_up_the_probability_of_an_event(agree, random):
    agree(([space, event] for space, event, _ in two_events(random)), function="probability")


def test_handles_an_empty_event_and_outcomes_that_cannot_happen(agree):
    events = [set(), {4}, {1, 7}, {7}, set(LOADED)]
    agree(([LOADED, event] for event in events), function="probability")


@pytest.mark.points(8)
def test_conditions_on_an_event(agree, random):
    agree(two_events(random), function="conditional")


def test_conditions_with_outcomes_that_cannot_happen(agree):
    pairs = [(set(), {1}), ({1}, {2, 3}), ({2, 7}, {2, 3, 7}), ({4}, {3, 4})]
    agree(([LOADED, *pair] for pair in pairs), function="conditional")


def test_conditions_on_a_very_rare_event(agree):
    rare = {1: 1e-12, 2: 3e-12, 3: 1 - 4e-12}
    agree(([rare, {outcome}, {1, 2}] for outcome in (1, 2)), function="conditional")


def test_refuses_to_condition_on_an_impossible_event(learner):
    for given in (set(), {4}, {7}):
        with pytest.raises(ValueError):
            learner.conditional(LOADED, {1}, given)


@pytest.mark.points(8)
def test_tells_independent_events_from_dependent_ones(agree, random):
    exact = {1: 0.375, 2: 0.375, 3: 0.125, 4: 0.125}
    independent = [[exact, a, b] for a in ({1, 2}, {3, 4}) for b in ({1, 3}, {2, 4})]
    dependent = [case for case in pairs_of_events(random) if _gap(*case) > 0.0002]
    agree(independent + dependent, function="are_independent")


@side_check
def test_finds_independence_despite_float_rounding(agree, random):
    agree((case for case in pairs_of_events(random) if not _gap(*case)), function="are_independent")


@side_check
def test_finds_a_slight_dependence(agree):
    nearly = {1: 0.2505, 2: 0.2495, 3: 0.2495, 4: 0.2505}
    agree([[nearly, {1, 2}, {1, 3}]], function="are_independent")


def test_judges_independence_with_outcomes_that_cannot_happen(agree):
    pairs = [({1}, set()), (set(), {1}), ({1}, {4}), ({1}, {2}), ({1}, {1}), ({1, 7}, {2, 7})]
    agree(([LOADED, *pair] for pair in pairs), function="are_independent")


def test_is_not_rounded(precise):
    precise()


def _exact(space, event):
    return sum(Fraction(str(space[outcome])) for outcome in event if outcome in space)


def _gap(space, a, b):
    return abs(_exact(space, a & b) - _exact(space, a) * _exact(space, b))


def _p(space, event):
    return sum(chance for outcome, chance in space.items() if outcome in event)


def _possible(space, given):
    if not _p(space, given):
        raise ValueError
    return _p(space, given)


@alternative
def one_trial_at_a_time(trial, n):
    space = {(): 1.0}
    for _ in range(n):
        space = {(last, *past): p * q for past, p in space.items() for last, q in trial.items()}
    return space


@alternative(replaces="conditional")
def by_shrinking_the_space(space, event, given):
    total = _possible(space, given)
    return _exact({outcome: space.get(outcome, 0) / total for outcome in given}, event)


@alternative(replaces="are_independent")
def by_exact_fractions(space, a, b):
    return _gap(space, a, b) == 0


@mistake("Order matters: heads then tails is a different outcome from tails then heads.", "wrong")
def ignores_order(trial, n):
    outcomes = combinations_with_replacement(trial, n)
    return {outcome: math.prod(map(trial.get, outcome)) for outcome in outcomes}


@mistake(
    "You counted outcomes as if all were equally likely. Add up their probabilities.",
    "wrong",
    replaces="probability",
)
def counts_outcomes(space, event):
    return len(event & set(space)) / len(space)


@mistake(
    "That is P(given | event). Divide by the probability of `given`.",
    "wrong",
    replaces="conditional",
)
def conditions_the_other_way(space, event, given):
    _possible(space, given)
    return _p(space, event & given) / _p(space, event)


@mistake(
    "Only the part of the event that lies inside `given` belongs in the numerator.",
    "wrong",
    replaces="conditional",
)
def forgets_to_intersect(space, event, given):
    return _p(space, event) / _possible(space, given)


@mistake(
    "P(A and B) is P(A) P(B) only for independent events. Add up the shared outcomes.",
    "wrong",
    replaces="conditional",
)
def assumes_independence(space, event, given):
    return _p(space, event) * _p(space, given) / _possible(space, given)


@mistake(
    "You tested whether the events are disjoint. Compare P(a and b) with P(a) P(b).",
    "wrong",
    replaces="are_independent",
)
def takes_disjoint_for_independent(space, a, b):
    return not a & b


@mistake(
    "Sides that differ only by float rounding count as equal. Use math.isclose, not ==.",
    "slip",
    match="failures",
    replaces="are_independent",
)
def compares_floats_exactly(space, a, b):
    return _p(space, a & b) == _p(space, a) * _p(space, b)


@mistake(
    "An event may hold outcomes that the space lacks. They have probability 0.",
    "slip",
    replaces="probability",
)
def looks_up_every_outcome(space, event):
    return sum(space[outcome] for outcome in event)
