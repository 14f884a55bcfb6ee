"""Says what an error, a crash or a passed limit means, and where in the file it arose."""

import re
import unicodedata

from grader.bank import Exercise
from grader.languages import Source
from grader.languages.comparators import Exhibits
from grader.languages.sql import dialects
from grader.languages.sql.text import code_of
from grader.model.results import Drawing, Reason
from grader.runner import limits
from grader.runner.protocol import Error, Watch

_FULL_WIDTH = re.compile("[\uff01-\uff5e\u2018\u2019\u201c\u201d\u3001\u3002\u3010\u3011]")
_PLAIN_MARKS = dict(zip("‘’“”、。【】", "''\"\",.[]", strict=True))


class Adviser:
    def __init__(self, exercise: Exercise, source: Source) -> None:
        self._exercise = exercise
        self._source = source

    def describe(self, error: Error, watch: Watch) -> tuple[Reason, str, Exhibits]:
        exhibits: Exhibits = []
        if error.cause in ("raised", "syntax"):
            text = ": ".join(filter(None, [*error.types[:1], error.message[:1500]]))
            exhibits.append(("error", text))
        if error.frames:
            exhibits.append(("at", self._traceback(error)))
        return error.cause, self._advice(error, watch), exhibits

    def _traceback(self, error: Error) -> Drawing:
        source = self._source.text.split("\n")
        lines = []
        for number, function, times in error.frames[-8:]:
            place = self._source.place(self._exercise.filename, number)
            place += f", in {function[:40]}" if function not in ("", "<module>") else ""
            lines.append(place + (f" ({times} times)" if times > 1 else ""))
            if 0 < number <= len(source):
                lines.append("  " + source[number - 1].expandtabs(4).strip()[:200])
        return Drawing(lines)

    def _advice(self, error: Error, watch: Watch) -> str:
        match error.cause:
            case "raised" | "syntax":
                return self._advice_on_exception(error, watch)
            case "rule":
                return f"Against the rules of this exercise: {error.message}. The score is 0."
            case "budget" if error.message == "lines":
                return f"Too much work: stopped after running {watch.lines or 0:,} of your lines."
            case "budget" if error.message == "work":
                return (
                    "Too much work: it grows too fast with the size of the input. This counts "
                    "your lines, and the items that numpy and Python copy or scan for you."
                )
            case "budget" if error.message == "uncounted":
                return "The work could not be counted, because the code turned tracing off."
            case "budget":
                return f"Too much work: stopped after {watch.comparisons or 0:,} comparisons."
            case "crash":
                return f"Crashed: {error.message}."
            case "timeout":
                loop = "a join or recursion" if self._exercise.is_sql else "a loop"
                return f"Timed out ({error.message}). It is too slow, or {loop} never ends."
            case "memory":
                return out_of_memory(error.message[:20])
            case "output":
                limit = _megabytes(limits.PRINTED_BYTES_PER_TEST)
                return (
                    f"Stopped at the output limit: it printed more than {limit} in one test, "
                    f"or wrote more than {_megabytes(limits.WRITTEN_BYTES_PER_TEST)} to files."
                )
            case "too_large" if self._exercise.is_sql:
                return f"The result is past the size limit of {limits.RESULT_ROWS:,} rows."
            case "too_large":
                return (
                    f"The answer is too large, or contains itself. The limit is "
                    f"{limits.ANSWER_VALUES:,} values or {_megabytes(limits.ANSWER_BYTES)}."
                )
        return error.message[:1500]

    def _advice_on_exception(self, error: Error, watch: Watch) -> str:
        if self._exercise.is_sql:
            return advice_on_sql(self._source.text, error.message)
        match error.types[:1]:
            case _ if error.cause == "syntax":
                return _advice_on_punctuation(error.message)
            case ["EOFError"]:
                return "There is no input to read: the values come in as arguments."
            case ["ModuleNotFoundError"] if self._is_banned(error.message):
                return "That package is not installed, and the rules forbid using it anyway."
            case ["ModuleNotFoundError"]:
                return (
                    "That package is not installed where dsdrill runs. Your own files cannot "
                    "be imported either: an answer is one file."
                )
            case ["RecursionError"] if watch.depth:
                return f"Calls may nest only {watch.depth} deep here."
            case ["RecursionError"]:
                return "The recursion goes too deep. Does every call get closer to a base case?"
        return ""

    def _is_banned(self, import_error: str) -> bool:
        package = re.search(r"'(\w+)", import_error)
        return package is not None and f"{package[1]}.*" in self._exercise.entry.banned


def out_of_memory(limit: str = "") -> str:
    return f"Stopped at the memory limit of {limit or _megabytes(limits.MEMORY_BYTES)}."


def advice_on_sql(source: str, error: str) -> str:
    return _advice_on_punctuation(code_of(source)) or dialects.advice(source, error)


def _advice_on_punctuation(text: str) -> str:
    if not (found := _FULL_WIDTH.search(text)):
        return ""
    plain = _PLAIN_MARKS.get(found[0]) or unicodedata.normalize("NFKC", found[0])
    return f"{found[0]} is full-width or typographic punctuation. Type the plain {plain} instead."


def _megabytes(size: int) -> str:
    return f"{size // limits.MB} MB"
