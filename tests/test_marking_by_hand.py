"""Marks, comments and rubrics, from the file of marks to the grades and the pages."""

import shutil

import pytest
from marking_support import (
    HEADER,
    PLOT,
    PROMPT,
    WRITTEN_BANK,
    assignment,
    between_markers,
    code,
    essays,
    fill_in,
    graded,
    notebook,
    text,
)
from test_grade_support import HALF_RIGHT, RIGHT, WRONG, answers, run, write

from grader.model.errors import DsdrillError
from grader.services.classroom import marking_pages

GRADEBOOK = "Student,ID,SIS Login ID,Section\nAnn,1,ann,A\nBo,2,bo,A\nCy,3,cy,A\nDi,4,di,A\n"
ESSAYS = essays(ann="They bend.", bo="They are fine.", cy="A curve.")


@pytest.fixture
def written(tmp_path):
    return write(tmp_path, WRITTEN_BANK | assignment(residuals=8) | ESSAYS)


@pytest.fixture(scope="module")
def first_mixed(tmp_path_factory):
    files = WRITTEN_BANK | assignment(spread=10, residuals=8) | ESSAYS | {"sheet.csv": GRADEBOOK}
    folder = tmp_path_factory.mktemp("mixed")
    code = answers(ann=RIGHT, bo=HALF_RIGHT, cy=WRONG)
    return graded(folder, files | code, roster=folder / "sheet.csv")


@pytest.fixture
def mixed(first_mixed, tmp_path):
    """Grades a copy again, with these lines as the marks."""
    folder = shutil.copytree(first_mixed.folder.parent, tmp_path / "course")

    def again(*lines, files=None):
        marks = {"out/overrides.csv": HEADER + "\n".join(lines)}
        return graded(folder, marks | (files or {}), roster=folder / "sheet.csv")

    return again


def uploaded(output):
    return {row["SIS Login ID"]: row["hw"] for row in output.sheet("upload.csv") if row["ID"]}


@pytest.mark.slow
def test_unmarked_work_has_no_total_and_is_not_uploaded(first_mixed, mixed):
    assert first_mixed.grades["ann"] == ("unmarked", "")
    assert first_mixed.column("spread")["ann"] == "10"
    assert uploaded(first_mixed) == {}
    assert "not graded yet" in first_mixed.page("ann")
    output = mixed("ann,residuals,,,axes", "bo,residuals,,A comment is no mark,,-1", "cy,,9,Oral")
    assert uploaded(output) == {"ann": "12", "cy": "9"}
    assert [(one.answers, one.left) for one in output.report.marking] == [(3, 1)]
    assert "no grade for 1 whose work is not all marked" in output.said


@pytest.mark.slow
def test_comments_add_up_and_reach_a_known_mistake_and_a_group(first_mixed, mixed):
    group = first_mixed.student("cy")["exercises"][0]["group"]
    output = mixed(
        "everyone,residuals,8,The data file was wrong",
        "mistake:starts_from_zero,spread,,Try negative numbers,,1",
        f"group:{group},spread,,Return a number",
        "bo,spread,,No docstring,,-0.5",
        "cy,spread,,No docstring,,-0.5",
        "ann,,,Well done,,2",
        "group:gone-123456,spread,,Nobody",
    )
    assert uploaded(output) == {"ann": "20", "bo": "13.5", "cy": "8"}
    assert "Try negative numbers <b>(+1)</b>" in output.page("bo")
    assert "Return a number" in output.page("cy")
    assert "Return a number" not in output.page("bo") + output.page("ann")
    assert "Well done" in output.page("ann")
    assert "Line 8 of overrides.csv is for group:gone-123456, but no answer" in output.said


@pytest.mark.slow
def test_a_mark_by_hand_does_not_upload_work_that_could_not_be_read(mixed):
    files = essays(di="They bend.") | {"class/di/code.zip": b"damaged"}
    output = mixed("di,residuals,8", files=files)
    assert (output.grades["di"], uploaded(output)) == (("unreadable", "8"), {})


def test_the_rubric_shares_out_the_points_and_shows_to_the_student(written):
    marks = {"rubric": "Curve", "reason": "Label <both> axes", "adjust": "-0.5"}
    fill_in(graded(written), ann=marks, bo={"rubric": "none"}, cy={"rubric": "all"})
    output = graded(written)
    assert output.column("score") == {"ann": "5.5", "bo": "0", "cy": "8"}
    page = " ".join(output.page("ann").split())
    rubric = page[page.index("<section") :]
    assert rubric.index("✗") < rubric.index("The axes are labelled") < rubric.index("It names the")
    assert all(words in page for words in ("6 of 6", "Label &lt;both&gt; axes", "They bend."))
    assert "parabola" not in page
    assert not any(student["needs_a_look"] for student in output.results["students"])


def test_a_students_own_line_beats_everyones_and_a_lower_one_is_flagged(written):
    marks = f"{HEADER}everyone,residuals,8\nbo,residuals,2\n"
    output = graded(written, {"out/overrides.csv": marks})
    assert output.column("score") == {"ann": "8", "bo": "2", "cy": "8"}
    assert "less than the 8 that everyone gets" in output.notes("bo")


def test_an_answer_that_was_not_found_waits_for_a_decision(written):
    stray = {"class/di/essay.pdf": b"%PDF", "class/ed/hw.ipynb": notebook(*between_markers())}
    output = graded(written, stray)
    assert output.grades["di"] == output.grades["ed"] == ("unmarked", "")
    assert "essay.pdf" in output.text("marking/residuals.html")
    marks = f"{HEADER}unanswered,residuals,0\ndi,residuals,7\n"
    output = graded(written, {"out/overrides.csv": marks})
    assert [output.column("score")[id] for id in ("ann", "di", "ed")] == ["", "7", "0"]


def test_a_line_for_the_unanswered_does_not_bury_a_stray_file(written):
    files = {"class/di/essay.pdf": b"%PDF", "class/di/advice.md": "The small one."}
    files |= assignment(residuals=8, advice=2)
    marks = f"{HEADER}unanswered,residuals,0\ndi,advice,2"
    output = graded(written, files | {"out/overrides.csv": marks})
    assert output.grades["di"] == ("graded", "2")
    assert "It may be in essay.pdf" in output.notes("di")


def test_a_corrected_prompt_changes_nobodys_answer(written):
    files = essays(ann=f"{PROMPT}\n\nThey bend.", bo=f"{PROMPT}\n\nNo.")
    fill_in(graded(written, files), ann={"points": "3"})
    output = graded(written, {"bank/exercises/written/residuals.md": "Draw the residuals."})
    assert (output.column("score")["ann"], output.notes("ann")) == ("3", "")


def test_a_zero_for_no_answer_does_not_count_for_one_that_comes_later(written):
    fill_in(graded(written, {"class/di/photo.bmp": b"BM"}), di={"points": "0"})
    assert graded(written).column("score")["di"] == "0"
    output = graded(written, essays(di="They bend."))
    assert output.grades["di"] == ("unmarked", "")
    assert "has come since line 5" in output.notes("di")


@pytest.mark.parametrize("version", [{}, {"version": ""}], ids=["as written", "typed by hand"])
def test_a_mark_is_flagged_if_new_work_comes_with_the_run_that_reads_it(written, version):
    fill_in(graded(written), ann={"points": "3"} | version, bo={"points": "4"} | version)
    for _ in range(2):
        output = graded(written, essays(ann="They bend upwards.", cy="Still unmarked."))
        assert output.column("score")["ann"] == "3"
        assert "changed since line 2" in output.notes("ann")
        assert output.notes("bo") == ""
        assert output.text("marking/residuals.html").count("changed since it was marked") == 1
    fill_in(output, ann={"points": "5", "version": ""}, cy={"points": "1"})
    output = graded(written)
    assert output.notes("ann") == output.notes("cy") == ""


def test_a_team_has_one_line_and_a_members_own_answer_another(tmp_path):
    groups = "student_id,group\nann,Red Fox\nbo,Red Fox\ncy,Red Fox\n"
    files = WRITTEN_BANK | assignment('groups = "groups.csv"', residuals=8) | {"groups.csv": groups}
    output = graded(tmp_path, files | essays(cy="My own.", **{"red_fox": "Ours."}))
    assert [row["student_id"] for row in output.sheet("overrides.csv")] == ["team:Red Fox", "cy"]
    assert output.text("marking/residuals.html").count("Ours.") == 1
    fill_in(output, **{"team:Red Fox": {"points": "6"}})
    assert graded(tmp_path).column("score") == {"ann": "6", "bo": "6", "cy": ""}


def test_the_page_of_answers_is_inert(written):
    script = "<script>alert(1)</script>"
    svg = {"data": {"image/svg+xml": f"<svg>{script}</svg>"}}
    html = {"data": {"text/html": script}}
    cells = between_markers(
        text(f"{script} ![](http://localhost/x.png)"), code("", svg, html, PLOT)
    )
    page = graded(written, {"class/di/hw.ipynb": notebook(*cells)}).text("marking/residuals.html")
    assert "<script" not in page
    assert "<svg" not in page
    assert page.count("<img") == page.count('src="data:image/') == 2
    assert all(words in page for words in ("&lt;script&gt;", "interactive output", "parabola"))


def test_a_large_class_has_several_pages(written, monkeypatch):
    monkeypatch.setattr(marking_pages, "_PAGE_ANSWERS", 2)
    output = graded(written)
    assert 'href="residuals-2.html"' in output.text("marking/residuals.html")
    assert "A curve." in output.text("marking/residuals-2.html")
    assert "A curve." not in output.text("marking/residuals.html")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ann,residuals,,,axis", "axis is no item of the rubric. Write some of axes, curve"),
        ("ann,residuals,3,Good, but short", "put double quotes around"),
        ("ann,residuals,3,,axes", "both points and rubric items"),
        ("ann,residuals,-1", "a column headed adjust"),
        ("everybody,residuals,3", "Did you mean everyone"),
        ("team:Blue,residuals,3", "no team that handed in work is named Blue"),
        ("group:x,,,Why", "needs an exercise"),
    ],
)
def test_a_faulty_mark_stops_the_run_and_changes_nothing(written, line, message):
    with pytest.raises(DsdrillError, match=rf"overrides\.csv, line 2: .*{message}"):
        graded(written, {"out/overrides.csv": HEADER + line})
    assert (written / "out/overrides.csv").read_text("utf-8") == HEADER + line


@pytest.mark.slow
def test_the_command_says_what_is_left_and_what_changed(written):
    fill_in(graded(written, {"class/di/a.pdf": b"%PDF"}), ann={"points": "3"})
    said = run(written, "-a", "hw.toml").said
    assert (
        "1 grade has changed: - ann, from no grade to 3 (residuals from no grade to 3: a mark)"
        in said
    )
    assert "Left to mark: - residuals: 3 of 4" in said
    assert "unanswered,residuals,0" in said
