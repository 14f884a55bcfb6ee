"""Reduces a source to hashes, less whatever the exercise's stub gave. The text is not kept."""

from array import array
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from grader.bank import Exercise
from grader.classroom.similarity.python_tokens import read_python
from grader.classroom.similarity.sql_tokens import read_sql, schema_names
from grader.classroom.similarity.tokens import RUN, Tokens
from grader.classroom.similarity.wording import Mark, name_mark, prose_mark, words_of

_MOST_CHARACTERS = 50_000
_MOST_RUNS = 2_000
_MOST_MARKS = 200
_LONGEST_NAME = 80


class Fingerprint(NamedTuple):
    runs: "array[int]"  # the hash of the run that starts at each token
    lines: "array[int]"  # the line of each token
    own_runs: "array[int]"  # those that are not in the stub, each once
    shape: int  # equal for sources whose normalised code is equal
    marks: dict[Mark, int]  # each with its line

    def lines_shared(self, other: "Fingerprint") -> list[int]:
        """The lines that `other` has too, in code or in wording."""
        shared = set(self.own_runs).intersection(other.own_runs)
        found = {line for mark, line in self.marks.items() if mark in other.marks}
        for start, run in enumerate(self.runs):
            if run in shared:
                # Not its ends, which often reach just one token into an unrelated line.
                found.update(self.lines[start + 1 : start + RUN - 1])
        return sorted(found - {0})


class Fingerprinter:
    def __init__(self, exercise: Exercise) -> None:
        task = exercise.sql_task
        self._read = (
            partial(read_sql, schema=schema_names(task.definition)) if task else read_python
        )
        stub = self._read(exercise.stub)
        self._given_runs = frozenset(_runs(stub))
        self._given_text = " ".join(words_of(exercise.stub))
        self._given_names = {*stub.names, *words_of(exercise.stub)}
        self._given_prose = {line for text, _ in stub.prose for line in text.split("\n")}

    def __call__(self, source: str) -> Fingerprint:
        # Lone surrogates could not be hashed.
        text = source[:_MOST_CHARACTERS].encode(errors="replace").decode().lstrip("\ufeff")
        tokens = self._read(text.replace("\r\n", "\n").replace("\r", "\n"))
        runs = _runs(tokens)
        own_runs = frozenset(runs) - self._given_runs
        return Fingerprint(
            array("q", runs),
            array("I", tokens.lines[: _MOST_RUNS + RUN]),
            array("q", list(own_runs)),
            hash(own_runs),
            dict(islice(self._marks(tokens), _MOST_MARKS)),
        )

    def _marks(self, tokens: Tokens) -> Iterator[tuple[Mark, int]]:
        for text, first_line in tokens.prose:
            for number, line in enumerate(text.split("\n"), first_line):
                if line not in self._given_prose and (mark := prose_mark(line, self._given_text)):
                    yield mark, number
        for name, number in tokens.names.items():
            if name not in self._given_names and (mark := name_mark(name[:_LONGEST_NAME])):
                yield mark, number


def _runs(tokens: Tokens) -> list[int]:
    # Python's hash of integers, unlike that of strings, is the same in every process.
    numbers = list(map(crc32, map(str.encode, tokens.code[: _MOST_RUNS + RUN - 1])))
    return list(map(hash, zip(*(numbers[start:] for start in range(RUN)), strict=False)))
