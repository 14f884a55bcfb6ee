"""Results as styled lines. Marks and words carry the meaning, so colour is optional."""

from click import style

from grader import languages
from grader.bank import Exercise
from grader.model.message import tr
from grader.model.results import Proof, Result, TestResult
from grader.ui.reports.text import failure_lines, hanging, indented, wrap

IN_SHORT = {
    "order": tr("wrong order"),
    "budget": tr("too much work"),
    "raised": tr("error"),
    "not_started": tr("not written yet"),
    "missing": tr("not defined"),
    "crash": tr("crashed"),
    "timeout": tr("timed out"),
    "memory": tr("out of memory"),
    "output": tr("too much output"),
    "too_large": tr("answer too large"),
}


def mark(is_right: bool) -> str:
    return style("✓", fg="green", bold=True) if is_right else style("✗", fg="red", bold=True)


def result_lines(result: Result, width: int, verbose: bool = False) -> list[str]:
    notes = [line for note in result.notes for line in _note_lines(str(note), width)]
    return _verdict_lines(result, width, verbose) + notes


def counts(result: Result) -> str:
    n, passed = len(result.tests), sum(test.failure is None for test in result.tests)
    if result.of_examples and (result.has_visible_tests or not result.cases):
        return tr("{passed} of {n} checks", passed=passed, n=n)
    if result.of_examples:
        return tr("{passed} of {n} examples", passed=passed, n=n)
    if result.status == "passed":
        return tr("{passed} of {n} tests, {cases} cases", passed=passed, n=n, cases=result.cases)
    return tr("{passed} of {n} tests, score {score:.0%}", passed=passed, n=n, score=result.score)


def _verdict_lines(result: Result, width: int, verbose: bool) -> list[str]:
    name = style(result.id, bold=True)
    if result.status == "not_started":
        return [f"· {name}   {tr('not started')}"]
    lines = [f"{mark(result.status == 'passed')} {name}   {counts(result)}"]
    if result.status == "passed":
        return lines + [f"  {mark(True)} {test.name}" for test in result.tests if verbose]
    if result.lead_test is None:
        failure = result.tests[0].failure
        assert failure
        return lines + indented(failure_lines(failure, width - 4, verbose), 4)
    for test in result.tests:
        lines += _test_lines(test, width, verbose or test.name == result.lead_test, verbose)
        if result.diagnosis and test.name == result.lead_test:
            lines += cause_lines(result, width)
    if result.passes_earn_nothing and not result.of_examples:
        note = tr("The passed tests earn nothing until the task itself is solved in part.")
        lines += _note_lines(note, width)
    return lines


def _note_lines(note: str, width: int) -> list[str]:
    return indented((style(line, dim=True) for line in wrap(note, width - 2)), 2)


def likely_cause(result: Result) -> str:
    return tr("Likely cause: {cause}", cause=result.diagnosis) if result.diagnosis else ""


def cause_lines(result: Result, width: int) -> list[str]:
    return indented((style(line, fg="yellow") for line in wrap(likely_cause(result), width - 4)), 4)


def _test_lines(test: TestResult, width: int, in_full: bool, all_prints: bool) -> list[str]:
    failure = test.failure
    note = IN_SHORT.get(failure.reason) if failure and not in_full else None
    lines = hanging(
        f"  {mark(not failure)} ", f"{test.name} ({note})" if note else test.name, width
    )
    if failure and in_full:
        lines += indented(failure_lines(failure, width - 6, all_prints), 6)
    return lines


def solution_text(exercise: Exercise, width: int) -> str:
    """With the follow-up questions as comments, so that it is still a file that runs."""
    from pygments import highlight
    from pygments.formatters.terminal import TerminalFormatter
    from pygments.lexers import get_lexer_by_name

    language, comment = exercise.syntax, languages.get(exercise.language).line_comment
    code = highlight(exercise.solution, get_lexer_by_name(language), TerminalFormatter())
    lines = [tr("An interviewer might go on to ask:")] if exercise.entry.follow_ups else []
    for question in exercise.entry.follow_ups:
        lines += hanging("* ", question, width - 3)
    comments = "\n".join(style(f"{comment} {line}", dim=True) for line in lines)
    return f"{code}\n\n{comments}".rstrip()


def proof_lines(proof: Proof, width: int) -> list[str]:
    if proof.problems:
        lines = [f"{mark(False)} {proof.id}"]
    elif proof.is_skipped:
        lines = [f"- {proof.id}   {style(tr('skipped'), dim=True)}"]
    else:
        counts = tr(
            "mistakes caught: {mistakes}, alternatives: {others}",
            mistakes=proof.mistakes,
            others=proof.alternatives,
        )
        if proof.is_manual:
            counts = tr("marked by hand, so it has no suite")
        lines = [f"{mark(True)} {proof.id}   {style(counts, dim=True)}"]
    for remark in (*proof.problems, *proof.skipped, *proof.left_out):
        lines += hanging("  - ", remark, width)
    for text in proof.advice:
        lines += hanging("  - ", tr("Advice: {text}", text=text), width)
    return lines
