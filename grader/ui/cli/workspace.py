"""Commands that write stubs."""

from pathlib import Path

import click

from grader.model.errors import DsdrillError
from grader.ui.cli.context import open_bank, the_workspace
from grader.ui.cli.options import bank_option, named_bank
from grader.ui.cli.output import say, short_path


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@bank_option
def init(folder: Path) -> None:
    """Make a workspace of stubs to fill in.

    Run it again to add new exercises after an upgrade, or if it was interrupted. It never
    overwrites your work.
    """
    from grader.bank import Bank
    from grader.services.practice.workspace import Workspace, is_workspace

    around = Workspace.around(folder.resolve())
    if around and around.root != folder.resolve() and not folder.exists():
        raise DsdrillError(
            f"That would be inside the workspace {around.root}. To add new exercises to it, "
            "run `dsdrill init .` there; for a second one, name a folder outside it."
        )
    is_top_up = is_workspace(folder) and not named_bank()
    bank = Workspace(folder).open_bank() if is_top_up else Bank(named_bank())
    workspace, added = Workspace.create(folder, bank)
    kept = len(bank.exercises) - added
    click.echo(f"Added {added} stub{'' if added == 1 else 's'} to {folder}")
    if kept:
        click.echo(f"Left the {kept} already there untouched.")
    if workspace.open_bank().root != bank.root:
        say("This workspace keeps its first bank. Give --bank to each command for these exercises.")
    place = f'"{folder}"' if " " in str(folder) else folder
    click.echo("\nNext:")
    if folder.resolve() != Path.cwd():
        click.echo(f"  cd {place}")
    click.echo("  dsdrill         opens the practice screen, which grades each save")
    click.echo("  dsdrill next    picks an exercise, if you prefer plain commands")


@click.command()
@click.argument("name", metavar="ID")
@bank_option
def reset(name: str) -> None:
    """Start an exercise again from its stub, keeping a backup."""
    from grader.services.practice.coach import start_again
    from grader.services.practice.progress import Progress

    exercise, workspace = open_bank().find(name), the_workspace()
    backup = start_again(exercise, workspace, Progress(workspace), "reset")
    click.echo(f"{short_path(workspace.path(exercise))} is a fresh stub.")
    if backup:
        click.echo(f"Your work is kept in {short_path(backup)}")
