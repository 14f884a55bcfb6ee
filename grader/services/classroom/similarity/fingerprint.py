"""Reduces a source to hashes, less whatever the exercise's stub gave. The text is not kept."""

from array import array
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from grader import languages
from grader.bank import Exercise
from grader.languages.analysis import RUN, Tokens
from grader.services.classroom.similarity.wording import Phrase, name_phrase, prose_phrase, words_of

MOST_CHARACTERS = 50_000
_MOST_RUNS = 2_000
_MOST_PHRASES = 200
_LONGEST_NAME = 80


class Fingerprint(NamedTuple):
    """What the search keeps of one answer."""

    own_runs: "array[int]"  # the hashes of the runs that are not in the stub, each once
    shape: int  # equal for sources that have the same runs, which may still be different code
    phrases: dict[Phrase, None]  # in order


class Fingerprinter:
    """Makes the fingerprints of the answers to one exercise."""

    def __init__(self, exercise: Exercise) -> None:
        language = languages.get(exercise.language)
        self._read = language.analyzer(exercise).tokens
        given = "\n".join(map(language.released_stub, [*exercise.earlier, exercise]))
        stub = self._read(given)
        self._given_runs = frozenset(_runs(stub))
        self._given_text = " ".join(words_of(given))
        self._given_names = {*stub.names, *words_of(given)}
        self._given_prose = {line for text in stub.prose for line in text.split("\n")}

    def __call__(self, source: str) -> Fingerprint:
        tokens = self._tokens(source)
        own_runs = frozenset(_runs(tokens)) - self._given_runs
        return Fingerprint(
            array("q", list(own_runs)),
            hash(own_runs),
            dict.fromkeys(phrase for phrase, _ in islice(self._phrases(tokens), _MOST_PHRASES)),
        )

    def wording(self, source: str) -> dict[Phrase, str]:
        """The name or the line of prose behind each phrase."""
        return dict(self._phrases(self._tokens(source)))

    def _tokens(self, source: str) -> Tokens:
        # Lone surrogates could not be hashed.
        return self._read(plain_text(source[:MOST_CHARACTERS].encode(errors="replace").decode()))

    def _phrases(self, tokens: Tokens) -> Iterator[tuple[Phrase, str]]:
        for text in tokens.prose:
            for line in text.split("\n"):
                if line not in self._given_prose and (
                    phrase := prose_phrase(line, self._given_text)
                ):
                    yield phrase, line.strip()
        for name in tokens.names:
            if name not in self._given_names and (phrase := name_phrase(name[:_LONGEST_NAME])):
                yield phrase, name


def plain_text(source: str) -> str:
    return source.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _runs(tokens: Tokens) -> list[int]:
    # Python's hash of integers, unlike that of strings, is the same in every process.
    numbers = list(map(crc32, map(str.encode, tokens.code[: _MOST_RUNS + RUN - 1])))
    return list(map(hash, zip(*(numbers[start:] for start in range(RUN)), strict=False)))
