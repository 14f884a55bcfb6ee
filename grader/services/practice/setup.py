"""Where `init` may make a workspace, and from which bank."""

from pathlib import Path

from grader.bank import Bank
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.practice.workspace import Workspace, is_workspace


def set_up(
    folder: Path, named_bank: Path | None, dialect: str | None = None
) -> tuple[Workspace, Bank, int]:
    """Make or top up a workspace. Also gives the bank that was used, and the stubs added."""
    around = Workspace.around(folder.resolve())
    if around and around.root != folder.resolve() and not folder.exists():
        raise DsdrillError(
            tr(
                "That would be inside the workspace {root}. To add new exercises to it, "
                "run `dsdrill init .` there; for a second one, name a folder outside it.",
                root=around.root,
            )
        )
    if dialect and is_workspace(folder):  # first, as the old one may be mistyped
        Workspace(folder).change_settings(dialect=dialect)
    is_top_up = is_workspace(folder) and not named_bank
    bank = Workspace(folder).open_bank() if is_top_up else Bank(named_bank)
    workspace, added = Workspace.create(folder, bank)
    if dialect:
        workspace.change_settings(dialect=dialect)
    return workspace, bank, added
