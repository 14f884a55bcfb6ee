import asyncio

import pytest
from interviews import CONCEPTS, FIRST, LENGTH, RIGHT, WRONG, Clock, begin, store_path
from practising import said
from support import until
from textual.events import Paste
from textual.widgets import Input, OptionList

from grader.bank import Bank
from grader.services.interview.session import Interview
from grader.services.practice.workspace import Workspace
from grader.services.workers import Worker
from grader.ui.tui.interview import InterviewApp


@pytest.fixture
def interview(workspace, bank):
    return begin(workspace, bank, Clock())


@pytest.fixture
def drive(bank, interview):
    """Runs `script(app, pilot)` on the screen, and gives what the screen gives."""

    async def main(script, size):
        with Worker() as worker:
            app = InterviewApp(bank, interview, worker)
            async with app.run_test(size=size) as pilot:
                await script(app, pilot)
        return app.return_value

    return lambda script, size=(80, 24): asyncio.run(main(script, size))


async def press_in_turn(pilot, *keys):
    """`press` guesses by CPU time that a key has had its effect, which a busy machine upsets."""
    for key in keys:
        await pilot.press(key)
        await pilot.pause()


def labels(app):
    return [option.prompt.plain for option in app.query_one(OptionList).options]


def countdown(app):
    return app.query_one("#clock").content.plain


def test_the_clock_counts_down_and_the_bell_ends_the_screen(drive, interview):
    async def script(app, pilot):
        await until(lambda: countdown(app).startswith("30:00 left"))
        interview.paths[FIRST].write_bytes(RIGHT)
        interview.clock.now += LENGTH - 61
        await until(lambda: countdown(app).startswith("1:01 left"))
        assert app.query_one("#clock").has_class("hurry")
        await pilot.press("h")  # a question left open does not hold the bell back
        interview.clock.now += 61
        await until(lambda: app.return_value)

    assert drive(script) is True
    assert (interview.version(FIRST), interview.hints_taken(FIRST)) == (RIGHT, 0)


def test_examples_then_submissions(drive, interview):
    async def script(app, pilot):
        await pilot.press("s")
        await until(lambda: "Not started" in app.verdict.text.plain)
        assert labels(app)[0] == "  sample_variance"
        interview.paths[FIRST].write_bytes(WRONG)
        await pilot.press("r")
        await until(lambda: any(moment.kind == "examples" for moment in interview.timeline()))
        await pilot.press("s")
        await until(lambda: "You divided by n." in app.verdict.text.plain)
        await until(interview.last_submissions)
        interview.paths[FIRST].write_bytes(RIGHT)
        await until(lambda: labels(app)[0] == "✗ sample_variance (edited)")
        interview.paths[FIRST].unlink()
        await pilot.press("s")
        await until(lambda: labels(app)[0] == "✓ sample_variance")
        await pilot.press("q")

    assert drive(script, (140, 40)) is None
    assert (interview.last_submissions(), interview.observe()) == ({FIRST: 1}, LENGTH)
    assert interview.paths[FIRST].read_bytes() == RIGHT


def test_a_hint_is_confirmed_before_it_costs_and_comes_into_view(drive, interview):
    async def script(app, pilot):
        await pilot.press("h", "n")
        assert interview.hints_taken(FIRST) == 0
        await pilot.press("h", "y")
        await until(lambda: "Hint 1 of 3" in app.statement.text.plain)
        await pilot.pause()
        await until(lambda: app.statement.scroll_y == app.statement.max_scroll_y > 0)
        await pilot.press("pageup")
        await until(lambda: app.statement.scroll_y < app.statement.max_scroll_y)

    drive(script, (80, 20))
    assert interview.hints_taken(FIRST) == 1


def test_concept_questions_are_answered_by_just_typing(drive, interview):
    async def script(app, pilot):
        await pilot.press("down", "n", "s", "h")
        assert "Which resists outliers?" in app.statement.text.plain
        await pilot.press("b", "z", "enter")
        assert interview.replies() == {1: "b"}  # and "bz" is refused
        assert "Which resists outliers?" in app.statement.text.plain
        await pilot.press("backspace", "enter", "-", "2")
        await pilot.resize_terminal(140, 40)
        await pilot.press(".", "5")
        assert app.query_one(Input).value == "-2.5"
        await pilot.press("enter")
        await until(lambda: [label[0] for label in labels(app)] == [" ", " ", "•", "•"])
        await pilot.press("f", "n")
        assert app.return_value is None
        await pilot.press("f", "y")

    assert drive(script) is True
    assert interview.replies() == {1: "b", 2: "-2.5"}


def test_a_store_that_fails_closes_the_screen_without_ending_the_interview(drive, workspace):
    async def script(app, pilot):
        await pilot.pause()
        store_path(workspace).write_bytes(b"rubbish" * 1000)
        await until(lambda: app.return_code is not None)
        assert app.return_code == 0

    assert drive(script) is None


def test_notes_on_an_open_question_are_no_commands_and_are_kept_without_enter(tmp_path):
    folder = Workspace.create(tmp_path / "whole", Bank())[0].root
    said(folder, "mock", "start", "--no-screen", "--track", "data-analyst", "--seed", 1)
    interview = Interview.unfinished(Workspace(folder))

    async def script():
        with Worker() as worker:
            async with (app := InterviewApp(Bank(), interview, worker)).run_test() as pilot:
                await press_in_turn(pilot, "end", *"If you quit", "escape", "f", "y")
        return app.return_value

    assert asyncio.run(script()) is True
    assert interview.replies() == {len(interview.terms.without_code): "If you quit"}
    assert [moment.kind for moment in interview.timeline()].count("answer") == 1
    interview.cancel()


def test_an_answer_counts_without_enter(drive, interview):
    async def script(app, pilot):
        await press_in_turn(pilot, "down", "down", "b", "escape", "down", *"-2.5")
        await until(lambda: interview.replies() == {1: "b", 2: "-2.5"})
        await until(lambda: labels(app)[-1].startswith("•"))
        assert not app._notifications

    drive(script)
    assert [moment.kind for moment in interview.timeline()].count("answer") == 2


def test_pasted_notes_keep_all_their_lines(workspace, bank):
    interview = begin(workspace, bank, concepts=[*CONCEPTS, bank.cases[0].pose()])
    interview.answer(3, "From\nthe browser.")

    async def script():
        with Worker() as worker:
            async with (app := InterviewApp(bank, interview, worker)).run_test() as pilot:
                await pilot.press("end")
                assert interview.replies() == {3: "From\nthe browser."}
                app.post_message(Paste(" One.\nTwo."))
                await until(lambda: interview.replies() == {3: "From the browser. One. Two."})

    asyncio.run(script())
