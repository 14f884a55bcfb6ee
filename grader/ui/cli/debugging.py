"""Commands for looking inside an answer."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from grader.model.debugging import Replay
from grader.model.message import tr
from grader.services.attempts import Attempts
from grader.services.debugging import Debugging
from grader.services.practice.checking import judge_for
from grader.ui.cli.context import any_workspace, look_near, open_bank
from grader.ui.cli.options import bank_option, named_bank
from grader.ui.cli.output import echo_lines, say, warn, width
from grader.ui.reports.debugging import leading_failure_lines, run_lines
from grader.ui.reports.terminal import result_lines
from grader.ui.reports.text import wrap


@click.command()
@click.argument("target", metavar="ID-OR-PATH")
@click.argument("call", required=False)
@bank_option
def run(target: str, call: str | None) -> None:
    """Run your answer on the examples, or on a call of your own.

    It shows all that you print, your value, and the reference's beside it. A CALL is Python, such
    as "entropy([1, 1, 2])". For SQL it is the name of one of your CTEs, or a query that may use
    them.

    Exits with 1 if your code gives an error.
    """
    debugging = find(target, call)
    with judge_for(debugging.answer) as judge:
        steps = debugging.run_task(call)(judge)
    echo_lines(run_lines(steps, width() if sys.stdout.isatty() else 10_000))
    if debugging.restriction:
        say(debugging.restriction)
    raise click.exceptions.Exit(int(any(step.failure for step in steps)))


@click.command()
@click.argument("target", metavar="ID-OR-PATH")
@click.argument("call", required=False)
@click.option("--code", is_flag=True, help="Print a Python script that makes the call, and exit.")
@click.option("--seed", default=0, metavar="N", help="The seed under which the check failed.")
@click.option("--examples", is_flag=True, help="Replay the first example that fails.")
@bank_option
def debug(target: str, call: str | None, code: bool, seed: int, examples: bool) -> None:
    """Replay the leading failure in the debugger.

    pdb stops at your breakpoint(), or else where your code raised, or else at its first line.
    Given a CALL, it steps through that instead. For SQL, it opens the prompt on the failing
    database.
    """
    debugging = find(target, call)
    if call is None:
        replay = failing_input(debugging, seed, examples, is_quiet=code)
    else:
        replay = debugging.debugger().replay_call(call)
    if code:
        click.echo(debugging.debugger().script(replay, debugging.path), nl=False)
    elif not replay.steps:
        from grader.ui.cli.sql import open_prompt

        open_prompt(debugging.answer.exercise, replay.database)
    else:
        say(tr("In pdb: n next line, s step in, p NAME print, ll list, c continue, q quit."))
        sys.stdout.flush()
        raise click.exceptions.Exit(debugging.debugger().step_through(replay, debugging.path))


def find(target: str, call: str | None = None) -> Debugging:
    if Path(target).exists():
        look_near(Path(target))
    attempts = Attempts(any_workspace(), warn, bool(named_bank()))
    return Debugging.find(target, call, open_bank(), attempts, Path.cwd())


def failing_input(debugging: Debugging, seed: int, examples: bool, is_quiet: bool) -> Replay:
    """Shows the leading failure, unless it is to be quiet. Exits if there is none to replay."""
    with judge_for(debugging.answer) as judge, redirect_stdout(sys.stderr):  # a suite may print
        result, replay = debugging.replay_task(seed, examples)(judge)
    notes = wrap(debugging.restriction, width())
    if replay is None:
        why = tr("No call failed, so there is nothing to replay.")
        if result.status == "passed":
            why = tr(
                "Nothing fails, so there is nothing to replay. "
                "`dsdrill run {name} CALL` tries an input of your own.",
                name=debugging.answer.exercise.name,
            )
        lines = [*result_lines(result, width()), *notes, *wrap(why, width())]
        click.echo("\n".join(lines), err=is_quiet)
        raise click.exceptions.Exit(int(result.status != "passed"))
    if not is_quiet:
        echo_lines([*leading_failure_lines(result, width()), *notes, ""])
    elif notes:
        click.echo("\n".join(notes), err=True)
    return replay
