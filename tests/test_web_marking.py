"""Marking a results folder in the browser."""

import pytest
from marking_support import (
    PLOT,
    WRITTEN_BANK,
    assignment,
    between_markers,
    code,
    fill_in,
    graded,
    notebook,
    text,
)
from playwright.sync_api import expect
from test_grade_support import HALF_RIGHT, RIGHT, Output
from web_app import Served

MARKUP = "<img src=x onerror=alert(1)><b id=injected>bold</b>"
RICH = {"data": {"text/html": MARKUP, "text/plain": f"a table {MARKUP}"}}


def work(source, printed):
    cells = between_markers(code("plot()", PLOT, RICH), text(f"They bend. {MARKUP}"))
    return notebook(code(source, {"text": printed}), *cells)


@pytest.fixture(scope="module")
def served(tmp_path_factory, chromium):
    folder = tmp_path_factory.mktemp("web") / "课程 [1]"
    sources = {"ann": HALF_RIGHT, "bo": HALF_RIGHT, "cy": RIGHT}
    files = {f"class/{id}/hw.ipynb": work(one, f"{id} printed") for id, one in sources.items()}
    graded(folder, WRITTEN_BANK | assignment(spread=10, residuals=8) | files)
    app = Served(folder, chromium, "out")
    app.blank_marks = (folder / "out" / "overrides.csv").read_bytes()
    yield app
    app.kill()


@pytest.fixture
def marks(served, page):
    """The page is at the folder's questions, and nothing is marked."""
    out = served.folder / "out"
    (out / "overrides.csv").write_bytes(served.blank_marks)
    (out / ".dsdrill" / "given.sqlite3").unlink(missing_ok=True)
    page.goto("/marking")
    return Output(out, "")


def lines(marks, *columns):
    rows = Output(marks.folder, "").sheet("overrides.csv")
    return {row["student_id"]: tuple(row[name] for name in columns) for row in rows}


def at_answer_of(page, id):
    expect(page.locator(".who")).to_have_text(id)


def test_answers_are_marked_and_exported_by_keyboard(page, marks):
    press = page.keyboard.press
    press("n")
    at_answer_of(page, "ann")
    expect(page.locator("#answer img")).to_have_js_property("naturalWidth", 1)
    expect(page.locator("#answer")).to_contain_text(f"They bend. {MARKUP}")
    assert page.locator("#injected").count() == 0
    for key in "1", "2", "1", "c":
        press(key)
    page.keyboard.type("Label the axes")
    press("Control+Enter")
    at_answer_of(page, "bo")
    for key in "0", "Alt+1", "n":
        press(key)
    at_answer_of(page, "cy")
    press("f")
    expect(page.locator("#score")).to_have_text("8 / 8")
    assert lines(marks, "rubric", "reason") == {
        "ann": ("curve", "Label the axes"),
        "bo": ("none", "Label the axes"),
        "cy": ("axes curve", ""),
    }
    press("g")
    press("x")
    expect(page.locator("#export-state")).to_contain_text("lack your latest marks")
    press("Control+Enter")
    with page.expect_download() as download:
        page.get_by_text("grades.csv").click()
    assert "cy,graded,18," in download.value.path().read_text("utf-8-sig")


def test_one_mark_serves_a_group_whose_members_show_their_own_outputs(page, marks):
    page.get_by_role("link", name="Groups").click()
    page.get_by_text("Your maximum starts at 0.").click()
    expect(page.locator("#answer .outputs")).to_have_text("ann printed")
    expect(page.locator("#verdict-panel")).to_contain_text("Your maximum starts at 0.")
    page.keyboard.press("p")
    page.keyboard.type("9")
    page.keyboard.press("Enter")
    expect(page.locator("#mark-status")).to_contain_text("Add a comment")
    page.get_by_label("Comment", exact=True).fill("A small slip")
    page.get_by_label("Next answer").click()
    expect(page.locator("#answer .outputs")).to_have_text("bo printed")
    expect(page.locator("#score")).to_have_text("9 / 10")
    assert lines(marks, "points", "reason")["group:starts_from_zero"] == ("9", "A small slip")


def test_neither_a_spreadsheet_nor_the_app_overwrites_the_other_unseen(served, page, marks):
    page.keyboard.press("n")
    at_answer_of(page, "ann")
    fill_in(marks, ann={"points": "7"})
    page.keyboard.press("1")
    expect(page.locator("#mark-status")).to_contain_text("7 points")
    assert lines(marks, "points", "rubric")["ann"] == ("7", "")
    page.get_by_role("button", name="Save mine").click()
    expect(page.locator("#score")).to_have_text("2 / 8")

    (marks.folder / "overrides.csv").write_bytes(served.blank_marks)
    page.reload()
    page.get_by_text("1 of your marks was changed in the file").click()
    page.get_by_role("button", name="Put mine back").click()
    expect(page.locator("#questions")).to_contain_text("1 of 3 marked")
    assert lines(marks, "points", "rubric")["ann"] == ("", "axes")


def test_a_comment_survives_a_killed_server_and_a_closed_tab(served, page, marks):
    page.keyboard.press("n")
    at_answer_of(page, "ann")
    served.kill()
    page.get_by_label("Comment", exact=True).fill("Typed while it was down")
    expect(page.locator("mark-form")).to_have_attribute("data-state", "unsaved")
    address, context = page.url, page.context
    page.close()
    served.start()
    again = served.new_tab(context, address)
    expect(again.locator("mark-form")).to_have_attribute("data-state", "saved")
    assert lines(marks, "reason")["ann"] == ("Typed while it was down",)


def test_a_students_total_is_set_from_their_page(page, marks):
    page.get_by_role("link", name="Students").click()
    page.get_by_role("searchbox").fill("cy")
    page.keyboard.press("Enter")
    page.get_by_label("Points", exact=True).fill("15")
    page.get_by_label("Comment", exact=True).fill("Oral exam")
    expect(page.locator("#score")).to_have_text("15 / 18")


def test_a_folder_that_cannot_be_marked_says_why(page, marks):
    page.locator(".folder").click()
    page.get_by_label("Another results folder").fill("class")
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("is no results folder")
    (marks.folder / "overrides.csv").write_text("student_id,exercise,points,reason\nzed,,1,x\n")
    page.goto("/marking")
    expect(page.locator("main")).to_contain_text("line 2: no student has the id zed")
