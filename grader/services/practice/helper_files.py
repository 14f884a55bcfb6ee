"""Adds to an answer on disk the helper files that lie beside it."""

from collections.abc import Collection
from pathlib import Path

from grader import languages
from grader.model.submission import Submission
from grader.services.practice.workspace import read_answer


def with_helpers_in(
    folder: Path, submission: Submission, private: Collection[Path] = ()
) -> Submission:
    """Nothing is taken from the `private` folders, even through a link."""

    def read(name: str) -> bytes | None:
        path = folder / name
        try:
            if not path.is_file() or any(
                path.resolve().is_relative_to(p.resolve()) for p in private
            ):
                return None
            return read_answer(path)
        except OSError:  # then its import fails, and is named
            return None

    return languages.with_helpers(submission, read)
