"""One exercise's suite under one seed, ready to be run against any subject."""

import ast
import traceback
import warnings
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from math import inf
from pathlib import Path

import pytest

from grader.bank import Exercise
from grader.judge.context import Attempt, Generated, Step, Trial, WrongAnswers
from grader.judge.declarations import Mistake, Variant, declared, essential, variants
from grader.judge.pytest_session import Harness
from grader.judge.recorder import Halted, Raised
from grader.judge.subjects import Subject, Trusted
from grader.judge.suite_state import SuiteState
from grader.languages.cases import Case
from grader.languages.comparators import WRONG_FORM, Fault
from grader.model.errors import BankError, MachineError
from grader.model.results import Reason

# A test with only these fixtures learns nothing from a subject, so it does the same for each.
_SEE_NO_ANSWER = ("agree", "within", "unchanged", "random", "rng")


@dataclass
class Objection:
    """A test that made its calls one by one did not accept the last of them."""

    fault: Fault
    line: int  # of the suite


@dataclass
class Run:
    """How one test went."""

    name: str
    trial: Trial
    setback: WrongAnswers | Objection | None
    mark: object

    @property
    def passed(self) -> bool:
        return self.setback is None

    @property
    def is_essential(self) -> bool:
        return self.mark is essential

    @property
    def is_side_check(self) -> bool:
        """Marked as one, or about nothing but an unchanged input, a budget or an exception."""
        return self.mark is not None or not self.trial.checks_values

    @property
    def smallest(self) -> Attempt:
        assert isinstance(self.setback, WrongAnswers)
        return min(self.setback.wrong.values(), key=lambda attempt: len(attempt.case.packed))

    @property
    def reason(self) -> Reason | None:
        if isinstance(self.setback, WrongAnswers):
            return self.smallest.fault.reason
        return self.setback.fault.reason if self.setback else None


class Examiner:
    def __init__(self, harness: Harness, exercise: Exercise, seed: int) -> None:
        self.exercise = exercise
        self.seed = seed
        self._harness = harness
        modules, self._items = harness.collect(exercise)
        self.module, self.state = modules[0], SuiteState(modules)
        self.names = [_claim(item) for item in self._items]
        self.points = [_points(exercise, item) for item in self._items]
        if not sum(self.points):
            raise BankError(f"{exercise.id}: its tests are worth no points.")
        self.mistakes = variants(self.module, Mistake)
        self._memories: dict[int, dict[int, Generated]] = defaultdict(dict)
        self._steps: dict[int, list[Step]] = {}
        self._subjects: dict[Variant | None, Trusted] = {}
        self._trusted_runs: dict[tuple[Variant | None, int], Run] = {}

    @cached_property
    def reference(self) -> Trusted:
        return Trusted(self.exercise)

    def run(self, position: int, subject: Subject) -> Run:
        run = self._run(position, subject)
        # Unless it merely differs from the reference, a test might be failing everybody.
        differs = isinstance(run.setback, WrongAnswers) and run.setback.standard.needs_reference
        if not run.passed and (run.trial.met_wrong_form or not differs):
            self._require_reference_to_pass(position)
        return run

    def run_variant(self, position: int, variant: Variant | None) -> Run:
        """How a test goes for a mistake, an alternative or, given None, the reference."""
        if (variant, position) in self._trusted_runs:
            pass
        elif self.state.has_changed():
            self._run_on_a_copy(variant)
        else:
            self._trusted_runs[variant, position] = self._run(position, self.subject(variant))
        return self._trusted_runs[variant, position]

    def _run_on_a_copy(self, variant: Variant | None) -> None:
        """A suite that keeps state needs all its tests run in order, and on one subject only."""
        copy = Examiner(self._harness, self.exercise, self.seed)
        its_own = variant and next(
            other for other in variants(copy.module, Variant) if other.name == variant.name
        )
        for position in range(len(self.names)):
            self._trusted_runs[variant, position] = copy._run(position, copy.subject(its_own))

    def subject(self, variant: Variant | None) -> Trusted:
        if variant not in self._subjects:
            self._subjects[variant] = Trusted(self.exercise, *filter(None, [variant]))
        return self._subjects[variant]

    def cases_made(self) -> list[Case]:
        """The cases of the tests that have been run so far."""
        batches = (batch for memory in self._memories.values() for batch in memory.values())
        return [case for batch in batches for case in batch.cases]

    def _run(self, position: int, subject: Subject) -> Run:
        item, name = self._items[position], self.names[position]
        seed_text = f"{self.seed}/{self.exercise.id}/{item.name}"
        trial = Trial(self.exercise, subject, self.reference, seed_text, self._memories[position])
        longer = item.get_closest_marker("seconds")
        subject.begin_test(longer.args[0] if longer else None)
        self.reference.begin_test()
        trial.seed_global_randomness()
        setback: WrongAnswers | Objection | None = None
        try:
            # Whatever numpy makes of a wrong answer, the verdict says it better.
            with warnings.catch_warnings(action="ignore"):
                self._carry_out(position, trial)
        except WrongAnswers as wrong:
            setback = wrong.with_traceback(None)
        except MachineError:  # from `begin_test`
            raise
        except BankError as error:
            raise self._suite_fault(name, str(error)) from error
        except (Exception, Halted, pytest.fail.Exception, pytest.skip.Exception) as error:
            if not trial.party.made and not trial.cases_judged:
                raise self._suite_fault(name, f"it raised {error!r}") from error
            setback = self._objection(error, trial)
        return Run(name, trial, setback, declared(item.function))

    def _carry_out(self, position: int, trial: Trial) -> None:
        if position in self._steps:
            trial.replay(self._steps[position])
            return
        item = self._items[position]
        self._harness.run(item, trial, self.exercise.is_sql)
        parameters = item.callspec.params if hasattr(item, "callspec") else ()
        if trial.is_replayable and set(item.fixturenames) <= {*_SEE_NO_ANSWER, *parameters}:
            self._steps[position] = trial.steps

    def _objection(self, error: BaseException, trial: Trial) -> Objection:
        frames = traceback.walk_tb(error.__traceback__)
        suite = str(self.exercise.suite_path)
        line = next((line for frame, line in frames if frame.f_code.co_filename == suite), 0)
        last_error = trial.party.made[-1].outcome.reply.error if trial.party.made else None
        wanted = _exception_wanted(self.exercise.suite_path, line)
        should_raise = f"It should have raised {wanted}." if wanted else ""
        if last_error and isinstance(error, Raised | Halted):
            explanation = should_raise if isinstance(error, Raised) else ""
            return Objection(Fault(explanation, last_error.cause), line)
        if not isinstance(error, AssertionError | pytest.fail.Exception):
            return Objection(Fault(WRONG_FORM), line)
        did_not_raise = str(error).startswith("DID NOT RAISE")
        return Objection(Fault(should_raise if did_not_raise and wanted else str(error)), line)

    def _require_reference_to_pass(self, position: int) -> None:
        run = self.run_variant(position, None)
        if isinstance(run.setback, WrongAnswers):
            fault = run.smallest.fault
            why = f"{fault.explanation or fault.reason} {run.trial.met_wrong_form or ''}"
        elif run.setback:
            errors = (made.outcome.reply.error for made in run.trial.party.made[-1:])
            what = next((error.message for error in errors if error), None) or run.reason
            why = f"line {run.setback.line}: {run.setback.fault.explanation or what}"
        else:
            return
        raise self._suite_fault(run.name, f"the reference does not pass it ({why.strip()})")

    def _suite_fault(self, test: str, what: str) -> BankError:
        return BankError(
            f'{self.exercise.id}: the test "{test}" is at fault under seed {self.seed}, '
            f"not the submission: {what}."
        )


@cache
def _exception_wanted(suite: Path, line: int) -> str | None:
    """The exception that a `pytest.raises` block around this line of the suite waits for."""
    for node in ast.walk(ast.parse(suite.read_bytes())):
        if isinstance(node, ast.With) and node.lineno <= line <= (node.end_lineno or 0):
            match node.items[0].context_expr:
                case ast.Call(ast.Attribute(attr="raises"), [kinds, *_]):
                    return ast.unparse(kinds).strip("()").replace(", ", " or ")
    return None


def _points(exercise: Exercise, item: pytest.Function) -> float:
    marker = item.get_closest_marker("points")
    match marker.args if marker else (1,):
        case [int(points) | float(points)] if 0 <= points < inf:
            return points
    raise BankError(f"{exercise.id}: the points of {item.name} must be one number, 0 or more.")


def _claim(item: pytest.Function) -> str:
    """A test's name as the learner reads it: its docstring, or else its words."""
    docstring = (item.function.__doc__ or "").strip().partition("\n")[0]
    claim = docstring or item.originalname.removeprefix("test_").replace("_", " ")
    return f"{claim} ({item.callspec.id})" if hasattr(item, "callspec") else claim
