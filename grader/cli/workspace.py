"""Commands that write stubs."""

from pathlib import Path

import click

from grader.cli.output import short_path
from grader.errors import DsdrillError


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Make a workspace of stubs to fill in.

    Run it again after an upgrade to add new exercises. It never overwrites a file.
    """
    from grader.bank import Bank
    from grader.practice.workspace import Workspace

    bank = Bank()
    _, added = Workspace.create(folder, bank)
    kept = len(bank.exercises) - added
    click.echo(f"Added {added} stub{'' if added == 1 else 's'} to {folder}")
    if kept:
        click.echo(f"Left the {kept} already there untouched.")
    first = bank.exercises[0]
    place = f'"{folder}"' if " " in str(folder) else folder
    click.echo("\nNext:")
    if folder.resolve() != Path.cwd():
        click.echo(f"  cd {place}")
    click.echo(f"  dsdrill list\n  (edit {first.relative_path})\n  dsdrill check {first.name}")


@click.command()
@click.argument("name", metavar="ID")
def reset(name: str) -> None:
    """Start an exercise again from its stub, keeping a backup."""
    from grader.bank import Bank
    from grader.practice.progress import Progress
    from grader.practice.workspace import Workspace

    exercise = Bank().find(name)
    workspace = Workspace.around(Path.cwd())
    if workspace is None:
        raise DsdrillError("There is no workspace here. Go to yours, or run `dsdrill init DIR`.")
    Progress(workspace).record(exercise.id, "reset")
    backup = workspace.reset(exercise)
    click.echo(f"{short_path(workspace.path(exercise))} is a fresh stub.")
    if backup:
        click.echo(f"Your work is kept in {short_path(backup)}")
