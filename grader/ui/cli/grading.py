"""Commands that run the judge."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.model.errors import StoreError
from grader.ui.cli.context import any_workspace, look_near, open_bank
from grader.ui.cli.options import bank_option, json_option, named_bank
from grader.ui.cli.output import echo_lines, say, short_path, warn, width

if TYPE_CHECKING:
    from grader.model.results import Result
    from grader.services.practice.checking import Answer
    from grader.services.practice.workspace import Workspace


@click.command()
@click.argument("targets", metavar="[ID or PATH]...", nargs=-1)
@click.option("--seed", default=0, metavar="N", help="Draw other random cases.")
@json_option
@click.option("-v", "--verbose", is_flag=True, help="Explain every failed test, not just one.")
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
    from grader.services.practice.checking import find_answers, grade

    if len(targets) == 1 and Path(targets[0]).exists():
        look_near(Path(targets[0]))
    bank, workspace = open_bank(), any_workspace()
    answers = find_answers(targets, bank, Path.cwd())
    if workspace and targets:
        answers = [_in_interview(answer, workspace) for answer in answers]
    is_bundle = bool(workspace and workspace.is_bundle and not named_bank())
    results = []
    ids = [answer.exercise.id for answer in answers]
    for answer, result in zip(answers, grade(answers, seed, examples or is_bundle), strict=True):
        results.append(result)
        if not as_json and result.tests:
            from grader.ui.reports.terminal import result_lines

            if answer.path and ids.count(result.id) > 1:
                say(f"{short_path(answer.path)}:")
            echo_lines(result_lines(result, width(), verbose))
    if as_json:
        from grader.ui.reports.as_json import results as json_of

        click.echo(json_of(results))
    else:
        _sum_up(results, verbose)
    if workspace:
        _record(workspace, answers, results)
    raise click.exceptions.Exit(int(any(result.status != "passed" for result in results)))


def _in_interview(answer: "Answer", workspace: "Workspace") -> "Answer":
    """While an interview asks an exercise, its name means the interview's file."""
    from grader.services.interview.hints import asking_about

    exercise, is_by_name = answer.exercise, answer.named_alone and not answer.path
    if is_by_name and (interview := asking_about(exercise, workspace)):
        return answer._replace(
            data=interview.version(exercise.id), path=interview.paths[exercise.id]
        )
    return answer


def _record(workspace: "Workspace", answers: "list[Answer]", results: "list[Result]") -> None:
    """Only the workspace's own files count as practice, and an interview's as submissions."""
    from grader.services.practice.progress import Progress

    try:
        for answer, result in zip(answers, results, strict=True):
            path = answer.path and answer.path.resolve()
            is_inside = path is not None and path.is_relative_to(workspace.root.resolve())
            is_own = path in (None, workspace.path(answer.exercise).resolve())
            if is_own or (answer.is_notebook and is_inside):
                Progress(workspace).record_attempt(result, answer.data)
            elif path and path.is_relative_to(workspace.root.resolve() / "interviews"):
                from grader.services.interview.hints import asking_about

                interview = asking_about(answer.exercise, workspace)
                if interview and interview.paths[result.id].resolve() == path:
                    interview.log(result, answer.data)
    except StoreError as error:
        warn(f"This attempt was not recorded. {error}")


def _sum_up(results: "list[Result]", verbose: bool) -> None:
    statuses = [result.status for result in results]
    if len(results) > 1 or not results[0].tests:
        counts = {status: statuses.count(status) for status in ("passed", "failed", "not_started")}
        say(", ".join(f"{n} {status.replace('_', ' ')}" for status, n in counts.items() if n) + ".")
        if any(result.of_examples for result in results):
            say("These are only the examples. The hidden tests try much more.")
        if counts["not_started"] == len(results):
            say(f"`dsdrill show {results[0].id.partition('/')[2]}` states the first task.")
        return
    (result,) = results
    name = result.id.partition("/")[2]
    if result.of_examples and result.status != "not_started":
        advice = "These are only the examples. The hidden tests try much more."
    elif result.status == "passed":
        advice = f"`dsdrill solution {name}` shows the reference answer."
    elif result.status == "not_started":
        advice = f"`dsdrill show {name}` states the task. Is your file saved?"
    else:
        advice = f"`dsdrill hint {name}` gives a hint."
        if result.lead_test and not verbose and sum(bool(t.failure) for t in result.tests) > 1:
            advice += " Add -v to see every failure."
    click.echo()
    say(advice)


@click.command()
def demo() -> None:
    """Grade a few bundled attempts, right and wrong."""
    from grader.bank import Bank
    from grader.services.practice.checking import grade
    from grader.services.practice.demo import attempts
    from grader.ui.reports.terminal import result_lines

    captions, answers = zip(*attempts(Bank()), strict=True)
    for caption, result in zip(captions, grade(answers, seed=0), strict=True):
        echo_lines([click.style(caption, fg="cyan"), *result_lines(result, width()), ""])
    say("Your turn: `dsdrill init practice` makes a workspace.")
