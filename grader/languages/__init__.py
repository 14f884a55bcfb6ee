"""Gets the code to grade out of a submitted file. Runs none of it."""

from grader.bank import Exercise
from grader.languages.source import Source, decode
from grader.model.results import Failure

__all__ = ["Source", "read"]


def read(exercise: Exercise, data: bytes, is_notebook: bool = False) -> Source | Failure:
    """The code, or the failure that says why there is none."""
    if is_notebook:
        from grader.languages.notebooks import answer_in

        return answer_in(exercise, data)
    text = decode(exercise.filename, data, exercise.is_sql)
    return text if isinstance(text, Failure) else Source(text)
