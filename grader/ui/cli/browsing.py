"""Commands that show one exercise."""

import click

from grader.model.message import tr
from grader.services.interview.hints import asking_about, next_hint, open_solution
from grader.services.interview.records import HINT_COST
from grader.ui.cli.context import answered_last, any_workspace, open_bank
from grader.ui.cli.options import bank_option
from grader.ui.cli.output import echo_lines, say, show_statement, width
from grader.ui.reports.terminal import solution_text


@click.command()
@click.argument("name", metavar="ID")
@bank_option
def show(name: str) -> None:
    """Show an exercise's statement.

    For a query exercise, NAME.py shows it for pandas, and adds that stub to your workspace.
    """
    exercise, workspace = open_bank().with_manual().find(name), any_workspace()
    if exercise.is_manual:
        echo_lines([click.style(exercise.id, bold=True), "", exercise.statement, ""])
        say(tr("This question is marked by hand, so it has no tests to run."))
    elif interview := asking_about(exercise, workspace):
        show_statement(exercise.original, interview.paths[exercise.id], "mock submit")
    else:
        if workspace and exercise is not exercise.original:
            workspace.add_stub(exercise)
        show_statement(exercise, workspace.path(exercise) if workspace else None)


@click.command()
@click.argument("name", metavar="ID")
@bank_option
def hint(name: str) -> None:
    """Show an exercise's next hint."""
    exercise = answered_last(name)
    taken, are_charged = next_hint(exercise, any_workspace())
    for number, text in enumerate(taken, 1):
        click.secho(tr("Hint {n} of {total}", n=number, total=len(exercise.entry.hints)), bold=True)
        say(text)
    if are_charged:
        cost = HINT_COST * len(taken)
        say(tr("In your interview, hints have cost {cost:.0%} of this question.", cost=cost))
    elif taken == exercise.hints:
        say(tr("That is the last hint. `dsdrill solution {id}` shows an answer.", id=name))


@click.command()
@click.argument("name", metavar="ID")
@bank_option
def solution(name: str) -> None:
    """Show the reference solution, with its explanation."""
    exercise = answered_last(name)
    open_solution(exercise, any_workspace())
    click.echo(solution_text(exercise, width()))
