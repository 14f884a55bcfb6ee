"""Landlock decides which files a runner may touch, and seccomp which system calls it may make."""

import ctypes
import os
from collections.abc import Iterable
from pathlib import Path

from landlock import FSAccess, LandlockError, Ruleset, landlock_abi_version

from grader.runner import cgroups
from grader.runner.sandbox import Policy
from grader.runner.sandbox.metadata import ignore_changes_within
from grader.runner.sandbox.syscalls import Filter

_NOBODY = 65534
_READ = FSAccess.READ_FILE | FSAccess.READ_DIR
# Libraries read these to find their own threads, memory and cores.
_ABOUT_ITSELF = [f"/proc/self/{name}" for name in ("cgroup", "maps", "stat", "statm", "status")]
_ABOUT_THE_MACHINE = ["/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"]
_DEVICES = ["/dev/random", "/dev/urandom", "/dev/zero"]
_MEDIATES_TRUNCATE = 3  # the version of Landlock


def has_landlock() -> bool:
    ctypes.set_errno(0)  # the library takes a stale errno for a failure
    try:
        return bool(landlock_abi_version())
    except (LandlockError, ValueError):  # the second while it explains the first, on "6.1.85+"
        return False


class LinuxSandbox:
    """Landlock or a chroot for files, and a seccomp filter for the rest."""

    def __init__(self, policy: Policy, scratch_root: Path) -> None:
        self._jail = policy.jail
        ctypes.set_errno(0)
        self._filter = Filter(bool(policy.jail) or landlock_abi_version() >= _MEDIATES_TRUNCATE)
        if policy.jail:
            return
        ctypes.set_errno(0)
        self._everything = FSAccess.all()
        self._own = self._everything & ~(FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK)
        public = [*_DEVICES, *_ABOUT_THE_MACHINE, *map(str, cgroups.limit_files())]
        devices = [("/dev/null", FSAccess.all_file()), *_to_read(_existing(public))]
        _pin(path for path, _ in devices)
        self._about_itself = _existing(_ABOUT_ITSELF)
        self._roots = [*_to_read(policy.roots), *devices]
        listed = [(path, FSAccess.READ_DIR) for path, rights in self._roots if rights == _READ]
        # The long list of rules is the same for every runner, so it is made once.
        narrowed = [(path, FSAccess.READ_FILE) for path in _existing(["/proc"])]
        narrowed.append((str(scratch_root), self._own))
        self._shared = self._rules([*_to_read(policy.readable), *listed, *devices, *narrowed])

    def enter(self, scratch: Path) -> None:
        if self._jail:
            os.chown(scratch, _NOBODY, _NOBODY)
            os.chroot(self._jail)
            os.setgroups([])
            os.setgid(_NOBODY)
            os.setuid(_NOBODY)
        else:
            # A second, short list keeps it out of other runners' folders, and of the rest of /proc.
            _pin(self._about_itself)
            own = [(path, FSAccess.READ_FILE) for path in self._about_itself]
            for ruleset in (self._shared, self._rules([*self._roots, *own, (".", self._own)])):
                ruleset.apply()
        self._filter.load()
        ignore_changes_within(Path.cwd())

    def _rules(self, grants: Iterable[tuple[str, FSAccess]]) -> Ruleset:
        ctypes.set_errno(0)
        ruleset = Ruleset(self._everything)
        for path, rights in grants:
            ruleset.allow(path, rules=rights)
        return ruleset


def _to_read(paths: Iterable[str]) -> list[tuple[str, FSAccess]]:
    return [(path, _READ if Path(path).is_dir() else FSAccess.READ_FILE) for path in paths]


def _existing(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if Path(path).exists()]


def _pin(paths: Iterable[str]) -> None:
    """A file in /proc or /sys that nothing holds open may be made anew, without its rule."""
    for path in paths:
        os.open(path, os.O_PATH)
