"""A spawned runner serves one query after another, and no query can tell."""

from contextlib import suppress

import psutil
import pytest

from grader import languages
from grader.judge import Judge
from grader.judge.declarations import Mistake
from grader.languages.cases import Case
from grader.runner import codec, limits
from grader.runner.host.launch import open_launcher
from grader.runner.protocol import Call, call_once

ENDLESS = "SELECT count(*) FROM range(10_000_000_000_000) WHERE range % 7 = 9"


@pytest.fixture
def spawned():
    with open_launcher("spawn") as launcher:
        yield Judge(launcher)


def start(judge, exercise, text):
    source = languages.get(exercise.language).read(exercise, exercise.submission(text.encode()))
    return judge.start(exercise, exercise.language, source)


def run(judge, exercise, text):
    """The runner's pid, and for a query its reply on an empty database."""
    with start(judge, exercise, text) as subject:
        subject.begin_test()
        outcome = call_once(subject, Call(exercise.name, Case([""]).packed))
        return subject._runner._pid, outcome.reply


@pytest.mark.parametrize(("name", "spawned_runners"), [("top_earners", 1), ("merge_sort", 3)])
def test_only_a_spawned_runner_of_queries_is_used_again(
    judges, method, bank, name, spawned_runners
):
    exercise = bank.find(name)
    judges[method].launcher.discard_spares()
    pids = {run(judges[method], exercise, exercise.solution)[0] for _ in range(3)}
    assert len(pids) == (spawned_runners if method == "spawn" else 3)


def test_what_a_query_changes_in_duckdb_is_gone_for_the_next(spawned, bank):
    texts = ["SELECT setseed(0.5)", "SELECT random()"] * 2
    pids, replies = zip(*(run(spawned, bank.find("top_earners"), t) for t in texts), strict=True)
    assert len(set(pids)) == 1
    assert codec.decode(replies[1].value) != codec.decode(replies[3].value)


@pytest.mark.slow
def test_results_are_those_of_new_runners(spawned, bank, monkeypatch):
    answers = []
    for exercise in map(bank.find, ["top_earners", "delete_duplicate_events"]):
        wrong = next(
            v for v in spawned.suite(exercise, 0).variants if isinstance(v, Mistake)
        ).code()
        texts = ["SELECT (", wrong, f"-- dialect: sqlite\n{wrong}", exercise.solution]
        answers += [(exercise, exercise.submission(text.encode())) for text in texts]
    reused = [spawned.grade(*answer) for answer in answers]
    monkeypatch.setattr(limits, "RESET_BYTES", 0)
    spawned.launcher.discard_spares()
    assert reused == [spawned.grade(*answer) for answer in answers]
    assert [result.status for result in reused] == ["failed", "failed", "failed", "passed"] * 2


def test_a_runner_that_has_grown_is_not_used_again(spawned, bank, monkeypatch):
    monkeypatch.setattr(limits, "RESET_BYTES", 1)
    assert len({run(spawned, bank.find("top_earners"), "SELECT 1")[0] for _ in range(2)}) == 2


def test_a_runner_that_is_still_at_work_is_ended(spawned, bank):
    exercise = bank.find("top_earners")
    with start(spawned, exercise, ENDLESS) as subject:
        subject.begin_test()
        subject.send([Call(exercise.name, Case([""]).packed)])
    assert not psutil.pid_exists(subject._runner._pid)
    assert spawned.grade(exercise, exercise.submission(exercise.solution.encode())).score == 1


def test_a_runner_that_dies_between_answers_fails_nobody(spawned, bank):
    exercise = bank.find("top_earners")
    waiting = psutil.Process(run(spawned, exercise, "SELECT 1")[0])
    waiting.kill()
    with suppress(psutil.TimeoutExpired):
        waiting.wait(0.2)
    assert spawned.grade(exercise, exercise.submission(exercise.solution.encode())).score == 1


def test_a_kept_runner_ends_with_its_launcher(bank):
    with open_launcher("spawn") as launcher:
        pid, _ = run(Judge(launcher), bank.find("top_earners"), "SELECT 1")
        assert psutil.pid_exists(pid)
    assert not psutil.pid_exists(pid)
