"""Puts a failed test into words and exhibits that a learner can act on."""

import ast
import re
import unicodedata
from functools import cached_property

import msgspec

from grader.bank import Exercise
from grader.judge.cases import Case
from grader.judge.databases import columns_of
from grader.judge.display import show, sql_table
from grader.judge.examiner import Objection, Run
from grader.judge.party import Made
from grader.judge.standards import Exhibits, Standard
from grader.judge.trial import Attempt, WrongAnswers
from grader.results import Drawing, Failure, Reason
from grader.runner import codec, limits
from grader.runner.messages import Error, Watch
from grader.runner.process import Outcome

KEEPS_STATE = (
    "Your code keeps state between calls. Look for a mutable default argument, "
    "such as `result=[]`, or a global that is never reset."
)
_NONE = codec.encode(None)
_CALL_WIDTH = 72
_CALLS_SHOWN = 3
_FULL_WIDTH = re.compile("[\uff01-\uff5e\u2018\u2019\u201c\u201d\u3001\u3002\u3010\u3011]")
_PLAIN_MARKS = dict(zip("‘’“”、。【】", "''\"\",.[]", strict=True))
_SQL_STRING_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)


class Explainer:
    def __init__(self, exercise: Exercise, source: str) -> None:
        self._exercise = exercise
        self._source = source

    def failed_file(self, outcome: Outcome) -> Failure:
        assert outcome.reply.error
        error = outcome.reply.error
        reason, explanation, exhibits = self._error(error, Watch())
        is_python = not self._exercise.is_sql
        if is_python and reason not in ("syntax", "rule", "not_started"):
            explanation += (
                " This happened while your file was being imported. Put code that tries"
                ' things out under `if __name__ == "__main__":`.'
            )
        return Failure(
            reason=reason,
            exhibits=exhibits,
            explanation=explanation.strip(),
            printed=outcome.printed,
        )

    def failed_test(self, run: Run, retry_alone: bool = True) -> Failure:
        if isinstance(run.setback, Objection):
            made = run.trial.party.made[-_CALLS_SHOWN:]
            if not made:
                return Failure(reason="wrong", explanation=run.setback.fault.explanation)
            # Earlier calls matter only where they built the object that the last one used.
            made = made if "." in made[-1].name else made[-1:]
            case = made[-1].case or Case([], run.trial.party.lent)
            attempt = Attempt(case, made, made[-1].outcome, None, run.setback.fault)
            return self._attempt(attempt, Standard())
        assert isinstance(run.setback, WrongAnswers)
        failure = self._attempt(run.smallest, run.setback.standard)
        if retry_alone and failure.reason in ("wrong", "raised") and self._is_right_alone(run):
            failure.reason = "state"
            failure.explanation = "This call is right when it is made alone, but not after others."
        return failure

    def _is_right_alone(self, run: Run) -> bool:
        assert isinstance(run.setback, WrongAnswers)
        attempt = run.smallest
        if attempt.call is None or self._exercise.is_sql:
            return False
        run.trial.party.subject.begin_test()
        (outcome,) = run.trial.party.run([msgspec.structs.replace(attempt.call, alone=True)])
        return run.trial.fault(run.setback.standard, attempt.case, outcome.reply) is None

    def _attempt(self, attempt: Attempt, standard: Standard) -> Failure:
        reply, (explanation, reason) = attempt.outcome.reply, attempt.fault
        calls, exhibits = self._inputs(attempt)
        try:
            exhibits += standard.exhibits(attempt.case, reply)
        except Exception:  # too strange an answer to show
            exhibits.append(("got", "<a value that cannot be shown>"))
        if reply.error:
            reason, explanation, where = self._error(reply.error, attempt.made[-1].watch)
            exhibits += where
        elif reply.value == _NONE and standard.judges_values and "raised" not in explanation:
            explanation = "It returned None. Did you forget `return`?"
        return Failure(
            reason=reason,
            calls=calls,
            exhibits=exhibits,
            explanation=explanation,
            printed=attempt.outcome.printed,
        )

    def _inputs(self, attempt: Attempt) -> tuple[list[str], Exhibits]:
        exhibits: Exhibits = []
        if not self._exercise.is_sql:
            made = attempt.made[-2 * _CALLS_SHOWN :]
            return [self._call(call, exhibits) for call in made], exhibits
        for table, rows in attempt.case.args[0].database.items():
            columns = columns_of(rows)
            shown = sql_table(columns, [[row.get(name) for name in columns] for row in rows])
            exhibits.append((table, shown if rows else "(no rows)"))
        return [], exhibits

    def _call(self, made: Made, exhibits: Exhibits) -> str:
        """The call as one line. Arguments that do not fit are named, and shown below it."""
        if made.case is None:
            return made.name
        names = self._parameters.get(re.split(r"[. ]", made.name)[-1], [])
        names = names + [f"argument {at + 1}" for at in range(len(names), len(made.case.args))]
        given = [("", *pair) for pair in zip(names, made.case.args, strict=False)]
        given += [(f"{name}=", name, value) for name, value in made.case.kwargs.items()]
        room = _CALL_WIDTH - len(made.name)
        parts = []
        for keyword, name, value in given:
            shown = show(value)
            if not isinstance(shown, str) or len(shown) > max(room, len(name) + 4):
                while any(label == name and other != shown for label, other in exhibits):
                    name += "'"
                if (name, shown) not in exhibits:
                    exhibits.append((name, shown))
                shown = name
            parts.append(keyword + shown)
            room -= len(parts[-1]) + 2
        return f"{made.name}({', '.join(parts)})"

    @cached_property
    def _parameters(self) -> dict[str, list[str]]:
        """The parameter names of each function, method and class in the stub."""
        found = {}
        for parent in ast.walk(ast.parse(self._exercise.stub)):
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.FunctionDef):
                    name = getattr(parent, "name", "") if node.name == "__init__" else node.name
                    found[name] = [a.arg for a in node.args.args if a.arg != "self"]
        return found

    def _error(self, error: Error, watch: Watch) -> tuple[Reason, str, Exhibits]:
        exhibits: Exhibits = []
        if error.cause in ("raised", "syntax"):
            text = ": ".join(filter(None, [*error.types[:1], error.message[:1500]]))
            exhibits.append(("error", text))
        if error.frames:
            exhibits.append(("at", self._traceback(error)))
        return error.cause, self._advice(error, watch), exhibits

    def _traceback(self, error: Error) -> Drawing:
        source = self._source.split("\n")
        lines = []
        for number, function, times in error.frames[-8:]:
            place = f"{self._exercise.filename}, line {number}"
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
            case "budget":
                return f"Too much work: stopped after {watch.comparisons or 0:,} comparisons."
            case "crash":
                return f"Crashed: {error.message}."
            case "timeout":
                seconds = self._exercise.entry.test_seconds or limits.TEST_SECONDS
                loop = "a join or recursion" if self._exercise.is_sql else "a loop"
                return f"Timed out (a test has {seconds:g} s). Look for {loop} that never ends."
            case "memory":
                return f"Stopped at the memory limit of {_megabytes(limits.MEMORY_BYTES)}."
            case "output":
                limit = _megabytes(limits.PRINTED_BYTES_PER_TEST)
                return f"Stopped at the output limit: it printed more than {limit} in one test."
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
            return _advice_on_punctuation(_SQL_STRING_OR_COMMENT.sub("", self._source))
        match error.types[:1]:
            case _ if error.cause == "syntax":
                return _advice_on_punctuation(error.message)
            case ["EOFError"]:
                return "There is no input to read: the values come in as arguments."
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


def _advice_on_punctuation(text: str) -> str:
    if not (found := _FULL_WIDTH.search(text)):
        return ""
    plain = _PLAIN_MARKS.get(found[0]) or unicodedata.normalize("NFKC", found[0])
    return f"{found[0]} is full-width or typographic punctuation. Type the plain {plain} instead."


def _megabytes(size: int) -> str:
    return f"{size // limits.MB} MB"
