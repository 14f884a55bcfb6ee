"""Landlock decides which files a runner may touch, and seccomp which system calls it may make."""

import ctypes
import os
from collections.abc import Iterable
from pathlib import Path

from landlock import FSAccess, LandlockError, Ruleset, landlock_abi_version

from grader.runner.sandbox import Policy
from grader.runner.sandbox.syscalls import Filter

_NOBODY = 65534
_READ = FSAccess.READ_FILE | FSAccess.READ_DIR


def has_landlock() -> bool:
    ctypes.set_errno(0)  # the library takes a stale errno for a failure
    try:
        return bool(landlock_abi_version())
    except LandlockError:
        return False


class LinuxWalls:
    def __init__(self, policy: Policy, scratch_root: Path) -> None:
        self._filter = Filter()
        self._jail = policy.jail
        if policy.jail:
            return
        ctypes.set_errno(0)
        self._everything = FSAccess.all()
        self._own = self._everything & ~(FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK)
        devices = [("/dev/null", FSAccess.all_file()), ("/dev/urandom", FSAccess.READ_FILE)]
        self._roots = [*_to_read(policy.roots), *devices]
        listed = [(path, FSAccess.READ_DIR) for path, rights in self._roots if rights == _READ]
        # The long list of rules is the same for every runner, so it is made once.
        self._shared = self._rules(
            [*_to_read(policy.readable), *listed, *devices, (str(scratch_root), self._own)]
        )

    def enter(self, scratch: Path) -> None:
        if self._jail:
            os.chown(scratch, _NOBODY, _NOBODY)
            os.chroot(self._jail)
            os.setgroups([])
            os.setgid(_NOBODY)
            os.setuid(_NOBODY)
        else:
            # A second, short list keeps this runner out of the others' scratch folders.
            for ruleset in (self._shared, self._rules([*self._roots, (".", self._own)])):
                ruleset.apply()
        self._filter.load()

    def _rules(self, grants: Iterable[tuple[str, FSAccess]]) -> Ruleset:
        ctypes.set_errno(0)
        ruleset = Ruleset(self._everything)
        for path, rights in grants:
            ruleset.allow(path, rules=rights)
        return ruleset


def _to_read(paths: Iterable[str]) -> list[tuple[str, FSAccess]]:
    return [(path, _READ if Path(path).is_dir() else FSAccess.READ_FILE) for path in paths]
