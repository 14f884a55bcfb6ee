"""Answers that passed in a notebook or an interview, while the workspace's file is still a stub."""

from pathlib import Path

from msgspec import DecodeError, msgpack

from grader.bank import Exercise
from grader.model.submission import Submission
from grader.services.practice.workspace import Workspace, replace_file


def keep(workspace: Workspace, exercise: Exercise, submission: Submission) -> None:
    replace_file(workspace.solved_path(exercise), msgpack.encode(submission))


def kept(path: Path) -> Submission | None:
    """It is only a copy, so a damaged one counts as none."""
    try:
        return msgpack.decode(path.read_bytes(), type=Submission)
    except (OSError, DecodeError):
        return None
