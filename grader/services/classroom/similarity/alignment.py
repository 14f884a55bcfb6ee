"""Says which lines two answers really share, and whether they are the same code throughout."""

from collections import defaultdict
from hashlib import sha256
from typing import NamedTuple

from grader import languages
from grader.bank import Exercise
from grader.languages.analysis import Clause
from grader.services.classroom.similarity.fingerprint import MOST_CHARACTERS, plain_text

_MOST_CLAUSES = 400  # are aligned, since the time can grow as their square


class ParsedAnswer(NamedTuple):
    """An answer's lines, and its clauses if they could be read."""

    lines: list[str]
    clauses: list[Clause] | None
    digest: bytes  # equal only for code that differs in nothing but names, comments and layout


class Aligner:
    """Compares answers to one exercise, leaving out what its stub gave."""

    def __init__(self, exercise: Exercise) -> None:
        language = languages.get(exercise.language)
        self._analyzer = language.analyzer(exercise)
        self._comment = language.line_comment
        stub = language.released_stub(exercise)
        self._given_lines = {line.rstrip() for line in stub.split("\n")}

    def read(self, source: str) -> ParsedAnswer:
        text = plain_text(source)
        clauses = self._analyzer.clauses(text) if len(text) <= MOST_CHARACTERS else None
        numbers: dict[str, int] = {}
        renamed = [
            (one.form, [numbers.setdefault(name, len(numbers)) for name in one.names])
            for one in clauses or []
        ]
        digest = sha256(ascii(text if clauses is None else renamed).encode()).digest()
        return ParsedAnswer([line.rstrip() for line in text.split("\n")], clauses, digest)

    def shared_lines(self, one: ParsedAnswer, other: ParsedAnswer) -> tuple[list[int], list[int]]:
        """A line is shared only if the other answer has everything that is on it."""
        if one.clauses is None or other.clauses is None:
            one, other = one._replace(clauses=None), other._replace(clauses=None)
        pairs = _equal_clauses(one.clauses or [], other.clauses or [])
        return self._lines(one, set(pairs), other), self._lines(other, set(pairs.values()), one)

    def _lines(self, code: ParsedAnswer, matched: set[int], other: ParsedAnswer) -> list[int]:
        clauses_on = defaultdict(set)
        for place, clause in enumerate(code.clauses or []):
            for number in clause.lines:
                clauses_on[number].add(place)
        others_text = set(other.lines)

        def is_shared(number: int, line: str) -> bool:
            if not line or line in self._given_lines:
                return False
            if number in clauses_on and not line.lstrip().startswith(self._comment):
                return clauses_on[number] <= matched
            return line in others_text and any(map(str.isalnum, line))

        return [number for number, line in enumerate(code.lines, 1) if is_shared(number, line)]


def _equal_clauses(ones: list[Clause], others: list[Clause]) -> dict[int, int]:
    """Pairs their places, under one renaming that holds for the whole answer."""
    ones, others = ones[:_MOST_CLAUSES], others[:_MOST_CLAUSES]
    # A name that both use stands for itself, so that `a - b` never matches `b - a`.
    in_both = {n for one in ones for n in one.names} & {n for one in others for n in one.names}
    renaming = {name: name for name in in_both}
    pairs: dict[int, int] = {}
    taken = set()
    for here, there in _candidates(ones, others):
        if here in pairs or there in taken:
            continue
        needed = set(zip(ones[here].names, others[there].names, strict=True))
        wider = dict(needed) | renaming
        if needed <= wider.items() and len(set(wider.values())) == len(wider):
            renaming, pairs[here] = wider, there
            taken.add(there)
    return pairs


def _candidates(ones: list[Clause], others: list[Clause]) -> list[tuple[int, int]]:
    """Places of clauses of one form. Definitions come first, and then the longest stretches."""
    places = defaultdict(list)
    for there, clause in enumerate(others):
        places[clause.form].append(there)
    stretch: dict[tuple[int, int], int] = {}
    for here, clause in enumerate(ones):
        for there in places[clause.form]:
            stretch[here, there] = stretch.get((here - 1, there - 1), 0) + 1
    for here, there in reversed(stretch):
        stretch[here, there] = stretch.get((here + 1, there + 1), stretch[here, there])
    return sorted(stretch, key=lambda pair: (not ones[pair[0]].defines, -stretch[pair]))
