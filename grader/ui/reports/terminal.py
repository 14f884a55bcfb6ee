"""Results as styled lines. Marks and words carry the meaning, so colour is optional."""

from click import style

from grader import languages
from grader.bank import Exercise
from grader.model.results import Proof, Result, TestResult
from grader.ui.reports.text import failure_lines, wrap

_PASSED = style("✓", fg="green", bold=True)
_FAILED = style("✗", fg="red", bold=True)
_IN_SHORT = {
    "order": "wrong order",
    "budget": "too much work",
    "raised": "error",
    "not_started": "not written yet",
    "missing": "not defined",
    "crash": "crashed",
    "timeout": "timed out",
    "memory": "out of memory",
    "output": "too much output",
    "too_large": "answer too large",
}


def result_lines(result: Result, width: int, verbose: bool = False) -> list[str]:
    notes = [style(line, dim=True) for note in result.notes for line in wrap(str(note), width - 2)]
    return _verdict_lines(result, width, verbose) + _indent(notes, 2)


def _verdict_lines(result: Result, width: int, verbose: bool) -> list[str]:
    name = style(result.id, bold=True)
    passed = sum(test.failure is None for test in result.tests)
    tally = f"{passed} of {len(result.tests)} {'examples' if result.of_examples else 'tests'}"
    if result.status == "not_started":
        return [f"· {name}   not started"]
    if result.status == "passed":
        lines = [
            f"{_PASSED} {name}   {tally}" + f", {result.cases} cases" * (not result.of_examples)
        ]
        return lines + [f"  {_PASSED} {test.name}" for test in result.tests if verbose]
    lines = [
        f"{_FAILED} {name}   {tally}" + f", score {result.score:.0%}" * (not result.of_examples)
    ]
    if result.lead_test is None:
        failure = result.tests[0].failure
        assert failure
        return lines + _indent(failure_lines(failure, width - 4), 4)
    for test in result.tests:
        lines += _test_lines(test, width, verbose or test.name == result.lead_test)
        if result.diagnosis and test.name == result.lead_test:
            lines += cause_lines(result, width)
    if result.passes_earn_nothing:
        note = "The passed tests earn nothing until the task itself is solved in part."
        lines += _indent([style(line, dim=True) for line in wrap(note, width - 2)], 2)
    return lines


def cause_lines(result: Result, width: int) -> list[str]:
    cause = wrap(f"Likely cause: {result.diagnosis}", width - 4) if result.diagnosis else []
    return _indent([style(line, fg="yellow") for line in cause], 4)


def _test_lines(test: TestResult, width: int, in_full: bool) -> list[str]:
    failure = test.failure
    note = _IN_SHORT.get(failure.reason) if failure and not in_full else None
    first, *rest = wrap(f"{test.name} ({note})" if note else test.name, width - 4)
    lines = [f"  {_FAILED if failure else _PASSED} {first}", *_indent(rest, 4)]
    if failure and in_full:
        lines += _indent(failure_lines(failure, width - 6), 6)
    return lines


def solution_text(exercise: Exercise, width: int) -> str:
    """With the follow-up questions as comments, so that it is still a file that runs."""
    from pygments import highlight
    from pygments.formatters import TerminalFormatter
    from pygments.lexers import get_lexer_by_name

    language, mark = exercise.language, languages.get(exercise.language).line_comment
    code = highlight(exercise.solution, get_lexer_by_name(language), TerminalFormatter())
    lines = ["An interviewer might go on to ask:"] if exercise.entry.follow_ups else []
    for question in exercise.entry.follow_ups:
        first, *rest = wrap(question, width - 5)
        lines += [f"* {first}", *(f"  {line}" for line in rest)]
    comments = "\n".join(style(f"{mark} {line}", dim=True) for line in lines)
    return f"{code}\n\n{comments}".rstrip()


def proof_lines(proof: Proof, width: int) -> list[str]:
    if proof.problems:
        lines = [f"{_FAILED} {proof.id}"]
    else:
        counts = f"mistakes caught: {proof.mistakes}, alternatives: {proof.alternatives}"
        lines = [f"{_PASSED} {proof.id}   {style(counts, dim=True)}"]
    for remark in (*proof.problems, *proof.skipped):
        first, *rest = wrap(remark, width - 4)
        lines += [f"  - {first}", *_indent(rest, 4)]
    return lines


def _indent(lines: list[str], columns: int) -> list[str]:
    return [" " * columns + line if line else "" for line in lines]
