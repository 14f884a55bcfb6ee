"""What all pages share while the server runs."""

from pathlib import Path

from grader.bank import Bank
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.background import BackgroundJudge
from grader.services.practice.workspace import Workspace
from grader.services.workers import Worker


class Site:
    """The workspace, the bank and the judge behind the browser app."""

    def __init__(
        self, folder: Path, workspace: Workspace | None, named_bank: Path | None, worker: Worker
    ) -> None:
        self.folder = folder  # where the command was given
        self.named_bank = named_bank
        self.judge = BackgroundJudge(worker)
        self.open(workspace)

    def open(self, workspace: Workspace | None) -> None:
        """Call it again after a change of the workspace's settings."""
        self.bank = workspace.open_bank(self.named_bank) if workspace else Bank(self.named_bank)
        self.any_workspace = workspace

    @property
    def workspace(self) -> Workspace:
        if self.any_workspace:
            return self.any_workspace
        raise DsdrillError(tr("There is no workspace yet."))
