"""Finding a student's answer to a question that is marked by hand."""

import pytest
from marking_support import (
    PLOT,
    PNG,
    PROMPT,
    WRITTEN_BANK,
    between_markers,
    code,
    notebook,
    text,
)
from test_grade_support import RIGHT, write

from grader.bank import Bank
from grader.model.errors import BankError
from grader.services.classroom.intake import Download, read_one
from grader.services.classroom.written_answer import blocks_of

ESSAY, IMAGE = ("text", "They bend."), ("image", "image/png")
ADVICE = "Which model should the shop use?"


@pytest.fixture
def bank(tmp_path):
    return Bank(write(tmp_path, WRITTEN_BANK) / "bank", with_manual=True)


@pytest.fixture
def read(bank, tmp_path):
    return lambda files: read_one(write(tmp_path / "ann", files), bank.exercises)


@pytest.fixture
def blocks(bank):
    def of(work, name="residuals"):
        answer = work.answers.get(f"written/{name}")
        return blocks_of(answer.submission, bank.find(name)) if answer else []

    return of


@pytest.fixture
def shown(blocks):
    return lambda *answer: [(block.kind, block.text) for block in blocks(*answer)] or None


def test_the_cells_between_the_markers_are_the_answer(read, shown, blocks):
    printed = {"text": ["\x1b[31m<Line2D at 0x7f3a>\n"]}
    cells = between_markers(code("plot()", printed, PLOT), text("They bend."))
    work = read({"hw.ipynb": notebook(text("Before"), *cells, text("After"))})
    assert shown(work) == [("code", "plot()"), ("output", "<Line2D>"), IMAGE, ESSAY]
    assert blocks(work)[2].data == PNG
    assert work.unmatched == []


@pytest.mark.parametrize(
    "cells",
    [
        [text(f"<!-- dsdrill: residuals -->\n{PROMPT}\n\nThey bend.\n<!--dsdrill:end-->\nNext")],
        [text("<!-- dsdrill: residuals -->"), text("They bend."), text("<!-- dsdrill: advice -->")],
        [text("They bend.", metadata={"nbgrader": {"grade_id": "Q-2", "solution": True}})],
        [
            text(PROMPT, metadata={"nbgrader": {"grade_id": "residuals", "task": True}}),
            text("They bend."),
            code("other", metadata={"nbgrader": {"grade_id": "next"}}),
        ],
        [
            text(f"<!-- BEGIN QUESTION -->\n\n{ADVICE}"),
            text("The small one."),
            text(f"<!-- END QUESTION -->\n\n<!-- BEGIN QUESTION -->\n\n{PROMPT}"),
            text("They bend."),
            text("<!-- END QUESTION -->\n\n## Submission"),
        ],
        [
            text(f"{PROMPT}\n<!--\nBEGIN QUESTION\nname: residuals\nmanual: true\n-->"),
            text("They bend."),
            text("<!-- END QUESTION -->"),
        ],
    ],
    ids=["one cell", "no end", "nbgrader", "nbgrader task", "otter, reordered", "old otter"],
)
def test_each_way_to_set_an_answer_apart(read, shown, cells):
    assert shown(read({"hw.ipynb": notebook(*cells)})) == [ESSAY]


@pytest.mark.parametrize(
    "cell",
    [
        text("_Type your answer here, replacing this text._"),
        text("YOUR ANSWER HERE"),
        code("# YOUR CODE HERE\nraise NotImplementedError()"),
        code("...", {"data": {"text/plain": "Ellipsis"}}),
    ],
)
def test_a_placeholder_is_no_answer_but_the_notebook_may_hold_one(read, shown, cell):
    work = read({"hw.ipynb": notebook(*between_markers(cell))})
    assert (shown(work), work.may_hide_writing) == (None, True)


def test_files_named_after_the_question_are_shown_together(read, shown):
    essay = f"{PROMPT}\r\n\r\nThey bend.\r\n".encode("utf-16")
    files = {"Residuals (1).md": essay, "residuals_plot.PNG": PNG, "residuals_old.md": "Straight"}
    work = read(files | {"advice/notes.pdf": b"%PDF", "spread.py": RIGHT})
    headings = [("heading", "Residuals (1).md"), ("heading", "residuals_plot.PNG")]
    assert shown(work) == [headings[0], ESSAY, headings[1], IMAGE]
    assert shown(work, "advice") == [("document", ".pdf")]
    assert (work.unmatched, work.may_hide_writing) == ([], False)


def test_an_image_that_the_text_shows_comes_with_it(read, shown):
    work = read({"residuals.md": "![fit](figures/my%20fit.png)", "figures/my fit.png": PNG})
    assert (shown(work)[1:], work.unmatched) == ([IMAGE], [])


def test_an_untouched_prompt_is_no_answer_and_a_stray_file_may_be(read, shown):
    work = read({"residuals.md": PROMPT, "spread.py": RIGHT})
    assert (shown(work), work.may_hide_writing) == (None, False)
    assert read({"answers.docx": b"PK"}).may_hide_writing


def test_a_notebook_named_after_the_question_may_hold_code_too(read, shown):
    work = read({"residuals.ipynb": notebook(text("They bend."), code(RIGHT))})
    assert shown(work)[0] == ESSAY
    assert "trial/spread" in work.answers


def test_a_later_copy_of_a_notebook_counts_and_another_notebook_is_shown_too(read, shown):
    said = {"hw.ipynb": "Straight.", "hw (1).ipynb": "They bend.", "other.ipynb": "A curve."}
    work = read({name: notebook(*between_markers(text(one))) for name, one in said.items()})
    assert [words for kind, words in shown(work) if kind == "text"] == ["They bend.", "A curve."]


def test_a_long_answer_says_that_it_was_cut(read, shown):
    (_, start), (kind, _) = shown(read({"residuals.txt": "bend." * 30_000}))
    assert (len(start), kind) == (100_000, "notice")


def test_an_answer_that_is_sent_again_unchanged_is_not_late(bank, tmp_path):
    first = notebook(*between_markers(text("They bend.")))
    again = notebook(*between_markers(text("They bend.")), code(RIGHT))
    files = {"lee_101_7001_hw.ipynb": first, "lee_LATE_101_7002_hw-1.ipynb": again}
    with Download(write(tmp_path / "class", files), bank.exercises) as download:
        (work,) = download
    late = {id: answer.marked_late for id, answer in work.answers.items()}
    assert late == {"trial/spread": True, "written/residuals": False}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('id = "curve"', 'id = "axes"', "an id of its own"),
        ('id = "curve"', 'id = "all"', "other than all and none"),
        ("manual = true\ncell", "cell", "needs manual = true"),
    ],
)
def test_a_faulty_rubric_is_named(tmp_path, old, new, message):
    name = "bank/exercises/written/topic.toml"
    write(tmp_path, WRITTEN_BANK | {name: WRITTEN_BANK[name].replace(old, new)})
    with pytest.raises(BankError, match=message):
        Bank(tmp_path / "bank").find("residuals")
