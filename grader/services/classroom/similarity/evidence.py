"""Weighs what two answers have in common, and says whether a person should look."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from math import fsum, sqrt
from typing import NamedTuple

from grader.services.classroom.similarity.fingerprint import Fingerprint
from grader.services.classroom.similarity.wording import Phrase

# A point is a run of code that hardly anyone else has.
_PAIR_POINTS = 40
_PAIR_SHARE = 0.6
_SMALL_CLASS = 20  # fewer answers than this cannot show all that is common, so more must match
_SMALL_CLASS_SHARE = 0.85
_LEAST_OVERLAP = 0.5  # of all their code, common or not
_LONG_ANSWER_RUNS = 120
_SELDOM = 0.1
_MOST_REPEATS = 20  # chance repeats grow as the square of the class

_REFERENCE_POINTS = 70
_REFERENCE_SHARE = 0.85
_REFERENCE_PROSE_POINTS = 45  # enough whatever the code: the student had the file

_FEW = 3  # holders who cost a feature nothing, so that a trio cannot hide as "the class"
_NEVER_COMMON = 4
_COMMON_SHARE = 0.2
_REFERENCE_RUN_WEIGHT = 0.3  # the reference shows what is natural, even if the class is too small


class Likeness(NamedTuple):
    """How much two answers have in common, as a share of their code and as evidence."""

    share: float
    points: float


class Rarity:
    """What each run and phrase is worth in one class: the more who have it, the less."""

    def __init__(self, answers: Sequence[Fingerprint], reference: Fingerprint) -> None:
        # Equal answers count once, or a large ring would make its own code common.
        shapes = {answer.shape: answer.own_runs for answer in answers}
        self.run_holders = Counter(chain.from_iterable(shapes.values()))
        self.phrase_holders = Counter(chain.from_iterable(answer.phrases for answer in answers))
        self._by_holders = _weights_by_holders(len(answers), len(shapes))
        # Most runs have one holder, and a weight of 1; those are left out to save memory.
        self._run_weights = {
            run: self._by_holders[count] for run, count in self.run_holders.items() if count > _FEW
        }
        for run in reference.own_runs:
            self._run_weights[run] = self._run_weights.get(run, 1) * _REFERENCE_RUN_WEIGHT
        self._totals = {shape: self.of_runs(runs) for shape, runs in shapes.items()}
        self._least_share = _SMALL_CLASS_SHARE if len(shapes) < _SMALL_CLASS else _PAIR_SHARE
        self._unlikely_shapes = _unlikely_repeats(answers)

    def of_runs(self, runs: Iterable[int]) -> float:
        return fsum(map(self._run_weights.get, runs, repeat(1)))

    def of_phrases(self, phrases: Iterable[Phrase]) -> float:
        return fsum(
            phrase.points * self._by_holders[self.phrase_holders[phrase]] for phrase in phrases
        )

    def could_match(self, answer: Fingerprint) -> bool:
        """False if even a verbatim copy of this answer would prove nothing."""
        if answer.shape in self._unlikely_shapes:
            return True
        phrases = (phrase for phrase in answer.phrases if self.phrase_holders[phrase] > 1)
        return self._totals[answer.shape] + self.of_phrases(phrases) >= _PAIR_POINTS

    def likeness(self, one: Fingerprint, other: Fingerprint) -> Likeness | None:
        """None unless the pair is worth a look."""
        shared = set(one.own_runs).intersection(other.own_runs)
        # Shares are of the smaller answer, so that padding a copy does not hide it.
        if not shared or len(shared) < _LEAST_OVERLAP * min(len(one.own_runs), len(other.own_runs)):
            return None
        wording = self.of_phrases(one.phrases.keys() & other.phrases.keys())
        points = self.of_runs(shared) + wording
        if one.shape == other.shape and one.shape in self._unlikely_shapes:
            return Likeness(1.0, points)
        if points < _PAIR_POINTS:
            return None
        share = points / (min(self._totals[one.shape], self._totals[other.shape]) + wording)
        return Likeness(share, points) if share >= self._least_share else None


def likeness_to_reference(answer: Fingerprint, reference: Fingerprint) -> Likeness | None:
    """Nothing is discounted as common here, since half a class may copy a public solution."""
    phrases = answer.phrases.keys() & reference.phrases.keys()
    wording = sum(phrase.points for phrase in phrases)
    points = len(set(reference.own_runs).intersection(answer.own_runs)) + wording
    if not points:
        return None
    share = points / (len(reference.own_runs) + wording)
    copied = points >= _REFERENCE_POINTS and share >= _REFERENCE_SHARE
    quoted = sum(phrase.points for phrase in phrases if phrase.is_prose) >= _REFERENCE_PROSE_POINTS
    return Likeness(share, points) if copied or quoted else None


def _unlikely_repeats(answers: Sequence[Fingerprint]) -> set[int]:
    """The shapes of long answers that recur, in a class whose long answers seldom do.

    Each part of such an answer may be common, while the same choice in every part is not.
    """
    long = Counter(answer.shape for answer in answers if len(answer.own_runs) >= _LONG_ANSWER_RUNS)
    repeated = {shape for shape, count in long.items() if count > 1}
    return repeated if len(repeated) <= min(_SELDOM * len(long), _MOST_REPEATS) else set()


def _weights_by_holders(students: int, shapes: int) -> list[float]:
    most = max(_NEVER_COMMON, _COMMON_SHARE * students)
    few = max(_FEW, sqrt(shapes) / 2)  # a ring stands out more among many different answers
    return [few / max(few, count) if count <= most else 0 for count in range(students + 1)]
