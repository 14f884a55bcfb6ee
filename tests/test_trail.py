"""Each run says whose grade changed and why, and earlier grades are kept."""

import shutil

import pytest
from marking_support import HEADER, WRITTEN_BANK, assignment, essays, fill_in, graded
from test_grade_support import HALF_RIGHT, RIGHT, SUITE, SUITE_PATH, answers, write

from grader.model.errors import DsdrillError
from grader.services.classroom.output_folder import OutputFolder

BY_CHANCE = f"{SUITE}\ndef test_a_draw(agree, random):\n    agree([[[random.choice([-1, 1])]]])\n"
LATE = "due = 2027-01-15 12:00:00Z\n[late]\npercent_per_day = 10\n[submitted]\nbo = "
ON_TIME = f"{LATE}2027-01-15 11:00:00Z"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    files = WRITTEN_BANK | assignment(ON_TIME, spread=10) | answers(ann=RIGHT, bo=HALF_RIGHT)
    return graded(tmp_path_factory.mktemp("first"), files, seed=1)


@pytest.fixture
def course(first, tmp_path):
    return shutil.copytree(first.folder.parent, tmp_path / "course")


def changes(output):
    return [(c.id, c.before, c.after, *c.causes) for c in output.report.changes]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, []),
        (answers(bo=RIGHT), [("bo", 5, 10, "work")]),
        (answers(cy=RIGHT), [("cy", None, 10, "class")]),
        ({"class/cy/notes.txt": "No answer"}, []),
        ({SUITE_PATH: SUITE.replace("-10**6, 0", "1, 10**6")}, [("bo", 5, 10, "suite")]),
        (assignment(ON_TIME, spread=20), [("ann", 10, 20, "points"), ("bo", 5, 10, "points")]),
        (assignment(f"{LATE}2027-01-16 13:00:00Z", spread=10), [("bo", 5, 4, "lateness")]),
        ({"out/overrides.csv": f"{HEADER}bo,spread,,Neat,,1"}, [("bo", 5, 6, "mark")]),
        ({"out/overrides.csv": f"{HEADER}bo,,2,Copied"}, [("bo", 5, 2, "mark")]),
        ({"out/overrides.csv": f"{HEADER}bo,spread,,Only a comment"}, []),
    ],
)
def test_each_change_has_its_cause_alone(course, files, expected):
    output = graded(course, files)
    assert changes(output) == expected
    assert [row["causes"] for row in output.sheet("changes.csv")] == [one[3] for one in expected]
    assert (course / "out/history/grades-2.csv").exists() == bool(expected)


@pytest.mark.slow
def test_another_seed_is_a_cause(course):
    graded(course, {SUITE_PATH: BY_CHANCE})
    tries = (changes(graded(course, seed=seed)) for seed in range(2, 30))
    ((id, _, _, *causes),) = next(filter(None, tries))
    assert (id, causes) == ("bo", ["seed"])


@pytest.mark.slow
def test_the_trail_goes_on_from_the_results_if_the_store_is_lost(course):
    shutil.rmtree(course / "out/.dsdrill")
    output = graded(course, {"out/overrides.csv": f"{HEADER}bo,spread,7,Appeal"})
    assert changes(output) == [("bo", 5, 7, "mark")]
    assert [output.sheet(f"history/grades-{n}.csv")[1]["score"] for n in (1, 2)] == ["5", "7"]


@pytest.fixture
def marked(tmp_path):
    write(tmp_path, WRITTEN_BANK | assignment(residuals=8) | essays(ann="A", bo="B", cy="C"))
    fill_in(graded(tmp_path), ann={"rubric": "axes"}, bo={"points": "4"})
    return graded(tmp_path)


def test_every_runs_grades_marks_and_changes_are_kept(marked, tmp_path):
    fill_in(marked, ann={"rubric": "all"})
    shutil.rmtree(tmp_path / "class/bo")
    fill_in(marked, bo={"points": ""})
    output = graded(tmp_path)
    rows = [
        (r["run"], r["student_id"], r["before"], r["after"]) for r in output.sheet("changes.csv")
    ]
    assert rows == [
        ("3", "ann", "2", "8"),
        ("3", "bo", "4", ""),
        ("2", "ann", "", "2"),
        ("2", "bo", "", "4"),
    ]
    scores = [output.sheet(f"history/grades-{n}.csv")[0]["score"] for n in (1, 2, 3)]
    assert scores == ["", "2", "8"]
    assert output.sheet("history/overrides-2.csv")[1]["points"] == "4"


def test_a_rubric_mark_that_is_scaled_is_no_new_mark(marked, tmp_path):
    assert changes(graded(tmp_path, assignment(residuals=16))) == [("ann", 2, 4, "points")]


def test_a_run_that_could_not_write_hides_no_change(marked, tmp_path, monkeypatch):
    def refuse(folder):
        raise PermissionError(13, "grades.csv is open")

    fill_in(marked, cy={"points": "1"})
    with monkeypatch.context() as patch, pytest.raises(DsdrillError, match="is open"):
        patch.setattr(OutputFolder, "_move_into_place", refuse)
        graded(tmp_path)
    assert changes(graded(tmp_path)) == [("cy", None, 1, "mark")]
