"""A SQL exercise's page, and the pictures of a verdict, in Chromium."""

import re

from playwright.sync_api import expect
from test_sql_exploring import LOSES_TIES

from grader.services.practice.workspace import Workspace


def open_with(page, served, exercise, text):
    (served.folder / exercise.relative_path).write_text(text, encoding="utf-8")
    page.goto(f"/exercises/{exercise.id}")
    expect(page.locator(".cm-content")).to_be_focused()


def select(page, words):
    page.evaluate(
        """words => { const {view, text} = document.querySelector("code-editor");
        const anchor = text.indexOf(words);
        view.dispatch({selection: {anchor, head: anchor + words.length}}); view.focus(); }""",
        words,
    )


def test_the_tables_a_result_and_the_failing_database(page, served, bank):
    open_with(page, served, bank.find("top_earners"), f"{LOSES_TIES}\n-- SELECT id FROM employees")
    page.keyboard.press("Alt+4")
    expect(page.locator("#tables")).to_contain_text(re.compile("→ departments.*Eli", re.S))
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome .lone")).to_contain_text(re.compile("Ada.*missing"))
    page.keyboard.press("Control+Shift+Enter")
    page.get_by_role("button", name="Explore the failing database").click()
    expect(page.locator(".of-failing tbody tr")).to_have_count(3)
    select(page, "SELECT id FROM employees")
    expect(page.get_by_role("button", name="Run")).to_contain_text("Run selection")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome .steps tbody tr")).to_have_count(2)
    page.get_by_label("Example", exact=True).check()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome .steps tbody tr")).to_have_count(5)
    select(page, LOSES_TIES)
    page.keyboard.type("SELECT department_")
    expect(page.locator(".cm-tooltip-autocomplete li").first).to_have_text("department_id")


def test_a_dialect_is_a_comment_that_can_be_undone_or_made_the_default(page, served, bank):
    open_with(page, served, bank.find("total_pay"), "SELECT 7 / 2 AS half")
    choice = page.get_by_label("SQL dialect")
    choice.select_option("postgres")
    expect(page.locator(".cm-content")).to_contain_text("-- dialect: postgres")
    page.get_by_role("button", name="Make default").click()
    expect(choice).to_contain_text("PostgreSQL (default)")
    assert Workspace(served.folder).dialect == "postgres"
    page.locator(".cm-content").press("Control+z")
    expect(choice).to_have_value("")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome .got td")).to_have_text("3")


def test_a_tree_and_the_learners_figure_are_drawn(page, served, bank):
    text = "import matplotlib.pyplot as plt\ndef inorder(root):\n    return [1]\nplt.plot([1, 2])"
    open_with(page, served, bank.find("inorder"), text)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome img")).to_have_js_property("naturalWidth", 921)
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#outcome svg.tree").first).to_be_attached()
