"""What released versions really wrote opens whole. stores/README.md says how it was made."""

import html
import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from zlib import crc32

import pytest
from practising import command, said
from support import VARIANCE

STORES = Path(__file__).with_name("stores")
PROGRESS = ".dsdrill/progress.sqlite3"
PARTS_OF_A_PAGE = r"<li><details.*?</details>", r'<pre class="answer">.*?</pre>'
each_version = pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])


@pytest.fixture
def restore(tmp_path):
    def copy(name):
        folder = shutil.copytree(STORES / name, tmp_path / "old")
        for dump in list(folder.rglob("*.dump")):
            with closing(sqlite3.connect(dump.with_suffix(""))) as store:
                store.executescript(dump.read_text("utf-8"))
            dump.unlink()
        return folder

    return copy


def printed(folder, *words):
    return json.loads(command(folder, *words, "--json").stdout)


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def events(folder):
    with closing(sqlite3.connect(folder / PROGRESS)) as store:
        store.row_factory = sqlite3.Row
        return list(map(dict, store.execute("SELECT * FROM events")))


def within(new, old):
    """`new` without the keys that were added after `old` was written."""
    if isinstance(old, dict):
        return {key: within(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(new, old, strict=True)]
    return new


@each_version
def test_a_workspace_keeps_its_files_and_its_events(restore, version):
    folder = restore(f"{version}/workspace")
    files = {path: path.read_bytes() for path in folder.rglob("*.*") if path.is_file()}
    del files[folder / PROGRESS]
    before = events(folder)
    said(folder, "init", ".")
    said(folder, "progress")
    assert within(events(folder), before) == before
    assert {path: path.read_bytes() for path in files} == files
    hints = said(folder, "hint", "merge_sort")  # one was taken before a reset, and one after
    assert ("Hint 2" in hints, "Hint 3" in hints) == (True, False)
    assert "✓ statistics/sample_variance" in said(folder, "check", "sample_variance")


@each_version
def test_a_stub_whose_statement_was_reworded_since_is_not_work(restore, version, bank):
    folder, exercise = restore(f"{version}/workspace"), bank.find("quick_sort")
    old = (folder / exercise.relative_path).read_text("utf-8")
    assert old.split() != exercise.stub.split()
    started = {one["name"] for one in printed(folder, "list") if one["status"] != "new"}
    assert started == {"sample_variance", "knn_classify", "customers_without_orders"}
    assert all(not one["tests"] for one in printed(folder, "check", "sorting")["exercises"])
    said(folder, "reset", "quick_sort")  # the difference could also be the learner's own notes
    (backup,) = folder.glob(".dsdrill/backups/sorting/quick_sort.*")
    assert backup.read_text("utf-8") == old


def test_no_released_stub_has_other_code_today(bank):
    """Or an untouched copy in an old workspace would count as started."""
    for name, checksum in read_json(STORES / "0.2.0/stub_checksums.json").items():
        exercise = bank.find(name)
        code = " ".join(exercise.without_statement(exercise.stub).split())
        assert crc32(code.encode()) == checksum, name


def test_progress_shows_the_same_figures(restore):
    old = read_json(STORES / "0.2.0/printed/progress.json")
    new = printed(restore("0.2.0/workspace"), "progress")
    for key in ("mistakes", "attempts", "passes", "hints", "solutions_viewed"):
        assert new[key] == old[key]

    def counts(figures):  # mastery depends on today's date
        keys = "solved", "started", "quiz_answered", "quiz_right"
        found = {topic["topic"]: [topic[key] for key in keys] for topic in figures["topics"]}
        return {topic: numbers for topic, numbers in found.items() if any(numbers)}

    assert counts(new) == counts(old)


def test_a_mistake_made_then_and_now_is_one_history_though_it_was_reworded(restore):
    folder = restore("0.2.0/workspace")
    then = next(event for event in events(folder) if event["exercise"] == "knn/knn_classify")
    with (folder / "exercises/knn/knn_classify.py").open("a", encoding="utf-8") as answer:
        answer.write("# another try\n")
    (now,) = printed(folder, "check", "knn_classify")["exercises"]
    assert now["diagnosis"] != then["diagnosis"]
    mistakes = [one for one in printed(folder, "progress")["mistakes"] if one["id"] == now["id"]]
    assert mistakes == [{"id": now["id"], "diagnosis": now["diagnosis"], "times": 2}]
    assert all(event["mistake"] for event in events(folder) if event["diagnosis"])


def test_a_finished_interview_shows_its_scorecard_with_its_failures(restore):
    folder = restore("0.2.0/workspace")
    (page,) = folder.glob("interviews/*/scorecard.html")
    old_page = page.read_text("utf-8")
    page.unlink()
    old = read_json(STORES / "0.2.0/printed/finish.json")
    assert within(printed(folder, "mock", "scorecard", 1), old) == old
    assert old["questions"][1]["diagnosis"] in said(folder, "mock", "scorecard", 1)
    failures, answers = (re.findall(shape, old_page, re.DOTALL) for shape in PARTS_OF_A_PAGE)
    assert failures and answers
    new_page = page.read_text("utf-8")
    new_answers = re.findall(PARTS_OF_A_PAGE[1], new_page, re.DOTALL)
    # As text, since versions of Pygments differ in their markup.
    old_code, new_code = (
        {html.unescape(re.sub("<[^>]*>", "", a)) for a in one} for one in (answers, new_answers)
    )
    assert old_code <= new_code
    # A failure's parts may be drawn in another order, and its tables as tables.
    old_words, new_words = (
        Counter(re.findall(r"[\w.]+", re.sub("<[^>]*>", " ", text)))
        for text in (" ".join(failures), new_page)
    )
    assert not old_words - new_words


def test_an_unfinished_interview_is_graded_on_what_was_saved_and_asked_for(restore):
    folder = restore("0.2.0/workspace")
    shutil.rmtree(max(folder.glob("interviews/*")))  # so the answers must come from the store
    card = printed(folder, "mock", "finish")
    first, second = card["questions"]
    assert (first["status"], first["attempts"], first["hints"]) == ("passed", 1, 0)
    assert (second["status"], second["attempts"], second["hints"]) == ("failed", 1, 1)
    assert second["diagnosis"].startswith("NOT IN is never true")
    assert [bool(one["reply"]) for one in card["concepts"]] == [True, False]
    assert Path(card["scorecard"]).with_name("sample_variance.py").read_text("utf-8") == VARIANCE
    assert "Trend" in said(folder, "mock", "scorecard")


@pytest.mark.parametrize("lost", [None, ".dsdrill/run.sqlite3"])
def test_a_grading_run_goes_on_with_its_seed_grades_and_overrides(restore, dsdrill, lost):
    out = restore("0.2.0/course") / "graded"
    old, sheets = read_json(out / "results.json"), ("grades.csv", "overrides.csv")
    if lost:
        (out / lost).unlink()
    before = [(out / name).read_text("utf-8-sig") for name in sheets]
    first_grades = before[0]
    options = "-a", "hw1.toml", "--out", "graded", "--jobs", 1, "--no-sandbox"
    done = dsdrill("grade", "submissions", *options, cwd=out.parent)
    assert done.returncode == 0, done.stderr
    new = read_json(out / "results.json")
    # Ada's slip with NOT IN is marked by today's suite, in which it costs less.
    before[0] = before[0].replace("13.33,15,10,3.33", "14.44,15,10,4.44")
    old["students"][0]["exercises"][1]["points"] = 4.44
    assert [(out / name).read_text("utf-8-sig") for name in sheets] == before
    assert new["seed"] == old["seed"]
    assert (out / "history/grades-1.csv").read_text("utf-8-sig") == first_grades
    (_, change) = (out / "changes.csv").read_text("utf-8").splitlines()
    assert ",ada,ada,13.33,14.44,suite grader," in change
    assert grades(new) == grades(old)


def grades(results):
    keys = "id", "file", "status", "points", "diagnosis"
    return [
        (student["student_id"], student["feedback"], [one[key] for key in keys])
        for student in results["students"]
        for one in student["exercises"]
    ]
