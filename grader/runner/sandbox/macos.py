"""Seatbelt, by way of nono."""

import json
import os
import resource
from pathlib import Path

import nono_py as nono

from grader.runner.sandbox import Policy

# nono allows these, by which code could start programs or read the environment of another.
_DENIED = [
    "process-exec*",
    "process-fork",
    "mach-lookup",
    "file-write-create (vnode-type SYMLINK)",  # which the judge would follow in `tmp_path`
    "ipc-posix-shm*",
    'sysctl-read (sysctl-name-prefix "kern.proc")',
]


class MacSandbox:
    """A Seatbelt profile."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def enter(self, scratch: Path) -> None:
        granted = nono.CapabilitySet()
        for path in self._policy.readable:
            allow = granted.allow_path if Path(path).is_dir() else granted.allow_file
            allow(path, nono.AccessMode.READ)
        granted.allow_path(str(scratch), nono.AccessMode.READ_WRITE)
        granted.allow_file(os.devnull, nono.AccessMode.READ_WRITE)
        granted.allow_file("/dev/urandom", nono.AccessMode.READ)
        granted.block_network()
        for root in self._policy.roots:  # an import lists the folder, though parts are cut out
            granted.platform_rule(
                f"(allow file-read* (literal {json.dumps(root, ensure_ascii=False)}))"
            )
        for operation in _DENIED:
            granted.platform_rule(f"(deny {operation})")
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))  # on macOS, threads do not count
        nono.apply(granted)
