"""Sorts failed answers into groups that one comment can serve.

An answer's group follows from its own verdict alone, so an id stays when other work is added.
"""

from hashlib import sha256

from msgspec import json

from grader.model.results import Failure, Result

# These causes are true of many unrelated mistakes.
_TOO_GENERAL = {"wrong_throughout", "raises", "failed_check", "too_large", "too_small"}


def has_known_cause(result: Result) -> bool:
    return result.mistake is not None and result.mistake not in _TOO_GENERAL


def leading_failure(result: Result) -> Failure | None:
    """The one to read first. If the file itself failed, every test has the same."""
    tests = (test for test in result.tests if result.lead_test in (None, test.name))
    return next((test.failure for test in tests if test.failure), None)


def is_grouped_by_answer(result: Result) -> bool:
    """To be wrong in every test says nothing of how, so then the wrong answer must agree too."""
    lead = leading_failure(result)
    return bool(lead and lead.reason == "wrong") and all(test.failure for test in result.tests)


def group_id(result: Result) -> str | None:
    """The id of the known cause, or else one such as `wrong-3fa29c`. None unless it failed."""
    if result.status != "failed" or not (lead := leading_failure(result)):
        return None
    if has_known_cause(result):
        return result.mistake
    manner: list[object] = [result.id, lead.reason, lead.exception, lead.missing_package]
    if result.lead_test:
        manner.append(sorted(test.name for test in result.tests if test.failure))
    if is_grouped_by_answer(result):
        manner += [lead.calls, [shown for _, shown in lead.exhibits]]
    return f"{lead.reason}-{sha256(json.encode(manner)).hexdigest()[:6]}"
