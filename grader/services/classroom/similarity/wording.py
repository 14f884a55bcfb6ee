"""What a shared name or comment is worth as evidence. A point is one shared run of code."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

_UNUSUAL_NAME_POINTS = 5
_COMPOUND_NAME_POINTS = 2
_POINTS_PER_WORD = 3
_STOCK_PHRASE_WORDS = 3  # "the base case" is anybody's

_WORD = re.compile(r"[^\W_]+")
# A small class cannot show that these are everybody's.
_ORDINARY = frozenset(
    _WORD.findall(
        """
        answer array axis best centers child class cluster clusters column columns count counter
        counts curr current data dept dist distance distances dists dtype element error final first
        freq group groups half helper high index indices item items keys label labels last left
        length level list lower matrix mean means merge merged middle next node nodes number numbers
        nums order output pair point points prev previous prob probability probs queue rank ranked
        result results right root rows score scores second self size sort sorted stack start step
        temp total traverse tree unique upper value values vals visit walk weight weights
        """
    )
)


class Mark(NamedTuple):
    """A name or a line of prose, hashed."""

    digest: int
    points: int
    is_prose: bool = False


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@lru_cache(maxsize=4096)
def name_mark(name: str) -> Mark | None:
    words = words_of(name)
    if any(len(word) > 3 and word not in _ORDINARY for word in words):
        return Mark(crc32(name.encode()), _UNUSUAL_NAME_POINTS)
    return Mark(crc32(name.encode()), _COMPOUND_NAME_POINTS) if len(words) > 1 else None


def prose_mark(line: str, given: str) -> Mark | None:
    """None for a stock phrase, or a quotation from `given`, the stub's words joined by spaces."""
    words = words_of(line)
    phrase = " ".join(words)
    if len(words) <= _STOCK_PHRASE_WORDS or phrase in given:
        return None
    points = _POINTS_PER_WORD * (len(words) - _STOCK_PHRASE_WORDS)
    return Mark(crc32(phrase.encode()), points, is_prose=True)
