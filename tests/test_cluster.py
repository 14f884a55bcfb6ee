"""`grade --scheduler`, on real Dask processes that listen on the loopback address only."""

import csv
import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from support import SANDBOX, are_gone, wait_until

from grader.bank.scaffold import scaffold
from grader.services.classroom.packages import packages_imported

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
RIGHT = "def spread(values):\n    return max(values) - min(values)\n"
# On a worker, the suite insists on being a copy, and waits for as long as a gate stands.
PREAMBLE = """
import os, pathlib, time
assert (pathlib.Path(__file__).parents[3] / "data" / "table.csv").read_text() == "x"
if home := os.environ.get("WORKER_HOME"):
    assert pathlib.Path(__file__).is_relative_to(home)
    if (gate := pathlib.Path(__GATE__)).exists():
        (gate / os.environ["WORKER_NAME"]).touch()
        while gate.exists():
            time.sleep(0.05)
"""


@contextmanager
def started(*words, **options):
    with psutil.Popen([sys.executable, *map(str, words)], **options) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                for each in [process, *process.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        each.kill()


class Cluster(ExitStack):
    def __init__(self, home):
        super().__init__()
        self.home, self.workers = home.resolve(), {}
        file = home / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_bytes().endswith(b"}"))
        self.address = json.loads(file.read_bytes())["address"]

    def add_worker(self, name, threads=1, idle_seconds=600):
        preload = self.home / f"{name}.py"
        setting = (
            f"import grader.services.classroom.cluster_worker as w; w.IDLE_SECONDS = {idle_seconds}"
        )
        preload.write_text(setting, encoding="utf-8")
        words = ["--no-nanny", "--nthreads", threads, "--local-directory", self.home]
        self.workers[name] = self._start(
            "worker", self.address, *words, "--preload", preload, WORKER_NAME=name
        )

    def judges(self):
        living = [worker for worker in self.workers.values() if worker.poll() is None]
        family = [child for worker in living for child in worker.children(recursive=True)]
        # On Windows, a virtual environment's python.exe is a launcher with a child.
        return [child for child in family if not are_gone([child]) and sys.platform != "win32"]

    def suites(self):
        return [name for *_, names in os.walk(self.home) for name in names if "test_" in name]

    def _start(self, kind, *words, **environment):
        environment |= {"WORKER_HOME": str(self.home), "DASK_TEMPORARY_DIRECTORY": str(self.home)}
        options = {"cwd": self.home, "env": os.environ | environment, "stderr": subprocess.DEVNULL}
        return self.enter_context(started("-m", "dask", kind, *LOOPBACK, *words, **options))


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_worker("a", threads=2)
        yield cluster


@pytest.fixture
def own(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


class Course:
    def __init__(self, root):
        self.root, self.gate = root, root / "gate"
        self.suite = scaffold(root / "bank", "spread", "course", "python")["suite"]
        scaffold(root / "bank", "city_sales", "store", "sql")
        preamble = PREAMBLE.replace("__GATE__", ascii(str(self.gate)))
        self.suite.write_bytes(preamble.encode() + self.suite.read_bytes())
        self.write("bank/data/table.csv", "x")
        for number in range(8):
            wrong = RIGHT.replace("max(values)", "max([0, *values])")
            self.write(
                f"class/s{number}/spread.py", f"# {number}\n{wrong if number % 2 else RIGHT}"
            )

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def start(self, address, out="out", setup="", exercises="spread"):
        code = f"import sys, grader.services.classroom.cluster as cluster\n{setup}\n"
        code += "from grader.ui.cli import main; main()"
        words = ["grade", "class", "--bank", "bank", "--exercises", exercises, "--out", out]
        words += ["--seed", "5", *SANDBOX, *(["--scheduler", address] if address else [])]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return started("-c", code, *words, cwd=self.root, **pipes)

    def grade(self, *args, **kwargs):
        with self.start(*args, **kwargs) as run:
            return ended(run)

    def scores(self, out="out"):
        with (self.root / out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return [row["score"] and float(row["score"]) for row in csv.DictReader(file)]

    @contextmanager
    def held(self, address, **options):
        """A run, and the name of a worker that is in the middle of it."""
        self.gate.mkdir()
        with self.start(address, **options) as run:
            (worker, *_) = wait_until(lambda: list(self.gate.iterdir()))
            yield run, worker.name

    def release(self):
        self.gate.rename(self.root / "opened")


def ended(run):
    output = " ".join(run.communicate(timeout=300)[0].split())
    assert "Traceback" not in output, output
    return run.returncode, output


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


SCORES = [10, 7.5] * 4


def test_a_cluster_gives_the_grades_of_a_local_run_and_keeps_nothing(course, shared):
    course.write("class/s0/city_sales.sql", "SELECT city, count(amount) FROM sales GROUP BY city")
    course.write("class/s1/city_sales.sql", "SELECT city, count(*) FROM sales GROUP BY city")
    for address, out in ((shared.address, "out"), (None, "local")):
        status, output = course.grade(address, out, exercises="spread,city_sales")
        assert status == 0, output
    assert course.scores() == [20, 12.5, *SCORES[2:]]
    for name in ("grades.csv", "feedback/s1.html"):
        assert (course.root / "out" / name).read_bytes() == (
            course.root / "local" / name
        ).read_bytes()
    assert shared.suites() == []
    wait_until(lambda: not shared.judges())


def test_a_second_run_uses_the_changed_suite(course, shared):
    course.grade(shared.address)
    assert course.scores() == SCORES
    course.suite.write_bytes(course.suite.read_bytes().replace(b"(-9, -1)", b"(1, 9)"))
    course.grade(shared.address)
    assert course.scores() == [10] * 8


@pytest.mark.skipif(bool(SANDBOX), reason="needs the sandbox")
def test_a_worker_runs_answers_in_the_sandbox(course, shared):
    reads = f"\n    open({str(shared.home / 'a.py')!a}).read()\n"
    course.write("class/s0/spread.py", RIGHT.replace("\n", reads, 1))
    course.grade(shared.address)
    assert course.scores() == [0, *SCORES[1:]]


def test_a_package_that_the_workers_lack_costs_a_student_nothing(course, shared):
    course.write("class/s0/spread.py", f"import rarity\n{RIGHT}")
    course.write("rarity-1.dist-info/METADATA", "Name: rarity\nVersion: 1\n")
    course.write("rarity-1.dist-info/top_level.txt", "rarity\n")
    assert "lacks rarity" in course.grade(shared.address)[1]
    assert course.scores() == ["", *SCORES[1:]]


def test_workers_of_another_version_are_refused(course, shared):
    setup = "import importlib.metadata as m; real = m.version\n"
    setup += "m.version = lambda name: '0' if name == 'scipy' else real(name)"
    status, output = course.grade(shared.address, setup=setup)
    assert (status, "might grade differently" in output) == (2, True)


def test_a_killed_worker_loses_nothing_and_leaves_no_process(course, own):
    own.add_worker("a")
    with course.held(own.address) as (run, _):
        own.add_worker("b")
        family = own.workers["a"].children(recursive=True)
        own.workers["a"].kill()
        wait_until(lambda: are_gone(family))
        course.release()
        assert ended(run)[0] == 0
    assert family
    assert course.scores() == SCORES


def test_workers_clear_up_after_a_run_that_was_killed(course, own):
    own.add_worker("a", idle_seconds=0.2)
    with course.held(own.address) as (run, _):
        assert own.suites()
        run.kill()
    course.release()
    wait_until(lambda: not own.suites() and not own.judges())


def test_a_lost_scheduler_is_reported_and_the_run_resumes(course, own):
    own.add_worker("a")
    shutil.move(course.root / "class/s7", course.root)
    course.grade(own.address)
    shutil.move(course.root / "s7", course.root / "class")
    with course.held(own.address) as (run, _):
        own.scheduler.kill()
        status, output = ended(run)
    assert (status, "Run again to resume" in output) == (2, True)
    assert "7 of 8 answers had been graded before" in course.grade(None)[1]
    assert course.scores() == SCORES
    assert course.grade(own.address)[0] == 0  # with nothing to grade, it needs no cluster


def test_a_cluster_without_workers_is_not_waited_for(course, own):
    status, output = course.grade(own.address, setup="cluster._WORKERLESS_SECONDS = 0")
    assert (status, "has no workers" in output) == (2, True)


def test_an_unreachable_scheduler_is_reported(course):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
    status, output = course.grade(address, setup="cluster._REPLY_SECONDS = 0.3")
    assert (status, f"Cannot reach a Dask scheduler at {address}" in output) == (2, True)


def test_the_missing_extra_is_named(course):
    status, output = course.grade("unused", setup="sys.modules['distributed'] = None")
    assert (status, "dask extra" in output) == (2, True)


@pytest.mark.parametrize(
    ("source", "packages"),
    [
        (b"import os, numpy as np, scipy.stats", {"numpy", "scipy"}),
        (b"def f():\n    from sklearn.tree import pandas", {"scikit-learn"}),
        (rb'"source": "x = 1\nimport pandas\n"', {"pandas"}),
        (b"import nothing_like_it  # \xff important numpy", set()),
    ],
)
def test_imports_are_traced_to_their_packages(source, packages):
    assert packages_imported([source]) == packages
