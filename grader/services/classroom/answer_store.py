"""The answers of one run, kept on disk so that a class of any size fits in memory."""

import pickle
import sqlite3
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from zlib import crc32

from msgspec import msgpack

from grader import languages
from grader.bank import Exercise
from grader.languages.source import Source
from grader.model.errors import StoreError
from grader.model.message import tr
from grader.model.submission import Submission
from grader.services.classroom.batches import AnswerBatch, RunSettings, exercise_digest
from grader.services.classroom.intake import ChosenAnswer
from grader.services.classroom.intake.written_cells import WrittenNotebook
from grader.services.classroom.written_answer import as_submission, within_limits

_BATCH_SIZE = 10


class AnswerStore:
    """The distinct answers of a class, each under a key."""

    def __init__(
        self, exercises: Collection[Exercise], settings: RunSettings, installation: str
    ) -> None:
        self._digests = {e.id: exercise_digest(e, settings, installation) for e in exercises}
        self._exercises = {exercise.id: exercise for exercise in exercises}
        # Of the answers that a suite grades, with the libraries that each imports.
        self._keys: dict[str, dict[str, list[str]]] = {
            exercise.id: {} for exercise in exercises if not exercise.is_manual
        }
        self._database = sqlite3.connect("")  # a temporary file, which no kill leaves behind
        self._execute("CREATE TABLE answers (key TEXT PRIMARY KEY, submission)")
        self._execute("CREATE TABLE code (key TEXT PRIMARY KEY, code)")

    def close(self) -> None:
        self._database.close()

    def add(self, exercise_id: str, answer: ChosenAnswer) -> str:
        """Gives the answer's key. Equal answers share one, and are graded once."""
        exercise = self._exercises[exercise_id]
        submission = answer.submission
        packed = msgpack.encode(submission)
        key = sha256(self._digests[exercise_id] + packed).hexdigest()
        self._execute("INSERT OR IGNORE INTO answers VALUES (?, ?)", (key, packed))
        if not exercise.is_manual:
            self._keys[exercise_id][key] = languages.libraries(exercise, submission)
        return key

    def add_notebooks(self, notebooks: Mapping[str, bytes]) -> dict[str, str]:
        """Keeps each as inert blocks, for marking. Gives the keys of those that could be read."""
        keys = {}
        for data in set(notebooks.values()):
            with suppress(ValueError, RecursionError):  # which grading reports
                blocks = within_limits(WrittenNotebook(data).numbered())
                packed = msgpack.encode(as_submission(blocks))
                keys[data] = key = sha256(packed).hexdigest()
                self._execute("INSERT OR IGNORE INTO answers VALUES (?, ?)", (key, packed))
        return {id: keys[data] for id, data in notebooks.items() if data in keys}

    def submission(self, key: str) -> Submission:
        (row,) = self._execute("SELECT submission FROM answers WHERE key = ?", (key,))
        return msgpack.decode(row[0], type=Submission)

    def code(self, key: str, exercise: Exercise) -> tuple[str, Source] | None:
        """Its language and the code in it, which is kept since a notebook is slow to read."""
        if row := self._execute("SELECT code FROM code WHERE key = ?", (key,)).fetchone():
            kept: tuple[str, Source] | None = pickle.loads(row[0])
            return kept
        submission = self.submission(key)
        source = languages.read(exercise, submission)
        code = (submission.language, source) if isinstance(source, Source) else None
        self._execute("INSERT INTO code VALUES (?, ?)", (key, pickle.dumps(code)))
        return code

    def checksum(self, key: str) -> int:
        """Unlike the key, it depends on the answer alone."""
        return crc32(b"".join(self.submission(key).files.values()))

    def queue(self, done: Collection[str]) -> "BatchQueue":
        """Answers that import the same libraries come together, to share a warm parent."""
        waiting = {
            self._exercises[id]: deque(
                k for k in sorted(keys, key=keys.__getitem__) if k not in done
            )
            for id, keys in self._keys.items()
        }
        return BatchQueue(self, waiting)

    def __len__(self) -> int:
        return sum(map(len, self._keys.values()))

    def __iter__(self) -> Iterator[str]:
        return (key for keys in self._keys.values() for key in keys)

    def _execute(self, statement: str, values: tuple[object, ...] = ()) -> sqlite3.Cursor:
        try:
            return self._database.execute(statement, values)
        except sqlite3.OperationalError as error:
            raise StoreError(
                tr(
                    "Cannot keep the answers in the folder for temporary files: {error}. Make "
                    "room there, and run again.",
                    error=error,
                )
            ) from None


class BatchQueue:
    """Hands out the answers still to be graded, so that few workers need load each exercise."""

    def __init__(self, answers: AnswerStore, waiting: dict[Exercise, deque[str]]) -> None:
        self._answers = answers
        self._waiting = waiting
        # The slow kinds first, so that what is left to share at the end is quick to load.
        self._weights = {exercise: 1.5 if _is_slow_to_load(exercise) else 1 for exercise in waiting}
        self._workers_on = dict.fromkeys(waiting, 0)

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def __iter__(self) -> Iterator[AnswerBatch]:
        batch = None
        while batch := self.after(batch):
            yield batch

    def has_any_of(self, exercise: Exercise) -> bool:
        return bool(self._waiting[exercise])

    def after(self, last: AnswerBatch | None) -> AnswerBatch | None:
        """The next batch for the worker that has just done `last`."""
        if not self._waiting:  # every question is marked by hand
            return None
        if last and self._waiting[last.exercise]:
            exercise = last.exercise
        else:
            exercise = max(self._waiting, key=self._urgency)
            self._workers_on[exercise] += 1
        keys = self._waiting[exercise]
        size = min(_BATCH_SIZE, len(keys), 1 + len(self) // 4)  # small at the end, to end together
        taken = (keys.popleft() for _ in range(size))
        answers = {key: self._answers.submission(key) for key in taken}
        return AnswerBatch(exercise, answers) if answers else None

    def _urgency(self, exercise: Exercise) -> float:
        load = len(self._waiting[exercise]) * self._weights[exercise]
        return load / (1 + self._workers_on[exercise])


def _is_slow_to_load(exercise: Exercise) -> bool:
    """Whether even its stub needs more than the one module that runs an answer."""
    return len(languages.get(exercise.language).libraries(exercise, "")) > 1
