"""Commands that write stubs."""

from pathlib import Path

import click

from grader.model.errors import DsdrillError
from grader.model.message import tr, trn
from grader.model.submission import DIALECTS
from grader.services.interview.hints import asking_about
from grader.services.practice.coach import start_again
from grader.services.practice.progress import Progress
from grader.services.practice.setup import set_up
from grader.ui.cli.context import answered_last, the_workspace
from grader.ui.cli.options import bank_option, named_bank
from grader.ui.cli.output import quoted, say, short_path


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--dialect", type=click.Choice(DIALECTS), help="Read SQL in this dialect by default.")
@bank_option
def init(folder: Path, dialect: str | None) -> None:
    """Make a workspace of stubs to fill in.

    Run it again to add new exercises after an upgrade, or if it was interrupted. It never
    overwrites your work.
    """
    workspace, bank, added = set_up(folder, named_bank(), dialect)
    click.echo(trn("Added {n} stub to {dir}", "Added {n} stubs to {dir}", added, dir=folder))
    if kept := len(bank.exercises) - added:
        click.echo(tr("Left the {n} already there untouched.", n=kept))
    if names := ", ".join(question.name for question in bank.manual_questions):
        say(tr("Left out, since they are marked by hand: {names}.", names=names))
    if workspace.open_bank().root != bank.root:
        say(
            tr(
                "This workspace keeps its first bank. "
                "Give --bank to each command for these exercises."
            )
        )
    click.echo("\n" + tr("Next:"))
    if folder.resolve() != Path.cwd():
        click.echo(f"  cd {quoted(folder)}")
    click.echo("  dsdrill web     " + tr("opens the exercises in your browser"))
    click.echo("  dsdrill         " + tr("opens the practice screen, which grades each save"))
    click.echo("  dsdrill next    " + tr("picks an exercise, if you prefer plain commands"))


@click.command()
@click.argument("name", metavar="ID")
@bank_option
def reset(name: str) -> None:
    """Start an exercise again from its stub, keeping a backup."""
    exercise, workspace = answered_last(name), the_workspace()
    if interview := asking_about(exercise, workspace):  # where its name means the interview's file
        why = tr("Your interview asks {name}, so it cannot be reset now. Edit {path}")
        path = short_path(interview.paths[exercise.id])
        raise DsdrillError(why.format(name=exercise.name, path=path))
    backup = start_again(exercise, workspace, Progress(workspace), "reset")
    click.echo(tr("{path} is a fresh stub.", path=short_path(workspace.path(exercise))))
    if backup:
        click.echo(tr("Your work is kept in {path}", path=short_path(backup)))
