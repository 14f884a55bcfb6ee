"""Picks the few pairs that are worth comparing, so that time is linear in the size of the class."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain
from typing import TypeVar

from grader.services.classroom.similarity.evidence import Rarity
from grader.services.classroom.similarity.fingerprint import Fingerprint

Feature = TypeVar("Feature", bound=Hashable)

_PROBES = 32  # of an answer's rarest features are looked up
_MOST_HOLDERS = 12  # are listed under one feature
_MOST_PARTNERS = 3


def candidate_pairs(answers: Mapping[int, Fingerprint], rarity: Rarity) -> set[tuple[int, int]]:
    """Pairs of keys, the lower first, with equal code, or with rare code or wording in common."""
    first_of_shape: dict[int, int] = {}
    pairs = [(first_of_shape.setdefault(answer.shape, key), key) for key, answer in answers.items()]
    runs = {key: answers[key].own_runs for key in first_of_shape.values()}
    pairs += _partners(runs, rarity.run_holders)
    pairs += _partners(
        {key: answer.phrases for key, answer in answers.items()}, rarity.phrase_holders
    )
    return {(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]}


def _partners(
    features: Mapping[int, Iterable[Feature]], holders: Mapping[Feature, int]
) -> Iterator[tuple[int, int]]:
    index: defaultdict[Feature, list[int]] = defaultdict(list)
    probes = {}
    for key, own in features.items():
        shared = sorted((f for f in own if holders[f] > 1), key=holders.__getitem__)
        probes[key] = shared[:_PROBES]
        for feature in shared:
            if len(listed := index[feature]) < _MOST_HOLDERS:
                listed.append(key)
    for key, rarest in probes.items():
        votes = Counter(chain.from_iterable(map(index.__getitem__, rarest)))
        del votes[key]
        for partner in sorted(votes, key=votes.__getitem__, reverse=True)[:_MOST_PARTNERS]:
            yield key, partner
