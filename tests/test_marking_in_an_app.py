"""The copy of a run that a results folder keeps, and marks that are given on it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from marking_support import (
    HEADER,
    PLOT,
    PNG,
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
from test_grade_support import HALF_RIGHT, RIGHT, write

from grader.model.errors import DsdrillError
from grader.runner import system
from grader.services.classroom import batches
from grader.services.classroom.addressees import Addressee
from grader.services.classroom.review.exporting import export
from grader.services.classroom.review.finding import results_folders
from grader.services.classroom.review.given_marks import Mark
from grader.services.classroom.review.results_folder import (
    MarkConflict,
    ResultsFolder,
    typed_number,
)
from grader.services.classroom.review.stored_copy import COPY
from grader.services.classroom.run import GradingRun
from grader.ui.reports import class_files

RESIDUALS, SPREAD = "written/residuals", "trial/spread"
ANN, BO = Addressee("student", "ann"), Addressee("student", "bo")
COURSE = WRITTEN_BANK | assignment(residuals=8) | essays(ann="They bend.", bo="They are flat.")


@pytest.fixture
def output(tmp_path):
    return graded(tmp_path, COURSE)


@pytest.fixture
def folder(output):
    return ResultsFolder(output.folder)


def give(folder, addressee, id=RESIDUALS, **mark):
    """As the page does: on the line and the answer as they are now."""
    book = folder.gradebook()
    target = book.target(addressee, id, book.graded.record(addressee.name or "ann"))
    folder.give(addressee, id, Mark(**mark), Mark.of(target.line), target.version)


def scores(folder):
    book = folder.gradebook()
    return {grade.student.id: grade.score for grade in book.grades(book.graded.records)}


def question(folder, name="residuals"):
    book = folder.gradebook()
    return book.question(book.graded.part(name))


def test_a_mark_fills_its_blank_line_and_counts_in_the_next_run(tmp_path, folder):
    comment = '=Label "both" axes,\nand say why'
    give(folder, ANN, rubric=("curve",), adjust=-0.5, reason=comment)
    assert scores(folder) == {"ann": 5.5, "bo": None}
    assert question(folder).left == 1
    output = graded(tmp_path)
    assert [row["student_id"] for row in output.sheet("overrides.csv")] == ["ann", "bo"]
    assert {row.id: row.score for row in output.report.stats.rows} == scores(folder)
    assert folder.gradebook().line(ANN, RESIDUALS).reason == comment


def test_a_folder_is_marked_without_the_download_and_the_bank(tmp_path, output):
    moved = Path(shutil.move(output.folder, tmp_path / "for the assistant"))
    shutil.rmtree(tmp_path / "class")
    shutil.rmtree(tmp_path / "bank")
    folder = ResultsFolder(moved)
    graded_class = folder.graded()
    part = graded_class.part("residuals")
    assert graded_class.written(graded_class.record("bo"), part)[0].text == "They are flat."
    assert part.exercise.solution == "They bend like a parabola.\n"
    give(folder, BO, points=3)
    with pytest.raises(DsdrillError, match="no longer there"):
        export(moved, graded_class.run, class_files)
    assert scores(folder)["bo"] == 3


def test_a_line_that_changed_meanwhile_is_not_overwritten(output, folder):
    folder.gradebook()
    fill_in(output, ann={"points": "7"})
    with pytest.raises(MarkConflict):
        folder.give(ANN, RESIDUALS, Mark(points=2), Mark())
    give(folder, BO, points=1)
    assert scores(folder) == {"ann": 7, "bo": 1}


def test_an_old_copy_that_is_saved_over_a_mark_is_noticed_and_undone(tmp_path, output, folder):
    old = (output.folder / "overrides.csv").read_bytes()
    give(folder, ANN, points=5, reason="Fair")
    write(output.folder, {"overrides.csv": old})
    fill_in(output, bo={"points": "2"})
    assert "1 mark that was given in the browser" in " ".join(graded(tmp_path).report.notes)
    (lost,) = ResultsFolder(output.folder).replaced()
    folder.settle(lost, puts_back=True)
    assert scores(folder) == {"ann": 5, "bo": 2}
    assert folder.replaced() == []


def test_a_change_in_a_spreadsheet_counts_and_is_shown_until_it_is_accepted(output, folder):
    give(folder, ANN, points=5)
    fill_in(output, ann={"points": "6"})
    (changed,) = folder.replaced()
    assert (changed.is_lost, scores(folder)["ann"]) == (False, 6)
    folder.settle(changed, puts_back=False)
    assert (folder.replaced(), scores(folder)["ann"]) == ([], 6)


@pytest.mark.parametrize(
    ("id", "mark"),
    [
        (RESIDUALS, {"reason": "42"}),
        (RESIDUALS, {"reason": "#N/A"}),
        (RESIDUALS, {"rubric": ("colours",)}),
        (RESIDUALS, {"rubric": ("axes",), "points": 2}),
        ("", {"points": 2}),
    ],
)
def test_a_mark_that_would_stop_the_next_run_is_refused(output, folder, id, mark):
    before = (output.folder / "overrides.csv").read_bytes()
    with pytest.raises(DsdrillError):
        give(folder, ANN, id, **mark)
    assert (output.folder / "overrides.csv").read_bytes() == before


@pytest.mark.parametrize("typed", ["-1", "+1", "seven", "nan", "1e99", "1,250"])
def test_points_that_are_unclear_are_refused(typed):
    with pytest.raises(DsdrillError):
        typed_number(typed, is_signed=False)


def test_a_mark_that_is_taken_away_leaves_a_file_that_a_run_can_read(tmp_path, folder):
    for addressee, id in (ANN, ""), (Addressee("everyone"), RESIDUALS):
        give(folder, addressee, id, points=4, reason="By mistake")
        assert scores(folder)["ann"] == 4
        give(folder, addressee, id)
    assert [row.score for row in graded(tmp_path).report.stats.rows] == [None, None]
    assert folder.replaced() == []


def test_a_mark_on_an_answer_that_changed_is_flagged_until_it_is_given_again(tmp_path, folder):
    give(folder, ANN, points=5)
    graded(tmp_path, essays(ann="They bend a lot."))
    assert [row.record.id for row in question(folder).matching("outdated")] == ["ann"]
    give(folder, ANN, points=5)
    assert question(folder).outdated == 0


def test_a_team_has_one_answer_to_mark(tmp_path):
    teams = {"teams.csv": "student_id,group\nann,Red\nbo,Red\n"}
    files = WRITTEN_BANK | assignment('groups = "teams.csv"', residuals=8) | teams
    folder = ResultsFolder(graded(tmp_path, files | essays(ann="Ours.")).folder)
    (row,) = question(folder).rows
    folder.give(row.author, RESIDUALS, Mark(rubric=("all",)), Mark())
    assert scores(folder) == {"ann": 8, "bo": 8}


def test_each_student_has_their_own_notebook_even_where_no_answer_was_found(tmp_path):
    files = {
        "class/ann/hw.ipynb": notebook(*between_markers(code("plot()", PLOT))),
        "class/bo/hw.ipynb": notebook(text("My answer is up here."), code("1", {"text": "one"})),
    }
    found = ResultsFolder(graded(tmp_path, WRITTEN_BANK | assignment(residuals=8) | files).folder)
    graded_class = found.graded()
    ann, bo = (graded_class.cells(r, graded_class.part("residuals")) for r in graded_class.records)
    assert ann[2][1].data == PNG
    assert [block.text for block in bo[1] + bo[2]] == ["My answer is up here.", "1", "one"]


@pytest.mark.slow
def test_export_runs_no_code_in_a_folder_that_was_graded_without_the_sandbox(tmp_path):
    answers = {f"class/{id}/spread.py": HALF_RIGHT + f"# {id}" for id in ("ann", "bo")}
    output = graded(tmp_path, WRITTEN_BANK | assignment(spread=10) | answers)
    folder, trace = ResultsFolder(output.folder), tmp_path / "it ran"
    (group,) = folder.gradebook().groups
    folder.give(Addressee("group", group.id), SPREAD, Mark(points=7, reason="Start lower"), Mark())
    with pytest.raises(DsdrillError, match="lacks the latest marks"):
        folder.exported("grades.csv")
    report = export(output.folder, folder.graded().run, class_files)
    assert [row.score for row in report.stats.rows] == [7, 7]
    assert b"ann,graded,7," in folder.exported("grades.csv").read_bytes()

    write(tmp_path, {"class/cy/spread.py": f"{RIGHT}    \nopen({str(trace)!r}, 'w')\n"})
    with pytest.raises(DsdrillError, match="--no-sandbox"):
        export(output.folder, folder.graded().run, class_files)
    assert not trace.exists()


@pytest.mark.slow
@pytest.mark.parametrize("is_sandboxed", [False, True] if system.HAS_SANDBOX else [False])
def test_a_course_is_exported_on_another_machine_that_cannot_grade(
    tmp_path, monkeypatch, is_sandboxed
):
    files = WRITTEN_BANK | assignment(spread=10, residuals=8) | essays(ann="They bend.")
    graded(tmp_path / "there", files | {"class/ann/spread.py": RIGHT}, is_sandboxed)
    course = Path(shutil.move(tmp_path / "there", tmp_path / "here"))
    monkeypatch.setattr(batches, "engine_digest", lambda: "another")
    monkeypatch.setattr(system, "HAS_SANDBOX", False)
    monkeypatch.setattr(GradingRun, "grade", lambda _: pytest.fail("it graded"))
    folder = ResultsFolder(course / "out")
    assert folder.graded().run.command.submissions == "../class"
    for points in 3, 5:
        give(folder, ANN, points=points)
        report = export(folder.out, folder.graded().run, class_files)
        assert [row.score for row in report.stats.rows] == [10 + points]
        assert report.settings.is_sandboxed == is_sandboxed

    for changed in "class/ann/spread.py", "bank/tests/hidden/trial/test_spread.py":
        before = (course / changed).read_bytes()
        write(course, {changed: before + b"\nMORE = 1\n"})
        with pytest.raises(DsdrillError, match="1 answer has to be graded") as refusal:
            export(folder.out, folder.graded().run, class_files)
        assert ("WSL" if is_sandboxed else "--no-sandbox") in str(refusal.value)
        write(course, {changed: before})


def test_a_folder_of_an_earlier_release_says_what_to_do(tmp_path):
    shutil.copytree(Path(__file__).parent / "stores" / "0.2.0" / "course", tmp_path / "course")
    old, *_ = results_folders(tmp_path)
    with pytest.raises(DsdrillError, match=r"earlier dsdrill.*`dsdrill grade`"):
        ResultsFolder(old).gradebook()
    with pytest.raises(DsdrillError, match="no results folder"):
        ResultsFolder(tmp_path).gradebook()


@pytest.mark.parametrize(
    ("change", "advice"),
    [("PRAGMA user_version = 99", "Upgrade"), ("UPDATE items SET value = 'x'", "once more")],
)
def test_a_newer_or_damaged_copy_is_refused_and_a_run_mends_it(tmp_path, folder, change, advice):
    with closing(sqlite3.connect(folder.out / COPY, isolation_level=None)) as database:
        database.execute(change)
    with pytest.raises(DsdrillError, match=advice):
        folder.gradebook()
    graded(tmp_path, {"out/overrides.csv": f"{HEADER}ann,residuals,3"})
    assert scores(folder)["ann"] == 3
