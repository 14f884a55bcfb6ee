"""Runs commands, each in a new process, and times them."""

import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

Label = TypeVar("Label")


class CommandError(Exception):
    """A command did not do its job, so its time would mean nothing."""


class Command(NamedTuple):
    words: list[str]
    folder: Path
    variables: dict[str, str] | None = None  # the whole environment; None inherits this one
    statuses: tuple[int, ...] = (0,)
    must_print: str = ""  # for a program whose exit status does not tell

    def run(self) -> str:
        """Its standard output."""
        done = subprocess.run(
            self.words,
            cwd=self.folder,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode not in self.statuses or self.must_print not in done.stdout:
            raise CommandError(
                f"`{' '.join(self.words)}` went wrong in {self.folder}, with status "
                f"{done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
            )
        return done.stdout


def run_all(commands: Sequence[Command], jobs: int) -> tuple[float, list[str]]:
    """The seconds that they take, `jobs` at a time, and what each printed."""
    with ThreadPoolExecutor(jobs) as pool:
        began = time.perf_counter()
        outputs = list(pool.map(Command.run, commands))
        return time.perf_counter() - began, outputs


def median_seconds(commands: Mapping[Label, Command], rounds: int) -> dict[Label, float]:
    """They take turns, so that a change in the machine's load falls on all of them alike."""
    times: dict[Label, list[float]] = {label: [] for label in commands}
    for _ in range(rounds + 1):
        for label, command in commands.items():
            began = time.perf_counter()
            command.run()
            times[label].append(time.perf_counter() - began)
    # The first round only fills the disk cache and writes bytecode.
    return {label: statistics.median(seconds[1:]) for label, seconds in times.items()}
