"""Starts each runner as a new Python, where forking is missing or unsafe."""

import subprocess
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path

from grader.runner import system
from grader.runner.host.launcher import Child, Launcher, Libraries, output_file
from grader.runner.host.pipes import interruptible
from grader.runner.protocol import Preload


class Spawning(Launcher):
    """Starts a new Python for each runner, unless a used one has been reset."""

    def __init__(self, sandbox_hiding: Collection[Path] | None) -> None:
        super().__init__(sandbox_hiding)
        self._left_to_each: dict[Libraries, Callable[[], None] | None] = {}
        self._kept: dict[Libraries, tuple[Child, int]] = {}
        self._reaper = self._python(
            "host.reaper",
            str(self.folder),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
        )

    def start(self, libraries: Iterable[str]) -> Child:
        key = tuple(libraries)
        return self._kept.pop(key)[0] if key in self._kept else super().start(key)

    def keep(self, libraries: Libraries, child: Child, pid: int) -> bool:
        if libraries not in self._spares or libraries in self._kept:
            return False
        self._kept[libraries] = child, pid
        return True

    def preload(self, libraries: Iterable[str], work: Preload) -> None:
        self._left_to_each = {tuple(libraries): work.in_each}  # spawned runners share nothing

    def left_to_each(self, libraries: Iterable[str]) -> Callable[[], None] | None:
        return self._left_to_each.get(tuple(libraries))

    def adopt(self, pid: int) -> None:
        self._tell_reaper(pid)

    def close(self) -> None:
        super().close()
        self._reaper.communicate()

    def _tell_reaper(self, pid: int) -> None:
        assert self._reaper.stdin is not None
        with suppress(OSError):
            self._reaper.stdin.write(b"%d\n" % pid)

    def _discard_spare(self, libraries: Libraries) -> None:
        super()._discard_spare(libraries)
        if libraries in self._kept:
            child, pid = self._kept.pop(libraries)
            child.end(pid, False)
            child.close_files()

    def _new(self, libraries: Libraries) -> Child:
        output, pipe = output_file(), subprocess.PIPE
        scratch = self._scratch_root / next(self._names)
        arguments = str(scratch), self._policy_file, *libraries
        process = self._python("child.serve", *arguments, stdin=pipe, stdout=pipe, stderr=output)

        def end(pid: int | None, wait: bool) -> int:
            system.kill(pid or process.pid)  # on Windows, process.pid may be a launcher's
            if pid:
                self._tell_reaper(-pid)
            code = process.wait()
            system.remove_folder(scratch)
            return code

        assert process.stdin is not None and process.stdout is not None
        return Child(process.stdin, interruptible(process.stdout), output, scratch, end)
