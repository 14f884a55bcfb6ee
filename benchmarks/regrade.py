"""Times the practice screen, from a save to the verdict's arrival at the terminal.

python benchmarks/regrade.py [FOLDER OF THE PEERS' ENVIRONMENTS]

The screen runs in a real pseudo-terminal, on the bank's full suites. It is compared with a cold
check of the same exercise on ten cases by plain pytest and by check50. No two saves are the same,
and right and wrong answers take turns. Exits with 1 if a target is missed. Needs POSIX.
"""

import os
import pty
import select
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import termios
import time
from collections.abc import Iterator
from pathlib import Path

from check_speed import report
from peers import contest, environments
from peers.assignment import exercises
from peers.commands import median_seconds
from peers.submissions import write_class

from grader.bank import Bank, Exercise
from grader.services.practice.workspace import Workspace

SAVES = 12  # of each kind
PAUSE_SECONDS = 0.7  # between saves, as if to type
MOST_OF_PYTEST, MOST_OF_THE_FASTEST = 1 / 3, 1 / 2


def read_until(terminal: int, words: bytes | None, seconds: float) -> None:
    """With no words, read for the whole time."""
    seen, end = b"", time.monotonic() + seconds
    while not (words and words in seen):
        if not select.select([terminal], [], [], max(0, end - time.monotonic()))[0]:
            assert not words, seen[-2000:]
            return
        seen += os.read(terminal, 2**16)


def regrades(exercise: Exercise, workspace: Workspace, saves: list[bytes]) -> Iterator[float]:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (45, 130))
    command = [str(Path(sysconfig.get_path("scripts"), "dsdrill")), "watch", exercise.name]
    environment = os.environ | {"TERM": "xterm-256color"}
    with subprocess.Popen(
        command, cwd=workspace.root, env=environment, stdin=theirs, stdout=theirs, stderr=theirs
    ) as screen:
        read_until(ours, b"Not started", 30)
        read_until(ours, None, 3)  # as if to read the statement
        for number, data in enumerate(saves):
            began = time.perf_counter()
            workspace.path(exercise).write_bytes(data)
            read_until(ours, b", score " if number % 2 else b" cases", 30)
            yield time.perf_counter() - began
            read_until(ours, None, PAUSE_SECONDS)
        screen.terminate()
    os.close(ours)
    os.close(theirs)


def races(folder: Path, root: Path) -> Iterator[tuple[Exercise, dict[str, float], list[bytes]]]:
    """Each exercise, the peers' seconds for it just now, and right and wrong answers in turn."""
    peers = [contest.open_peer(name, folder, root) for name in ("pytest", "check50")]
    commands = contest.one_exercise_commands(peers)
    key = write_class(folder / "class", 12 * SAVES)
    for exercise in exercises():
        name = exercise.name
        theirs = median_seconds({peer.name: commands[name, peer.name] for peer in peers}, 7)
        files: dict[bool, list[bytes]] = {True: [], False: []}
        for student, is_right in key.items():
            files[is_right[name]].append(
                (folder / "class" / student / exercise.filename).read_bytes()
            )
        in_turn = [data for pair in zip(*files.values(), strict=False) for data in pair]
        yield exercise, theirs, in_turn[: 2 * SAVES]


def main(folder: Path, root: Path) -> bool:
    workspace, _ = Workspace.create(folder / "workspace", Bank())
    met = []
    for exercise, theirs, answers in races(folder, root):
        seconds = list(regrades(exercise, workspace, answers))
        right, wrong = statistics.median(seconds[::2]), statistics.median(seconds[1::2])
        print(f"{exercise.name}: right {right:.3f} s, wrong {wrong:.3f} s", end="; ")
        print(*(f"{peer} {taken:.3f} s" for peer, taken in theirs.items()), sep=", ")
        for label, base, most in (
            ("pytest", theirs["pytest"], MOST_OF_PYTEST),
            ("the faster peer", min(theirs.values()), MOST_OF_THE_FASTEST),
        ):
            figure = f"{right / base:.2f}x (wrong {wrong / base:.2f}x)"
            met.append(report(f"  against {label}", figure, right / base, round(most, 3)))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        where = Path(sys.argv[1]) if sys.argv[1:] else environments.DEFAULT_ROOT
        sys.exit(0 if main(Path(scratch), where) else 1)
