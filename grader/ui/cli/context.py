"""What most commands need first: the bank, the workspace and the learner's progress."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.model.errors import DsdrillError, StoreError

if TYPE_CHECKING:
    from collections.abc import Iterable

    from grader.bank import Bank, Exercise
    from grader.services.practice.coach import Standing
    from grader.services.practice.workspace import Workspace


def _remember_bank(context: click.Context, _: click.Parameter, root: Path | None) -> None:
    if root:
        context.meta["bank"] = root


bank_option = click.option(
    "--bank",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    expose_value=False,
    callback=_remember_bank,
    help="Use the exercises of this bank.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def named_bank() -> Path | None:
    root: Path | None = click.get_current_context().meta.get("bank")
    return root


def open_bank() -> "Bank":
    """The one named, or else the one that this workspace was made from."""
    from grader.bank import Bank

    if (root := named_bank()) or not (workspace := any_workspace()):
        return Bank(root)
    return workspace.open_bank()


def any_workspace() -> "Workspace | None":
    from grader.services.practice.workspace import Workspace

    context = click.get_current_context(silent=True)
    near = context.meta.get("near") if context else None
    return Workspace.around(Path.cwd()) or (Workspace.around(near) if near else None)


def look_near(path: Path) -> None:
    """If the current folder is in no workspace, use the one that holds this path."""
    click.get_current_context().meta["near"] = path.resolve()


def the_workspace() -> "Workspace":
    if workspace := any_workspace():
        return workspace
    raise DsdrillError("There is no workspace here. Go to yours, or run `dsdrill init DIR`.")


def standings_here(exercises: "Iterable[Exercise]") -> "list[Standing]":
    """A damaged store is reported, and does not keep anyone from the exercises."""
    from grader.services.practice.coach import standings
    from grader.services.practice.progress import Progress

    workspace = any_workspace()
    try:
        return standings(exercises, workspace, Progress(workspace) if workspace else None)
    except StoreError as error:
        warn(str(error))
        return standings(exercises, workspace, None)


def warn(text: str) -> None:
    from grader.model.escaping import escape_controls_in_lines

    click.echo(f"Warning: {escape_controls_in_lines(text)}", err=True)


def require_terminal(otherwise: str) -> None:
    import sys

    if not all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise DsdrillError(f"The screen needs a terminal, and there is none. {otherwise}")
