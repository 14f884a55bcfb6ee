import math
from itertools import pairwise

import numpy as np
import pytest

from grader.suite import alternative, mistake

SIZES = [(2, 2, 2), (3, 2, 2), (3, 3, 2), (4, 2, 3), (5, 3, 4), (7, 4, 3), (8, 3, 5)]


def _log(probability):
    return math.log(probability) if probability else -math.inf


def distributions(rng, rows, size, zeros):
    weights = rng.integers(1, 10, (rows, size)) ** 2.0
    if zeros:
        weights *= rng.permuted(np.tile(np.arange(size) % 2 == 0, (rows, 1)), axis=1)
    return weights / weights.sum(axis=1, keepdims=True)


def models(rng, sizes, zeros=False):
    """The words are drawn from the model, so that some path is possible."""
    for n, states, vocab in sizes:
        (start,) = distributions(rng, 1, states, zeros)
        transition = distributions(rng, states, states, zeros)
        emission = distributions(rng, states, vocab, zeros)
        words, chances = [], start
        for _ in range(n):
            state = rng.choice(states, p=chances)
            words.append(int(rng.choice(vocab, p=emission[state])))
            chances = transition[state]
        yield words, start, transition, emission


def _score(path, words, start, transition, emission):
    factors = [start[path[0]], *emission[path, words], *(transition[s] for s in pairwise(path))]
    return sum(map(_log, factors))


def _best(words, start, transition, emission):
    """Works from the last word to the first, with each state's best remainder."""
    states = range(len(start))
    rests = [(_log(emission[s, words[-1]]), (s,)) for s in states]
    for word in reversed(words[:-1]):
        onward = [max((_log(transition[s, p[0]]) + x, p) for x, p in rests) for s in states]
        rests = [(_log(emission[s, word]) + x, (s, *p)) for s, (x, p) in enumerate(onward)]
    score, path = max((_log(start[p[0]]) + x, p) for x, p in rests)
    return list(path), score


def is_a_best_path(answer, words, start, *tables):
    path, log_probability = answer
    assert len(path) == len(words), "The path must have one state for each word."
    assert all(state in range(len(start)) for state in path), "The path holds an unknown state."
    _, best = _best(words, start, *tables)
    theirs = _score(list(map(int, path)), words, start, *tables)
    assert math.isclose(theirs, best, abs_tol=1e-6), (
        f"The path has the log-probability {theirs:.6g}, but the best has {best:.6g}."
    )
    assert abs(log_probability - best) < 0.0051, f"The log-probability should be {best:.6g}."


def log_probability(answer):
    _, value = answer
    return value


@pytest.mark.points(9)
def test_finds_a_most_probable_path(holds, rng):
    holds(is_a_best_path, models(rng, SIZES * 6))


@pytest.mark.points(2)
def test_gives_the_log_probability_of_the_best_path(agree, rng):
    agree(models(rng, SIZES), on=log_probability)


def test_handles_one_word_or_one_state(holds, rng):
    holds(is_a_best_path, models(rng, [(1, 1, 2), (1, 2, 2), (1, 4, 3), (4, 1, 2)]))


def test_handles_probabilities_of_zero(holds, rng):
    holds(is_a_best_path, models(rng, SIZES * 2, zeros=True))


def test_an_impossible_transition_is_not_used_however_well_it_fits(holds):
    emission = np.array([[0.999, 0.001], [0.001, 0.999]])
    cases = (([0] * n + [1] * (n + 1), np.full(2, 0.5), np.eye(2), emission) for n in (6, 20))
    holds(is_a_best_path, cases)
    # The only possible path is less probable than any float that could stand in for 0.
    holds(is_a_best_path, [([0] + [1] * 120, np.array([1.0, 0.0]), np.eye(2), emission)])


def test_a_long_text_does_not_underflow(holds, rng):
    holds(is_a_best_path, models(rng, [(500, 2, 20), (400, 3, 30)]))


def test_takes_time_linear_in_the_words(within, rng):
    within(models(rng, [(30, 3, 3), (40, 3, 4)]), lines=20_000, on=log_probability)


def test_is_not_rounded(precise):
    precise()


@alternative
def by_working_backwards(words, start, transition, emission):
    return _best(words, start, transition, emission)


@alternative
def by_hmmlearn(words, start, transition, emission):
    from hmmlearn.hmm import CategoricalHMM

    model = CategoricalHMM(len(start))
    model.startprob_, model.transmat_, model.emissionprob_ = start, transition, emission
    return model.decode(np.array(words)[:, None])[::-1]


def _table(words, start, transition, emission):
    rows = [np.log(start * emission[:, words[0]])]
    for word in words[1:]:
        rows.append(np.max(rows[-1][:, None] + np.log(transition * emission[:, word]), axis=0))
    return np.array(rows)


@mistake(
    "You choose each state from the one chosen before it. A later word can change the best "
    "choice, so keep the best path to every state.",
    "wrong",
)
def is_greedy(words, start, transition, emission):
    path = []
    for word in words:
        path.append(int(np.argmax((transition[path[-1]] if path else start) * emission[:, word])))
    return path, _score(path, words, start, transition, emission)


@mistake(
    "You take the best state of each step, but those need not form the best path. "
    "Note where each score came from, and follow that back from the last step.",
    "wrong",
)
def does_not_backtrack(words, start, transition, emission):
    table = _table(words, start, transition, emission)
    return table.argmax(axis=1).tolist(), table[-1].max()


@mistake("You read `transition` the wrong way round. Its row is the earlier state.", "wrong")
def transposes_the_transitions(words, start, transition, emission):
    return _best(words, start, transition.T, emission)


@mistake("Your path runs from the last word to the first. Reverse it.", "wrong")
def returns_the_path_backwards(words, start, transition, emission):
    path, score = _best(words, start, transition, emission)
    return path[::-1], score


@mistake(
    "Your answer is wrong only for a long text, where a product of probabilities underflows to 0. "
    "Add logarithms instead.",
    "slip",
    match="failures",
)
def multiplies_probabilities(words, start, transition, emission):
    best, paths = start * emission[:, words[0]], [[state] for state in range(len(start))]
    for word in words[1:]:
        chances = best[:, None] * transition * emission[:, word]
        paths = [[*paths[before], state] for state, before in enumerate(chances.argmax(axis=0))]
        best = chances.max(axis=0)
    return paths[best.argmax()], np.log(best.max())


@mistake(
    "You treat a probability of 0 as a small positive one, so an impossible path can win. "
    "Its logarithm is -inf.",
    "slip",
    match="failures",
)
def adds_a_constant_before_the_log(words, start, transition, emission):
    return _best(words, start + 1e-12, transition + 1e-12, emission + 1e-12)


@mistake(
    "You replace a probability of 0 by a tiny one, such as 1e-300. On a long text, an impossible "
    "path can still win. The logarithm of 0 is -inf.",
    "slip",
    match="failures",
)
def replaces_zero_by_a_tiny_number(words, start, transition, emission):
    return _best(words, *(np.maximum(p, 1e-300) for p in (start, transition, emission)))
