"""A mock interview in the browser."""

import time

import pytest
from interviews import FIRST, LENGTH, RIGHT, WRONG, begin
from playwright.sync_api import expect
from web_app import editor_text, set_code, submit

from grader.bank import Bank
from grader.services.interview.session import Interview
from grader.services.interview.storage import scorecards, store_of
from grader.services.practice.workspace import Workspace


@pytest.fixture(autouse=True)
def workspace(served):
    """Dropping an interview also ends its recorder."""
    yield (found := Workspace(served.folder))
    if interview := Interview.unfinished(found):
        interview.cancel()


def enter(page, interview):
    page.goto(f"/interviews/{interview.terms.name}")
    page.locator(".cm-focused").wait_for()


def seconds_shown(page):
    minutes, seconds = page.get_by_role("timer").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_it_starts_with_the_chosen_terms_and_can_be_dropped(page, workspace):
    page.goto("/interviews")
    page.locator("#code").fill("no such code")
    page.keyboard.press("Enter")
    expect(page.locator("#notices .bad")).to_be_visible()
    page.get_by_label("Coding patterns").check()
    page.get_by_label("Junior").check()
    page.get_by_label("minutes").fill("20")
    page.keyboard.press("Enter")
    page.locator(".cm-focused").wait_for()
    terms = Interview.unfinished(workspace).terms
    assert (terms.track, terms.level, round(terms.seconds)) == ("algorithms", "junior", 1200)
    page.get_by_role("link", name="Interview").click()
    page.get_by_role("button", name="Drop it").click()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Start the clock")).to_be_visible()


def test_a_whole_interview_ends_in_its_scorecard(served, page, workspace):
    interview = begin(served.folder, Bank())
    enter(page, interview)
    set_code(page, WRONG.decode())
    page.keyboard.press("Control+Enter")
    page.locator("#outcome [data-status=failed]").wait_for()
    set_code(page, RIGHT.decode())
    submit(page, "passed")
    page.locator("#hint").click()
    page.keyboard.press("Enter")
    expect(page.locator("#hints .note")).to_have_count(1)
    page.get_by_role("link", name="Concepts").click()
    page.get_by_text("Which resists outliers?").wait_for()
    assert "It is a rank" not in page.content()
    page.keyboard.press("b")
    page.get_by_label("Your answer").fill("a lot")
    page.keyboard.press("Enter")
    expect(page.locator("#notices .bad")).to_be_visible()
    page.locator("#finish").click()
    expect(page.locator("#question")).to_contain_text("1 concept question has no answer")
    page.keyboard.press("Enter")
    expect(page.locator("#summary")).to_contain_text("90%")
    card = scorecards(workspace)[-1]
    assert [(one.score, one.attempts) for one in card.coding] == [(0.9, 1), (0, 0)]
    assert [one.is_right for one in card.concepts] == [True, False]
    assert (served.folder / card.terms.folder / "scorecard.html").is_file()
    expect(page.locator("#next a").first).to_have_attribute(
        "href", f"/exercises/{card.coding[1].id}"
    )

    begin(served.folder, Bank())  # the same questions, whose references that scorecard shows
    page.reload()
    expect(page.locator("main")).to_contain_text("locked while your interview")


def test_a_number_counts_without_enter(served, page):
    interview = begin(served.folder, Bank())
    page.goto(f"/interviews/{interview.terms.name}/4")
    page.get_by_label("Your answer").press_sequentially("-5/2")
    page.get_by_label("Previous question").click()
    page.get_by_text("Which resists outliers?").wait_for()
    assert interview.replies() == {2: "-5/2"}
    expect(page.locator("#notices .bad")).to_have_count(0)


def test_the_reference_is_out_of_reach(served, page):
    enter(page, begin(served.folder, Bank()))
    set_code(page, "def sample_variance(values):\n    return -1\n")
    page.get_by_label("Your input").fill("sample_variance([0, 246])")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome .steps")).to_contain_text("-1")
    assert "30258" not in page.content()
    headers = {"X-Token": served.token}
    refusal = page.request.post(f"/exercises/{FIRST}/solution", headers=headers)
    assert "locked while your interview runs" in refusal.text()


def test_the_clock_and_the_code_survive_a_reload_and_a_killed_server(served, page):
    interview = begin(served.folder, Bank(), lambda: time.time() - 600)
    enter(page, interview)
    set_code(page, "# before")
    page.reload()
    page.locator(".cm-focused").wait_for()
    served.kill()
    set_code(page, f"{editor_text(page)} and during")
    expect(page.locator("#offline")).to_be_visible()
    served.start()
    served.new_tab(page.context, "/interviews")
    page.bring_to_front()
    expect(page.locator("#saving")).to_have_attribute("data-state", "saved")
    page.reload()
    assert interview.paths[FIRST].read_text("utf-8") == "# before and during"
    assert 0 < seconds_shown(page) <= LENGTH - 600


def test_typing_goes_on_from_the_end_of_earlier_notes(served, page):
    interview = begin(served.folder, Bank(), concepts=[Bank().cases[0].pose()])
    interview.answer(1, "One")
    page.goto(f"/interviews/{interview.terms.name}/3")
    with page.expect_response("**/reply"):
        page.keyboard.type("!")
    assert interview.replies() == {1: "One!"}


@pytest.mark.parametrize("is_tab_closed", [False, True])
def test_notes_that_are_typed_while_the_server_is_stopped_are_kept(served, page, is_tab_closed):
    interview = begin(served.folder, Bank(), concepts=[Bank().cases[0].pose()])
    page.goto(address := f"/interviews/{interview.terms.name}/3")
    with page.expect_response("**/reply"):
        page.get_by_label("Your answer").fill("Before")
    served.kill()
    page.get_by_label("Your answer").fill("During")
    expect(page.locator("#offline")).to_be_visible()
    if is_tab_closed:
        page.close()
        interview.answer(1, "In the terminal")
    served.start()
    with page.context.expect_event("response", lambda reply: reply.url.endswith("/reply")):
        served.new_tab(page.context, address if is_tab_closed else "/interviews")
    assert interview.replies() == {1: "In the terminal\nDuring" if is_tab_closed else "During"}


def test_when_the_service_says_that_time_is_up_the_saved_work_is_graded(served, page, workspace):
    interview = begin(served.folder, Bank(), ids=[FIRST], concepts=[])
    enter(page, interview)
    set_code(page, RIGHT.decode())
    submit(page, "passed")
    with store_of(workspace).writing() as store:  # as if the whole length had gone by
        store.execute("UPDATE interviews SET setback = ?", (LENGTH,))
    expect(page.locator("#score")).to_have_text("100%")
    late = f"/interviews/{interview.terms.name}/1/submit"
    page.request.post(late, form={"text": WRONG.decode()}, headers={"X-Token": served.token})
    assert [moment.kind for moment in interview.timeline()].count("submit") == 1
