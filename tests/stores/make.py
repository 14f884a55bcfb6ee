"""Has a released dsdrill write the stores in this folder. See README.md."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(sys.argv[1]).resolve()
VARIANCE = """\
def sample_variance(values):
    if len(values) < 2:
        raise ValueError("too few")
    mean = sum(values) / len(values)
    return sum((v - mean) ** 2 for v in values) / (len(values) - 1)
"""
DIVIDES_BY_N = VARIANCE.replace("(len(values) - 1)", "len(values)")
NOT_IN = "grader/practice/attempts/wrong/customers_without_orders.sql"
ASSIGNMENT = """\
title = "Homework 1"

[exercises]
sample_variance = 10
customers_without_orders = 5
"""
KEPT = ["sample_variance", "merge_sort", "quick_sort", "knn_classify", "customers_without_orders"]


def dsdrill(folder, *words):
    done = subprocess.run(
        [sys.executable, "-m", "grader", *words],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(CHECKOUT), "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
    return done.stdout


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def released(name):
    return (CHECKOUT / name).read_text(encoding="utf-8")


def practise(workspace):
    def check(name, text):
        write(workspace / name, text)
        dsdrill(workspace, "check", Path(name).stem)

    dsdrill(workspace, "hint", "merge_sort")
    write(workspace / "exercises/sorting/merge_sort.py", "# a first draft\n")
    dsdrill(workspace, "reset", "merge_sort")
    dsdrill(workspace, "hint", "merge_sort")
    dsdrill(workspace, "solution", "sample_variance")
    check("exercises/statistics/sample_variance.py", DIVIDES_BY_N)
    check("exercises/statistics/sample_variance.py", VARIANCE)
    check("sql/customers_without_orders.sql", released(NOT_IN))
    one_neighbour = "\n\nwith_k = knn_classify\n\n\ndef knn_classify(X, y, rows, k):\n"
    one_neighbour += "    return with_k(X, y, rows, 1)\n"
    check(
        "exercises/knn/knn_classify.py", released("solutions/knn/knn_classify.py") + one_neighbour
    )


def share_code():
    script = """
from grader.bank import Bank
from grader.interview import planning, share_code
bank = Bank()
exercises = [bank.find("sample_variance"), bank.find("customers_without_orders")]
plan = planning.Plan("data-analyst", "junior", 1200, 1, exercises, [])
print(share_code.encode(planning.with_concepts(bank, plan)))
"""
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    command = [sys.executable, "-B", "-c", script]
    return subprocess.check_output(command, cwd=CHECKOUT, env=environment, text=True).strip()


def interview(workspace, variance):
    dsdrill(workspace, "mock", "start", "--code", share_code(), "--no-screen")
    status = json.loads(dsdrill(workspace, "mock", "status", "--json"))
    answers = zip(status["questions"], [variance, released(NOT_IN)], strict=True)
    for number, (question, text) in enumerate(answers, 1):
        write(workspace / question["path"], text)
        dsdrill(workspace, "mock", "submit", str(number))
    dsdrill(workspace, "mock", "hint", "2")
    dsdrill(workspace, "mock", "answer", "1", "a" if status["concepts"][0]["choices"] else "1")


def grade_a_class(course):
    write(course / "hw1.toml", ASSIGNMENT)
    write(course / "submissions/ada/sample_variance.py", VARIANCE)
    write(course / "submissions/ada/customers_without_orders.sql", released(NOT_IN))
    write(course / "submissions/bo/sample_variance.py", DIVIDES_BY_N)
    write(course / "submissions/cy/sample_variance.py", "def sample_variance(values:\n")
    command = "grade", "submissions", "-a", "hw1.toml", "--out", "graded", "--jobs", "1"
    dsdrill(course, *command)
    with (course / "graded/overrides.csv").open("a", encoding="utf-8") as overrides:
        overrides.write("cy,sample_variance,4,A missing bracket\n")
    dsdrill(course, *command)


def keep(top, out):
    """Each database becomes a SQL dump. Locks, data and most untouched stubs are left out."""
    for path in filter(Path.is_file, top.rglob("*")):
        relative = path.relative_to(top)
        is_given = relative.parts[1:2] in [("exercises",), ("sql",), ("data",)]
        if path.suffix == ".lock" or (is_given and path.stem not in KEPT):
            continue
        if path.suffix == ".sqlite3":
            with closing(sqlite3.connect(path)) as store:
                (version,) = store.execute("PRAGMA user_version").fetchone()
                lines = [*store.iterdump(), f"PRAGMA user_version = {version};\n"]
            write(out / f"{relative}.dump", "\n".join(lines))
        else:
            (out / relative).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, out / relative)


with TemporaryDirectory() as temporary:
    top = Path(temporary)
    version = dsdrill(top, "--version").split()[-1]
    dsdrill(top, "init", "workspace")
    practise(top / "workspace")
    if version != "0.1.0":  # which had no interviews, class grading or `progress` command
        interview(top / "workspace", DIVIDES_BY_N)
        finished = json.loads(dsdrill(top / "workspace", "mock", "finish", "--json"))
        del finished["scorecard"]  # an absolute path
        write(top / "printed/finish.json", json.dumps(finished, indent=2) + "\n")
        interview(top / "workspace", VARIANCE)
        write(top / "printed/progress.json", dsdrill(top / "workspace", "progress", "--json"))
        grade_a_class(top / "course")
    keep(top, Path(__file__).parent / version)
