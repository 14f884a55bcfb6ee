"""Commands that run the judge."""

from collections import Counter
from pathlib import Path

import click

from grader.bank import Bank
from grader.model.message import tr
from grader.model.results import Result
from grader.services.attempts import SOLVED_ELSEWHERE, Attempts
from grader.services.practice.checking import Answer, find_answers, grade
from grader.services.practice.demo import demo_answers
from grader.ui.cli.context import any_workspace, look_near, open_bank
from grader.ui.cli.options import bank_option, json_option, named_bank
from grader.ui.cli.output import echo_lines, quoted, say, short_path, warn, width
from grader.ui.reports import as_json as json_of
from grader.ui.reports.terminal import result_lines

_COUNTS = {
    "passed": tr("{n} passed"),
    "failed": tr("{n} failed"),
    "not_started": tr("{n} not started"),
}


@click.command()
@click.argument("targets", metavar="[ID or PATH]...", nargs=-1)
@click.option("--seed", default=0, metavar="N", help="Draw other random cases.")
@json_option
@click.option(
    "-v", "--verbose", is_flag=True, help="Explain every failed test, with all its prints."
)
@click.option("--examples", is_flag=True, help="Run only the statement's worked examples.")
@bank_option
def check(
    targets: tuple[str, ...], seed: int, as_json: bool, verbose: bool, examples: bool
) -> None:
    """Grade your answers.

    Name exercises or topics in your workspace, or give the paths of files or folders anywhere:
    a file's name names its exercise, and a notebook may answer several. With nothing named,
    the whole workspace is checked.

    Exits with 0 if all passed, 1 if something did not, and 2 if it could not check.
    """
    if len(targets) == 1 and Path(targets[0]).exists():
        look_near(Path(targets[0]))
    bank, attempts = open_bank(), Attempts(any_workspace(), warn, bool(named_bank()))
    answers = list(map(attempts.redirected, find_answers(targets, bank, Path.cwd())))
    results = []
    ids = [answer.exercise.id for answer in answers]
    for answer, result in zip(answers, attempts.grade(answers, seed, examples), strict=True):
        if attempts.is_solved_elsewhere(answer):
            result.notes = [SOLVED_ELSEWHERE]
        results.append(result)
        if not as_json and result.tests:
            if answer.path and ids.count(result.id) > 1:
                say(f"{short_path(answer.path)}:")
            echo_lines(result_lines(result, width(), verbose))
    if as_json:
        click.echo(json_of.results(results))
    else:
        _sum_up(results, verbose, _debug_target(answers[0], seed, examples))
        if not bank.is_bundled and (len(results) > 1 or not answers[0].named_alone):
            topics = [answer.exercise.topic for answer in answers] if targets else bank.topics
            _name_manual_questions(bank, topics)
    attempts.record(answers, results)
    raise click.exceptions.Exit(int(any(result.status != "passed" for result in results)))


def _name_manual_questions(bank: Bank, topics: list[str]) -> None:
    if names := ", ".join(one.name for one in bank.manual_questions if one.topic in topics):
        say(tr("Marked by hand, and so not checked: {names}.", names=names))


def _debug_target(answer: Answer, seed: int, examples: bool) -> str:
    words = [quoted(Path(short_path(answer.path))) if answer.path else answer.exercise.name]
    words += ["--seed", str(seed)] if seed else []
    return " ".join([*words, "--examples"] if examples else words)


def _sum_up(results: list[Result], verbose: bool, target: str) -> None:
    first, name = results[0], results[0].id.partition("/")[2]
    only_examples = tr("These are only the examples. The hidden tests try much more.")
    if any(result.has_visible_tests for result in results):
        only_examples = tr("These are only the visible tests. Hidden tests may try much more.")
    if len(results) > 1 or not first.tests:
        counts = Counter[str](result.status for result in results)
        say(", ".join(text.format(n=counts[s]) for s, text in _COUNTS.items() if counts[s]) + ".")
        if any(result.of_examples for result in results):
            say(only_examples)
        if counts["not_started"] == len(results):
            say(tr("`dsdrill show {name}` states the first task.", name=name))
        return
    click.echo()
    if first.status == "not_started":
        say(tr("`dsdrill show {name}` states the task. Is your file saved?", name=name))
    elif first.of_examples:
        say(only_examples)
    elif first.status == "passed":
        say(tr("`dsdrill solution {name}` shows the reference answer.", name=name))
    elif first.lead_test and not verbose and sum(bool(t.failure) for t in first.tests) > 1:
        say(tr("`dsdrill hint {name}` gives a hint. Add -v to see every failure.", name=name))
    else:
        say(tr("`dsdrill hint {name}` gives a hint.", name=name))
    if first.status == "failed" and first.lead_test:
        say(tr("`dsdrill debug {target}` replays the failure.", target=target))


@click.command()
def demo() -> None:
    """Grade a few bundled attempts, right and wrong."""
    answers = demo_answers(Bank())
    for caption, result in zip(answers, grade(list(answers.values()), seed=0), strict=True):
        echo_lines([click.style(caption, fg="cyan"), *result_lines(result, width()), ""])
    say(tr("Your turn: `dsdrill init practice` makes a workspace."))
