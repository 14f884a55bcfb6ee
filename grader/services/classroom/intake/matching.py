"""Decides which of a student's files answers each exercise."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.bank import Exercise
from grader.languages import notebooks
from grader.runner.limits import NOTEBOOK_BYTES, SOURCE_BYTES
from grader.services.classroom.intake.contents import WorkLevel, defined_in, fingerprint, progress
from grader.services.classroom.intake.filenames import PYTHON, SQL, Filenames
from grader.services.classroom.intake.starter import StarterFiles
from grader.services.classroom.intake.student_files import StudentFile, StudentFiles
from grader.services.classroom.intake.uploads import ADDED_BY_HAND, Upload
from grader.services.classroom.intake.versions import Candidate, latest

_COPY_MARK = re.compile(r"(?:-[0-9]+| ?\([0-9]+\))(?=\.sql$)")


class AnswerVersion(NamedTuple):
    """A file that has been read as an answer to one exercise."""

    candidate: Candidate
    data: bytes
    level: WorkLevel
    written: int


class ChosenVersion(NamedTuple):
    """The file that counts for an exercise."""

    candidate: Candidate
    data: bytes
    level: WorkLevel
    first_upload: Upload  # the earliest that held the same code
    notes: list[str]


class Matcher:
    """Matches one student's files to the exercises."""

    def __init__(self, files: StudentFiles, starter: StarterFiles, filenames: Filenames) -> None:
        self._files = files
        self._starter = starter
        self._candidates: list[Candidate] = []
        self._other_files: list[StudentFile] = []
        self._named_for: defaultdict[str, list[Candidate]] = defaultdict(list)
        for file in files.files:
            if not starter.came_with_it(file.folder, file.parts[-1]):
                self._add(file, filenames)

    def choose(self) -> dict[Exercise, ChosenVersion]:
        found = {
            exercise: self._versions(exercise, self._named_for[exercise.filename])
            + self._versions(exercise, self._holding(exercise))
            for exercise in self._starter.assigned.values()
        }
        for exercise, versions in found.items():
            if not any(version.level is WorkLevel.WORK for version in versions):
                versions += self._versions(exercise, self._only_query(exercise))
        # merge_sort_Hunt.py is no attempt at the exercise called hunt.
        used = {v.candidate for each in found.values() for v in each if v.level is WorkLevel.WORK}
        chosen = {}
        for exercise, versions in found.items():
            if meant := [
                v
                for v in versions
                if v.level is WorkLevel.WORK or v.candidate.name.is_exact or v.candidate not in used
            ]:
                chosen[exercise] = self._choose_among(exercise, meant)
        return chosen

    def unmatched(self) -> list[str]:
        unclaimed = [each.file for each in self._candidates if not each.is_claimed]
        # Code comes first, because a long list is cut short.
        return [file.path for file in unclaimed + self._other_files]

    def broken_notebooks(self) -> list[str]:
        """Those that no exercise will report, as they are named for none."""
        return [c.file.path for c in self._candidates if c.is_broken_notebook and not c.is_claimed]

    def _add(self, file: StudentFile, filenames: Filenames) -> None:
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

    def _versions(self, exercise: Exercise, candidates: list[Candidate]) -> list[AnswerVersion]:
        versions = []
        # The latest are read first, so that a limit cuts off what matters least.
        for candidate in sorted(candidates, key=lambda each: -each.file.upload.order):
            candidate.is_claimed = True
            if (data := self._read(candidate)) is not None:
                level, written = progress(exercise, data, candidate.is_notebook)
                if (
                    candidate.is_notebook
                    and level is WorkLevel.WORK
                    and not candidate.name.is_exact
                ):
                    # Only in a notebook that is named for it does a query need no label.
                    level = level if notebooks.answers(exercise, data) else WorkLevel.DOUBTFUL
                versions.append(AnswerVersion(candidate, data, level, written))
        return versions

    def _choose_among(self, exercise: Exercise, versions: list[AnswerVersion]) -> ChosenVersion:
        named = self._named_for[exercise.filename]
        level = max(version.level for version in versions)
        rivals = [version for version in versions if version.level is level]
        if any(version.candidate in named for version in rivals):
            # A copy in another exercise's file is only a helper there.
            rivals = [v for v in rivals if v.candidate in named or not v.candidate.name.exercises]
        # A file that is not named for the exercise must hold as much of it as any other.
        most = max(version.written for version in rivals)
        kept = {v.candidate: v for v in rivals if v.candidate in named or v.written == most}
        best, reason = latest(list(kept), exercise.filename)

        notes = []
        if best not in named:
            why = "as the only query" if best.name.suffix == SQL else "because of what it holds"
            notes.append(f"{best.file.path} counts for {exercise.name} {why}.")
        everything = list(dict.fromkeys([*named, *(version.candidate for version in versions)]))
        if len(everything) > 1:
            if len(kept) == 1 or latest(everything, exercise.filename)[0] not in kept:
                other, _ = latest([c for c in everything if c not in kept], exercise.filename)
                reason = f"because {other.file.path} is unreadable or holds less of the answer"
            when = f", from the attempt of {time}," if (time := best.file.upload.time) else ""
            start = f"Of {len(everything)} files for {exercise.name}"
            notes.append(f"{start}, {best.file.path} counts{when} {reason}.")
        first = _first_upload(exercise, kept[best], versions)
        if first is not best.file.upload:
            since = f"the attempt of {first.time}" if first.time else "an upload that was on time"
            notes.append(f"Its code for {exercise.name} is unchanged since {since}.")
        return ChosenVersion(best, kept[best].data, level, first, notes)

    def _holding(self, exercise: Exercise) -> list[Candidate]:
        """The files that define what the exercise asks for, but are not named for it."""
        return [each for each in self._candidates if self._holds(exercise, each)]

    def _holds(self, exercise: Exercise, candidate: Candidate) -> bool:
        name = candidate.name
        could_hold_it = candidate.is_notebook or (name.suffix == PYTHON and not exercise.has_schema)
        if not could_hold_it or exercise.filename in name.exercises or _is_other_work(candidate):
            return False
        if (data := self._read(candidate)) is None:
            return False
        if name.suffix == PYTHON:
            defined = candidate.defined.intersection(exercise.to_write)
        else:
            defined = set(exercise.to_write if notebooks.answers(exercise, data) else ())
        # Another exercise's file has that stub's functions, and helpers of its own: a `merge`
        # in merge_sort.py is no answer to an exercise that asks for `add` and `merge`.
        for other in name.exercises:
            defined -= _defined_in_stub(self._starter.stubs[other])
        return len(defined) > (len(exercise.to_write) / 2 if name.exercises else 0)

    def _only_query(self, exercise: Exercise) -> list[Candidate]:
        others = (e for e in self._starter.assigned.values() if e.has_schema and e is not exercise)
        if not exercise.has_schema or not all(self._named_for[other.filename] for other in others):
            return []
        spare = (c for c in self._candidates if not (c.name.exercises or c.is_claimed))
        queries = [c for c in spare if c.name.suffix == SQL]
        # The same name in several attempts is still one file, even if Canvas adds -1 to it.
        names = {query.name.text for query in queries}
        if sum(_COPY_MARK.sub("", name) not in names - {name} for name in names) != 1:
            return []
        return [
            query
            for query in queries
            if (data := self._read(query)) and progress(exercise, data, False).level
        ]

    def _read(self, candidate: Candidate) -> bytes | None:
        if not candidate.is_read:
            candidate.is_read = True
            limit = NOTEBOOK_BYTES if candidate.is_notebook else SOURCE_BYTES
            candidate.data = data = self._files.read(candidate.file, limit)
            if candidate.is_notebook and data is not None:
                candidate.data = notebooks.slim(data)
                candidate.is_broken_notebook = candidate.data is data
        return candidate.data


def _is_other_work(candidate: Candidate) -> bool:
    """Whether it is plainly the file of an exercise that was not assigned."""
    return candidate.name.is_exact and not candidate.is_claimed


def _first_upload(
    exercise: Exercise, chosen: AnswerVersion, versions: list[AnswerVersion]
) -> Upload:
    """The earliest upload of the chosen code. A file's own date is never evidence of that."""

    def code(version: AnswerVersion) -> str | bytes:
        return fingerprint(exercise, version.data, version.candidate.is_notebook)

    def arrival(version: AnswerVersion) -> tuple[bool, int]:
        upload = version.candidate.file.upload
        return upload.marked_late, upload.order if upload.time else 0

    earlier = sorted((v for v in versions if arrival(v) < arrival(chosen)), key=arrival)
    # Work that was added by hand has no time, and so shows nothing about when it came.
    known = [v for v in earlier if v.candidate.file.upload.order != ADDED_BY_HAND]
    wanted = code(chosen) if known else None
    return next((v for v in known if code(v) == wanted), chosen).candidate.file.upload


@cache
def _defined_in_stub(path: Path) -> set[str]:
    return defined_in(path.read_text(encoding="utf-8-sig"))
