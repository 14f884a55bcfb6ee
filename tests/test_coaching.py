"""`next`, `review`, `progress` and `list`, with the bundled bank and with another."""

import codecs
import json
import shutil

import pytest
from practising import command, failed, log_of, passed, said
from support import VARIANCE

from grader.services.practice.workspace import Workspace

ID = "statistics/sample_variance"
ANSWER = f"exercises/{ID}.py"


def listed(folder, *words):
    return [entry["id"] for entry in json.loads(command(folder, "list", "--json", *words).stdout)]


@pytest.fixture
def overdue(workspace):
    (workspace / ANSWER).write_bytes(VARIANCE.encode())
    log_of(workspace, days_ago=30).record_attempt(passed(ID), VARIANCE.encode())
    return workspace


def test_next_goes_on_from_the_last_one_solved(workspace, bank):
    assert said(workspace, "next").startswith(f"Next: {bank.exercises[0].id}.")
    first, second, *_ = bank.select("sorting")
    log_of(workspace).record_attempt(passed(first.id), b"")
    assert said(workspace, "next").startswith(f"Next: {second.id}.")
    assert said(workspace, "next", "Naive Bayes").startswith("Next: naive_bayes/")


def test_next_puts_unfinished_work_before_a_review(overdue):
    assert "dsdrill review sample_variance" in said(overdue, "next")
    assert (overdue / ANSWER).read_bytes() == VARIANCE.encode()
    (overdue / "sql/top_earners.sql").write_bytes(b"SELECT")
    assert said(overdue, "next").startswith("Next: sql/top_earners. You have started it")


def test_next_says_when_a_topic_is_done(workspace, bank):
    for exercise in bank.select("association"):
        log_of(workspace).record_attempt(passed(exercise.id), b"")
    assert "All of association is solved" in said(workspace, "next", "association")


def test_next_tells_how_to_get_a_missing_file_back(workspace, bank):
    (workspace / bank.exercises[0].relative_path).unlink()
    assert f"`dsdrill reset {bank.exercises[0].name}`" in said(workspace, "next")


def test_a_stub_that_an_editor_only_saved_is_still_new(workspace, bank):
    stub = bank.find(ID).stub.replace("\n", "\r\n") + "\r\n"
    (workspace / ANSWER).write_bytes(codecs.BOM_UTF8 + stub.encode())
    assert listed(workspace, "--status", "started") == []


def test_a_review_starts_fresh_and_loses_nothing_when_run_twice(overdue, bank):
    assert "Your earlier answer is kept" in said(overdue, "review")
    assert (overdue / ANSWER).read_bytes() == bank.find(ID).stub.encode()
    (overdue / ANSWER).write_bytes(b"half done")
    for words in (["review"], ["review", ID]):
        assert "under way" in said(overdue, *words)
    assert (overdue / ANSWER).read_bytes() == b"half done"
    assert [at.read_bytes() for at in overdue.glob(".dsdrill/backups/*/*")] == [VARIANCE.encode()]
    (overdue / ANSWER).write_bytes(VARIANCE.encode())
    said(overdue, "check", ID)
    assert "No review is due" in said(overdue, "review")


def test_a_review_that_cannot_keep_the_answer_does_not_begin(overdue):
    (overdue / ".dsdrill/backups").touch()
    said(overdue, "review", status=2)
    assert (overdue / ANSWER).read_bytes() == VARIANCE.encode()
    assert "review" not in log_of(overdue).event_counts()[ID]


def test_the_longest_overdue_comes_first(overdue):
    log_of(overdue, days_ago=60).record_attempt(passed("sql/top_earners"), b"")
    assert said(overdue, "review", "--list").split()[1::2] == ["sql/top_earners", ID]
    assert said(overdue, "review").startswith("sql/top_earners")


def test_only_what_is_solved_can_be_reviewed(workspace):
    assert "Nothing is solved yet" in said(workspace, "review")
    assert "not solved yet" in said(workspace, "review", "pca", status=2)


@pytest.fixture
def practised(overdue):
    log = log_of(overdue)
    for number in range(3):
        log.record_attempt(failed("sorting/merge_sort", "It is not stable. " * 9), bytes(number))
    log.record_attempt(failed("decision_trees/cost_complexity_pruning", "Too much."), b"")
    log.record_attempt(passed("sorting/heap_sort"), b"")
    log.record("sorting/quick_sort", "solution")
    log.record_attempt(passed("sorting/quick_sort"), b"")
    for number in range(12):
        log.record(f"sorting/question_{number}", "quiz", number > 1)
    return overdue


def test_progress_counts_what_was_done(practised, bank):
    shown = json.loads(command(practised, "progress", "--json").stdout)
    assert {
        "topic": "sorting", "exercises": len(bank.select("sorting")), "mastered": 1, "solved": 2,
        "started": 1, "quiz_answered": 12, "quiz_right": 10,
    } in shown["topics"]  # fmt: skip
    assert [mistake["times"] for mistake in shown["mistakes"]] == [3, 1]
    assert (shown["attempts"], sum(shown["attempts_by_day"].values())) == (7, 6)


@pytest.mark.parametrize("columns", [40, 53, 54, 60, 80])
def test_the_charts_fit_the_terminal(practised, columns):
    text = command(practised, "progress", columns=columns).stdout
    assert max(map(len, text.splitlines())) <= columns
    for part in ("quiz 10/12", "3× sorting/merge_sort", "1 review due"):
        assert part in text


def test_list_filters_combine(practised, bank):
    assert listed(practised, "--status", "due") == [ID]
    solved = {"sorting/heap_sort", "sorting/quick_sort"}
    assert set(listed(practised, "--status", "solved", "--status", "due")) == {ID, *solved}
    assert listed(practised, "--status", "started", "--topic", "Sorting") == ["sorting/merge_sort"]
    assert listed(practised, "SAMPLE", "variance", "--status", "due") == [ID]
    hard = [e.id for e in bank.select("sql") if e.entry.difficulty == "hard"]
    assert listed(practised, "--topic", "sql", "--difficulty", "Hard") == hard
    assert said(practised, "list", "zzz") == "No exercise matches."
    assert "Did you mean sorting?" in said(practised, "list", "--topic", "sortin", status=2)


@pytest.mark.parametrize("word", ["next", "review", "progress"])
def test_with_no_workspace_the_next_step_is_named(tmp_path, word):
    assert "dsdrill init" in said(tmp_path, word, status=2)


DOUBLE = "def double(x):\n    return 2 * x\n"
QUIZ = """[[question]]
name = "q"
difficulty = "easy"
ask = "Twice two?"
right = "4"
wrong = ["3", "5"]
why = "So it is."
"""


@pytest.fixture
def private(write_exercise):
    stub = '"""Double it"""\ndef double(x):\n    raise NotImplementedError\n'
    suite = "def test_doubles(learner):\n    assert learner.double(2) == 4\n"
    root = write_exercise("double", stub, DOUBLE, suite).root
    (root / "exercises/trial/quiz.toml").write_text(QUIZ, encoding="utf-8")
    return root


@pytest.mark.parametrize("is_remembered", [True, False])
def test_every_plain_command_takes_another_bank(tmp_path, private, is_remembered):
    folder, option = tmp_path / "work", [] if is_remembered else ["--bank", private]
    if not is_remembered:
        said(tmp_path, "init", folder)
    told = said(tmp_path, "init", folder, "--bank", private)
    assert ("keeps its first bank" in told) != is_remembered
    (folder / "exercises/trial/double.py").write_text(DOUBLE, encoding="utf-8")
    for words, part in {
        "list": "double", "next": "trial/double", "show double": "Double it", "hint double": "one",
        "check": "✓ trial/double", "solution double": "2 * x", "progress": "1/1",
        "review double": "is kept", "reset double": "fresh stub", "quiz": "Twice two?",
    }.items():  # fmt: skip
        assert part in said(folder / "exercises", *words.split(), *option)


def test_a_workspace_follows_its_bank_to_a_new_place(tmp_path, private):
    folder = tmp_path / "work"
    said(tmp_path, "init", folder, "--bank", private)
    assert "Added 0 stubs" in said(folder, "init", ".")
    moved = shutil.move(private, tmp_path / "elsewhere 题")
    for words in (["list"], ["init", "."]):
        assert "dsdrill init . --bank DIR" in said(folder, *words, status=2)
    said(folder, "init", ".", "--bank", moved)
    assert listed(folder) == ["trial/double"]
    assert Workspace(folder).bank_root == moved.resolve()
