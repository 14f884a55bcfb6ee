"""Puts a failed test into words and exhibits that a learner can act on."""

import ast
import re
from functools import cache, partial

import msgspec

from grader.bank import Exercise
from grader.judge.context import Attempt, WrongAnswers
from grader.judge.loaded_suite import Objection, Run
from grader.judge.recorder import Made
from grader.judge.subjects import Subject
from grader.languages import Source
from grader.languages.cases import Case
from grader.languages.comparators import Exhibits, Standard
from grader.languages.display import show
from grader.languages.explainer import Adviser
from grader.model.results import Failure
from grader.runner import codec
from grader.runner.host.process import Outcome
from grader.runner.protocol import Watch

KEEPS_STATE = (
    "Your code keeps state between calls. Look for a mutable default argument, "
    "such as `result=[]`, or a global that is never reset."
)
_NONE = codec.encode(None)
_CALL_WIDTH = 72
_CALLS_SHOWN = 3


class Explainer:
    def __init__(self, exercise: Exercise, source: Source) -> None:
        self._exercise = exercise
        self._adviser = Adviser(exercise, source)

    def failed_file(self, outcome: Outcome) -> Failure:
        assert outcome.reply.error
        error = outcome.reply.error
        reason, explanation, exhibits = self._adviser.describe(error, Watch())
        is_plain_already = (
            reason in ("syntax", "rule", "not_started") or "ImportError" in error.types
        )
        if not (self._exercise.is_sql or is_plain_already):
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

    def failed_test(self, run: Run, look_closer: bool = True) -> Failure:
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
        if look_closer and failure.reason in ("wrong", "raised") and self._is_right_alone(run):
            failure.reason = "state"
            failure.explanation = "This call is right when it is made alone, but not after others."
        return failure

    def at_its_clearest(self, run: Run, failure: Failure, mistake: Subject | None) -> Failure:
        """The failure that is read first is worth more work. It must still show the mistake."""
        return failure

    def _is_right_alone(self, run: Run) -> bool:
        assert isinstance(run.setback, WrongAnswers)
        attempt = run.smallest
        if attempt.call is None:
            return False
        run.trial.party.subject.begin_test()
        (outcome,) = run.trial.party.run([msgspec.structs.replace(attempt.call, alone=True)])
        return run.trial.fault(run.setback.standard, attempt.case, outcome.reply) is None

    def _attempt(self, attempt: Attempt, standard: Standard) -> Failure:
        reply, (explanation, reason) = attempt.outcome.reply, attempt.fault
        calls, exhibits = self._inputs(attempt)
        try:
            if not reply.error or reply.error.cause == "raised":
                exhibit = partial(standard.exhibits, attempt.case, reply)
                is_plain = standard.needs_reference and not reply.error
                exhibits += (
                    attempt.case.remember("exhibits", reply.value, exhibit)
                    if is_plain
                    else exhibit()
                )
        except Exception:  # too strange an answer to show
            exhibits.append(("got", "<a value that cannot be shown>"))
        if reply.error:
            reason, advice, where = self._adviser.describe(reply.error, attempt.made[-1].watch)
            explanation = f"{explanation} {advice}".strip()
            exhibits += where
        elif reply.value == _NONE and standard.judges_values and "raised" not in explanation:
            declared = self._declared(attempt.made[-1])
            if not (declared and declared.returns and "None" in ast.unparse(declared.returns)):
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
        made = attempt.made[-2 * _CALLS_SHOWN :]
        # Nothing uses what the last call returned, so it needs no name.
        made[-1:] = [last._replace(name=last.name.rpartition(" = ")[2]) for last in made[-1:]]
        return [self._call(call, exhibits) for call in made], exhibits

    def _call(self, made: Made, exhibits: Exhibits) -> str:
        """The call as one line. Arguments that do not fit are named, and shown below it."""
        if made.case is None:
            return made.name
        declared = self._declared(made)
        names = [a.arg for a in declared.args.args if a.arg != "self"] if declared else []
        names = names + [f"argument {at + 1}" for at in range(len(names), len(made.case.args))]
        given = [("", *pair) for pair in zip(names, made.case.args, strict=False)]
        given += [(f"{name}=", name, value) for name, value in made.case.kwargs.items()]
        room = _CALL_WIDTH - len(made.name) - 3 * len(given)  # each later one needs some
        parts = []
        for keyword, name, value in given:
            shown = made.case.remember(("shown", keyword + name), b"", partial(show, value))
            if not isinstance(shown, str) or len(shown) > max(room, len(name) + 4):
                while any(label == name and other != shown for label, other in exhibits):
                    name += "'"
                if (name, shown) not in exhibits:
                    exhibits.append((name, shown))
                shown = name
            parts.append(keyword + shown)
            room -= len(parts[-1]) + 2
        return f"{made.name}({', '.join(parts)})"

    def _declared(self, made: Made) -> ast.FunctionDef | None:
        return _functions(self._exercise.stub).get(re.split(r"[. ]", made.name)[-1])


@cache
def _functions(stub: str) -> dict[str, ast.FunctionDef]:
    """The stub's functions and methods, with each __init__ under its class's name."""
    found = {}
    for parent in ast.walk(ast.parse(stub)):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.FunctionDef):
                found[getattr(parent, "name", "") if node.name == "__init__" else node.name] = node
    return found
