import asyncio
import sys
import threading
import time

import pytest
from support import VARIANCE, until, variance_that_first
from textual.events import Key
from textual.widgets import Input, OptionList

from grader.runner import system
from grader.runner.limits import TEST_SECONDS
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace
from grader.services.workers import Worker
from grader.ui.tui.practice import PracticeApp

WRONG = VARIANCE.replace("(len(values) - 1)", "len(values)")
FILE = "exercises/statistics/sample_variance.py"
DAY = 24 * 3600


@pytest.fixture(scope="module")
def worker():
    with Worker() as started:
        yield started


@pytest.fixture
def drive(bank, workspace, worker):
    """Runs `script(app, pilot)` on the screen, open at sample_variance."""

    def run(script, size=(130, 40), clock=time.time, first="sample_variance"):
        async def main():
            before = set(threading.enumerate())
            app = PracticeApp(bank, Workspace(workspace), worker, first and bank.find(first), clock)
            (judging,) = set(threading.enumerate()) - before
            async with app.run_test(size=size, notifications=True) as pilot:
                await script(app, pilot)
            await until(lambda: not judging.is_alive())  # and has recorded its last verdict

        asyncio.run(main())

    return run


async def verdict_has(app, words):
    await until(lambda: words in app.verdict.text.plain)


def listed(app):
    return [option.id for option in app.query_one(OptionList).options if option.id]


def complaints(app):
    return " ".join(notice.message for notice in app._notifications)


def test_each_save_is_graded_and_recorded(drive, workspace):
    async def script(app, pilot):
        await verdict_has(app, "Not started")
        assert "Raise ValueError" in app.statement.text.plain
        (workspace / FILE).write_text(WRONG, encoding="utf-8")
        await verdict_has(app, "Likely cause: You divided by n.")
        draft = workspace / "draft"
        draft.write_text(VARIANCE, encoding="utf-8")
        system.move_over(draft, workspace / FILE)  # as many editors save
        await verdict_has(app, "✓ statistics/sample_variance")
        await until(lambda: "1 of" in app.query_one(OptionList).border_title)

    drive(script)
    kinds = Progress(Workspace(workspace)).event_counts()["statistics/sample_variance"]
    assert {kind: tally.times for kind, tally in kinds.items()} == {"failed": 1, "passed": 1}


def test_saving_another_exercise_goes_to_it(drive, workspace, bank):
    async def script(app, pilot):
        exercise = bank.find("top_earners")
        (workspace / exercise.relative_path).write_text(exercise.solution, encoding="utf-8")
        await verdict_has(app, "✓ sql/top_earners")
        assert "Top earners" in app.statement.text.plain

    drive(script)


def test_a_new_save_cancels_the_running_check(drive, workspace, tmp_path):
    ticks = tmp_path / "ticks"
    loop = f"""
        import time
        while True:
            with open({str(ticks)!r}, "a") as file:
                file.write(".")
            time.sleep(0.1)
    """

    async def script(app, pilot):
        (workspace / FILE).write_text(variance_that_first(loop), encoding="utf-8")
        await until(ticks.exists)
        await verdict_has(app, "Checking")
        (workspace / FILE).write_text(VARIANCE, encoding="utf-8")
        await verdict_has(app, "✓ statistics/sample_variance")

    drive(script)
    assert ticks.stat().st_size < 10 * TEST_SECONDS  # not even one test was waited for
    assert (
        "failed" not in Progress(Workspace(workspace)).event_counts()["statistics/sample_variance"]
    )


@pytest.mark.parametrize("size", [(130, 40), (80, 24)])
def test_a_search_that_is_typed_in_one_burst_gives_no_commands(drive, size):
    async def script(app, pilot):
        for key, character in [("slash", "/"), *zip("hash", "hash", strict=True)]:
            app.post_message(Key(key, character))
        await until(lambda: app.query_one(Input).value == "hash")
        assert "Hint 1" not in app.statement.text.plain
        assert len(app.screen_stack) == 1

    drive(script, size)


def test_a_search_on_a_narrow_screen_leaves_the_statement_its_width(drive):
    async def script(app, pilot):
        await pilot.press("slash", *"merge")
        await until(lambda: app.query_one(OptionList).size.height > 5)
        assert app.statement.size.width == app.verdict.size.width == 100
        assert app.statement.size.height > 5

    drive(script, (100, 30))


@pytest.mark.parametrize("size", [(130, 40), (80, 24)])
def test_search_narrows_the_list_and_picks_the_first_match(drive, size):
    async def script(app, pilot):
        await pilot.press("slash", *"sorting", "space", *"stabil")
        assert app.query_one("#side").display
        await until(lambda: len(listed(app)) < 10)
        assert {"sorting/bubble_sort", "sorting/merge_sort"} <= set(listed(app))
        assert "sorting/heap_sort" not in listed(app)
        await pilot.press("down", "down", "enter")
        assert app.exercise.name == "insertion_sort"
        assert app.query_one("#side").display == (size[0] > 100)
        await pilot.press("h")  # a key again, and no longer typing
        assert "Hint 1 of 3" in app.statement.text.plain
        await pilot.press("escape")
        await until(lambda: "statistics/quantile" in listed(app))
        assert app.exercise.name == "insertion_sort"

    drive(script, size)


def test_on_a_small_screen_the_cause_comes_first_and_the_rest_can_be_reached(drive, workspace):
    source = "def group_mean(frame, key, value): return frame.dropna().groupby(key)[value].mean()"

    async def script(app, pilot):
        (workspace / "exercises/wrangling/group_mean.py").write_text(source, encoding="utf-8")
        await verdict_has(app, "Likely cause")
        assert "Likely cause" in app.verdict.text.plain.split("\n")[1]
        await until(lambda: "PgDn" in app.verdict.border_title)
        await pilot.press(*["pagedown"] * 5)
        await until(lambda: "PgDn" not in app.verdict.border_title)

    drive(script, (80, 24), first="group_mean")


def test_hints_persist_and_the_solution_asks_first(drive, workspace):
    async def first_visit(app, pilot):
        await pilot.press("h", "h", "s", "n")
        assert "Hint 2 of 3" in app.statement.text.plain
        assert app.exercise.name == "sample_variance"
        await pilot.press("s", "y")
        assert app.exercise.solution.strip() in app.statement.text.plain
        await pilot.press("escape")
        assert "Hint 2 of 3" in app.statement.text.plain

    async def second_visit(app, pilot):
        assert "Hint 2 of 3" in app.statement.text.plain

    drive(first_visit)
    drive(second_visit)
    assert (
        Progress(Workspace(workspace)).in_this_round("statistics/sample_variance", "solution") == 1
    )


def test_next_moves_on_and_later_brings_a_review(drive, workspace):
    async def solve(app, pilot):
        (workspace / FILE).write_text(VARIANCE, encoding="utf-8")
        await until(lambda: "1 of" in app.query_one(OptionList).border_title)
        await pilot.press("n")
        assert app.exercise.name == "running_variance"

    async def review(app, pilot):
        await pilot.press("n", "y")
        assert app.exercise.name == "sample_variance"
        await verdict_has(app, "Not started")

    drive(solve)
    drive(review, clock=lambda: time.time() + 30 * DAY, first="pca")
    (kept,) = workspace.glob(".dsdrill/backups/*/*")
    assert kept.read_text(encoding="utf-8") == VARIANCE


def test_the_editor_is_given_the_file(drive, workspace, monkeypatch, tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text(f"import sys; open(sys.argv[1], 'w').write({VARIANCE!r})", encoding="utf-8")
    monkeypatch.setenv("VISUAL", f"'{sys.executable}' '{editor}'")

    async def script(app, pilot):
        await pilot.press("e")
        assert "yourself" in complaints(app)  # there is no terminal to hand over
        monkeypatch.setattr(type(app._driver), "can_suspend", True)
        await pilot.press("e")
        await verdict_has(app, "✓ statistics/sample_variance")

    drive(script)


def test_a_deleted_file_gets_the_next_step_and_redo_brings_it_back(drive, workspace):
    async def script(app, pilot):
        await verdict_has(app, "Not started")
        (workspace / FILE).unlink()
        await verdict_has(app, "dsdrill reset sample_variance")
        await pilot.press("r", "y")
        await verdict_has(app, "Not started")

    drive(script)


def test_a_damaged_store_is_named_and_grading_goes_on(drive, workspace):
    store = workspace / ".dsdrill/progress.sqlite3"
    store.write_bytes(b"not a database" * 100)

    async def script(app, pilot):
        (workspace / FILE).write_text(VARIANCE, encoding="utf-8")
        await verdict_has(app, "✓ statistics/sample_variance")
        assert "move it away" in complaints(app)

    drive(script, first=None)
    assert store.read_bytes() == b"not a database" * 100


def test_output_stays_text(drive, workspace):
    source = variance_that_first("print('[red]x[/bold] \\x1b[31m'); return 0")

    async def script(app, pilot):
        (workspace / FILE).write_text(source, encoding="utf-8")
        await verdict_has(app, "[red]x[/bold] \\x1b[31m")

    drive(script)


@pytest.mark.parametrize("words", [[], ["watch"]])
def test_without_a_terminal_the_plain_commands_are_named(dsdrill, workspace, words):
    done = dsdrill(*words, cwd=workspace)
    assert (done.returncode, "dsdrill next" in done.stderr) == (2, True)


def test_a_call_of_ones_own_is_shown_in_place_of_the_statement(drive, workspace):
    (workspace / FILE).write_text(WRONG, encoding="utf-8")

    async def script(app, pilot):
        await pilot.press("t")
        app.screen.query_one("Input").value = "sample_variance([0, 74])"
        await pilot.press("enter")
        await until(lambda: "reference  2738.0" in app.statement.text.plain)
        await pilot.press("escape")
        assert "Raise ValueError" in app.statement.text.plain

    drive(script)
