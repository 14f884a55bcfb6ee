"""The students' bundle, from `release` to handing it in."""

import csv
import json
import re
import shutil
import sys
import zipfile

import pytest
from support import SANDBOX

from grader.bank import Bank
from grader.bank.copying import write_files
from grader.bank.scaffold import scaffold
from grader.model.errors import DsdrillError
from grader.services.classroom.assignment import of_exercises, read_assignment
from grader.services.classroom.release import bundle, save_bundle
from grader.services.practice.workspace import Workspace

ASSIGNMENT = b"""
title = "Homework 1"
bank = "bank"
due = 2027-01-15 23:59:00
timezone = "America/New_York"
late = { percent_per_day = 10, most_percent = 50 }
extensions = { zelda = 2027-02-20 23:59:00 }
exercises = { spread = 10, titanic = 20, merge_sort = 7.5, city_sales = 5, top_earners = 3 }
"""
RIGHT = b"def spread(values):\n    return max(values) - min(values)\n"


@pytest.fixture
def assignment(tmp_path):
    scaffold(tmp_path / "bank", "spread", "course", "python")
    scaffold(tmp_path / "bank", "on_the_exam", "course", "python")
    scaffold(tmp_path / "bank", "city_sales", "store", "sql")
    (tmp_path / "hw.toml").write_bytes(ASSIGNMENT)
    return read_assignment(tmp_path / "hw.toml", None)


@pytest.fixture
def unzipped(assignment, tmp_path):
    save_bundle(assignment, tmp_path / "hw 1.zip")
    shutil.unpack_archive(tmp_path / "hw 1.zip", tmp_path / "下载")
    (folder,) = (tmp_path / "下载").iterdir()
    return folder


def test_the_folder_and_the_zip_hold_the_same(dsdrill, assignment, tmp_path):
    for out in ("hw1", "hw1.zip"):
        assert dsdrill("release", "-a", "hw.toml", "--out", out).returncode == 0
    paths = [path for path in (tmp_path / "hw1").rglob("*") if path.is_file()]
    with zipfile.ZipFile(tmp_path / "hw1.zip") as archive:
        zipped = {tmp_path / name: archive.read(name) for name in archive.namelist()}
    assert zipped == {path: path.read_bytes() for path in paths}
    assert tmp_path / "hw1/data/titanic.csv" in zipped


def test_the_readme_gives_the_terms(assignment):
    readme = bundle(assignment)["README.md"].decode()
    assert "Due Friday 2027-01-15 at 23:59 (America/New_York)." in readme
    assert "10% of the points you earn, up to 50%" in readme
    assert "| `merge_sort.py` | Merge sort | 7.5 |" in readme


def test_nothing_secret_is_released(assignment, bank):
    for released in (assignment, of_exercises(bank.topics, None)):
        files = bundle(released)
        assert not [name for name in files if "solutions/" in name or "tests/" in name]
        text = "\n".join(data.decode() for name, data in files.items() if ".csv" not in name)
        secrets = ["zelda", "2027-02-20", "on_the_exam", "@mistake", "grader.suite"]
        for exercise in released.exercises:
            secrets += [exercise.solution, *exercise.entry.hints, *exercise.entry.follow_ups]
        spellings = [*secrets, *(json.dumps(secret, ensure_ascii=False) for secret in secrets)]
        assert [secret for secret in spellings if secret in text] == []


def declare(bank, *names):
    catalogue = bank / "exercises/course/topic.toml"
    text = catalogue.read_text("utf-8")
    entry = 'name = "spread"\n'
    catalogue.write_text(text.replace(entry, f"{entry}data = {json.dumps(names)}\n"), "utf-8")


def test_only_declared_data_is_given_out_and_all_is_listed(dsdrill, assignment, tmp_path):
    tables = ["data/2027/rain fall.csv", "data/answers.csv", "data/labels.csv", "data/README.md"]
    write_files(tmp_path / "bank", dict.fromkeys(tables, b"x"))
    declare(tmp_path / "bank", tables[0])
    stub = tmp_path / "bank/exercises/course/spread.py"
    stub.write_bytes(b"# Graded on data/answers.csv and labels.csv.\n" + stub.read_bytes())
    done = dsdrill("release", "--bank", "bank", "--exercises", "spread", "--out", "hw")
    assert dsdrill("init", "practice", "--bank", "bank").returncode == 0
    assert dsdrill("init", "hw").returncode == 0

    def files_in(folder):
        return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())

    listed = [line.strip() for line in done.stdout.splitlines() if line.startswith("  ")]
    assert listed == files_in(tmp_path / "hw")
    for folder in ("hw", "practice"):
        assert files_in(tmp_path / folder / "data") == ["2027/rain fall.csv"]
    assert re.findall(r"Not included: (\S+),", done.stdout) == tables[1:3]


def test_another_homeworks_file_of_the_same_name_is_not_said_to_be_lacking(
    dsdrill, assignment, tmp_path
):
    write_files(tmp_path / "bank", dict.fromkeys(["data/1/rain.csv", "data/2/rain.csv"], b"x"))
    declare(tmp_path / "bank", "data/2/rain.csv")
    stub = tmp_path / "bank/exercises/course/spread.py"
    stub.write_bytes(b"# Read rain.csv.\n" + stub.read_bytes())
    done = dsdrill("release", "--bank", "bank", "--exercises", "spread", "--out", "hw")
    assert "data/2/rain.csv" in done.stdout
    assert "Not included" not in done.stdout


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("data/gone.csv", "is missing"),
        ("data/sub", "is a folder"),
        ("solutions/course/spread.py", "not inside data/"),
        ("data/../solutions/course/spread.py", "not inside data/"),
        ("/data/sub/x.csv", "not inside data/"),
        ("data/link.csv", "is a link"),
        ("data/linked/x.csv", "is a link"),
    ],
)
def test_a_bad_declaration_stops_release_and_init(assignment, tmp_path, name, fault):
    root = tmp_path / "bank"
    write_files(root, {"data/sub/x.csv": b"x"})
    if "link" in name:
        if sys.platform == "win32":
            pytest.skip("making a link needs a privilege")
        (root / "data/link.csv").symlink_to(root / "data/sub/x.csv")
        (root / "data/linked").symlink_to(root / "data/sub")
    declare(root, name)
    with pytest.raises(DsdrillError, match=f"spread declares {name}, which .*{fault}"):
        save_bundle(of_exercises(["spread"], root), tmp_path / "out")
    with pytest.raises(DsdrillError, match=fault):
        Workspace.create(tmp_path / "out", Bank(root))
    assert not (tmp_path / "out").exists()


def test_two_schemas_of_one_name_are_refused(tmp_path):
    scaffold(tmp_path, "city_sales", "hr", "sql")
    with pytest.raises(DsdrillError, match=r"different hr\.sql"):
        bundle(of_exercises(["city_sales,top_earners"], tmp_path))


def test_a_student_checks_the_examples_without_the_bank(dsdrill, unzipped, tmp_path, bank):
    shutil.rmtree(tmp_path / "bank")
    answers = {
        "spread.py": b"def spread(values):\n    return 7\n",
        "merge_sort.py": b"def merge_sort(items):\n    return sorted(items)\n",
        "city_sales.sql": b"SELECT city, count(*) AS sales FROM sales GROUP BY city",
        "top_earners.sql": bank.find("top_earners").solution.encode(),
    }
    write_files(unzipped, answers)
    assert "1 of 1 examples" in dsdrill("check", unzipped / "spread.py").stdout
    done = dsdrill("check", "--json", cwd=unzipped)
    assert {result["id"]: result["status"] for result in json.loads(done.stdout)["exercises"]} == {
        "course/spread": "passed",
        "case_studies/titanic": "not_started",
        "sorting/merge_sort": "failed",
        "sql/city_sales": "failed",
        "sql/top_earners": "passed",
    }
    done = dsdrill("check", "spread", cwd=unzipped)
    assert (done.returncode, "only the examples" in done.stdout) == (0, True)


def test_the_other_commands_work_or_say_why_not(dsdrill, assignment, unzipped, tmp_path):
    shutil.rmtree(tmp_path / "bank")
    listed = json.loads(dsdrill("list", "--json", cwd=unzipped).stdout)
    assert [entry["id"] for entry in listed] == [exercise.id for exercise in assignment.exercises]
    (unzipped / "spread.py").write_bytes(RIGHT)
    for words, status, expected in [
        (["show", "spread"], 0, "Edit spread.py"),
        (["reset", "spread"], 0, "Your work is kept"),
        (["sql", "city_sales", "-c", "FROM sales"], 0, "Oslo"),
        (["sql", "-c", "SELECT count(*) > 0 FROM employees"], 0, "true"),
        (["hint", "merge_sort"], 2, "no hints"),
        (["solution", "merge_sort"], 2, "no solutions"),
    ]:
        done = dsdrill(*words, cwd=unzipped)
        assert done.returncode == status
        assert expected.lower() in (done.stdout + done.stderr).lower()
    assert b"NotImplementedError" in (unzipped / "spread.py").read_bytes()


def test_handing_in_the_whole_bundle_grades_only_the_answers(dsdrill, unzipped, tmp_path):
    shutil.copytree(unzipped, tmp_path / "class/idle/hw 1")
    (unzipped / "spread.py").write_bytes(RIGHT)
    (unzipped / "city_sales.sql").write_bytes(b"SELECT city, count(amount) FROM sales GROUP BY 1")
    shutil.copytree(unzipped, tmp_path / "class/folder/hw 1")
    shutil.make_archive(tmp_path / "class/zipped/work", "zip", unzipped.parent)
    assert dsdrill("grade", "class", "-a", "hw.toml", "--out", "out", *SANDBOX).returncode == 0
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"folder": 15, "idle": 0, "zipped": 15}
    assert "Matched to no exercise" not in (tmp_path / "out/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("there", "out"), [("hw/notes", "hw"), ("hw", "hw"), ("hw.zip", "hw.zip"), ("a.zip/b", "a.zip")]
)
def test_nothing_is_overwritten(tmp_path, there, out):
    write_files(tmp_path, {there: b"mine"})
    with pytest.raises(DsdrillError, match="exists already"):
        save_bundle(of_exercises(["merge_sort"], None), tmp_path / out)
    assert [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()] == [b"mine"]
