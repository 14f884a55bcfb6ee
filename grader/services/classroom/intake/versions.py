"""The versions of an answer: what each holds, and which is the latest."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from grader import languages
from grader.bank import Exercise
from grader.languages import notebooks
from grader.languages.analysis import Analyzer, Completion, WorkLevel
from grader.languages.source import Source, text_of
from grader.model.message import tr
from grader.model.submission import NOTEBOOK, Submission
from grader.services.classroom.intake.entries import RefusedError
from grader.services.classroom.intake.filenames import LANGUAGES, Filename, copy_number, is_backup
from grader.services.classroom.intake.student_files import StudentFile

# Files that were copied or unpacked together have dates this close, in an order that is chance.
_SAME_SECONDS = 5


class Candidate:
    """A file that could be an answer."""

    def __init__(self, file: StudentFile, name: Filename) -> None:
        self.file = file
        self.name = name
        self.is_notebook = name.suffix == NOTEBOOK
        self.is_claimed = False  # by some exercise, even if a later file counts instead
        self.is_read = False
        self.data: bytes | None = None
        self.is_broken_notebook = False

    @cached_property
    def defined(self) -> set[str]:
        """The functions and classes of a file that has been read, and is no notebook."""
        text = text_of(self.data or b"")[0]
        return languages.get(LANGUAGES[self.name.suffix]).defined_in(text)

    @cached_property
    def assigned(self) -> set[str]:
        """Its variables."""
        text = text_of(self.data or b"")[0]
        return languages.get(LANGUAGES[self.name.suffix]).assigned_in(text)

    @cached_property
    def backup_marks(self) -> int:
        """How many names in its path say that it was put aside."""
        return (self.name.copy < 0) + sum(map(is_backup, self.file.parts[:-1]))

    @cached_property
    def modified(self) -> float:
        with suppress(RefusedError):  # reading it will say so
            return self.file.entry.modified()
        return 0


class AnswerVersion:
    """A file as an answer to one exercise. Parsing is slow, so it waits until it is needed."""

    def __init__(self, exercise: Exercise, candidate: Candidate, submission: Submission) -> None:
        self._exercise = exercise
        self.candidate = candidate
        self.upload = candidate.file.upload
        self.submission = submission

    @cached_property
    def completion(self) -> Completion:
        source = languages.read(self._exercise, self.submission)
        if not isinstance(source, Source):
            is_missing = source.reason in ("missing", "not_started")
            return Completion(WorkLevel.UNTOUCHED if is_missing else WorkLevel.DOUBTFUL)
        if self._exercise.entry.imported_from and self.candidate.is_notebook:
            return Completion(WorkLevel.UNTOUCHED if source.is_untouched else WorkLevel.WORK)
        found = _analyzer(self._exercise, self.submission.language).completion(source.text)
        # Only in a notebook that is named for it does a query need no label.
        needs_label = self.candidate.is_notebook and not self.candidate.name.is_exact
        if needs_label and not notebooks.answers(self._exercise, self.submission.data):
            return found._replace(level=min(found.level, WorkLevel.DOUBTFUL))
        return found

    @cached_property
    def is_asked(self) -> bool:
        """Whether it is a notebook that was released with this question."""
        holds_it = notebooks.answers if self._exercise.entry.imported_from else notebooks.asks
        return self.candidate.is_notebook and holds_it(self._exercise, self.submission.data)

    @property
    def is_work(self) -> bool:
        return self.completion.level is WorkLevel.WORK

    @cached_property
    def code(self) -> str | bytes:
        """Equal for versions that differ only in comments, layout, outputs or unrelated code."""
        source = languages.read(self._exercise, self.submission)
        if not isinstance(source, Source):
            return self.submission.data
        return _analyzer(self._exercise, self.submission.language).normalized(source)


@lru_cache(maxsize=512)
def _analyzer(exercise: Exercise, language: str) -> Analyzer:
    return languages.get(language).analyzer(exercise)


def latest(candidates: Sequence[Candidate], exercise_file: str) -> tuple[Candidate, str]:
    """The one that counts, and the end of a sentence that says why."""

    def family(candidate: Candidate) -> tuple[bool, str]:
        return exercise_file in candidate.name.exercises, candidate.name.suffix

    def copies_behind(candidate: Candidate) -> int:
        # The 2 of hw-2.ipynb does not make it later than merge_sort.py.
        copies = (other.name.copy for other in left if family(other) == family(candidate))
        return candidate.name.copy - max(copies)

    is_latest = tr("as the latest")
    steps: list[tuple[Callable[[Candidate], float], int, str]] = [
        (lambda c: -c.backup_marks, 0, tr("because the names mark the rest as older")),
        (lambda c: c.file.upload.order, 0, is_latest),
        (lambda c: c.file.zip_copy, 0, is_latest),
        (copies_behind, 0, is_latest),
        (lambda c: c.modified, _SAME_SECONDS, tr("as the latest by the files' dates")),
    ]
    left = list(candidates)
    for measure, margin, reason in steps:
        if len(left) == 1:
            break
        values = [measure(candidate) for candidate in left]
        least = max(values) - margin
        left = [c for c, value in zip(left, values, strict=True) if value >= least]
        if len(left) == 1:
            return left[0], reason

    def plainness(candidate: Candidate) -> tuple[bool, int, bool, int, str]:
        parts = candidate.file.parts
        is_named, copies = family(candidate)[0], sum(map(copy_number, parts[:-1]))
        return is_named, -len(parts), candidate.name.is_exact, copies, candidate.file.path

    best = max(left, key=plainness)
    return best, tr("by its name and place, as nothing shows which is the latest")
