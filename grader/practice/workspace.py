"""A learner's folder of answers. Nothing here ever overwrites work without keeping it."""

import os
import tomllib
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Self

from grader.bank import Bank, Exercise
from grader.errors import DsdrillError

FORMAT = 1
_STATE = ".dsdrill"
_MARKER = Path(_STATE, "workspace.toml")


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.state = root / _STATE
        marker = root / _MARKER
        try:
            version = tomllib.loads(marker.read_text(encoding="utf-8-sig"))["format"]
        except (ValueError, KeyError):
            raise DsdrillError(
                f"{marker} is damaged. Delete it and run `dsdrill init` on the workspace again; "
                "your answers are not touched."
            ) from None
        if version != FORMAT:
            raise DsdrillError(f"{root} was made by a newer dsdrill. Upgrade dsdrill to open it.")

    @classmethod
    def around(cls, folder: Path) -> Self | None:
        """The workspace that holds this folder."""
        return next((cls(at) for at in (folder, *folder.parents) if (at / _MARKER).is_file()), None)

    @classmethod
    def create(cls, root: Path, bank: Bank) -> tuple[Self, int]:
        """Make or top up a workspace. Also gives the number of stubs added."""
        if root.exists() and not root.is_dir():
            raise DsdrillError(f"{root} is a file. Name a folder for the workspace.")
        if root.resolve() == bank.root:
            raise DsdrillError(
                "That folder holds the exercise bank itself. Try `dsdrill init practice`."
            )
        _add(root / _MARKER, f"format = {FORMAT}\n".encode())
        workspace = cls(root)
        for source in (*bank.root.glob("sql/schemas/*.sql"), *bank.root.glob("data/*.*")):
            _add(root / source.relative_to(bank.root), source.read_bytes())
        added = sum(_add(workspace.path(e), e.stub.encode("utf-8")) for e in bank.exercises)
        return workspace, added

    def path(self, exercise: Exercise) -> Path:
        return self.root / exercise.relative_path

    def reset(self, exercise: Exercise) -> Path | None:
        """Put a fresh stub in place. Gives the backup, if there was work to keep."""
        path, backup = self.path(exercise), None
        if path.exists() and not is_untouched(exercise, work := path.read_bytes()):
            folder = self.state / "backups" / exercise.topic
            stem = f"{exercise.name}.{datetime.now():%Y-%m-%d-%H%M%S}"
            names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
            backup = next(name for name in names if _add(name, work, durably=True))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(exercise.stub.encode("utf-8"))
        return backup


def is_untouched(exercise: Exercise, data: bytes) -> bool:
    return data.splitlines() == exercise.stub.encode("utf-8").splitlines()


def _add(path: Path, data: bytes, durably: bool = False) -> bool:
    """Write a file unless one is there already."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
            if durably:
                file.flush()
                os.fsync(file.fileno())
    except FileExistsError:
        return False
    return True
