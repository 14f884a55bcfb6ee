"""Times each command that needs no terminal, cold, on both ways of starting a runner.

python benchmarks/every_command.py [ROUNDS]

A round goes through them in a new workspace. Ratios are to plain pytest on ten cases.
"""

import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from check_speed import METHODS, PLAIN_SUITE, Command, run
from peers.submissions import write_class

from grader.bank import Bank

ASSIGNMENT = "--exercises merge_sort,group_mean,top_earners"
# With the exit status that each has here.
COMMANDS = {
    "init .": 0,
    "list": 0,
    "show merge_sort": 0,
    "hint merge_sort": 0,
    "solution merge_sort": 0,
    "check merge_sort.py --examples": 0,
    "check": 1,
    "next": 0,
    "review": 0,
    "reset merge_sort": 0,
    "progress": 0,
    "quiz -n 1": 0,
    "sql top_earners -f top_earners.sql": 0,
    "demo": 0,
    "mock sheet --seed 1": 0,
    "mock start --seed 1 --no-screen": 0,
    "mock status": 0,
    "mock examples 1": 1,
    "mock submit 1": 1,
    "mock finish": 0,
    "mock scorecard": 0,
    "author new spread --bank bank": 0,
    "verify --bank bank": 0,
    f"release {ASSIGNMENT} --out bundle.zip": 0,
    f"grade class {ASSIGNMENT} --out results": 0,
    f"gradescope {ASSIGNMENT}": 0,
}


def prepare(folder: Path) -> None:
    write_class(folder / "class", 5)
    (folder / "test_plain.py").write_text(PLAIN_SUITE, encoding="utf-8")
    for exercise in Bank().select_all(["merge_sort", "top_earners"]):
        (folder / exercise.filename).write_text(exercise.solution, encoding="utf-8")


def main(rounds: int, scratch: Path) -> None:
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    plain = []
    for number in range(rounds):
        for method in METHODS:
            prepare(folder := scratch / f"{method}{number}")
            for line, status in COMMANDS.items():
                command = Command(["dsdrill", *line.split()], method, status=status)
                times[line, method].append(run(command, folder)[0])
            plain += [run(Command(["pytest", "-q", "test_plain.py"]), folder)[0] for _ in range(3)]
    base = statistics.median(plain)
    print(f"{f'plain pytest takes {base:.2f} s':46}", *(f"{method:>16}" for method in METHODS))
    for line in COMMANDS:
        medians = (statistics.median(times[line, method]) for method in METHODS)
        shown = line.replace(f" {ASSIGNMENT}", "")
        print(f"{shown:46}", *(f"{each / base:7.1f}x {each:5.2f} s" for each in medians))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(int(sys.argv[1]) if sys.argv[1:] else 5, Path(temporary))
