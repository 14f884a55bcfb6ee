import os
import signal
import subprocess
import sys
from textwrap import dedent

import pytest
from homework import write_bank
from hypothesis import settings
from web_app import chromium, page, served  # noqa: F401

from grader.bank import Bank
from grader.judge import Judge
from grader.runner import limits, system
from grader.runner.host.launch import open_launcher
from grader.services.practice.workspace import Workspace

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

METHODS = ["fork", "spawn"] if system.CAN_FORK else ["spawn"]
# Files that start many processes or go through the whole bank.
SLOW = """
    author bands bank case_studies cli cluster coaching grade gradescope interview learner_files
    library_uses machine_faults magic old_stores packaging practice_screen processes proofs release
    sandbox translation web
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    slow = tuple(f"test_{name}" for name in SLOW.split())
    for item in items:
        if item.path.stem.startswith(slow):
            item.add_marker("slow")
        if not item.get_closest_marker("xdist_group"):  # so that a file's fixtures are made once
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(scope="session")
def bank():
    return Bank()


@pytest.fixture(scope="session")
def judges():
    launchers = {method: open_launcher(method) for method in METHODS}
    yield {method: Judge(launcher) for method, launcher in launchers.items()}
    for launcher in launchers.values():
        launcher.close()


@pytest.fixture(scope="session")
def judge(judges):
    return judges[METHODS[0]]


@pytest.fixture(scope="module")
def pets(tmp_path_factory):
    return Bank(write_bank(tmp_path_factory.mktemp("pets")))


@pytest.fixture(params=METHODS)
def method(request):
    return request.param


def _grader(judge, bank):
    def grade(exercise, source, seed=0):
        exercise = bank.find(exercise) if isinstance(exercise, str) else exercise
        data = source if isinstance(source, bytes) else dedent(source).lstrip("\n").encode()
        return judge.grade(exercise, exercise.submission(data), seed)

    return grade


@pytest.fixture
def grade(judges, bank):
    """Grades source text or bytes, by this platform's default way of starting a runner."""
    return _grader(judges[METHODS[0]], bank)


@pytest.fixture
def grade_each_way(judges, bank, method):
    return _grader(judges[method], bank)


@pytest.fixture
def short_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "TEST_SECONDS", 0.6)


@pytest.fixture
def dsdrill(tmp_path):
    """Runs the real command, by default in an empty folder."""

    def run(*words, cwd=tmp_path, typed="", **environment):
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "NO_COLOR")}
        return subprocess.run(
            [sys.executable, "-m", "grader", *map(str, words)],
            cwd=cwd,
            env=inherited | {"DSDRILL_HOME": str(tmp_path / "home")} | environment,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    return run


@pytest.fixture
def workspace(tmp_path, bank):
    """The folder of a new workspace, with an awkward name."""
    return Workspace.create(tmp_path / "my 练习 [1]", bank)[0].root


@pytest.fixture
def browse(chromium):  # noqa: F811
    """Opens a file in Chromium and gives the page, which must fetch and run nothing."""
    surprises, tabs = [], []

    def open_page(path, width=1200):
        tabs.append(tab := chromium.new_page(viewport={"width": width, "height": 900}))
        tab.on("request", lambda r: r.is_navigation_request() or surprises.append(r.url))
        tab.on("console", lambda message: surprises.append(message.text))
        tab.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        tab.goto(path.resolve().as_uri())
        return tab

    yield open_page
    for tab in tabs:
        tab.close()
    assert surprises == []


@pytest.fixture
def write_exercise(tmp_path):
    """Writes a bank of one Python exercise, and gives the exercise."""

    def write(name, stub, solution, suite, entry=""):
        catalogue = f"""
            position = 1
            [[exercise]]
            name = "{name}"
            title = "A trial"
            difficulty = "easy"
            minutes = 1
            tags = []
            hints = ["one", "two", "three"]
            {entry}
        """
        files = {
            "exercises/trial/topic.toml": catalogue,
            f"exercises/trial/{name}.py": stub,
            f"solutions/trial/{name}.py": solution,
            f"tests/hidden/trial/test_{name}.py": suite,
        }
        for relative, text in files.items():
            path = tmp_path / "bank" / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return Bank(tmp_path / "bank").find(name)

    return write
