"""Nothing in a results folder is lost: not to another assignment, to damage or to a full disk."""

import errno
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import json
from msgspec.structs import replace
from test_grade import COPIED
from test_grade_support import (
    BANK,
    HALF_RIGHT,
    RIGHT,
    STUB,
    SUITE,
    SUITE_PATH,
    WRONG,
    answers,
    run,
    write,
)

from grader.model.errors import DsdrillError
from grader.services.classroom.assignment import of_exercises, read_assignment
from grader.services.classroom.batches import Graded
from grader.services.classroom.publishing import publish
from grader.services.classroom.run import GradeOptions, GradingRun
from grader.ui.reports import class_files

SOURCES = {"ann": RIGHT, "bo": HALF_RIGHT, "cy": WRONG}
NEW_WORK = answers(**{student: f"{code}# week 2" for student, code in SOURCES.items()})
HOMEWORK = ["-a", "hw.toml"]
STORE = "out/.dsdrill/run.sqlite3"


def toml(title="Week 1", exercises="spread = 10, entropy = 5"):
    return f'title = "{title}"\nbank = "bank"\nexercises = {{ {exercises} }}\n'


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    files = BANK | answers(**SOURCES) | {"hw.toml": toml()}
    return run(write(tmp_path_factory.mktemp("first"), files), *HOMEWORK)


@pytest.fixture
def course(first, tmp_path):
    return shutil.copytree(first.folder.parent, tmp_path / "course")


def opened(course, file="hw.toml", submissions="class", out="out", **options):
    """A run that has read its input. Its scheduler is never reached, nor any worker."""
    if file:
        assignment = read_assignment(course / file, None)
    else:
        assignment = of_exercises(["spread"], course / "bank")
    options = GradeOptions(
        course / submissions, assignment, course / out, scheduler="unused", **options
    )
    is_sandboxed = sys.platform != "win32"
    return GradingRun(
        options._replace(is_sandboxed=is_sandboxed, assignment_file=file and course / file)
    )


def republish(course):
    with opened(course) as again:
        return " ".join(publish(again, class_files).notes)


def visible(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(f.relative_to(folder)): f.read_bytes() for f in files if ".dsdrill" not in f.parts}


def without_trail(files):
    return {
        name: data for name, data in files.items() if not name.startswith(("history", "changes"))
    }


def edit_store(course, script):
    with closing(sqlite3.connect(course / STORE)) as store:
        store.executescript(script)


def as_0_2_0_left_it(course):
    edit_store(course, "DELETE FROM facts WHERE name IN ('run', 'files')")


OTHERS = {
    "no shared exercise": {"hw.toml": toml(exercises="merge_sort = 10")},
    "partly shared": {"hw.toml": toml(exercises="spread = 10, merge_sort = 5")},
    "fewer exercises": {"hw.toml": toml("Week 2", "spread = 10")},
    "the same ids": {"hw.toml": toml("Week 2")} | NEW_WORK,
    "more exercises": {"hw.toml": toml(exercises="spread = 1, entropy = 1, kmeans = 1")} | NEW_WORK,
}


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("files", OTHERS.values(), ids=OTHERS)
def test_another_assignment_is_refused(first, course, files, is_old):
    if is_old:
        as_0_2_0_left_it(course)
    with pytest.raises(DsdrillError, match='"Week 1", and this seems to be another assignment'):
        opened(write(course, files), seed=1)
    assert visible(course / "out") == visible(first.folder)
    with opened(write(course, answers(**SOURCES) | {"hw.toml": toml()})) as again:
        assert (again.settings.seed, len(again.queue)) == (first.results["seed"], 0)


@pytest.mark.parametrize(
    ("files", "options", "sign"),
    [
        ({"hw2.toml": toml("Week 2")}, {"file": "hw2.toml"}, "that one came from hw.toml"),
        ({"bank/exercises/trial/spread.py": f"# New\n{STUB}"} | NEW_WORK, {}, "the statement of"),
        ({}, {"file": None}, "it lacks"),
        (
            {name.replace("class", "week2"): code for name, code in NEW_WORK.items()},
            {"submissions": "week2"},
            "none of the 3 answers",
        ),
    ],
)
def test_the_refusal_says_why(course, files, options, sign):
    with pytest.raises(DsdrillError, match=sign):
        opened(write(course, files), **options)


CORRECTIONS = {
    "points": {"hw.toml": toml(exercises="spread = 7, entropy = 1")},
    "title": {"hw.toml": toml("Week one")} | answers(cy=RIGHT),
    "added": {"hw.toml": toml("Week one", "spread = 10, entropy = 5, merge_sort = 5")},
    "dropped": {"hw.toml": toml(exercises="spread = 10")},
    "suite": {SUITE_PATH: f"{SUITE}# mended"} | answers(bo=RIGHT, cy=RIGHT),
    "statement": {"bank/exercises/trial/spread.py": f"# Mended\n{STUB}"},
}


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("files", CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_corrected_assignment_is_allowed(first, course, files, is_old):
    if is_old:
        as_0_2_0_left_it(course)
    with opened(write(course, files)) as again:
        assert again.settings.seed == first.results["seed"]


def test_everyone_may_hand_in_again(course):
    with opened(write(course, NEW_WORK)) as again:
        assert len(again.queue) == 3


@pytest.mark.parametrize(
    "name", ["grades.csv", "upload.csv", "report.html", "results.json", "feedback/ann.html"]
)
def test_a_folder_with_someones_own_files_is_refused(course, name):
    write(course, {f"mine/{name}": '{"seed": 1}'})
    before = visible(course / "mine")
    for _ in range(2):
        with pytest.raises(DsdrillError, match=f"already holds {name.partition('/')[0]}"):
            opened(course, out="mine")
    assert visible(course / "mine") == before


def test_files_that_were_added_or_edited_later_are_kept(first, course):
    left_alone = {"upload.csv": b"1", "feedback/notes.txt": b"2", "feedback/cy.html": b"3"}
    moved = {"report.html": b"4", "results.json": b"5", "feedback/bo.html": b"6"}
    write(course / "out", left_alone | moved)
    shutil.rmtree(course / "class/cy")
    notes = republish(course)
    for name, content in left_alone.items():
        assert (course / "out" / name).read_bytes() == content
    for name, content in moved.items():
        assert (course / "out" / name.replace(".", "-edited-1.")).read_bytes() == content
        assert f"{name} had been changed by hand" in notes
    assert not (course / "out/instructor-only/cy.html").exists()


def test_a_lost_store_gives_the_same_files_again(first, course):
    shutil.rmtree(course / "out/.dsdrill")
    assert visible(run(course, *HOMEWORK).folder) == visible(first.folder)


def test_with_no_way_to_the_seed_the_run_stops(course):
    (course / "out/results.json").write_bytes(b"{")
    edit_store(course, "UPDATE facts SET value = 'x' WHERE name = 'seed'")
    with pytest.raises(DsdrillError, match=r"seed in .* is damaged"):
        opened(course)
    with opened(course, seed=5) as again:
        assert again.settings.seed == 5
    shutil.rmtree(course / "out/.dsdrill")
    with pytest.raises(DsdrillError, match="give --seed"):
        opened(course)


@pytest.mark.parametrize("damage", ["x'ff00'", "CAST(x'ff' AS TEXT)", "'[{}]'", "''", "1.5"])
def test_damaged_facts_and_verdicts_are_made_again(first, course, damage):
    write(course, {"out/.dsdrill/run.lock": "damaged" * 100})
    edit_store(course, f"UPDATE facts SET value = {damage}")
    republish(course)
    assert visible(course / "out") == visible(first.folder)
    edit_store(course, f"UPDATE results SET result = {damage} WHERE rowid = 1")
    with opened(course) as again:
        assert len(again.queue) == 1


def test_a_full_disk_leaves_every_earlier_file_as_it_was(first, course, monkeypatch):
    def open_until_full(path, mode="r", *args, **options):
        if "w" in mode and path.name == "report.html":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *args, **options)

    real_open = Path.open
    write(course, {"hw.toml": toml(exercises="spread = 1, entropy = 1")})
    monkeypatch.setattr(Path, "open", open_until_full)
    with pytest.raises(DsdrillError, match=r"Cannot write the results.*No space left"):
        republish(course)
    assert visible(course / "out") == visible(first.folder)


def test_files_of_a_run_that_was_stopped_halfway_are_not_taken_for_edits(course, monkeypatch):
    def replace_until_stopped(path, target):
        if path.name == "bo.html":
            raise KeyboardInterrupt
        return real_replace(path, target)

    real_replace, names = Path.replace, without_trail(visible(course / "out")).keys()
    write(course, {"hw.toml": toml(exercises="spread = 1, entropy = 1")})
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Path, "replace", replace_until_stopped)
        republish(course)
    assert republish(write(course, {"hw.toml": toml(exercises="spread = 2, entropy = 2")})) == ""
    assert without_trail(visible(course / "out")).keys() == names


def test_regrade_uses_no_stored_verdict_and_keeps_the_seed(first, course):
    edit_store(course, """UPDATE results SET result = replace(result, ':0.5,', ':0.9,')""")
    assert run(course, *HOMEWORK).column("score")["bo"] == "9"
    again = run(course, *HOMEWORK, "--regrade")
    assert "graded before" not in again.said
    assert "bo, from 9 to 5" in again.said
    again = run(course, *HOMEWORK)
    assert without_trail(visible(again.folder)) == without_trail(visible(first.folder))


def test_a_fault_leaves_no_earlier_verdict_to_stand_in(course):
    with opened(course) as again:
        again.store.keep([Graded(next(iter(again.answers)), None, "The disk is full.")])
    with opened(course) as again:
        assert len(again.queue) == 1


def test_a_verdict_that_may_be_the_machines_doing_counts_for_one_run(first, course):
    with opened(course) as again:
        key = again.records[0].keys["trial/spread"]
        with again.store.results() as result_of:
            timed_out = replace(result_of(key), score=0, is_repeatable=False)
        again.store.keep([Graded(key, json.encode(timed_out))])
        assert next(again.grades()).score == 0
    again = run(course, *HOMEWORK)
    assert "2 of 3 answers had been graded before" in again.said
    assert again.grades == first.grades


def test_a_run_that_stops_while_grading_changes_nothing(first, course, monkeypatch):
    def stop(_):
        raise DsdrillError("A reference fails in the sandbox.")

    monkeypatch.setattr(GradingRun, "_graded_batches", stop)
    with pytest.raises(DsdrillError), opened(course, seed=1) as again:
        list(again.grade())
    with opened(course) as again:
        assert (again.settings.seed, len(again.queue)) == (first.results["seed"], 0)
    assert visible(course / "out") == visible(first.folder)


def test_the_report_pairs_teams_and_not_their_members(course):
    write(course, answers(ann=COPIED, bo=COPIED, cy=COPIED))
    with opened(course) as again:
        for record, team in zip(again.records, ["Otters", "Otters", "Herons"], strict=True):
            record.team = team
        [match] = again.similar(again.assignment.exercises[0])
    assert (match.one, match.other, match.also) == ("ann", "cy", [])
