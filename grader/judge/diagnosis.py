"""Finds the known mistake, if any, that accounts for a submission's failures.

A wrong diagnosis misleads more than none, so a mistake must give the submission's own wrong
answers on most of the cases that it got wrong, and must fail no test that it passed.
"""

from typing import NamedTuple

from msgspec.structs import replace

from grader.judge.context import Attempt, WrongAnswers
from grader.judge.declarations import Mistake
from grader.judge.loaded_suite import Examiner, Objection, Run
from grader.languages.comparators import Standard
from grader.runner import codec

_ABOUT_THE_LOGIC = {"wrong", "order", "changed_input", "budget", "raised"}


class Diagnosis(NamedTuple):
    mistake: Mistake
    test: int  # the first test that it explains


def diagnose(examiner: Examiner, runs: list[Run]) -> Diagnosis | None:
    weights = {
        position: _weight(run)
        for position, run in enumerate(runs)
        if run.reason in _ABOUT_THE_LOGIC
    }
    candidates = []
    for mistake in examiner.mistakes:
        explained = _explained_tests(examiner, mistake, runs, weights)
        if explained and _fails_nothing_else(examiner, mistake, runs):
            strength = mistake.match == "answers", sum(explained.values())
            candidates.append((strength, Diagnosis(mistake, min(explained))))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def _weight(run: Run) -> int:
    """How much evidence a failed test holds: a wrong answer counts, a wrong cost hardly does."""
    if isinstance(run.setback, WrongAnswers) and _has_answers(run):
        return len(run.setback.wrong)
    return 1


def _has_answers(run: Run) -> bool:
    assert isinstance(run.setback, WrongAnswers)
    return run.setback.standard.judges_values and run.reason != "budget"


def _explained_tests(
    examiner: Examiner, mistake: Mistake, runs: list[Run], weights: dict[int, int]
) -> dict[int, int]:
    """How much of each test's weight the mistake accounts for, if that is most of the whole."""
    explained = {}
    total = reachable = sum(weights.values())
    for test in sorted(weights, key=lambda test: -weights[test]):
        known = (
            examiner.run_variant(test, mistake) if _may_be(examiner, mistake, runs[test]) else None
        )
        if known and _fail_alike(runs[test], known, mistake):
            explained[test] = _weight(known) if mistake.match == "answers" else weights[test]
        # Failing the same tests is weak evidence, so there nothing weighty may be left over.
        elif mistake.match == "failures" and weights[test] > 1:
            return {}
        reachable -= weights[test] - explained.get(test, 0)
        if 2 * reachable <= total:
            return {}
    return explained


def _may_be(examiner: Examiner, mistake: Mistake, run: Run) -> bool:
    """One call rules out most mistakes, and spares running the whole test on them."""
    if mistake.match != "answers" or not isinstance(run.setback, WrongAnswers):
        return True
    shown = run.smallest
    if shown.call is None or not _has_answers(run) or run.trial.party.lent.objects:
        return True
    call, standard, reply = (
        replace(shown.call, twin_order=None),
        run.setback.standard,
        shown.outcome.reply,
    )

    def answers_alike() -> bool:
        subject = examiner.subject(mistake)
        subject.send([call])
        (outcome,) = subject.receive(run.trial.party.lent.answer)
        return _same_answer(standard, shown, Attempt(shown.case, [], outcome))

    return shown.case.remember((mistake, str(_error_type(shown))), reply.value, answers_alike)


def _fails_nothing_else(examiner: Examiner, mistake: Mistake, runs: list[Run]) -> bool:
    passed = (test for test, run in enumerate(runs) if run.passed)
    return all(examiner.run_variant(test, mistake).passed for test in passed)


def _fail_alike(theirs: Run, known: Run, mistake: Mistake) -> bool:
    one, other = theirs.setback, known.setback
    if other is None or theirs.reason != known.reason:
        return False
    if isinstance(one, Objection) and isinstance(other, Objection):
        if one.line != other.line:
            return False
        ours, others = theirs.trial.party.made[-1:], known.trial.party.made[-1:]
        if mistake.match == "failures" or not ours or not others or not ours[0].case:
            return True
        attempts = (Attempt(ours[0].case, made, made[0].outcome) for made in (ours, others))
        return _same_answer(Standard(), *attempts)
    if not (isinstance(one, WrongAnswers) and isinstance(other, WrongAnswers)):
        return False
    if one.batch != other.batch:
        return False
    if mistake.match == "failures" or not _has_answers(theirs):
        return _error_type(theirs.smallest) == _error_type(known.smallest)
    # The submission may have a second fault, but not in the case that the learner is shown.
    shown = theirs.smallest
    return any(one.wrong.get(case) is shown for case in other.wrong) and all(
        case in one.wrong and _same_answer(one.standard, one.wrong[case], attempt)
        for case, attempt in other.wrong.items()
    )


def _error_type(attempt: Attempt) -> list[str] | None:
    error = attempt.outcome.reply.error
    return [error.cause, *error.types[:1]] if error else None


def _same_answer(standard: Standard, one: Attempt, other: Attempt) -> bool:
    ours, theirs = one.outcome.reply, other.outcome.reply
    if ours.error or theirs.error:
        return _error_type(one) == _error_type(other)
    try:
        return ours.value == theirs.value or standard.same(
            one.case, codec.decode(theirs.value), codec.decode(ours.value)
        )
    except Exception:  # too strange an answer to compare
        return False
