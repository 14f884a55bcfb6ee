import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from interviews import FIRST, LENGTH, RIGHT, SECOND, WRONG, Clock, begin, save, store_path

from grader.services.interview import recorder, share_code
from grader.services.interview.planning import Plan, with_questions
from grader.services.interview.session import Interview
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace
from grader.ui.cli import dsdrill as command


@pytest.fixture
def run(workspace, monkeypatch, tmp_path):
    """Runs a command in this process, with no recorder, and checks its exit status."""
    monkeypatch.chdir(workspace)
    monkeypatch.setenv("DSDRILL_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(recorder, "ensure_running", lambda _: None)

    def run(*words, status=0, typed=None):
        done = CliRunner().invoke(command, list(map(str, words)), input=typed)
        assert done.exit_code == status, done.output
        assert "fault of dsdrill" not in done.output
        return json.loads(done.stdout) if "--json" in words else " ".join(done.output.split())

    return run


@pytest.fixture
def interview(workspace, bank):
    return begin(workspace, bank)


def asked(run):
    return [question["id"] for question in run("mock", "status", "--json")["questions"]]


def test_an_interview_by_the_fixed_commands(run, bank, workspace):
    assert "Share code" in run("mock", "start", "--minutes", "14.5", "--seed", 1, "--no-screen")
    status = run("mock", "status", "--json")
    (question,) = status["questions"]
    exercise, path = bank.find(question["id"]), workspace / question["path"]
    assert 0 < status["seconds_left"] <= 14.5 * 60
    assert path.read_text(encoding="utf-8") == exercise.stub
    assert path.parent.parent.samefile(workspace / "interviews")
    assert all(set(one) == {"number", "text", "choices", "reply"} for one in status["concepts"])
    path.write_text(exercise.solution, encoding="utf-8")
    card = run("mock", "finish", "--json")
    assert card["score"] == 0.8
    assert [(q["id"], q["status"], q["score"]) for q in card["questions"]] == [
        (exercise.id, "passed", 1)
    ]
    assert not Workspace(workspace).holds_work(exercise)

    (workspace / card["scorecard"]).unlink()
    assert run("mock", "finish", "--json") == run("mock", "scorecard", 1, "--json") == card
    assert (workspace / card["scorecard"]).is_file()
    assert "scorecard of the last one" in run("mock", "finish")
    assert Progress(Workspace(workspace)).event_counts()[exercise.id]["interview"].times == 1
    assert "finished 1 interview." in run("mock", "scorecard", 2, status=2)
    run("mock", "start", "--minutes", "14.5", "--seed", 1, "--no-screen")
    assert exercise.id not in asked(run)


def test_a_share_code_ignores_the_history_that_a_seed_heeds(run, bank, workspace):
    run("mock", "start", "--seed", 4, "--track", "Data Analyst", "--no-screen")
    first, ids = run("mock", "status", "--json"), asked(run)
    assert "Your files stay" in run("mock", "cancel")
    for id in ids:
        (workspace / bank.find(id).relative_path).write_bytes(b"my work")
    run("mock", "start", "--seed", 4, "--track", "data_analyst", "--no-screen")
    assert set(ids).isdisjoint(asked(run))
    run("mock", "cancel")
    run("mock", "start", "--code", first["code"].lower(), "--no-screen")
    assert (asked(run), run("mock", "status", "--json")["concepts"]) == (ids, first["concepts"])
    assert "finished 0 interviews" in run("mock", "scorecard", status=2)


def test_examples_submit_and_check_run_the_interviews_file(run, interview):
    assert "not started" in run("mock", "submit", status=1)
    interview.paths[FIRST].write_bytes(WRONG)
    assert "left." in run("mock", "examples", 1, status=1)
    assert "You divided by n." in run("mock", "submit", status=1)
    interview.paths[FIRST].write_bytes(RIGHT)
    assert "submitted: 0%, edited since" in run("mock", "status")
    run("check", interview.paths[FIRST])
    assert [moment.kind for moment in interview.timeline()] == [
        *("save", "examples", "submit", "save", "submit")
    ]
    assert interview.last_submissions() == {FIRST: 1}
    assert "✓" in run("check", FIRST)
    assert FIRST not in Progress(interview.workspace).event_counts()
    for name in ("0", "3", "merge_sort"):
        assert "They are: 1 sample_variance, 2 entropy." in run("mock", "submit", name, status=2)


def test_solutions_are_locked_until_the_end(run, interview, bank, workspace):
    plan = with_questions(bank, Plan("algorithms", "mid", 600, 0, [bank.find(SECOND)], []))
    for words in (["solution", "entropy"], ["mock", "sheet", "--code", share_code.encode(plan)]):
        assert "locked while your interview runs" in run(*words, status=2)
    assert list(workspace.glob("*.html")) == []
    assert "dsdrill mock submit entropy" in run("show", "entropy")
    run("solution", "merge_sort")
    interview.close()
    assert "def entropy" in run("solution", "entropy")


def test_hints_cost_the_same_by_every_route(run, interview):
    assert "cost 10%" in run("hint", "sample_variance")
    assert "cost 20%" in run("mock", "hint", 1)
    assert "cost 30%" in run("mock", "hint", FIRST)
    assert "cost 30%" in run("hint", FIRST)
    assert "cost 10%" in run("mock", "hint", "entropy.py")
    assert (interview.hints_taken(FIRST), interview.hints_taken(SECOND)) == (3, 1)
    assert "In your interview" not in run("hint", "merge_sort")
    run("mock", "hint", "merge_sort", status=2)


def test_concept_questions_are_answered_in_turn_or_by_number(run, interview):
    assert "1 of 2 concept questions" in run("mock", "answer", typed="z\na\n\n")
    assert "Which resists" not in run("mock", "answer", typed="q\n")
    run("mock", "answer", 2, "-2.5")
    run("mock", "answer", 1, typed="B\n")
    assert "run from 1 to 2" in run("mock", "answer", 3, "a", status=2)
    assert "Answer with a number" in run("mock", "answer", 2, "nan", status=2)
    assert interview.replies() == {1: "B", 2: "-2.5"}


def test_after_the_bell_only_the_scorecard_is_left(run, workspace, bank):
    interview = begin(workspace, bank, Clock(-2 * LENGTH))
    save(interview, WRONG, after=60)
    interview.paths[FIRST].write_bytes(RIGHT)
    assert run("mock", "status", "--json")["seconds_left"] == 0
    for words in (["submit"], ["examples"], ["hint", 1], ["answer"]):
        assert "Time is up" in run("mock", *words, status=2)
    shown = run("mock", "resume")
    for words in ("time was up at 30:00", "You divided by n.", "did not count", "hiring outcome"):
        assert words in shown
    assert interview.paths[FIRST].read_bytes() == RIGHT


def test_a_second_start_changes_nothing(run, interview):
    interview.paths[FIRST].write_bytes(WRONG)
    for words in ([], ["--no-screen"]):
        assert "`dsdrill mock resume`" in run("mock", "start", *words, status=2)
    assert (asked(run), interview.paths[FIRST].read_bytes()) == ([FIRST, SECOND], WRONG)


def test_a_deleted_folder_comes_back(run, interview, workspace):
    interview.paths[FIRST].write_bytes(RIGHT)
    run("mock", "status")
    shutil.rmtree(workspace / "interviews")
    assert "sample_variance.py was missing. It is back" in run("mock", "status")
    shutil.rmtree(workspace / "interviews")
    assert run("mock", "finish", "--json")["questions"][0]["status"] == "passed"
    assert interview.paths[FIRST].read_bytes() == RIGHT


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        *[(["--minutes", m], "--minutes") for m in ("0", "-1", "241", "nan", "inf", "soon")],
        (["--track", "chef"], "data-analyst"),
        (["--code", "AAAAA-BBBBB"], "not a share code"),
        (["--code", ""], "not a share code"),
        (["--code", "AAAAA", "--level", "mid"], "leave out --level"),
    ],
)
def test_bad_options_start_nothing(run, workspace, words, cause):
    assert cause in run("mock", "start", "--no-screen", *words, status=2)
    assert not (workspace / "interviews").exists()


def test_with_no_terminal_the_clock_does_not_start(run, workspace, bank):
    assert "Add --no-screen" in run("mock", "start", status=2)
    assert Interview.unfinished(Workspace(workspace)) is None
    begin(workspace, bank)
    assert "work without one" in run("mock", "resume", status=2)


def test_with_no_interview_or_no_workspace_the_next_step_is_named(run, tmp_path, monkeypatch):
    names = ["status", "finish", "resume", "submit", "answer", "cancel", "scorecard"]
    for name in names:
        assert "`dsdrill mock start`" in run("mock", name, status=2)
    monkeypatch.chdir(tmp_path)
    for name in ["start", *names]:
        assert "`dsdrill init DIR`" in run("mock", name, status=2)


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        (None, "move it away"),
        ("UPDATE interviews SET terms = x'7bff'", "move it away"),
        ("PRAGMA user_version = 99", "Upgrade dsdrill"),
    ],
)
def test_an_unusable_store_is_reported_and_left_alone(run, interview, workspace, statement, advice):
    path = store_path(workspace)
    interview.paths[FIRST].write_bytes(RIGHT)
    with closing(sqlite3.connect(path)) as store, store:
        store.execute(statement or "SELECT 1")
    if statement is None:
        path.write_bytes(b"rubbish" * 1000)
    before = path.read_bytes()
    for words in (["status"], ["finish"], ["start", "--no-screen"]):
        assert advice in run("mock", *words, status=2)
    run("show", "merge_sort")
    run("hint", "merge_sort")
    assert path.read_bytes() == before
    path.unlink()
    run("mock", "start", "--no-screen")
    assert interview.paths[FIRST].read_bytes() == RIGHT


def test_an_interview_remembers_its_bank_and_can_be_dropped_without_it(run, write_exercise):
    stub = '"""Double it."""\ndef double(x):\n    raise NotImplementedError\n'
    exercise = write_exercise("double", stub, "", "")
    run("mock", "start", "--bank", exercise.root, "--no-screen")
    assert "Hint 1 of 3 one" in run("mock", "hint", 1)
    exercise.stub_path.unlink()
    assert "`dsdrill mock cancel`" in run("mock", "finish", status=2)
    run("mock", "cancel")


def test_a_sheet_needs_no_workspace_and_overwrites_nothing(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.html").write_bytes(b"mine")
    words = ["mock", "sheet", "--minutes", 5, "--seed", 1, "--track", "algorithms"]
    assert "exists already" in run(*words, "--out", "mine.html", status=2)
    code = run(*words).split("--code ")[1]
    (sheet,) = tmp_path.glob("interviewer-*.html")
    assert code in sheet.read_text(encoding="utf-8")
    assert (tmp_path / "mine.html").read_bytes() == b"mine"


def test_notes_may_have_several_lines_and_are_added_to(run, workspace, bank):
    interview = begin(workspace, bank, concepts=[case.pose() for case in bank.cases[:2]])
    run("mock", "answer", typed="One.\nTwo.\n\nThree.\n")
    assert interview.replies() == {1: "One.\nTwo.", 2: "Three."}
    assert "> Three." in run("mock", "answer", 2, typed="Four.\n\n")
    run("mock", "answer", 1, "with", "no", "quotes")
    assert interview.replies() == {1: "with no quotes", 2: "Three.\nFour."}
    interview.cancel()


def test_reset_does_not_take_the_practice_file_for_the_interviews(run, workspace, bank):
    interview = begin(workspace, bank)
    (own := workspace / "exercises" / f"{FIRST}.py").write_bytes(RIGHT)
    assert interview.terms.name in run("reset", FIRST, status=2)
    assert own.read_bytes() == RIGHT
    interview.cancel()
