"""The progress store, and the review schedule kept in it."""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from msgspec.structs import replace
from practising import DAY, command, failed, log_of, passed, said
from support import VARIANCE

from grader.services.practice.mistake_ids import mistake_ids
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace, marker_text

ID = "statistics/sample_variance"
ANSWER = f"exercises/{ID}.py"
STORE = ".dsdrill/progress.sqlite3"

# As released. Never edit these: add the next format below them.
FORMAT_1 = """
CREATE TABLE events (
    id INTEGER PRIMARY KEY, at REAL NOT NULL, exercise TEXT NOT NULL, kind TEXT NOT NULL);
INSERT INTO events VALUES
    (1, 1700000001.5, 'sorting/merge_sort', 'hint'),
    (2, 1700000002.5, 'sorting/merge_sort', 'reset'),
    (3, 1700000003.5, 'sorting/merge_sort', 'hint'),
    (4, 1700000004.5, 'statistics/sample_variance', 'solution');
PRAGMA user_version = 1;
"""
FORMAT_2 = """
CREATE TABLE events (
    id INTEGER PRIMARY KEY, at REAL NOT NULL, exercise TEXT NOT NULL, kind TEXT NOT NULL,
    score REAL, diagnosis TEXT, checksum INTEGER);
CREATE INDEX events_by_exercise ON events (exercise, kind);
CREATE TABLE cards (
    exercise TEXT PRIMARY KEY, card TEXT NOT NULL, due REAL NOT NULL, grade TEXT NOT NULL);
INSERT INTO events VALUES
    (1, 1699999000.0, 'statistics/sample_variance', 'failed', 0.25, 'You divided by n.', 11),
    (2, 1700000000.0, 'statistics/sample_variance', 'passed', 1.0, NULL, 12),
    (3, 1700000001.0, 'statistics/one_wild_value', 'quiz', 1.0, NULL, NULL),
    (4, 1700000002.0, 'retired/exercise', 'hint', NULL, NULL, NULL);
INSERT INTO cards VALUES ('statistics/sample_variance',
    '{"card_id": 0, "state": 2, "step": null, "stability": 2.3065, "difficulty": 2.1181,
      "due": "2023-11-16T22:13:20+00:00", "last_review": "2023-11-14T22:13:20+00:00"}',
    1700172800.0, 'Good');
PRAGMA user_version = 2;
"""


def frozen(folder, script, format):
    (folder / ".dsdrill").mkdir()
    (folder / ".dsdrill/workspace.toml").write_bytes(b"format = %d\n" % format)
    (folder / ANSWER).parent.mkdir(parents=True)
    (folder / ANSWER).write_bytes(VARIANCE.encode())
    with closing(sqlite3.connect(folder / STORE)) as store:
        store.executescript(script)
    return folder


def rows(folder, query="SELECT id, at, exercise, kind FROM events"):
    with closing(sqlite3.connect(folder / STORE)) as store:
        return store.execute(query).fetchall()


def figures(folder):
    return json.loads(command(folder, "progress", "--json").stdout)


def test_a_format_1_workspace_opens_whole(tmp_path, bank):
    before = rows(frozen(tmp_path, FORMAT_1, 1))
    assert f"Added {len(bank.exercises) - 1} stubs" in said(tmp_path, "init", ".")
    assert (tmp_path / ANSWER).read_bytes() == VARIANCE.encode()
    hints = said(tmp_path, "hint", "merge_sort")
    assert ("Hint 2" in hints, "Hint 3" in hints) == (True, False)
    said(tmp_path, "check", "sample_variance")
    assert log_of(tmp_path).cards()[ID].grade == "Again"
    assert rows(tmp_path)[:4] == before


def test_a_format_2_store_opens_whole(tmp_path):
    shown = figures(frozen(tmp_path, FORMAT_2, 2))
    assert [shown[key] for key in ("attempts", "passes", "hints", "reviews_due")] == [2, 1, 1, 1]
    assert shown["mistakes"] == [{"id": ID, "diagnosis": "You divided by n.", "times": 1}]
    assert sum(topic["quiz_right"] for topic in shown["topics"]) == 1
    log = Progress(Workspace(tmp_path), lambda: 1700172800.0)
    log.record(ID, "review")
    log.record_attempt(passed(ID), b"")
    assert log.cards()[ID].due > log.clock() + 7 * DAY


def test_old_attempts_are_listed_without_code_and_new_ones_with_it(tmp_path):
    log = log_of(frozen(tmp_path, FORMAT_2, 2))
    log.record_attempt(failed(ID), b"x = 1")
    log.record_attempt(failed(ID), b"{}", is_code=False)
    assert [answer.code for answer in log.earlier_answers(ID, 9)] == [None, b"x = 1", None, None]


def history(folder):
    return [(one["diagnosis"], one["times"]) for one in figures(folder)["mistakes"]]


def with_old_mistakes(folder, id, *sentences):
    with closing(sqlite3.connect(frozen(folder, FORMAT_2, 2) / STORE)) as store, store:
        store.execute("DELETE FROM events")
        query = "INSERT INTO events VALUES (NULL, 1700000000.0, ?, 'failed', 0.5, ?, 1)"
        store.executemany(query, [(id, sentence) for sentence in sentences])
    return folder


def test_a_reworded_mistake_is_one_history_under_its_latest_sentence(workspace):
    made = [("Old.", "one"), ("Other.", "two"), ("Old.", "one"), ("New.", "one")]
    for number, (sentence, mistake) in enumerate(made):
        log_of(workspace).record_attempt(failed(ID, sentence, mistake=mistake), bytes(number))
    log_of(workspace).record_attempt(failed("sorting/merge_sort", "Elsewhere.", mistake="one"), b"")
    assert history(workspace) == [("New.", 3), ("Elsewhere.", 1), ("Other.", 1)]


def test_an_old_sentence_that_no_suite_has_keeps_its_own_history(tmp_path):
    with_old_mistakes(tmp_path, ID, "Lost.", "Gone.", "Lost.")
    log_of(tmp_path).record_attempt(failed(ID, "New.", mistake="one"), b"")
    assert history(tmp_path) == [("Lost.", 2), ("New.", 1), ("Gone.", 1)]


def test_an_old_mistake_of_a_private_bank_gets_its_id(tmp_path, write_exercise):
    suite = """
        raise SystemExit("A suite is not run for this.")
        ADVICE = "Try again."
        @suite.mistake(f"Too big. {ADVICE}", match="failures")
        class TooBig: ...
    """
    root = write_exercise("size", "", "", suite).root
    with_old_mistakes(tmp_path, "trial/size", "Too big. Try again.")
    (tmp_path / ".dsdrill/workspace.toml").write_bytes(marker_text(bank=str(root)))
    log_of(tmp_path).record_attempt(failed("trial/size", "Too large.", mistake="TooBig"), b"")
    assert history(tmp_path) == [("Too large.", 2)]


def test_an_old_mistake_whose_bank_is_away_gets_its_id_when_it_is_made_again(tmp_path):
    with_old_mistakes(tmp_path, "trial/size", "Too big.")
    (tmp_path / ".dsdrill/workspace.toml").write_bytes(marker_text(bank="away"))
    for sentence in ("Too big.", "Too large."):
        attempt = failed("trial/size", sentence, mistake="too_big")
        log_of(tmp_path).record_attempt(attempt, sentence.encode())
    assert [(m.diagnosis, m.times) for m in log_of(tmp_path).mistakes()] == [("Too large.", 3)]


@pytest.mark.parametrize("name", ["sample_variance", "give_raises", "knn_classify", "wine_prices"])
def test_the_ids_read_from_a_suite_are_those_that_the_judge_gives(name, bank, judges):
    exercise = bank.find(name)
    known = judges["spawn"].suite(exercise, 0).mistakes
    assert {(one.diagnosis, one.name) for one in known} <= mistake_ids(exercise).items()


def test_many_may_migrate_at_once(tmp_path):
    before, start = rows(frozen(tmp_path, FORMAT_1, 1)), Barrier(8)

    def use(number):
        start.wait()
        return log_of(tmp_path).record(ID, "hint") if number % 2 else log_of(tmp_path).cards()

    with ThreadPoolExecutor(8) as threads:
        assert sorted(filter(None, threads.map(use, range(8)))) == [1, 2, 3, 4]
    assert rows(tmp_path)[:4] == before


def test_commands_at_once_lose_nothing(tmp_path, dsdrill):
    frozen(tmp_path, FORMAT_1, 1)
    with ThreadPoolExecutor(4) as threads:
        done = list(threads.map(lambda _: dsdrill("hint", "pca"), range(4)))
    assert sorted(one.stdout.count("Hint ") for one in done) == [1, 2, 3, 3]
    assert len(rows(tmp_path)) == 8


WRITE_AND_WAIT = """
import pathlib, sys
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace
with Progress(Workspace(pathlib.Path(sys.argv[1])))._store.writing() as store:
    store.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the file
    store.execute("DELETE FROM events")
    store.executemany("INSERT INTO cards VALUES (?, zeroblob(999), 0, '')", zip(range(999)))
    print(flush=True)
    input()
"""


def test_a_kill_in_mid_write_loses_nothing(tmp_path):
    before = figures(frozen(tmp_path, FORMAT_2, 2))
    words = [sys.executable, "-c", WRITE_AND_WAIT, tmp_path]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        writer.kill()
    assert (tmp_path / STORE).stat().st_size > 500_000
    assert figures(tmp_path) == before
    assert rows(tmp_path, "PRAGMA integrity_check") == [("ok",)]


def test_a_workspace_can_be_moved_and_copied(workspace, tmp_path):
    log_of(workspace).record_attempt(passed(ID), b"")
    copy = shutil.copytree(workspace, tmp_path / "copy")
    moved = workspace.rename(tmp_path / "moved")
    said(copy, "hint", "pca")
    assert [(figures(at)["passes"], figures(at)["hints"]) for at in (moved, copy)] == [
        (1, 0),
        (1, 1),
    ]


@pytest.mark.parametrize(
    ("spoil", "step"),
    [
        (lambda data: b"not a database" * 100, "move it away"),
        (lambda data: data[:5000], "move it away"),
        (lambda data: data[:4096] + b"\xff" * (len(data) - 4096), "move it away"),
        (lambda data: data[:63] + b"\x63" + data[64:], "Upgrade dsdrill"),
    ],
    ids=["foreign", "cut short", "overwritten", "newer"],
)
def test_an_unusable_store_is_left_alone_and_keeps_no_verdict_back(tmp_path, spoil, step):
    store = frozen(tmp_path, FORMAT_2, 2) / STORE
    store.write_bytes(spoilt := spoil(store.read_bytes()))
    done = command(tmp_path, "check", "sample_variance", "--json")
    assert (done.exit_code, json.loads(done.stdout)["exercises"][0]["status"]) == (0, "passed")
    assert step in done.stderr
    assert step in said(tmp_path, "list")
    for words in (["progress"], ["next"], ["review"], ["quiz"], ["reset", ID]):
        assert step in said(tmp_path, *words, status=2)
    assert store.read_bytes() == spoilt
    assert (tmp_path / ANSWER).read_bytes() == VARIANCE.encode()
    store.rename(tmp_path / "moved away")
    assert figures(tmp_path)["attempts"] == 0


def test_a_locked_store_is_not_called_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.services.store._PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(frozen(tmp_path, FORMAT_2, 2) / STORE)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "Nothing in it was changed" in said(tmp_path, "progress", status=2)


class Learner:
    def __init__(self, folder):
        self.now = 1_700_000_000
        self.log = Progress(Workspace(frozen(folder, "", 2)), lambda: self.now)

    def does(self, *steps):
        """Gives the grade, and the days until the next review."""
        verdicts = {"pass": passed(ID), "fail": failed(ID), "typo": failed(ID, lead_test=None)}
        for step in steps:
            self.now += 1
            if step in verdicts:
                self.log.record_attempt(verdicts[step], str(self.now).encode())
            else:
                self.log.record(ID, step)
        card = self.log.cards()[ID]
        return card.grade, round((card.due - self.now) / DAY)

    def waits_until_due(self):
        self.now = self.log.cards()[ID].due


@pytest.fixture
def learner(tmp_path):
    return Learner(tmp_path)


@pytest.mark.parametrize(
    ("steps", "grade"),
    [
        ([], "Good"),
        (["fail"] * 2, "Good"),
        (["typo"] * 5, "Good"),
        (["fail"] * 3, "Hard"),
        (["hint"], "Hard"),
        (["hint", "solution"], "Again"),
    ],
)
def test_effort_sets_the_grade(learner, steps, grade):
    assert learner.does(*steps, "pass") == (grade, 2 if grade == "Good" else 1)


def test_help_brings_a_review_back_sooner(tmp_path):
    waits = []
    for step in ("solution", "hint", "fail", "typo"):
        (tmp_path / step).mkdir()
        learner = Learner(tmp_path / step)
        learner.does("pass")
        learner.waits_until_due()
        waits.append(learner.does("review", step, "pass")[1])
    assert waits == sorted(set(waits))


def test_clean_reviews_grow_further_apart(learner):
    waits = [learner.does("pass", "solution")[1]]  # reading it after a pass is no help
    for _ in range(3):
        learner.waits_until_due()
        waits.append(learner.does("review", "pass")[1])
    assert waits == sorted(set(waits))


def test_only_a_rounds_first_pass_counts(learner):
    learner.does("hint", "pass")
    before = learner.log.cards()
    learner.waits_until_due()
    learner.does("pass", "fail", "pass")
    assert learner.log.cards() == before


def test_a_clock_set_back_still_schedules(learner):
    learner.does("pass")
    learner.now -= 400 * DAY
    assert learner.does("review", "pass")[1] >= 1


def test_repeats_examples_and_stubs_are_no_attempts(learner):
    for result in (failed(ID), failed(ID), replace(passed(ID), of_examples=True)):
        learner.log.record_attempt(result, b"the same")
    learner.log.record_attempt(replace(failed(ID), status="not_started"), b"a stub")
    assert {kind: tally.times for kind, tally in learner.log.event_counts()[ID].items()} == {
        "failed": 1
    }


def test_a_sentence_that_was_reworded_keeps_its_mistakes_id(bank):
    from grader.services.practice.mistake_ids import mistake_ids

    old = "On a tie you take from the right half. Take from the left, and the sort is stable."
    assert mistake_ids(bank.find("merge_sort"))[old] == "ties_go_right"
