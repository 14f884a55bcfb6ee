"""Work that is typed in the browser is never lost."""

import pytest
from playwright.sync_api import expect
from web_app import editor_text, open_exercise, set_code

from grader.services.practice.workspace import Workspace


@pytest.fixture
def folder(served):
    return Workspace(served.folder)


def until_saved(page):
    expect(page.locator("#saving")).to_have_attribute("data-state", "saved")


def shows(page, text):
    expect(page.locator(".cm-content")).to_contain_text(text)


def backups(folder, exercise):
    return {path.read_text("utf-8") for path in folder.backups(exercise)}


def test_work_survives_a_reload_and_a_closed_tab_before_it_is_saved(page, served, folder):
    exercise = open_exercise(page, "merge_sort")
    page.route("**/editor/save", lambda route: route.abort())
    set_code(page, "first = '练习'")
    page.reload()
    shows(page, "first = '练习'")
    set_code(page, "second = 2")
    page.close()
    other = served.new_tab(page.context, f"/exercises/{exercise.id}")
    shows(other, "second = 2")
    until_saved(other)
    assert folder.read(exercise) == b"second = 2"


def test_a_save_that_arrives_after_the_reload_is_no_conflict(page, served, folder):
    exercise = open_exercise(page, "gini")
    page.route("**/editor/*", lambda route: route.abort())
    set_code(page, "first = 1")
    served.kill()  # so that the save of the closing page is lost
    page.goto("about:blank")
    served.start()
    page.goto(f"/exercises/{exercise.id}?token={served.token}")
    shows(page, "first = 1")
    set_code(page, "second = 2")
    folder.path(exercise).write_bytes(b"first = 1")
    page.unroute("**/editor/*")
    until_saved(page)
    assert folder.read(exercise) == b"second = 2"


def test_leaving_the_page_saves_at_once(page, folder):
    exercise = open_exercise(page, "heap_sort")
    with page.expect_response("**/editor/save"):
        set_code(page, "left = 1")
        page.get_by_role("link", name="Exercises", exact=True).click()
    assert folder.read(exercise) == b"left = 1"


def test_a_killed_server_shows_and_the_tab_goes_on_after_a_restart(page, served, folder):
    exercise = open_exercise(page, "quick_sort")
    served.kill()
    expect(page.get_by_text("dsdrill is not answering")).to_be_visible()
    set_code(page, "offline = True")
    expect(page.get_by_text("Not saved", exact=True)).to_be_visible()
    served.start()
    served.new_tab(page.context, "/exercises").close()
    expect(page.get_by_text("dsdrill is not answering")).to_be_hidden()
    until_saved(page)
    assert folder.read(exercise) == b"offline = True"


@pytest.mark.parametrize(
    ("name", "button", "chosen", "other"),
    [
        ("inorder", "Save mine", "mine = 1", "theirs = 2"),
        ("preorder", "Load the file", "theirs = 2", "mine = 1"),
    ],
)
def test_of_two_tabs_neither_overwrites_the_other(
    page, served, folder, name, button, chosen, other
):
    exercise = open_exercise(page, name)
    second = served.new_tab(page.context, f"/exercises/{exercise.id}")
    page.route("**/editor/*", lambda route: route.abort())
    set_code(second, "theirs = 2")
    until_saved(second)
    set_code(page, "mine = 1")
    page.unroute("**/editor/*")
    expect(page.get_by_text("Another tab or editor changed this file")).to_be_visible()
    assert (folder.read(exercise), editor_text(page)) == (b"theirs = 2", "mine = 1")
    page.get_by_role("button", name=button).click()
    until_saved(page)
    shows(second, chosen)
    assert (folder.read(exercise).decode(), editor_text(page)) == (chosen, chosen)
    assert backups(folder, exercise) == {other}


def test_an_outside_editor_is_followed_and_what_it_replaced_comes_back(page, folder):
    exercise = open_exercise(page, "postorder")
    folder.path(exercise).write_text("outside = 1", "utf-8")
    shows(page, "outside = 1")
    expect(page.get_by_text("Another editor changed this file")).to_be_hidden()
    set_code(page, "typed = 2")
    until_saved(page)
    page.goto("/exercises")
    folder.path(exercise).write_text("stale = 3", "utf-8")
    open_exercise(page, "postorder")
    page.get_by_role("button", name="Bring it back").click()
    shows(page, "typed = 2")
    until_saved(page)
    assert backups(folder, exercise) == {"typed = 2", "stale = 3"}
