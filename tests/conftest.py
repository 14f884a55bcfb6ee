import os
import subprocess
import sys
from textwrap import dedent

import pytest
from hypothesis import settings

from grader.bank import Bank
from grader.judge import Judge
from grader.runner import limits, system
from grader.runner.launch import open_launcher

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")

METHODS = ["fork", "spawn"] if system.CAN_FORK else ["spawn"]


@pytest.fixture(scope="session")
def bank():
    return Bank()


@pytest.fixture(scope="session")
def judges():
    launchers = {method: open_launcher(method) for method in METHODS}
    yield {method: Judge(launcher) for method, launcher in launchers.items()}
    for launcher in launchers.values():
        launcher.close()


@pytest.fixture(params=METHODS)
def method(request):
    return request.param


def _grader(judge, bank):
    def grade(exercise, source, seed=0):
        exercise = bank.find(exercise) if isinstance(exercise, str) else exercise
        data = source if isinstance(source, bytes) else dedent(source).lstrip("\n").encode()
        return judge.grade(exercise, data, seed)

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

    def run(*words, cwd=tmp_path, **environment):
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "NO_COLOR")}
        return subprocess.run(
            [sys.executable, "-m", "grader", *map(str, words)],
            cwd=cwd,
            env=inherited | {"DSDRILL_HOME": str(tmp_path / "home")} | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    return run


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
