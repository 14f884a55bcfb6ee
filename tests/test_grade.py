"""One messy class of folders, graded by the real command."""

import re
import sys
import zipfile

import pytest
from test_grade_support import (
    BANK,
    DIAGNOSIS,
    HALF_RIGHT,
    RIGHT,
    SPREAD,
    STUB,
    WRONG,
    answers,
    catalogue,
    doing,
    notebook,
    run,
    write,
    zipped,
)

from grader.runner.limits import MB

ASSIGNMENT = """
title = "Homework <i>3</i>"
bank = "bank"
due = 2020-01-15 23:59:00
timezone = "Europe/Paris"
exercises = { spread = 3.0000000000000004 }
late = { percent_per_day = 10 }
limits = { seconds = 0.5, memory_mb = 64 }
submitted = { tardy = 2020-01-17 09:00:00, excused = 2020-01-17 09:00:00 }
extensions = { "ex@uni.example" = 2020-01-18 09:00:00, nobdy = 2020-01-18 09:00:00 }
"""
HOSTILE = "=1+1 <script>alert(1)</script> [red]\x1b[2J"
ROSTER = (
    "\ufeffStatistics 101;;\r\n\r\nstudent_id;name;email\r\n00123;Jane Doe;\r\n123;Jane Doe;\r\n"
    f";;\r\nabsent;Al Gone;\r\nexcused;Ex Cused;ex@uni.example\r\nmallory;{HOSTILE};\r\n"
)
RENAMED = {
    "capitals": "Spread.py",
    "copy": "spread (1).py",
    "dash": "spread-2.py",
    "signed": "spread_Jane.py",
    "text": "spread.py.txt",
    "deep": "hw 3/final/spread.py",
    "Zoë O'Neil [2] (b)": "spread.py",
    "李雷": "spread.py",
}
MISBEHAVING = {
    "looper": doing("while True: pass"),
    "crasher": doing("__import__('os')._exit(0)"),
    "flooder": doing("while True: print('x' * 10**6)"),
    "hoarder": doing("hoard = [b'x' * 10**7 for _ in range(400)]"),
}
LINK = zipfile.ZipInfo("spread.py")
LINK.create_system, LINK.external_attr = 3, 0o120777 << 16
ORDERLY = {
    **answers(**{"00123": RIGHT, "123": HALF_RIGHT}, wrong=WRONG, untouched=STUB),
    **answers(tardy=RIGHT, excused=RIGHT, typo="def spread(values)\n", private=f"{WRONG}# diary"),
    **answers(mallory=WRONG.replace("return", f"print({HOSTILE!r}); return")),
    **{f"class/{student}/{name}": RIGHT for student, name in RENAMED.items()},
    "class/00123/essay.pdf": "",
    "class/00123/conftest.py": "raise SystemExit",
    "class/00123/.DS_Store": "",
    "class/00123/.ipynb_checkpoints/spread-checkpoint.py": WRONG,
    "class/__MACOSX/00123/._spread.py": b"\0\5\26\7",
    "class/twice/spread.py": HALF_RIGHT,
    "class/twice/spread (1).py": RIGHT,
    "class/nested/hw.zip": zipped({"hw/inner.zip": zipped({"spread.py": RIGHT})}),
    "class/jupyter/hw3.ipynb": notebook("!pip install x\n%time 1", WRONG, "1 +", RIGHT),
    "class/word/essay.docx": "",
    "class/corrupt/hw.zip": b"PK\3\4 and no more",
    "class/climber/hw.zip": zipped({"../../spread.py": RIGHT}),
    "class/linker/hw.zip": zipped({LINK: "../00123/spread.py"}),
    "class/bomber/hw.zip": zipped({"spread.py": RIGHT + "#" * 2 * MB}),
    "class/resent/spread.py": HALF_RIGHT,
    "class/resent/final.zip": b"PK\3\4 and no more",
}
COURSE = BANK | {"hw.toml": ASSIGNMENT, "roster.csv": ROSTER}
OPTIONS = ["-a", "hw.toml", "--roster", "roster.csv"]
FULL_MARKS = ("graded", "3")


@pytest.fixture(scope="module")
def messy(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("messy"), COURSE | ORDERLY | answers(**MISBEHAVING))
    return run(folder, *OPTIONS, jobs=2)


def test_grades_csv_has_the_fixed_columns_and_rounds_once(messy):
    assert messy.text("grades.csv").splitlines()[:3] == [
        "student_id,name,status,score,max_score,spread,days_late,late_penalty",
        "00123,Jane Doe,graded,3,3,3,,0",
        "123,Jane Doe,graded,1.5,3,1.5,,0",
    ]
    assert (messy.student("00123")["score"], messy.student("00123")["max_score"]) == (3, 3)


@pytest.mark.parametrize("student", [*RENAMED, "nested", "jupyter", "twice"])
def test_work_is_found_as_a_person_would_find_it(messy, student):
    assert messy.grades[student] == FULL_MARKS


def test_junk_is_ignored_and_the_rest_is_accounted_for(messy):
    assert "__MACOSX" not in messy.grades
    assert sorted(messy.student("00123")["unmatched"]) == ["conftest.py", "essay.pdf"]
    assert "spread (1).py counts as the latest" in messy.text("report.html")
    assert "cell 3" in messy.page("jupyter").lower()


def test_each_way_of_scoring_nothing_has_its_own_status(messy):
    statuses = {
        "graded": {"wrong", "untouched", "typo", "private", "mallory"},
        "missing": {"absent", "word"},
        "unreadable": {"corrupt", "climber", "linker", "bomber"},
        "crashed": {"crasher"},
        "stopped": {"looper", "flooder", "hoarder"},
    }
    zeros = {id: status for id, (status, score) in messy.grades.items() if score == "0"}
    assert zeros == {id: status for status, ids in statuses.items() for id in ids}


@pytest.mark.parametrize(
    ("student", "why"),
    [
        ("looper", "stopped at the limit on time"),
        ("flooder", "stopped at the limit on"),
        ("hoarder", "stopped at the limit on"),
        ("crasher", "spread crashed"),
        ("typo", "spread did not load"),
        ("word", "Matched to no exercise: essay.docx"),
        ("corrupt", "hw.zip was refused"),
        ("resent", "final.zip was refused"),
        ("climber", "../../spread.py was refused"),
        ("linker", "spread.py was refused because it is a link"),
        ("bomber", "spread.py was refused"),
        ("capitals", "not on the roster"),
    ],
)
def test_what_needs_a_look_is_named(messy, student, why):
    assert why in messy.notes(student)
    assert messy.student(student)["needs_a_look"]


def test_a_stray_file_beside_a_full_set_of_answers_needs_no_look(messy):
    assert not messy.student("00123")["needs_a_look"]


def test_the_assignments_limits_are_the_ones_that_hold(tmp_path):
    limits = 'bank = "bank"\nexercises = ["spread"]\n[limits]\n'
    burn = "import time\n    while time.process_time() < 1.5: pass"
    hoard = f"if not HELD: import time; HELD.append(b'x' * {100 * MB}); time.sleep(1)"
    students = answers(slow=doing(burn), large="HELD = []\n" + doing(hoard))
    files = {"tight.toml": f"{limits}seconds = 0.5\nmemory_mb = 64"}
    write(tmp_path, BANK | students | files | {"loose.toml": f"{limits}seconds = 30"})
    tight = run(tmp_path, "-a", "tight.toml", jobs=2)
    assert tight.grades == {"slow": ("stopped", "0"), "large": ("stopped", "0")}
    assert "64 MB" in tight.text("instructor-only/large.html")
    assert set(run(tmp_path, "-a", "loose.toml", jobs=2).grades.values()) == {("graded", "10")}


def test_lateness_comes_from_the_instructor_and_never_from_a_files_date(messy):
    late = {id: days for id, days in messy.column("days_late").items() if days}
    assert late == {"tardy": "2", "excused": "0"}  # though every file is years newer than `due`
    assert (messy.grades["tardy"], messy.grades["excused"]) == (("graded", "2.4"), FULL_MARKS)
    assert "2020-01-17 at 09:00 CET, 2 days late, which cost 0.6 of the 3" in messy.page("tardy")
    assert "are nobody's, and so changed nothing: nobdy." in messy.said


@pytest.mark.parametrize("method", ["", "spawn"])
def test_the_others_get_the_same_alone_zipped_on_one_job_and_spawned(messy, tmp_path, method):
    download = zipped({f"Download/{name}": content for name, content in ORDERLY.items()})
    write(tmp_path, COURSE | {"class.zip": download})
    seed = ["--seed", str(messy.results["seed"])]
    alone = run(tmp_path, *OPTIONS, *seed, submissions="class.zip", DSDRILL_START_METHOD=method)
    others = [each for each in messy.results["students"] if each["student_id"] not in MISBEHAVING]
    assert alone.results["students"] == others


def test_everyone_gets_the_one_stored_seed(messy):
    parts = [part for student in messy.results["students"] for part in student["exercises"]]
    assert {part["seed"] for part in parts if part["tests"]} == {messy.results["seed"]}


def test_a_feedback_page_holds_nothing_but_that_students_own(messy):
    for student in messy.results["students"]:
        id, page = student["student_id"], messy.text(student["feedback"])
        for secret in (str(messy.results["seed"]), "the instructor&#39;s own", "roster"):
            assert secret not in page
        assert not re.search('href="[^#]', page)
        assert ("diary" in page) == (id == "private")
        assert ("Ex Cused" in page) == (id == "excused")


def test_hostile_text_stays_text_in_csv(messy):
    assert messy.column("name")["mallory"] == "'" + HOSTILE.replace("\x1b", r"\x1b")
    assert messy.student("mallory")["name"] == HOSTILE


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
def test_hostile_ids_are_harmless_as_file_names_and_in_the_terminal(tmp_path, browse):
    ids = ["=cmd|x", "<b>\x1b[2J\u202e", "a?b", "a*b", "50% #1", "NUL", "Ann", "ann", "字" * 80]
    files = {f"{id}/spread.py": WRONG + f"# by {number}." for number, id in enumerate(ids)}
    write(tmp_path, BANK | {"class.zip": zipped(files | {"\x1b]0;stray\a.txt": ""})})
    output = run(tmp_path, *SPREAD, submissions="class.zip")
    assert "stray" in output.said
    assert not re.search("[\x1b\a\u202e]", output.printed + output.text("grades.csv"))
    assert "'=cmd|x" in output.grades
    names = [path.name.casefold() for path in (output.folder / "feedback").iterdir()]
    assert len(set(names)) == len(ids)
    assert not any(re.search(r'[<>:"|?*\x1b]|^nul\.', name) for name in names)
    report = browse(output.folder / "report.html")
    for id in ids:
        report.locator("#students a").nth(sorted(ids).index(id)).click()
        assert f"# by {ids.index(id)}." in report.locator("section").text_content()
        report.go_back()


def test_the_pages_in_a_browser(messy, browse):
    report = browse(messy.folder / "report.html")
    scores = [float(s) for status, s in messy.grades.values() if not re.match("mis|unr", status)]
    assert report.inner_text("h1") == "Homework <i>3</i>"
    assert report.locator("#students tr").count() == 1 + len(messy.grades)
    heights = [int(c.split()[0]) for c in report.locator("#distribution > div").all_inner_texts()]
    assert heights == [scores.count(0), 0, 0, 0, 0, 2, 0, 0, 1, scores.count(3)]
    common = report.locator("[data-group=starts_from_zero]")
    assert common.locator(".what").inner_text() == DIAGNOSIS
    assert common.locator(".students a").all_inner_texts() == ["Jane Doe 123", "resent"]
    assert "14 of 24" in report.inner_text("#passes .exercise")
    report.click("#passes summary")
    assert re.findall(r"\d+%", report.inner_text("#passes details")) == ["67%", "58%"]
    assert "hw.zip was refused" in report.inner_text("#look")
    assert "<script>alert(1)</script>" in report.inner_text("#students")
    report.click("#students small:text-is('123')")
    assert report.inner_text("#score") == "1.5 of 3"
    assert DIAGNOSIS in report.inner_text("#spread")
    assert "expected" in report.inner_text("details[open]")

    page = browse(messy.folder / "instructor-only/mallory.html", width=360)
    assert "<script>alert(1)</script>" in page.inner_text("details[open]")
    report = browse(messy.folder / "report.html", width=360)
    for narrow in page, report:
        assert narrow.evaluate("document.documentElement.scrollWidth") == 360
    assert report.locator("#look").bounding_box()["width"] < 360
    for id, heading in ("absent", "no work was found"), ("corrupt", "not graded yet"):
        assert browse(messy.folder / f"feedback/{id}.html").inner_text("#score") == heading


COPIED = """
def spread(values):
    pending, lowest, highest = list(values), None, None
    while len(pending) > 0:
        first = pending.pop()
        second = pending.pop(0) if len(pending) % 2 == 1 else first
        if first > second:
            first, second = second, first
        if lowest is None or not lowest <= first:
            lowest = first
        if highest is None or not highest >= second:
            highest = second
    gaps = [abs(highest - lowest) for attempt in range(3) if attempt != 1]
    return sum(gaps) // len(gaps)
"""


def test_similar_answers_are_shown_side_by_side_and_keep_their_scores(tmp_path, browse, bank):
    statement = '"""' + "The statement.\n" * 20 + '"""\n\n\n'
    disguised = COPIED.replace("pending", "todo").replace("first", "a").replace(" = ", "=")
    files = answers(ann=statement + COPIED, bo=disguised, cy=RIGHT, di=RIGHT)
    files["class/cy/merge_sort.py"] = bank.find("merge_sort").solution
    output = run(write(tmp_path, BANK | files), *SPREAD, "--exercises", "merge_sort")
    pairs = [(pair["id"], {pair["one"], pair["other"]}) for pair in output.results["similarity"]]
    assert pairs == [("sorting/merge_sort", {"cy", None}), ("trial/spread", {"ann", "bo"})]
    assert output.column("score") == {"ann": "10", "bo": "10", "cy": "20", "di": "10"}
    assert not re.search(r"\bbo\b|todo|[Ss]imilar", output.page("ann"))
    pair = browse(output.folder / "report.html").locator(".match").last
    pair.locator("summary").first.click()
    left, right = pair.locator(".listing").all()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert "    while len(pending) > 0:\n" in left.locator("mark").all_text_contents()
    assert "    while len(todo) > 0:\n" in right.locator("mark").all_text_contents()
    assert "The statement" not in left.inner_text()


def test_private_and_bundled_exercises_mix_even_with_schemas_of_one_name(tmp_path, bank):
    ours = bank.find("top_earners")
    schema, query = ours.schema.name, "SELECT sum(legs) AS legs FROM employees"
    definition = "CREATE TABLE employees (legs INTEGER);"
    private = {
        f"bank/sql/schemas/{schema}.sql": definition,
        f"bank/sql/schemas/{schema}.toml": catalogue("score"),
        "bank/sql/score.sql": "-- Add up the legs.\n",
        "bank/solutions/sql/score.sql": query,
        "bank/tests/hidden/sql/test_score.py": "def test_adds(agree):\n"
        "    agree({'employees': [{'legs': n}, {'legs': 2}]} for n in range(4))\n",
    }
    work = {"score.sql": query, "top_earners.sql": ours.solution, "spread.py": RIGHT}
    files = {f"class/ann/{name}": text for name, text in work.items()}
    files |= {f"class/bo/{name}": f"{text}\n" for name, text in work.items()}  # graded anew
    files[f"class/ann/{schema}.sql"] = definition
    files[f"class/bo/{schema}.sql"] = ours.schema.definition
    output = run(write(tmp_path, BANK | private | files), *SPREAD, "--exercises=score,top_earners")
    assert output.text("grades.csv").splitlines() == [
        "student_id,name,status,score,max_score,spread,sql/score,top_earners",
        "ann,ann,graded,30,30,10,10,10",
        "bo,bo,graded,30,30,10,10,10",
    ]
    assert output.notes("ann") == output.notes("bo") == "top_earners is like the reference."


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "Give either --assignment FILE or --exercises"),
        (["--exercises", "merge_srot"], "Did you mean merge_sort?"),
        ([*SPREAD, "--out", "class"], "The results need a folder of their own"),
        ([*SPREAD, "--roster", "class/ann/spread.py"], "No column holds the students' ids"),
    ],
)
def test_a_slip_in_the_command_stops_it_before_anything_is_written(tmp_path, words, message):
    output = run(write(tmp_path, BANK | answers(ann=RIGHT)), *words, status=2)
    assert message in output.said
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bank", "class"]
