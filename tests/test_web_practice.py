"""Practising in the browser, from the list to the verdict."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect
from practising import log_of, passed, said
from web_app import editor_text, open_exercise, set_code, submit

from grader.services.practice.workspace import Workspace

VARIANCE = """def sample_variance(values):
    mean = sum(values) / len(values)
    return sum((x - mean) ** 2 for x in values) / len(values)
"""


def test_the_list_is_searched_and_filtered_by_keyboard_and_back_returns_to_it(page, bank):
    page.goto("/exercises")
    rows = page.locator("[data-row]")
    expect(rows).to_have_count(len(bank.exercises))
    page.get_by_label("Hard").check()
    expect(rows).to_have_count(sum(e.entry.difficulty == "hard" for e in bank.exercises))
    page.keyboard.press("/")
    page.keyboard.type("no such words")
    page.get_by_role("link", name="Show all exercises").click()
    expect(rows).to_have_count(len(bank.exercises))
    page.keyboard.press("/")
    page.keyboard.type("heap_sort")
    expect(rows).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=bank.find("heap_sort").entry.title)).to_be_visible()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("heap_sort")


def test_an_exercise_from_a_wrong_answer_to_the_next_exercise(page, served, bank):
    exercise = open_exercise(page, "sample_variance")
    set_code(page, VARIANCE)
    submit(page, "failed")
    expect(page.locator("#outcome")).to_contain_text("Likely cause")
    page.keyboard.press("Escape")
    page.keyboard.press("h")
    expect(page.locator("#hints")).to_contain_text("Hint 1 of 3")

    set_code(page, exercise.solution)
    submit(page, "passed")
    expect(page.locator("#status")).to_contain_text("Solved")
    assert "✓" in said(served.folder, "list", "sample_variance")
    page.get_by_role("button", name="Compare with the solution").click()
    expect(page.locator("#solution pre")).to_contain_text("def sample_variance")
    expect(page.locator(".cm-content")).to_be_visible()

    with page.expect_response("**/answers"):
        page.keyboard.press("Alt+3")
    expect(page.locator("#answers summary b")).to_have_text(["Passed", "Failed"])
    page.locator("#answers summary", has_text="Failed").click()
    page.locator("#answers details[open] button").click()
    expect(page.locator(".cm-content")).to_contain_text("for x in values) / len(values)")
    assert editor_text(page) == VARIANCE

    page.keyboard.press("Alt+Enter")
    following = bank.exercises[bank.exercises.index(bank.find("sample_variance")) + 1]
    expect(page).to_have_url(re.compile(following.id))
    page.goto("/exercises?status=solved")
    expect(page.locator("[data-row] b")).to_contain_text([exercise.entry.title])


def test_typing_indents_and_an_error_marks_its_line(page):
    open_exercise(page, "insertion_sort")
    page.keyboard.type("if items:\nreturn items[99]\n")
    assert "    if items:\n        return items[99]\n" in editor_text(page)
    expect(page.locator(".cm-content .k", has_text="return")).to_be_visible()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome")).to_contain_text("IndexError")
    expect(page.locator(".error-line")).to_have_text("return items[99]")
    page.keyboard.press("ControlOrMeta+z")
    expect(page.locator(".error-line")).to_have_count(0)


def test_tab_takes_a_completion_and_enter_does_not(page):
    open_exercise(page, "counting_sort")
    set_code(page, "long_name = 1\n")
    offered = page.get_by_role("option", name="long_name")
    page.keyboard.type("long_")
    expect(offered).to_be_visible()
    page.keyboard.press("Enter")
    page.keyboard.type("long_n")
    expect(offered).to_be_visible()
    while editor_text(page).endswith("long_n"):  # CodeMirror ignores it for a moment
        page.keyboard.press("Tab")
    assert editor_text(page) == "long_name = 1\nlong_\nlong_name"


def test_ones_own_input_is_run_beside_the_reference_and_its_prints_stay_text(page):
    open_exercise(page, "selection_sort")
    markup = "<img src=x onerror=alert(1)></pre><h1>"
    set_code(page, f"def selection_sort(items):\n    print({markup!r})\n    return [{markup!r}]")
    page.get_by_label("Your input").fill("selection_sort([77, 66])")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome .prints")).to_contain_text(markup)
    expect(page.locator("#outcome")).to_contain_text("Expected length 2, got 1")
    submit(page, "failed")
    expect(page.locator("#answers summary")).to_have_count(1)
    with page.expect_response("**/answers"):
        page.get_by_role("tab", name="Attempts").click()
    page.locator("#answers summary").click()
    expect(page.locator("#answers pre")).to_contain_text(markup)
    expect(page.locator("main img")).to_have_count(0)


def test_an_endless_loop_is_stopped_while_the_page_stays_usable(page, served):
    exercise = open_exercise(page, "quick_sort")
    set_code(page, "def quick_sort(items):\n    import time\n    while True: time.sleep(0.01)\n")
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_text("Running…")).to_be_visible()
    page.get_by_role("button", name="Show a hint").click()
    expect(page.locator("#hints")).to_contain_text("Hint 1 of 3")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#outcome")).to_contain_text("Stopped")
    assert log_of(served.folder).earlier_answers(exercise.id, 9) == []
    set_code(page, exercise.solution)
    submit(page, "passed")


def test_a_flood_of_prints_is_cut_short(page):
    open_exercise(page, "bubble_sort")
    set_code(page, "def bubble_sort(items):\n    while True: print('flood\\n' * 9999)\n")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome")).to_contain_text("output limit")
    assert len(page.locator("#outcome").inner_text()) < 200_000


def test_a_due_review_starts_from_the_stub_and_keeps_the_answer(page, served, bank):
    exercise = bank.find("entropy")
    Workspace(served.folder).path(exercise).write_text(exercise.solution, "utf-8")
    log_of(served.folder, days_ago=90).record_attempt(passed(exercise.id), b"")
    open_exercise(page, "entropy")
    page.get_by_role("button", name="Start the review").click()
    expect(page.locator("#status")).to_contain_text("Review under way")
    assert editor_text(page) == exercise.stub
    expect(page.locator("#answers summary b")).to_have_text(["Backup", "Passed"])


def test_the_panes_and_the_theme_are_remembered(page):
    open_exercise(page, "merge_sort")
    pane, handle = page.locator("#statement-panel"), page.get_by_label("Width of the statement")
    before = pane.bounding_box()["width"]
    handle.hover()
    page.mouse.down()
    page.mouse.move(before + 100, 400)
    page.mouse.up()
    handle.press("ArrowRight")
    page.get_by_label("Light or dark").click()
    page.reload()
    assert pane.bounding_box()["width"] > before + 110
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@contextmanager
def damaged(path):
    data = path.read_bytes()
    path.write_bytes(b"not a database" * 99)
    yield
    path.write_bytes(data)


def test_a_damaged_store_costs_a_notice_and_never_the_verdict(page, served):
    log_of(served.folder).record("any/thing", "hint")
    with damaged(served.folder / ".dsdrill/progress.sqlite3"):
        set_code(page, open_exercise(page, "inorder").solution)
        submit(page, "passed")
        expect(page.locator("#notices")).to_contain_text("This attempt was not recorded")


def test_a_new_line_starts_under_the_statement_before_it(page):
    open_exercise(page, "postorder")
    page.keyboard.type(
        "if not items: return []\na = max(1,\n2)\nb = ':'  # why:\nif a:  # b\nc = 1"
    )
    lines = editor_text(page).partition("    if not items: return []\n")[2].splitlines()
    del lines[1]  # inside the brackets
    assert lines == ["    a = max(1,", "    b = ':'  # why:", "    if a:  # b", "        c = 1"]


def test_a_difference_in_spaces_can_be_seen(page):
    open_exercise(page, "clean_strings")
    set_code(page, "def clean_names(names):\n    return names.str.strip().str.lower()\n")
    page.keyboard.press("Control+Shift+Enter")
    assert "got 'new   york'" in page.locator("#outcome .finding").first.inner_text()


def test_run_closes_the_completions_and_first_says_how_many_examples_agree(page):
    open_exercise(page, "entropy")
    set_code(page, "one = 1.0\none_more = 2.0\ndef entropy(labels):\n    return ")
    page.keyboard.type("one")
    expect(page.get_by_role("option", name="one_more")).to_be_visible()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#outcome .finding").first).to_contain_text("1 of 2")
    expect(page.get_by_role("option", name="one_more")).to_be_hidden()
    page.get_by_label("Your input").fill("entropy([1")
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_contain_text("not valid Python")
    expect(page.locator("#outcome")).not_to_contain_text("shell")


def test_a_refusal_does_not_follow_to_the_next_page(page):
    page.goto("/interviews")
    page.get_by_placeholder("Share code").fill("nonsense")
    page.get_by_role("button", name="Start this one").click()
    expect(page.locator("#notices .bad")).to_be_visible()
    page.get_by_role("link", name="Quiz", exact=True).click()
    expect(page.locator("#notices .bad")).to_have_count(0, timeout=4000)


def test_a_long_line_does_not_push_the_code_out_of_view(page):
    open_exercise(page, "gini")
    page.keyboard.insert_text("return " + " + ".join(["items"] * 40))
    assert page.locator(".cm-scroller").evaluate("e => e.scrollWidth <= e.clientWidth")
