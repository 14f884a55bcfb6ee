"""Adds pictures to a verdict, after it is given. Nothing here can change it."""

from contextlib import suppress

from grader import languages
from grader.bank import Exercise
from grader.judge.debugging import leading_replay
from grader.judge.failures import FailureAnalyser
from grader.judge.judge import Judge
from grader.judge.subjects import Disqualified, Interrupted
from grader.model.errors import MachineError
from grader.model.illustration import Illustration
from grader.model.results import Failure, Result
from grader.model.submission import Submission

_SAFE_TO_REPEAT = {"wrong", "order", "changed_input", "raised"}


def add_illustrations(
    judge: Judge,
    exercise: Exercise,
    submission: Submission,
    result: Result,
    analysers: list[FailureAnalyser],
) -> None:
    """The learner's own figures are those of the leading failure's call, which is made again."""
    language = languages.get(submission.language)
    if result.lead_test is None:
        return
    source = language.read(exercise, submission)
    assert not isinstance(source, Failure)
    debugger = language.debugger(exercise, source)
    for test in result.tests:
        if not (failure := test.failure):
            continue
        if analysers:
            failure.illustration = analysers[-1].illustration(test.name, failure)
        is_lead = test.name == result.lead_test and failure.reason in _SAFE_TO_REPEAT
        if is_lead and debugger.may_draw():
            with suppress(Disqualified, Interrupted, MachineError):
                if replay := leading_replay(debugger, exercise, result, analysers):
                    with judge.start(exercise, submission.language, source) as subject:
                        failure.illustration = failure.illustration or Illustration()
                        debugger.add_figures(replay, subject, failure.illustration)
