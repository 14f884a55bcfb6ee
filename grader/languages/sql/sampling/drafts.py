"""Shares witnesses out among the databases of one test."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from grader.languages.sql.sampling.tables import Rows
from grader.languages.sql.sampling.witnesses import Member, Witnesses

_PAIRS = 5  # of a full database and a sparse one
_PAIRS_BESIDE_LARGE = 3
_LARGE = 300  # rows of a witness that gets a database to itself
_ROOM = 1000  # rows, beyond which a database takes only the witnesses whose turn it is
_CELLS = 1_200_000  # in the large witnesses of one test, which an answer must load in its time


class SampleDraft(NamedTuple):
    """The rows of a database, but for those that they refer to."""

    rows: Rows
    heads: Rows  # whose children are to come too
    is_cut: bool  # it has a group whose size must stay as it is


class Drafter:
    """Puts each kind of witness in a full database, and in a sparse one that cannot hide it."""

    def __init__(
        self,
        passing: Sequence[Witnesses],
        others: Sequence[Witnesses],
        limit: int,
        width: int,
        random: Random,
    ) -> None:
        """`limit` is the rows that the query keeps, and `width` the columns of its widest table."""
        self._passing, self._limit, self._random = passing, limit, random
        self._others = [kind for kind in others if _size(kind) <= _LARGE]
        self._large: list[Witnesses] = []
        cells = 0
        for kind in (*passing, *sorted(others, key=lambda kind: not kind.size)):
            cost = _size(kind) * width
            if _size(kind) > _LARGE and (cells + cost <= _CELLS or len(self._large) < 2):
                self._large.append(kind)
                cells += cost
        self._needs_large = _size(passing[0]) > _LARGE
        self._pairs = _PAIRS_BESIDE_LARGE if self._large else _PAIRS
        self.turns = 2 * self._pairs + len(self._large)

    def may_be_empty(self, turn: int) -> bool:
        """An empty result tells little, unless the database is there to give one."""
        return turn >= 2 * self._pairs or self._needs_large

    def draft(self, turn: int, attempt: int) -> SampleDraft:
        """Later attempts are smaller, and so have fewer ties."""
        is_full = turn < self._pairs
        # Some databases have more rows than a LIMIT keeps.
        wanted = self._limit + 2 if is_full and turn % 2 == 0 else self._random.randint(1, 3)
        passing = self._passing if is_full else self._random.sample(self._passing, 1)
        groups = [group for kind in passing for group in self._some_of(kind, wanted, attempt)]
        rows = set().union(*map(_rows, groups))
        if turn >= 2 * self._pairs:
            own = [self._large[turn - 2 * self._pairs]]
        else:
            own = self._others[turn % self._pairs :: self._pairs]
        for kind in self._others if is_full else ():
            if self._random.random() * (2 + attempt) < 1 and len(rows) < _ROOM:
                rows |= _rows(self._one_of(kind)[: kind.size or None])
        for kind in sorted(own, key=lambda kind: kind.size):  # so that none adds to a cut group
            group = self._one_of(kind)
            rows = (rows - _rows(group)) | _rows(group[: kind.size or None])
        is_cut = any(kind.size for kind in own)
        has_heads = turn == self._pairs - 1 and not is_cut
        return SampleDraft(rows, _rows(groups[0][:1]) if has_heads else set(), is_cut)

    def _some_of(self, kind: Witnesses, count: int, attempt: int) -> list[list[Member]]:
        """Those that need not be whole, or are too large, get unlike sizes, which seldom tie."""
        groups = self._random.sample(kind.groups, min(count, len(kind.groups)))
        sizes = self._random.sample(range(1, len(groups) + 4 + 3 * attempt), len(groups))
        return [
            group
            if kind.is_whole and len(_rows(group)) <= _LARGE
            else [member[:_LARGE] for member in group[:size]]
            for group, size in zip(groups, sizes, strict=True)
        ]

    def _one_of(self, kind: Witnesses) -> list[Member]:
        most = max(_LARGE, 1.2 * _size(kind))
        fitting = [group for group in kind.groups if kind.size or len(_rows(group)) <= most]
        group = self._random.choice(fitting or kind.groups)
        return group if kind.is_whole else group[: self._random.randint(1, 4)]


def _rows(group: Sequence[Member]) -> Rows:
    return {row for member in group for row in member}


def _size(kind: Witnesses) -> int:
    """Of its first witness, which is among the smallest."""
    return len(_rows(kind.groups[0][: kind.size or None])) if kind.is_whole else 1
