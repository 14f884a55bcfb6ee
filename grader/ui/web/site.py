"""What all pages share while the server runs."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from grader.bank import Bank
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.background import BackgroundJudge
from grader.services.practice.workspace import Workspace
from grader.services.workers import Worker

USUAL_FOLDER = "practice"  # of a workspace that the app makes
_PATIENCE_SECONDS = 5  # a store that another program holds must not stop all saving


class Site:
    """The workspace, the bank and the judge behind the browser app."""

    def __init__(
        self, folder: Path, workspace: Workspace | None, named_bank: Path | None, worker: Worker
    ) -> None:
        self.folder = folder  # where the command was given
        self.named_bank = named_bank
        self.judge = BackgroundJudge(worker)
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self.warnings: list[str] = []  # for the next reply that can show them
        self.results: Path | None = None  # the folder that the command was given to mark
        self.open(workspace)

    def afterwards(self, write: Callable[[Callable[[str], object]], None]) -> None:
        """Write to a store without holding up the reply. `write` is given a way to warn."""
        self._writing = self._writer.submit(write, self.warnings.append)
        self._writing.add_done_callback(Future.result)  # which logs an unforeseen error

    def finish_writing(self) -> None:
        """So that a request sees what the one before it has done."""
        if self._writing:
            wait([self._writing], _PATIENCE_SECONDS)

    def open(self, workspace: Workspace | None) -> None:
        """Call it again after a change of the workspace's settings."""
        self.bank = workspace.open_bank(self.named_bank) if workspace else Bank(self.named_bank)
        self.any_workspace = workspace

    @property
    def workspace(self) -> Workspace:
        if self.any_workspace:
            return self.any_workspace
        raise DsdrillError(tr("There is no workspace yet."))
