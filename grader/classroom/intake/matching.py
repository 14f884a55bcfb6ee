"""Decides which of a student's files answers each exercise."""

import re
from codecs import BOM_UTF8
from collections import defaultdict
from contextlib import suppress
from enum import IntEnum
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from grader.bank import Exercise
from grader.classroom.intake.belongings import Belongings, File
from grader.classroom.intake.entries import RefusedError
from grader.classroom.intake.filenames import NOTEBOOK, PYTHON, SQL, Filename, Filenames
from grader.classroom.intake.starter import Starter
from grader.runner.limits import NOTEBOOK_BYTES, SOURCE_BYTES
from grader.sources import notebooks

_DEFINITION = re.compile(rb"^(?:(?:def|class)[ \t]+(\w+)|(\w+) *= *lambda\b)", re.MULTILINE)


class Worth(IntEnum):
    UNTOUCHED = 0
    DOUBTFUL = 1  # perhaps an answer with a misspelt function, perhaps merge_sort_notes.py
    WORK = 2


class Candidate:
    """A file that could be an answer."""

    def __init__(self, file: File, name: Filename) -> None:
        self.file = file
        self.name = name
        self.is_claimed = False  # by some exercise, even if a later file counts instead
        self.is_read = False
        self.data: bytes | None = None
        self.is_broken_notebook = False

    @cached_property
    def defined(self) -> set[str]:
        """The functions and classes of a Python file that has been read."""
        return _top_level_names(self.data or b"")

    def recency(self) -> tuple[int, int, int, float, bool, int, str]:
        file, modified = self.file, 0.0
        with suppress(RefusedError):  # reading it will say so
            modified = file.entry.modified()
        versions = file.upload.order, file.zip_copy, self.name.copy, modified
        return *versions, self.name.is_exact, -len(file.parts), file.path


class Choice(NamedTuple):
    candidate: Candidate
    data: bytes
    worth: Worth
    note: str = ""


class Matcher:
    def __init__(self, belongings: Belongings, starter: Starter, filenames: Filenames) -> None:
        self._belongings = belongings
        self._starter = starter
        self._candidates: list[Candidate] = []
        self._other_files: list[File] = []
        self._named_for: defaultdict[str, list[Candidate]] = defaultdict(list)
        for file in belongings.files:
            if not starter.came_with_it(file.folder, file.parts[-1]):
                self._add(file, filenames)

    def choose(self) -> dict[Exercise, Choice]:
        exercises = self._starter.assigned.values()
        named = {exercise: self._by_name(exercise) for exercise in exercises}
        work = {}
        for exercise, choices in named.items():
            if choices and choices[0].worth is Worth.WORK:
                work[exercise] = choices[0]
            elif choice := self._by_content(exercise) or self._only_query(exercise):
                work[exercise] = choice
        # merge_sort_Hunt.py is no attempt at the exercise called hunt.
        used = {choice.candidate for choice in work.values()}
        chosen = {}
        for exercise, choices in named.items():
            rest = (c for c in choices if c.candidate.name.is_exact or c.candidate not in used)
            if choice := work.get(exercise) or next(rest, None):
                chosen[exercise] = choice
        return chosen

    def unmatched(self) -> list[str]:
        unclaimed = [each.file for each in self._candidates if not each.is_claimed]
        # Code comes first, because a long list is cut short.
        return [file.path for file in unclaimed + self._other_files]

    def broken_notebooks(self) -> list[str]:
        """Those that no exercise will report, as they are named for none."""
        return [c.file.path for c in self._candidates if c.is_broken_notebook and not c.is_claimed]

    def _add(self, file: File, filenames: Filenames) -> None:
        if not (name := filenames.read(file.parts[-1])):
            self._other_files.append(file)
            return
        candidate = Candidate(file, name)
        if name.text in self._starter.schemas and not name.exercises:
            data = self._read(candidate)
            if data and self._starter.is_schema(name.text, data):
                return
        self._candidates.append(candidate)
        exercises = name.exercises
        if not exercises and name.suffix == SQL and f"{file.folder}{SQL}" in self._starter.assigned:
            exercises = (f"{file.folder}{SQL}",)  # top_earners/query.sql
        for exercise in exercises:
            if exercise in self._starter.assigned:
                candidate.is_claimed = True
                self._named_for[exercise].append(candidate)

    def _by_name(self, exercise: Exercise) -> list[Choice]:
        """The files named for it, best first. Any older than the latest real work stay unread."""
        candidates = _latest_first(self._named_for[exercise.filename])
        choices = []
        for candidate in candidates:
            if (data := self._read(candidate)) is None:
                continue
            note = ""
            if len(candidates) > 1:
                note = _which_counts(exercise, candidate, candidates)
            choices.append(Choice(candidate, data, self._worth(exercise, candidate, data), note))
            if choices[-1].worth is Worth.WORK:
                break
        return sorted(choices, key=lambda choice: -choice.worth)

    def _worth(self, exercise: Exercise, candidate: Candidate, data: bytes) -> Worth:
        name, wanted = candidate.name, set(exercise.to_write)
        if self._starter.is_untouched(exercise, data):
            return Worth.UNTOUCHED
        if name.suffix == NOTEBOOK:
            # In a notebook named for it, a query needs no label.
            is_labelled = exercise.is_sql and name.is_exact and not candidate.is_broken_notebook
            is_work = is_labelled or notebooks.answers(exercise, data)
        else:
            is_work = name.is_exact or exercise.is_sql or bool(candidate.defined & wanted)
        return Worth.WORK if is_work else Worth.DOUBTFUL

    def _by_content(self, exercise: Exercise) -> Choice | None:
        shares = {
            candidate: share
            for candidate in self._candidates
            if (share := self._share_answered(exercise, candidate))
        }
        most = max(shares.values(), default=0)
        fullest = _latest_first([candidate for candidate in shares if shares[candidate] == most])
        for candidate in fullest:
            candidate.is_claimed = True
        best = fullest[0] if fullest else None
        if not best or best.data is None:
            return None
        note = f"{best.file.path} counts for {exercise.name} because of what it holds."
        if len(fullest) > 1:
            note += " " + _which_counts(exercise, best, fullest)
        return Choice(best, best.data, Worth.WORK, note)

    def _share_answered(self, exercise: Exercise, candidate: Candidate) -> float:
        """How much of what the exercise asks for is in a file that is not named for it."""
        name = candidate.name
        could_hold_it = name.suffix == NOTEBOOK or (name.suffix == PYTHON and not exercise.is_sql)
        if not could_hold_it or exercise.filename in name.exercises or _is_other_work(candidate):
            return 0
        if (data := self._read(candidate)) is None:
            return 0
        if name.suffix == PYTHON:
            written = candidate.defined.intersection(exercise.to_write)
        else:
            written = set(exercise.to_write if notebooks.answers(exercise, data) else ())
        if not written or self._starter.is_untouched(exercise, data):
            return 0
        # Another exercise's file has that stub's functions, and helpers of its own: a `merge`
        # in merge_sort.py is no answer to an exercise that asks for `add` and `merge`.
        for other in name.exercises:
            written -= _defined_in_stub(self._starter.stubs[other])
        share = len(written) / len(exercise.to_write)
        return share if share > 0.5 or not name.exercises else 0

    def _only_query(self, exercise: Exercise) -> Choice | None:
        others = (e for e in self._starter.assigned.values() if e.is_sql and e is not exercise)
        if not exercise.is_sql or not all(self._named_for[other.filename] for other in others):
            return None
        spare = (c for c in self._candidates if not (c.name.exercises or c.is_claimed))
        queries = _latest_first([c for c in spare if c.name.suffix == SQL])
        # The same name in several attempts is still one file.
        if len({query.name.text for query in queries}) != 1:
            return None
        for query in queries:
            data = self._read(query)
            if data is not None and not self._starter.is_untouched(exercise, data):
                for each in queries:
                    each.is_claimed = True
                note = f"{query.file.path} counts for {exercise.name} as the only query."
                if len(queries) > 1:
                    note += " " + _which_counts(exercise, query, queries)
                return Choice(query, data, Worth.WORK, note)
        return None

    def _read(self, candidate: Candidate) -> bytes | None:
        if not candidate.is_read:
            candidate.is_read = True
            is_notebook = candidate.name.suffix == NOTEBOOK
            limit = NOTEBOOK_BYTES if is_notebook else SOURCE_BYTES
            candidate.data = data = self._belongings.read(candidate.file, limit)
            if is_notebook and data is not None:
                candidate.data = notebooks.slim(data)
                candidate.is_broken_notebook = candidate.data is data
        return candidate.data


def _is_other_work(candidate: Candidate) -> bool:
    """Whether it is plainly the file of an exercise that was not assigned."""
    return candidate.name.is_exact and not candidate.is_claimed


def _latest_first(candidates: list[Candidate]) -> list[Candidate]:
    if len(candidates) < 2:
        return candidates
    return sorted(candidates, key=Candidate.recency, reverse=True)


def _which_counts(exercise: Exercise, chosen: Candidate, latest_first: list[Candidate]) -> str:
    start = f"Of {len(latest_first)} files for {exercise.name}, {chosen.file.path} counts"
    if time := chosen.file.upload.time:
        start += f", from the attempt of {time},"
    if chosen is latest_first[0]:
        return f"{start} as the latest."
    return f"{start} because the later {latest_first[0].file.path} is unreadable or unanswered."


def _top_level_names(source: bytes) -> set[str]:
    found = _DEFINITION.findall(source.removeprefix(BOM_UTF8))
    return {(defined or assigned).decode("ascii") for defined, assigned in found}


@cache
def _defined_in_stub(path: Path) -> set[str]:
    return _top_level_names(path.read_bytes())
