"""Writes the copy of a run that marking reads, one student at a time."""

import sqlite3
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from msgspec import json, msgpack

from grader.languages.source import Source
from grader.model.errors import BankError, DsdrillError
from grader.model.message import tr
from grader.runner import system
from grader.services.classroom.assignment import AssignedExercise
from grader.services.classroom.listings import Code
from grader.services.classroom.marking import Grade
from grader.services.classroom.review.given_marks import digest_of
from grader.services.classroom.review.stored_copy import (
    COPY,
    GradeCommand,
    StoredPart,
    StoredRun,
    StoredStudent,
    store_at,
)
from grader.services.classroom.run import GradingRun, path_from
from grader.services.classroom.views import ClassReport


class CopyWriter:
    """Drafts the copy, which takes the last one's place only if the block ends well."""

    def __init__(self, run: GradingRun) -> None:
        self._run = run
        self._path = run.options.out / COPY
        self._draft = store_at(self._path.with_suffix(".draft"))
        self._students: list[StoredStudent] = []
        self._notebooks: set[str] = set()
        self._writing = ExitStack()

    def __enter__(self) -> Self:
        self._draft.path.unlink(missing_ok=True)
        self._database = self._writing.enter_context(self._draft.writing())
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        try:
            self._writing.close()
            if kind is None:
                system.move_over(self._draft.path, self._path)
        except OSError as error:
            why = tr("Cannot write {path}: {why}. Close any program that has it open.")
            raise DsdrillError(why.format(path=self._path, why=error.strerror)) from None
        finally:
            self._draft.path.unlink(missing_ok=True)

    def add(self, grade: Grade) -> list[Code | None]:
        """Gives the code of each part, which is slow to read twice."""
        record, run = grade.student, self._run
        timed = [marked.lateness for marked in grade.parts]
        self._students.append(StoredStudent(record, grade.lateness, timed))
        codes = [run.code(record, marked.part.exercise) for marked in grade.parts]
        for marked, code in zip(grade.parts, codes, strict=True):
            key = record.keys.get(marked.part.exercise.id)
            if key and marked.part.exercise.is_manual:
                self._keep("blocks", key, msgpack.encode(marked.written))
            elif key:
                self._keep("code", key, json.encode(code and (code[0], _as_shown(code[1]))))
                self._keep("result", key, json.encode(marked.result))
        for key in set(record.notebooks.values()) - self._notebooks:
            self._notebooks.add(key)
            self._keep("blocks", key, run.answers.submission(key).data)
        return codes

    def finish(self, report: ClassReport) -> None:
        run = self._run
        stored = StoredRun(
            title=run.assignment.title,
            time=time.time(),
            command=self._command(),
            parts=list(map(_stored_part, run.assignment.parts)),
            students=self._students,
            work=run.work,
            faults=run.faults,
            pairs=[(pair.part.exercise.id, pair.match) for pair in report.pairs],
            outdated=sorted(run.outdated),
            marks=digest_of(run.marks),
            files=run.folder.top_files(),
            notes=list(map(str, report.notes)),
            installation=run.installation,
        )
        self._keep("run", "", json.encode(stored))

    def _command(self) -> GradeCommand:
        options = self._run.options

        def named(path: Path | None) -> str | None:
            return path_from(options.out, path) if path else None

        return GradeCommand(
            submissions=path_from(options.out, options.submissions),
            assignment=named(options.assignment_file),
            bank=named(options.bank),
            roster=named(options.roster),
            column=options.column,
            is_sandboxed=options.is_sandboxed,
            shows_hidden_cases=options.shows_hidden_cases,
        )

    def _keep(self, kind: str, key: str, value: bytes) -> None:
        try:
            self._database.execute(
                "INSERT OR IGNORE INTO items VALUES (?, ?, ?)", (kind, key, value)
            )
        except sqlite3.Error as error:
            raise self._draft.error(error) from None


def _as_shown(source: Source) -> Source:
    """Without what a language adds in order to run it."""
    text = source.text.encode("utf-8", "replace").decode("utf-8")
    return Source(text, source.places, helpers=source.helpers)


def _stored_part(part: AssignedExercise) -> StoredPart:
    exercise, points, label = part
    catalogue, solution = exercise.catalogue.relative_to(exercise.root).as_posix(), ""
    with suppress(BankError):  # which grading has reported
        solution = exercise.solution
    return StoredPart(
        exercise.topic, exercise.entry, catalogue, points, label, exercise.stub, solution
    )
