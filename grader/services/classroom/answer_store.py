"""The answers of one run, kept on disk so that a class of any size fits in memory."""

import sqlite3
from collections import deque
from collections.abc import Collection, Iterator
from hashlib import sha256
from zlib import crc32

from msgspec import msgpack

from grader import languages
from grader.bank import Exercise
from grader.model.errors import StoreError
from grader.model.submission import Submission
from grader.services.classroom.batches import (
    AnswerBatch,
    RunSettings,
    StoredAnswer,
    exercise_digest,
)
from grader.services.classroom.intake import ChosenAnswer

_BATCH_SIZE = 10


class AnswerStore:
    def __init__(self, exercises: Collection[Exercise], settings: RunSettings) -> None:
        self._digests = {exercise.id: exercise_digest(exercise, settings) for exercise in exercises}
        self._exercises = {exercise.id: exercise for exercise in exercises}
        self._keys: dict[str, dict[str, list[str]]] = {id: {} for id in self._exercises}
        self._database = sqlite3.connect("")  # a temporary file, which no kill leaves behind
        self._execute("CREATE TABLE works (key TEXT PRIMARY KEY, submission)")

    def close(self) -> None:
        self._database.close()

    def add(self, exercise_id: str, answer: ChosenAnswer) -> str:
        """Gives the answer's key. Equal answers share one, and are graded once."""
        exercise = self._exercises[exercise_id]
        submission = exercise.submission(answer.data, answer.filename)
        packed = msgpack.encode(submission)
        key = sha256(self._digests[exercise_id] + packed).hexdigest()
        self._execute("INSERT OR IGNORE INTO works VALUES (?, ?)", (key, packed))
        self._keys[exercise_id][key] = languages.libraries(exercise, submission)
        return key

    def answer(self, key: str) -> StoredAnswer:
        (row,) = self._execute("SELECT * FROM works WHERE key = ?", (key,))
        return StoredAnswer(key, msgpack.decode(row[1], type=Submission))

    def checksum(self, key: str) -> int:
        """Unlike the key, it depends on the answer alone."""
        return crc32(self.answer(key).submission.data)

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
                f"Cannot keep the answers in the folder for temporary files: {error}. "
                "Make room there, and run again."
            ) from None


class BatchQueue:
    """Hands out the answers still to be graded, so that few workers need load each exercise."""

    def __init__(self, answers: AnswerStore, waiting: dict[Exercise, deque[str]]) -> None:
        self._answers = answers
        self._waiting = waiting
        self._workers_on = dict.fromkeys(waiting, 0)

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def __iter__(self) -> Iterator[AnswerBatch]:
        batch = None
        while batch := self.after(batch):
            yield batch

    def after(self, last: AnswerBatch | None) -> AnswerBatch | None:
        """The next batch for the worker that has just done `last`."""
        if last and self._waiting[last.exercise]:
            exercise = last.exercise
        else:
            exercise = max(self._waiting, key=self._urgency)
            self._workers_on[exercise] += 1
        keys = self._waiting[exercise]
        size = min(_BATCH_SIZE, len(keys), 1 + len(self) // 4)  # small at the end, to end together
        answers = [self._answers.answer(keys.popleft()) for _ in range(size)]
        return AnswerBatch(exercise, answers) if answers else None

    def _urgency(self, exercise: Exercise) -> float:
        # The slow kinds first, so that what is left to share at the end is quick to load.
        is_slow = exercise.has_schema or "import pandas" in exercise.stub
        return (
            len(self._waiting[exercise])
            * (1.5 if is_slow else 1)
            / (1 + self._workers_on[exercise])
        )
