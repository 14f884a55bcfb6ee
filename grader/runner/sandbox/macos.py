"""Seatbelt, by way of nono."""

import os
import resource
from pathlib import Path

import nono_py as nono

from grader.runner.sandbox import Policy


class MacWalls:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def enter(self, scratch: Path) -> None:
        granted = nono.CapabilitySet()
        for path in self._policy.readable:
            allow = granted.allow_path if Path(path).is_dir() else granted.allow_file
            allow(path, nono.AccessMode.READ)
        granted.allow_path(str(scratch), nono.AccessMode.READ_WRITE)
        granted.allow_file(os.devnull, nono.AccessMode.READ_WRITE)
        granted.block_network()
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))  # on macOS, threads do not count
        nono.apply(granted)
