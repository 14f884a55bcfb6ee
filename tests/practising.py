"""Runs commands in this process, and makes up a learner's history."""

import time
from contextlib import chdir

from click.testing import CliRunner

from grader.model.results import Result
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace
from grader.ui.cli import dsdrill

DAY = 24 * 3600


def command(folder, *words, typed="", columns=80):
    environment = {"DSDRILL_HOME": str(folder), "COLUMNS": str(columns)}
    with chdir(folder):
        return CliRunner().invoke(
            dsdrill, list(map(str, words)), typed, environment, catch_exceptions=False
        )


def said(folder, *words, status=0, **options):
    """All that the command prints, on one line, so that wrapping does not matter."""
    done = command(folder, *words, **options)
    assert done.exit_code == status, done.output
    return " ".join(done.output.split())


def log_of(folder, days_ago=0):
    return Progress(Workspace(folder), lambda: time.time() - days_ago * DAY)


def passed(id):
    return Result(id=id, status="passed", score=1.0, seed=0)


def failed(id, diagnosis=None, lead_test="a test", mistake=None):
    found = {"diagnosis": diagnosis, "mistake": mistake, "lead_test": lead_test}
    return Result(id=id, status="failed", score=0.5, seed=0, **found)
