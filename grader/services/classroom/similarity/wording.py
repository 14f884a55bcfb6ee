"""What a shared name or comment is worth as evidence. A point is one shared run of code."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

_UNUSUAL_NAME_POINTS = 5
_COMPOUND_NAME_POINTS = 2
_POINTS_PER_WORD = 3
_COMMON_PHRASE_WORDS = 3  # "the base case" is anybody's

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


class Phrase(NamedTuple):
    """A name or a line of prose, hashed."""

    digest: int
    points: int
    is_prose: bool = False


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@lru_cache(maxsize=4096)
def name_phrase(name: str) -> Phrase | None:
    words = words_of(name)
    if any(len(word) > 3 and word not in _ORDINARY for word in words):
        return Phrase(crc32(name.encode()), _UNUSUAL_NAME_POINTS)
    return Phrase(crc32(name.encode()), _COMPOUND_NAME_POINTS) if len(words) > 1 else None


def prose_phrase(line: str, given: str) -> Phrase | None:
    """None for a common phrase, or a quotation from `given`, the stub's words joined by spaces."""
    words = words_of(line)
    text = " ".join(words)
    if len(words) <= _COMMON_PHRASE_WORDS or text in given:
        return None
    points = _POINTS_PER_WORD * (len(words) - _COMMON_PHRASE_WORDS)
    return Phrase(crc32(text.encode()), points, is_prose=True)
