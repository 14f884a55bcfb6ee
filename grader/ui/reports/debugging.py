"""What `run` found, and the failure that `debug` replays, as styled lines."""

from collections.abc import Sequence

from click import style
from msgspec.structs import replace

from grader.model.debugging import RunStep
from grader.model.escaping import escape_controls
from grader.model.message import tr
from grader.model.results import Failure, Result
from grader.ui.reports.terminal import cause_lines, mark
from grader.ui.reports.text import failure_lines, hanging, indented, printed_lines, wrap


def run_lines(steps: Sequence[RunStep], width: int) -> list[str]:
    lines: list[str] = []
    for step in steps:
        lines += [""] if lines else []
        lines += [style(escape_controls(line), bold=True) for line in step.code]
        lines += [style(line, dim=True) for line in printed_lines(step.printed, width)]
        if step.failure:
            lines += _error_lines(step.failure, width)
        lines += failure_lines(Failure(reason="wrong", exhibits=step.exhibits), width)
        lines += [style(line, fg="yellow") for line in wrap(str(step.remark), width)]
    return lines


def _error_lines(failure: Failure, width: int) -> list[str]:
    if failure.reason == "not_started" and not failure.explanation:
        return [tr("This is not written yet.")]
    return failure_lines(replace(failure, printed=""), width)


def leading_failure_lines(result: Result, width: int) -> list[str]:
    lead = next(test for test in result.tests if test.name == result.lead_test)
    assert lead.failure
    body = indented(failure_lines(replace(lead.failure, printed=""), width - 4), 4)
    return [*hanging(f"{mark(False)} ", lead.name, width), *body, *cause_lines(result, width)]
