"""Times the commands that read a learner's progress, after 50,000 attempts.

python benchmarks/progress_speed.py [ROUNDS]

Every command starts cold, in a new process. The attempts all lie within the days charted, which
is the slowest case. Exits with 1 if the target is missed.
"""

import json
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from check_speed import Command, report, run

from grader.bank import Bank
from grader.model.results import Result
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace

ATTEMPTS = 50_000
MOST_SECONDS = {"progress": 0.5, "next": None, "list": None}


def practise(folder: Path) -> None:
    bank, chance = Bank(), random.Random(0)
    workspace, _ = Workspace.create(folder, bank)
    ids = [exercise.id for exercise in bank.exercises]
    for id in ids[::2]:
        Progress(workspace).record_attempt(Result(id=id, status="passed", score=1, seed=0), b"")
    count, span = ATTEMPTS - len(ids[::2]), 27 * 24 * 3600
    failures = (
        (time.time() - span * ago / count, chance.choice(ids), f"{'Why. ' * 20}{ago % 5}")
        for ago in reversed(range(count))
    )
    # In one transaction, as 50,000 would take minutes.
    with closing(sqlite3.connect(workspace.state / "progress.sqlite3")) as store, store:
        store.executemany(
            """INSERT INTO events (at, exercise, diagnosis, kind, score, checksum)
               VALUES (?, ?, ?, 'failed', 0.5, 0)""",
            failures,
        )


def main(rounds: int, folder: Path) -> bool:
    practise(folder)
    # This also fills the disk cache.
    _, output = run(Command(["dsdrill", "progress", "--json"]), folder)
    assert json.loads(output)["attempts"] == ATTEMPTS
    met = []
    for word, most in MOST_SECONDS.items():
        seconds = statistics.median(
            run(Command(["dsdrill", word]), folder)[0] for _ in range(rounds)
        )
        met.append(
            report(f"{word}, after {ATTEMPTS:,} attempts", f"{seconds:.3f} s", seconds, most)
        )
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 15, Path(scratch)) else 1)
