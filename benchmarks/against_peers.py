"""Times dsdrill beside plain pytest, check50, otter-grader and nbgrader, on one assignment.

All of them grade the same students on the same cases, on the same cores. The first run installs
each peer in an environment of its own; grading uses no network. Exits with 1 if their scores
differ, and with 2 if a grader could not be installed or run.
"""

import argparse
import platform
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from peers import contest, environments
from peers.assignment import CASES_EACH, NAMES
from peers.commands import CommandError, median_seconds
from peers.contestant import Contestant, Peer

from grader.services.workers import usable_cores


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def peer_names(text: str) -> list[str]:
    names = list(dict.fromkeys(name.strip() for name in text.split(",")))
    if not set(names) <= set(contest.PEERS):
        raise argparse.ArgumentTypeError(f"choose among {', '.join(contest.PEERS)}")
    return names


def new_folder(text: str) -> Path:
    folder = Path(text)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise argparse.ArgumentTypeError("must be a new or empty folder")
    return folder


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default, meaning in (
        ("--students", 200, "the size of the class"),
        ("--sample", 40, "how many of them otter and nbgrader are timed on"),
        ("--jobs", usable_cores(), "students graded at a time"),
        ("--rounds", 5, "timed runs of each check of one exercise"),
    ):
        text = f"{meaning} (default: {default})"
        parser.add_argument(flag, type=positive, default=default, metavar="N", help=text)
    add = parser.add_argument
    add("--peers", type=peer_names, default=",".join(contest.PEERS), help="default: %(default)s")
    add("--only", choices=["class", "exercise"], help="print one of the two tables")
    add(
        "--environments",
        type=Path,
        default=environments.DEFAULT_ROOT,
        metavar="DIR",
        help="where the peers are installed (default: %(default)s)",
    )
    add("--keep", type=new_folder, metavar="DIR", help="keep the tests, submissions and results")
    return parser.parse_args()


def compare_on_class(ours: Contestant, peers: list[Peer], options: argparse.Namespace) -> bool:
    students, jobs = options.students, options.jobs
    print(f"\nA class of {students}, {jobs} at a time, on {len(NAMES) * CASES_EACH} tests")
    print(f"{'':10}{'students':>10}{'seconds':>10}{'s/student':>11}{'ratio':>9}", flush=True)
    sizes = {ours: students} | {
        peer: min(students, options.sample) if peer.slow else students for peer in peers
    }
    runs = {}
    for contestant, size in sizes.items():
        run = runs[contestant.name] = contest.time_class(contestant, size, jobs)
        ratio = run.seconds_each / runs[ours.name].seconds_each
        figures = f"{size:10}{run.seconds:10.2f}{run.seconds_each:11.3f}{ratio:8.1f}x"
        note = f"  timed on the first {size} only" if size < students else ""
        print(f"{contestant.name:10}{figures}{note}", flush=True)

    fastest = min((peer.name for peer in peers), key=lambda name: runs[name].seconds_each)
    ratio = runs[fastest].seconds_each / runs[ours.name].seconds_each
    print(f"dsdrill's throughput is {ratio:.1f} times that of the fastest peer, {fastest}.")
    if differences := list(contest.disagreements(runs)):
        print("The numbers of tests passed DISAGREE:", *differences, sep="\n  ")
    else:
        rights = [right for row in runs[ours.name].key.values() for right in row.values()]
        print(f"The scores agree. Of the {len(rights)} answers, {rights.count(False)} are wrong.")
    return not differences


def compare_on_one_exercise(ours: Contestant, peers: list[Peer], rounds: int) -> None:
    print(f"\nOne right answer, from a cold start: median seconds of {rounds}, and the ratio")
    print(f"{'':12}{ours.name:>9}", *(f"{peer.name:>14}" for peer in peers), flush=True)
    seconds = median_seconds(contest.one_exercise_commands([ours, *peers]), rounds)
    for name in NAMES:
        base, theirs = seconds[name, ours.name], (seconds[name, peer.name] for peer in peers)
        print(f"{name:12}{base:9.3f}", *(f"{each:8.3f}{each / base:5.1f}x" for each in theirs))


def main(options: argparse.Namespace, folder: Path) -> bool:
    ours = contest.open_dsdrill(folder)
    peers = [contest.open_peer(name, folder, options.environments) for name in options.peers]
    libraries = (f"{name} {version(name)}" for name in environments.SHARED_LIBRARIES)
    print(f"dsdrill {version('dsdrill')}", *(f"{p.name} {p.version}" for p in peers), sep=", ")
    print(f"Python {platform.python_version()}", *libraries, f"{usable_cores()} cores", sep=", ")
    agreed = options.only == "exercise" or compare_on_class(ours, peers, options)
    if options.only != "class":
        compare_on_one_exercise(ours, peers, options.rounds)
    return agreed


if __name__ == "__main__":
    given = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            sys.exit(0 if main(given, given.keep or Path(scratch)) else 1)
        except CommandError as error:
            print(error, file=sys.stderr)
            sys.exit(2)
