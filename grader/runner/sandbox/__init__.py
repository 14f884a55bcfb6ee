"""Shuts a runner in, by the operating system's means. docs/limits.md says what holds where.

The judge draws up a `Policy`. A process that is to start runners turns it into a `Sandbox` once,
and each runner enters it before it is sent any code.
"""

import sys
from pathlib import Path
from typing import Protocol

from msgspec import Struct, json


class Policy(Struct, frozen=True):
    """What a sandboxed runner may read."""

    roots: list[str]  # the folders of Python and its libraries
    readable: list[str]  # what is left of them once everything private is cut out
    jail: str | None = None  # a mirror of `readable` to serve as the root, where that is needed


class Sandbox(Protocol):
    """A policy, made ready for a runner to enter."""

    def enter(self, scratch: Path) -> None:
        """For good. Only `scratch`, which is the current folder, can then be written."""


def sandbox_of(policy_file: str, scratch_root: Path) -> Sandbox | None:
    if not policy_file:
        return None
    policy = json.decode(Path(policy_file).read_bytes(), type=Policy)
    if sys.platform == "darwin":
        from grader.runner.sandbox.macos import MacSandbox

        return MacSandbox(policy)
    from grader.runner.sandbox.linux import LinuxSandbox

    return LinuxSandbox(policy, scratch_root)
