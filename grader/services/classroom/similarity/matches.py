"""Compares a class's answers to one exercise, and lists each group of alike ones briefly."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from grader.bank import Exercise
from grader.services.classroom.similarity.alignment import Aligner, ParsedAnswer
from grader.services.classroom.similarity.candidates import candidate_pairs
from grader.services.classroom.similarity.evidence import Likeness, Rarity, likeness_to_reference
from grader.services.classroom.similarity.fingerprint import Fingerprint, Fingerprinter

_Pair = tuple[Likeness, int, int]
_NAMES_QUOTED, _COMMENTS_QUOTED, _LONGEST_QUOTE = 6, 2, 120


class Match(Struct):
    """Two answers that a person should compare."""

    one: str  # a student id
    other: str | None  # a student id; None is the reference solution
    share: float  # 0..1, of the distinctive code, that the two have in common
    one_lines: list[int]  # 1-based lines that match, for highlighting side by side
    other_lines: list[int]
    also: list[str] = []  # further students whose code is the same as `one`'s
    is_same_code: bool = False  # the two differ in nothing but names, comments and layout
    evidence: float = 0.0  # in runs of code that hardly anyone else has
    names: list[str] = []  # some of the uncommon ones that both chose
    comments: list[str] = []  # likewise

    @property
    def strength(self) -> tuple[float, bool, float]:
        return self.share, self.is_same_code, self.evidence


class _Link(NamedTuple):
    """A match, with students as their places in the sorted class."""

    likeness: Likeness
    one: int
    other: int | None
    also: list[int]


def find_similar(
    exercise: Exercise,
    sources: Iterable[tuple[str, str]],
    teams: Mapping[str, str | None] | None = None,
) -> list[Match]:
    """The matches among (student id, source) pairs, strongest first; no more than students."""
    fingerprint, reference, aligner = _prepare(exercise)
    by_student = {
        student: (fingerprint(source), zlib.compress(source.encode(errors="replace"), 1))
        for student, source in sources
    }
    students = sorted(by_student)
    answers = [by_student[student][0] for student in students]

    def text(place: int) -> str:
        return zlib.decompress(by_student[students[place]][1]).decode()

    @lru_cache(maxsize=64)
    def code(place: int | None) -> ParsedAnswer:
        return aligner.read(exercise.own_solution if place is None else text(place))

    def quotes(one: int, other: int | None) -> tuple[list[str], list[str]]:
        theirs = (reference if other is None else answers[other]).phrases
        shared = [phrase for phrase in answers[one].phrases if phrase in theirs]
        rare = [phrase for phrase in shared if other is None or rarity.of_phrases([phrase])]
        rare.sort(key=lambda phrase: -phrase.points)
        wording = fingerprint.wording(text(one)) if rare else {}
        names = [wording[phrase][:_LONGEST_QUOTE] for phrase in rare if not phrase.is_prose]
        comments = [wording[phrase][:_LONGEST_QUOTE] for phrase in rare if phrase.is_prose]
        return names[:_NAMES_QUOTED], comments[:_COMMENTS_QUOTED]

    rarity = Rarity(answers, reference)
    digest = cache(lambda place: code(place).digest)
    links = list(_reference_links(answers, reference, digest))
    copiers = [place for link in links for place in (link.one, *link.also)]
    team_of = [(teams or {}).get(student) for student in students]
    links += _pair_links(answers, rarity, copiers, digest, team_of)
    links.sort(key=lambda link: link.likeness, reverse=True)
    return [
        Match(
            students[one],
            None if other is None else students[other],
            round(likeness.share, 3),
            *aligner.shared_lines(code(one), code(other)),
            [students[place] for place in sorted(also)],
            digest(one) == digest(other),
            likeness.points,
            *quotes(one, other),
        )
        for likeness, one, other, also in links
    ]


@lru_cache(maxsize=32)
def _prepare(exercise: Exercise) -> tuple[Fingerprinter, Fingerprint, Aligner]:
    fingerprint = Fingerprinter(exercise)
    return fingerprint, fingerprint(exercise.own_solution), Aligner(exercise)


def _reference_links(
    answers: list[Fingerprint], reference: Fingerprint, digest: Callable[[int], bytes]
) -> Iterator[_Link]:
    by_code = defaultdict(list)
    for place, answer in enumerate(answers):
        if likeness := likeness_to_reference(answer, reference):
            by_code[digest(place)].append((likeness, place))
    for copies in by_code.values():
        likeness, one = max(copies, key=lambda copy: copy[0])
        yield _Link(likeness, one, None, [place for _, place in copies if place != one])


def _pair_links(
    answers: list[Fingerprint],
    rarity: Rarity,
    copiers: list[int],
    digest: Callable[[int], bytes],
    teams: list[str | None],
) -> list[_Link]:
    """Only enough pairs to connect each group: n students who share a source are not n² entries."""
    suspects = {place: answer for place, answer in enumerate(answers) if rarity.could_match(answer)}
    equal: list[_Pair] = []
    near: list[_Pair] = []
    for one, other in sorted(candidate_pairs(suspects, rarity)):
        if teams[one] and teams[one] == teams[other]:
            continue
        if likeness := rarity.likeness(answers[one], answers[other]):
            (equal if digest(one) == digest(other) else near).append((likeness, one, other))
    groups = _DisjointSets(len(answers))
    for copier in copiers:  # the reference already explains why these are alike
        groups.join(copiers[0], copier)
    links = list(_rings(groups.connecting(equal), len(answers)))
    return links + [_Link(*pair, []) for pair in groups.connecting(near)]


def _rings(pairs: list[_Pair], students: int) -> Iterator[_Link]:
    """One link for each connected set of students, led by its strongest pair."""
    rings = _DisjointSets(students)
    by_ring = defaultdict(list)
    for pair in rings.connecting(pairs):
        by_ring[rings.leader(pair[1])].append(pair)
    for (likeness, one, other), *rest in by_ring.values():
        members = {place for _, *places in rest for place in places}
        yield _Link(likeness, one, other, list(members - {one, other}))


class _DisjointSets:
    """Disjoint sets of students."""

    def __init__(self, students: int) -> None:
        self._parents = list(range(students))

    def leader(self, place: int) -> int:
        while (parent := self._parents[place]) != place:
            self._parents[place] = self._parents[parent]
            place = parent
        return place

    def join(self, one: int, other: int) -> bool:
        """False if they were in one group already."""
        one, other = self.leader(one), self.leader(other)
        self._parents[other] = one
        return one != other

    def connecting(self, pairs: list[_Pair]) -> list[_Pair]:
        """Join the pairs, strongest first, and give those that were not yet connected."""
        ranked = sorted(pairs, key=lambda pair: pair[0], reverse=True)
        return [(likeness, one, other) for likeness, one, other in ranked if self.join(one, other)]
