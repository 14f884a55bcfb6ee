"""A second run of `dsdrill grade`: after changes, overrides, a kill or a faulty suite."""

import shutil
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from support import are_gone, wait_until
from test_grade_support import (
    BANK,
    HALF_RIGHT,
    HELPER_PATH,
    REFERENCE_PATH,
    RIGHT,
    SPREAD,
    SUITE,
    SUITE_PATH,
    WRONG,
    answers,
    doing,
    run,
    start,
    write,
    zipped,
)

from grader.model.errors import DsdrillError
from grader.services.classroom import batches
from grader.services.classroom.assignment import of_exercises
from grader.services.classroom.result_store import ResultStore
from grader.services.classroom.run import GradeOptions, GradingRun

CLASS = answers(ann=RIGHT, bo=HALF_RIGHT, cy=WRONG, **{"007": RIGHT})
GRADES = {"007": "10", "ann": "10", "bo": "5", "cy": "0"}
HEADER = "student_id,exercise,points,reason\n"
GRADEBOOK = "Student,ID,SIS Login ID,Section\nAnn,1,ann,A\nBo,2,bo,A\nCy,3,cy,A\nDi,4,di,A\n"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return run(write(tmp_path_factory.mktemp("first"), BANK | CLASS), *SPREAD)


@pytest.fixture
def course(first, tmp_path):
    """Graded once already, and since moved."""
    return shutil.copytree(first.folder.parent, tmp_path / "course")


def waiting(course):
    """How many answers a run would grade now. Its scheduler is never reached, nor any worker."""
    assignment = of_exercises(["spread"], course / "bank")
    options = GradeOptions(course / "class", assignment, course / "out", scheduler="unused")
    with GradingRun(options._replace(is_sandboxed=sys.platform != "win32")) as again:
        return len(again.queue)


def test_a_rerun_grades_nothing_and_writes_the_same(first, course):
    again = run(course, *SPREAD)
    assert "3 of 3 answers had been graded before" in again.said
    for name in ("grades.csv", "results.json", "report.html", "feedback/bo.html"):
        assert again.text(name) == first.text(name)


def test_only_changed_work_is_graded_again_and_a_leavers_page_goes(course):
    shutil.rmtree(course / "class/ann")
    # In two steps, since Wine ignores a change of case alone.
    (course / "class/bo").rename(course / "moved").rename(course / "class/Bo")
    with suppress(FileExistsError):  # one file has both names, as on Windows and macOS
        (course / "out/feedback/Bo.html").hardlink_to(course / "out/feedback/bo.html")
    again = run(write(course, answers(cy=f"{RIGHT}# mended")), *SPREAD)
    assert "2 of 3 answers had been graded before" in again.said
    assert again.column("score") == {"007": "10", "Bo": "5", "cy": "10"}
    pages = {path.stem.lower(): path for path in (again.folder / "feedback").iterdir()}
    assert len(list((again.folder / "feedback").iterdir())) == 3
    assert sorted(pages) == ["007", "bo", "cy"]


@pytest.mark.parametrize(
    ("changed", "regraded"),
    [
        (SUITE_PATH, 3),
        (HELPER_PATH, 3),
        (REFERENCE_PATH, 3),
        ("bank/tests/hidden/trial/test_another.py", 0),
        ("bank/exercises/trial/topic.toml", 0),
        ("class/ann/spread.py", 1),
        ("class/ann/notes.txt", 0),
    ],
)
def test_what_a_change_regrades(course, changed, regraded):
    with (course / changed).open("ab") as file:
        file.write(b"\n# changed\n")
    assert waiting(course) == regraded


def test_another_engine_regrades_everything(course, monkeypatch):
    monkeypatch.setattr(batches, "engine_digest", lambda: "another")
    assert waiting(course) == 3


@pytest.mark.parametrize(
    ("module", "decides"),
    [
        ("languages/compare.py", True),
        ("suite.py", True),
        ("bank/databases.py", True),
        ("services/store.py", False),
    ],
)
def test_the_engine_is_the_code_that_decides_verdicts(tmp_path, monkeypatch, module, decides):
    ignore = shutil.ignore_patterns("__pycache__", "_bundled")
    copy = shutil.copytree(Path(batches.__file__).parents[2], tmp_path / "grader", ignore=ignore)
    monkeypatch.setattr(batches, "__file__", str(copy / "services/classroom/batches.py"))
    before = batches.engine_digest.__wrapped__()
    write(copy, {module: "# changed"})
    assert (batches.engine_digest.__wrapped__() != before) == decides


def test_each_folder_draws_a_seed_of_its_own_and_keeps_it(tmp_path):
    def seed(name):
        with ResultStore(tmp_path / name) as store:
            return store.seed(recover=lambda: None)

    seeds = [seed(name) for name in "abcd"]
    assert len(set(seeds)) == 4
    assert 2**40 < max(seeds) < 2**53
    assert seed("a") == seeds[0]


def test_a_given_seed_becomes_the_folders_own(course):
    assert run(course, *SPREAD, "--seed", "0").results["seed"] == 0
    assert run(course, *SPREAD).results["seed"] == 0


def test_overrides_hold_with_their_reasons(course):
    overrides = f"{HEADER}bo,spread,8,Right idea\ncy,,2.5,Oral exam\ndi,spread,11,Sent by mail\n"
    write(course, {"out/overrides.csv": overrides, "sheet.csv": GRADEBOOK})
    output = run(course, *SPREAD, "--roster", "sheet.csv")
    assert [row["Assignment"] for row in output.sheet("upload.csv")] == ["10", "8", "2.5", "11"]
    assert output.student("cy")["override"] == {"points": 2.5, "reason": "Oral exam"}
    assert "Your instructor set these points: Right idea" in output.page("bo")
    assert "more than its full points" in output.notes("4")

    output = run(write(course, answers(bo=RIGHT)), *SPREAD, "--roster", "sheet.csv")
    assert output.column("score")["bo"] == "8"
    assert "changed since line 2 of overrides.csv" in output.notes("bo")
    assert "overrides.csv" not in output.page("bo") + output.notes("cy")
    assert output.text("overrides.csv") == overrides


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("anne,spread,5,Why", "no student has the id anne. Did you mean ann?"),
        ("bo,Spread,3,Again", "line 2 sets the same points"),
        ("ann,spread,,", "The points are missing"),
        ("ann,,7", "The reason is missing"),
        ("ann,spraed,5,Why", "spraed is not in this assignment. Did you mean spread"),
        ("bo,trial/spread,5,Why", "line 2 sets the same points"),
        ("ann,spread,five,Why", "not a number"),
        ("ann,spread,5,", "The reason is missing"),
    ],
)
def test_a_bad_override_is_named_by_its_line(course, line, message):
    write(course, {"out/overrides.csv": f"{HEADER}bo,spread,8,Right idea\n{line}\n"})
    with pytest.raises(DsdrillError, match=r"overrides\.csv, line 3") as raised:
        waiting(course)
    assert message in str(raised.value)


def test_hand_edits_of_the_grades_are_never_lost(first, course):
    edits = [first.text("grades.csv").replace("graded,5", f"graded,{points}") for points in (6, 7)]
    for edit in edits:
        output = run(write(course, {"out/grades.csv": edit}), *SPREAD)
        assert "grades.csv had been changed by hand" in output.said
    assert [output.text(f"grades-edited-{number}.csv") for number in (1, 2)] == edits
    assert output.column("score") == GRADES


def test_a_second_run_at_once_is_turned_away(course):
    with ResultStore(course / "out"):
        assert "Another `dsdrill grade` is writing" in run(course, *SPREAD, status=2).said
    assert waiting(course) == 0


def test_a_damaged_store_says_how_to_get_the_same_grades(course):
    write(course, {"out/.dsdrill/run.sqlite3": "not a database" * 100})
    with pytest.raises(DsdrillError, match=r"move it away.*read from results\.json"):
        waiting(course)


# It holds up the run at the eleventh answer, for as long as there is a file named `gate`.
GATED = """
import pathlib, time
GATE = pathlib.Path(__file__).parents[4] / "gate"

def test_waits(agree, learner):  # with `learner`, it is run anew for each answer
    agree([[[1, 2]], [[1, 3]]])
    if learner.spread([7]) >= 10 and GATE.exists():  # each answer gives its number
        GATE.with_name("reached").touch()
        time.sleep(600)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_stopped_run_leaves_nothing_behind_and_resumes(tmp_path, name):
    students = answers(**{f"s{n:02}": doing(f"if values == [7]: return {n}") for n in range(40)})
    write(tmp_path, BANK | students | {SUITE_PATH: GATED, "gate": ""})
    (temporary := tmp_path / "tmp").mkdir()

    def kept():
        with closing(sqlite3.connect(tmp_path / "out/.dsdrill/run.sqlite3", timeout=60)) as store:
            return store.execute("SELECT count(*) FROM results").fetchone()[0]

    # A shell's background jobs would pass on that they ignore Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start(tmp_path, *SPREAD, "--jobs", "1", TMPDIR=str(temporary)) as process:
        try:
            wait_until(lambda: (tmp_path / "reached").exists() and kept())
            family = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(getattr(signal, name))
            _, stderr = process.communicate(timeout=120)
        finally:
            process.kill()
            signal.signal(signal.SIGINT, before)
    if name == "SIGINT":
        assert (process.returncode, "will resume" in stderr) == (130, True)
    assert family
    wait_until(lambda: are_gone(family) and not any(temporary.iterdir()))
    assert not (tmp_path / "out/grades.csv").exists()

    (tmp_path / "gate").unlink()
    resumed = run(tmp_path, *SPREAD)
    assert "10 of 40 answers had been graded before" in resumed.said
    assert list(resumed.grades.values()) == [("graded", "10")] * 40


# The suite runs in the process that watches for a stuck one.
IMPATIENT = "from grader.services.classroom import batches\nbatches.STUCK_SECONDS = 0.3\n"
FAULTS = {
    "import": ("its suite does not load", SUITE_PATH, "import no_such_module"),
    "wrong reference": (
        "the reference does not pass it",
        SUITE_PATH,
        "def test_it(learner):\n    assert learner.spread([1, 2]) == 5\n",
    ),
    "raising reference": ("not the submission", REFERENCE_PATH, doing("1 / 0")),
    "broken reference": ("the reference does not load", REFERENCE_PATH, "def spread(:"),
    "no reference": ("cannot read", REFERENCE_PATH, None),
    "loop": ("never ends", SUITE_PATH, f"{IMPATIENT}def test_it():\n    while True: pass\n"),
    "sleep": ("never ends", SUITE_PATH, f"{IMPATIENT}import time\ntime.sleep(600)\n"),
}


@pytest.mark.parametrize(("fault", "path", "text"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_suite_is_never_a_students_zero(course, fault, path, text):
    (course / path).unlink()
    write(course, {path: text} if text else {})
    write(course, {"sheet.csv": GRADEBOOK, "out/overrides.csv": f"{HEADER}cy,,4,Read it myself"})
    output = run(course, *SPREAD, "--roster", "sheet.csv")
    assert output.grades["ann"] == output.grades["bo"] == ("grader_error", "")
    assert output.column("spread")["ann"] == ""
    assert output.student("ann")["score"] is None
    assert [row["Assignment"] for row in output.sheet("upload.csv")] == ["4"]
    assert "3 answers could not be graded" in output.said
    assert fault in output.said
    assert fault in output.notes("ann")
    assert "no fault of yours" in output.page("ann")
    assert fault not in output.page("ann")
    assert waiting(course) == 3


def test_a_fault_that_has_passed_is_made_good_by_the_next_run(course):
    write(course, {SUITE_PATH: f"import os\nassert 'FAULT' not in os.environ\n{SUITE}"})
    assert set(run(course, *SPREAD, FAULT="1").column("status").values()) == {"grader_error"}
    assert run(course, *SPREAD).column("score") == GRADES


def test_a_suite_that_kills_its_worker_is_not_tried_for_every_batch(tmp_path):
    suite = "import os\nprint('x', file=open('loads', 'a'), flush=True)\nos._exit(1)\n"
    students = answers(**{f"s{number}": f"{RIGHT}# {number}" for number in range(30)})
    output = run(write(tmp_path, BANK | students | {SUITE_PATH: suite}), *SPREAD)
    assert set(output.grades.values()) == {("grader_error", "")}
    assert len((tmp_path / "loads").read_text(encoding="utf-8").split()) == 2


def test_answers_that_kill_the_worker_take_no_others_with_them(tmp_path):
    fatal = (
        "def test_it(learner):\n    if learner.spread([1, 2]) == 99: __import__('os')._exit(1)\n"
    )
    kills = WRONG.replace("None", "99")
    students = answers(a=kills, b=f"{kills}#", **{f"s{n}": f"{RIGHT}# {n}" for n in range(8)})
    output = run(write(tmp_path, BANK | students | {SUITE_PATH: fatal}), *SPREAD)
    assert list(output.column("status").values()) == ["grader_error"] * 2 + ["graded"] * 8


# As the first release wrote it. Never change this text: add a migration.
FIRST_STORE = """
PRAGMA user_version = 1;
CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE results (key TEXT PRIMARY KEY, result BLOB NOT NULL);
INSERT INTO facts VALUES ('seed', CAST('4503599627370497' AS BLOB));
INSERT INTO facts VALUES ('overridden',
  CAST('{"(''left'', '''', 6.0, ''Why'')":[642605530]}'
  AS BLOB));
INSERT INTO facts VALUES ('pages', CAST('["feedback/left.html"]' AS BLOB));
INSERT INTO facts VALUES ('grades.csv',
  CAST('["aab7e56cf2e608c9f049ad75f4552d7b49f02f4a5117e10b4e1056aa3f981838"]'
  AS BLOB));
INSERT INTO results VALUES ('b0ecafedb58bc542f1857cc94f6a6cbbff363fc156dc231a81e737821a4409a9',
  CAST('{"id":"trial/spread","status":"failed","score":0.5,"seed":4503599627370497,"tests":[{"na'
    || 'me":"positive numbers","failure":null},{"name":"negative numbers","failure":{"reason":"w'
    || 'rong","calls":["spread([-662668, -637138])"],"exhibits":[["expected","25530"],["got","66'
    || '2668"]],"explanation":"","printed":""}}],"cases":8,"diagnosis":"Your maximum starts at 0'
    || '.","lead_test":"negative numbers","of_examples":false,"notes":[]}'
  AS BLOB));
"""


def test_the_first_releases_store_opens_with_its_seed(tmp_path):
    (tmp_path / "out/.dsdrill").mkdir(parents=True)
    with closing(sqlite3.connect(tmp_path / "out/.dsdrill/run.sqlite3")) as store:
        store.executescript(FIRST_STORE)
    with ResultStore(tmp_path / "out") as store, store.results() as result_of:
        key = "b0ecafedb58bc542f1857cc94f6a6cbbff363fc156dc231a81e737821a4409a9"
        assert (store.reusable([key]), result_of(key).score) == ({key}, 0.5)
    output = run(write(tmp_path, BANK | CLASS | {"out/feedback/left.html": ""}), *SPREAD)
    assert (output.results["seed"], output.column("score")) == (4503599627370497, GRADES)
    assert not (output.folder / "feedback/left.html").exists()


def test_late_work_alone_does_not_replace_the_rest_of_the_class(tmp_path):
    write(tmp_path, BANK | answers(ann=RIGHT, bo=RIGHT, cy=WRONG) | {"late/cy/spread.py": RIGHT})
    before = run(tmp_path, *SPREAD).grades
    refused = run(tmp_path, *SPREAD, submissions="late", status=2)
    assert "2 of the 3 students" in refused.said
    assert refused.grades == before
    (tmp_path / "class/bo/spread.py").unlink()
    assert "with no work now: bo." in run(tmp_path, *SPREAD).said


def test_a_run_says_if_it_lacks_the_last_runs_roster(tmp_path):
    write(tmp_path, BANK | answers(ann=RIGHT) | {"list.csv": "student_id,name\nann,Ann Lee\n"})
    assert "last run had" not in run(tmp_path, *SPREAD, "--roster", "list.csv").said
    assert "The last run had --roster list.csv" in run(tmp_path, *SPREAD).said


def test_a_folder_can_be_added_to_a_download_and_a_new_zip_replaces_a_corrupt_one(tmp_path):
    files = {
        "class/annlee_101_1_spread.py": WRONG,
        "class/101/spread.py": RIGHT,
        "class/102/spread.py": WRONG,
        "class/cyfox_103_2_hw.zip": b"not a zip",
        "class/cyfox_103_3_hw-1.zip": zipped({"spread.py": RIGHT}),
    }
    write(tmp_path, BANK | files)
    output = run(tmp_path, "--bank", "bank", "--exercises", "spread,entropy")
    assert output.grades == {
        "101": ("graded", "10"),
        "102": ("graded", "0"),
        "103": ("graded", "10"),
    }


def test_a_run_with_nothing_to_grade_leaves_no_temporary_folder(tmp_path):
    write(tmp_path, BANK | answers(ann=RIGHT, bo=WRONG))
    (temporary := tmp_path / "temporary").mkdir()
    for _ in range(3):
        run(tmp_path, *SPREAD, jobs=2, TMPDIR=str(temporary))
    wait_until(lambda: not any(temporary.iterdir()))
