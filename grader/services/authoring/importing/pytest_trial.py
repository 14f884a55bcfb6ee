"""Tries a draft's tests on its reference in the sandbox, as if a student had handed that in."""

from typing import NamedTuple

from grader import languages
from grader.bank import Exercise
from grader.judge import Judge
from grader.judge.failures import describe
from grader.judge.plain.suite import PlainSuite
from grader.judge.subjects import Disqualified
from grader.model.errors import BankError
from grader.model.message import tr
from grader.model.results import Failure
from grader.runner.limits import Limits
from grader.services.authoring.importing.draft import Draft
from grader.services.authoring.importing.saving import staged
from grader.services.authoring.parallel import sandbox_fault
from grader.services.workers import Worker

_PATIENCE = Limits(seconds=60)


class Trial(NamedTuple):
    """What the tests of a draft do here, by their ids."""

    seconds: dict[str, float]  # of those that the reference passes
    failures: dict[str, str]
    passed_by_stub: list[str]
    examples_hold: bool


def try_draft(draft: Draft) -> Trial:
    with staged(draft) as bank:
        (exercise,) = bank.exercises
        with Worker(None if sandbox_fault(exercise) else [bank.root]) as worker:
            return worker.run(_try, exercise)


def _try(judge: Judge, exercise: Exercise) -> Trial:
    judge.limits = _PATIENCE
    suite, language = judge.suite(exercise, 0), languages.get(exercise.language)
    assert isinstance(suite, PlainSuite)
    source = language.read(exercise, exercise.submission(exercise.solution.encode("utf-8")))
    if isinstance(source, Failure):
        raise _does_not_load(source)
    explainer = language.explainer(exercise, source)
    seconds, failures = {}, {}
    with judge.start(exercise, exercise.language, source) as subject:
        try:
            outcomes = suite.outcomes(subject)
        except Disqualified as disqualified:
            raise _does_not_load(explainer.failed_file(disqualified.outcome)) from None
        for test in suite.tests:
            runs = (suite.run_as_it_is(test, one) for one in (subject, suite.subject(None)))
            if failed := next((run for run in runs if run.failure), None):
                failures[suite.ids[test]] = describe(failed, explainer).in_short[:300]
            else:
                seconds[suite.ids[test]] = outcomes[suite.ids[test]].seconds
        examples_hold = not any(language.examples(exercise, subject, explainer))
    judge.limits = None
    suite.tests = [test for test in suite.tests if suite.ids[test] in seconds]
    passed = []
    if sum(test.points for test in suite.tests):
        stub = judge.grade(exercise, exercise.submission(exercise.stub.encode("utf-8")))
        names = {test.name for test in stub.tests if not test.failure}
        passed = [suite.ids[test] for test in suite.tests if test.name in names]
    return Trial(seconds, failures, passed, examples_hold)


def _does_not_load(failure: Failure) -> BankError:
    return BankError(tr("The solution does not load in the sandbox: {why}", why=failure.in_short))
