"""`author import` of otter-grader's and nbgrader's source notebooks."""

import copy
import csv
import json
import runpy
from pathlib import Path

import pytest
from msgspec.structs import replace
from support import SANDBOX

from grader import languages
from grader.bank import Bank
from grader.bank.copying import bank_of, write_files
from grader.languages.python.imported import modules
from grader.languages.python.imported.masters.reading import read_master
from grader.model.errors import DsdrillError
from grader.services.authoring.importing.notebook_draft import draft_of
from grader.services.authoring.importing.notebooks import import_notebook
from grader.services.authoring.importing.saving import save, staged
from grader.services.authoring.verify import verify
from grader.services.classroom.assignment import read_assignment
from grader.services.classroom.release import bundle

_OUTLINE = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks/importing/outline.py"))

OTTER = """\
--- config
files: [data/n.txt]
solutions_pdf: true
seed: {variable: seed, autograder_value: 31337, student_value: 1}
--- file data/n.txt
20
--- code
import otter
grader = otter.Notebook()
seed = 31337
n = int(open("data/n.txt").read())
print("only for us") # IGNORE
--- question
name: q1.1
points: 3
--- md
Add the seed to n.
--- solution
x = n + seed # SOLUTION
--- check
isinstance(x, int)
=> True
--- check
# HIDDEN
x == 31357
=> True
--- question
name: q2
all_or_nothing: true
--- solution
def half(v):
    # BEGIN SOLUTION
    return v / 2.0
    # END SOLUTION
x = 0
--- check
half(4)
=> 2.0
--- check
# HIDDEN
half(777)
=> 388.5
--- question
name: why
manual: true
points: 2
--- md
Why halve?
--- written
To share fairly.
"""
NBGRADER = """\
--- locked setup
LIMIT = 3
--- answer cap
def cap(v):
    ### BEGIN SOLUTION
    return min(v, LIMIT)
    ### END SOLUTION
--- test small 1
from nose.tools import assert_equal
assert_equal(cap(1), 1)
### BEGIN HIDDEN TESTS
seen = [cap(777)]
assert_equal(seen, [3])
### END HIDDEN TESTS
--- answer more
top = cap(99) + 1
--- test top 2
### BEGIN HIDDEN TESTS
assert_equal(top, seen[0] + 1)
### END HIDDEN TESTS
--- essay why 4
To share fairly.
"""


def master(folder, outline):
    _OUTLINE["write_master"](outline, folder / "hw.ipynb")
    return folder / "hw.ipynb"


def imported(folder, outline):
    report = save(import_notebook(master(folder / "source", outline)), folder / "bank")
    return read_assignment(report.assignment, None), report.draft


@pytest.fixture(scope="module")
def otter(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("otter"), OTTER)


@pytest.fixture(scope="module")
def nbgrader(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("nbgrader"), NBGRADER)


def notebook(*cells):
    """A cell is its code, or that and its id of nbgrader's."""
    pairs = (cell if isinstance(cell, tuple) else (cell, None) for cell in cells)
    made = [
        {"cell_type": "code", "source": text, "metadata": {"nbgrader": {"grade_id": name}}}
        for text, name in pairs
    ]
    return json.dumps({"cells": made}).encode()


@pytest.fixture
def marks(judges):
    def grade(assignment, data):
        judge = next(iter(judges.values()))
        parts = (part for part in assignment.parts if not part.exercise.is_manual)
        return [
            worth * judge.grade(exercise, exercise.submission(data, "hw.ipynb")).score
            for exercise, worth, _ in parts
        ]

    return grade


OTTER_START = (
    'import otter\ngrader = otter.Notebook("hw.ipynb")',
    'seed = 1\nn = int(open("data/n.txt").read())',
)
HALF = "def half(v): return v / 2\nx = 0"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["x = n + seed", 'grader.check("q1.1")', HALF, 'grader.check("q2")'], [3, 1]),
        (["x = 21", 'grader.check("q1.1")', "def half(v): return 2.0"], [1.5, 0]),
        (["x = n + seed", 'dsdrill_check("hw_q1_1")', HALF, "grader.export()"], [3, 1]),
        (["x = n + seed", HALF], [1.5, 1]),
        (["x = n + seed", 'grader.check("q1.1")', f"1 / 0\n{HALF}"], [3, 0]),
        (["x = n +", 'grader.check("q1.1")', f"!ls\n{HALF}"], [0, 1]),
    ],
)
def test_a_notebook_from_otter_gets_otters_marks(otter, marks, cells, expected):
    assert marks(otter[0], notebook(*OTTER_START, *cells)) == expected


@pytest.mark.slow
def test_an_import_that_only_the_student_has_costs_only_what_uses_it(otter, marks):
    start = f"%matplotlib inline\nimport only_at_home\n{OTTER_START[1]}"
    data = notebook(start, "x = n + seed", 'grader.check("q1.1")', "half = only_at_home.half")
    assert marks(otter[0], data) == [3, 0]
    exercise = otter[0].parts[0].exercise
    source = languages.get("python").read(exercise, exercise.submission(data, "hw.ipynb"))
    assert source.text.startswith("pass  # %matplotlib inline\n")


CAP, TOP = ("def cap(v): return min(v, LIMIT)", "cap"), ("top = 4", "more")
SETUP, SMALL, LAST = ("LIMIT = 3", "setup"), ("assert True", "small"), ("", "top")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([SETUP, CAP, SMALL, TOP, LAST, "top = cap = None"], [1, 2]),
        ([("LIMIT = 0", "setup"), CAP, SMALL, TOP, LAST], [1, 2]),
        ([SETUP, ("def cap(v): return v", "cap"), SMALL, TOP, LAST], [0, 0]),
        ([SETUP, CAP, ("top = 4\ncap = lambda v: 3", "more"), LAST], [1, 2]),
        ([SETUP, CAP, SMALL, ("raise NotImplementedError()\ntop = 4", "more"), LAST], [1, 0]),
    ],
)
def test_a_notebook_from_nbgrader_is_run_as_nbgrader_runs_it(nbgrader, marks, cells, expected):
    assert marks(nbgrader[0], notebook(*cells)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["otter", "nbgrader"])
def test_students_get_no_solution_and_no_hidden_test(request, judges, tool):
    assignment, draft = request.getfixturevalue(tool)
    given = b"".join([*bundle(assignment).values(), draft.files["hw.ipynb"]]).decode("latin-1")
    secrets = ["777", "3133", "31357", "n + seed", "v / 2.0", "min(v", "fairly", "only for us"]
    assert [secret for secret in [*secrets, "cap(99)", "import otter"] if secret in given] == []
    assert ("isinstance(x, int)" if tool == "otter" else "assert_equal(cap(1), 1)") in given
    exercise = assignment.parts[0].exercise
    blank = exercise.submission(draft.files["hw.ipynb"], "hw.ipynb")
    assert next(iter(judges.values())).grade(exercise, blank).status == "not_started"


@pytest.mark.slow
def test_points_questions_by_hand_and_what_was_left_out(otter, nbgrader):
    worth = [{e.name: (n, e.is_manual) for e, n, _ in one.parts} for one, _ in (otter, nbgrader)]
    assert worth[0] == {"hw_q1_1": (3, False), "hw_q2": (1, False), "hw_why": (2, True)}
    assert worth[1] == {"hw_cap": (1, False), "hw_more": (2, False), "hw_why": (4, True)}
    assert otter[1].left_out == ["These settings of otter's have no effect here: solutions_pdf."]


@pytest.mark.slow
def test_a_question_travels_with_its_seed_and_its_data(otter, judges, tmp_path):
    write_files(tmp_path, bank_of(otter[0].parts[0].exercise))
    exercise = Bank(tmp_path).find("hw_q1_1")
    submission = exercise.submission(notebook(*OTTER_START, "x = n + seed"), "hw.ipynb")
    assert list(judges.values())[-1].grade(exercise, submission).score == 1


def test_proving_a_question_runs_no_cell_in_the_judge(otter, judge, monkeypatch):
    monkeypatch.setattr(modules, "run_here", lambda *_: pytest.fail("the cells were run"))
    assert not verify(judge, otter[0].exercises[1], range(1), strict=False).problems


def own_points(points):
    return f'""" # BEGIN TEST CONFIG\npoints: {points}\n""" # END TEST CONFIG\n' * (points != "")


@pytest.mark.parametrize(
    ("total", "own", "expected"),
    [
        ("", ["", ""], [0.5, 0.5]),
        ("", [0, "", ""], [0, 0.5, 0.5]),
        ("", [2, ""], [2, 0]),
        ("5", [2, "", ""], [2, 1.5, 1.5]),
        ("5", [1, 1], [1, 1]),
        ("[1, 3]", ["", ""], [1, 3]),
        ("{each: 2}", ["", ""], [2, 2]),
    ],
)
def test_points_are_shared_by_otters_rules(tmp_path, total, own, expected):
    checks = "".join(f"--- check\n{own_points(points)}assert True\n" for points in own)
    path = master(tmp_path, f"--- question\nname: q\npoints: {total}\n{checks}")
    assert [test.points for test in read_master(path).questions[0].tests] == expected


def test_otters_blocks_may_be_fenced_in_markdown(tmp_path):
    text = "```otter\n# BEGIN QUESTION\nname: q\nmanual: true\n```\n"
    text += "Say why.\n```otter\n# END QUESTION\n```"
    _OUTLINE["write_notebook"](
        tmp_path / "hw.ipynb", {"cells": [_OUTLINE["cell"]("markdown", text)]}
    )
    assert [question.prompt for question in read_master(tmp_path / "hw.ipynb").questions] == [
        "Say why."
    ]


def test_autotest_lines_become_assertions_on_the_solutions_values(tmp_path):
    outline = """\
--- file autotests.yml
python3:
  dispatch: "type({{snippet}})"
  normalize: "str({{snippet}})"
  check: 'assert {{snippet}} == "{{value}}", "{{message}}"'
  templates:
    default: [{test: "{{snippet}}", fail: "{{snippet}} is wrong"}]
    list: [{test: "len({{snippet}})", fail: "too long"}]
--- answer a
a, b = 5, [1, 2]
--- test t 1
### AUTOTEST a; b
"""
    (test,) = read_master(master(tmp_path, outline)).questions[0].tests
    assert test.code == 'assert str(a) == "5", "a is wrong"\nassert str(len(b)) == "2", "too long"'


QUESTION = "--- question\nname: q\n--- solution\nx = 1 # SOLUTION\n--- check\n"


@pytest.mark.parametrize(
    ("outline", "said"),
    [
        ("--- code\nx = 1\n", "neither otter-grader's"),
        ('--- code\ngrader.check("q1")\n', "as students get it"),
        ("--- md\n```\nBEGIN QUESTION\nname: q1\n```\n", "otter-grader 3"),
        ("--- question\npoints: 2\n", "cell 1: its settings cannot be used"),
        ("--- question\nname: [\n", "cell 1: its settings are not valid YAML"),
        (f"{QUESTION}x\n{QUESTION}x\n", "an earlier question is named q too"),
        (f"{QUESTION}x ==\n", "cell 6: this test is not valid Python"),
        (f"--- config\nfiles: [gone.csv]\n{QUESTION}x\n", "gone.csv, which is missing"),
        ("--- answer a\n### BEGIN SOLUTION\nx = 1\n", "has no END SOLUTION"),
        ("--- answer a\nx = 1\n--- test a 1\nx\n", "an earlier cell has the id a too"),
        ("--- answer a\nx = 1\n--- test t 1\n### AUTOTEST x\n", "needs autotests.yml"),
        (f"{QUESTION}x == 1\n", "Run the whole notebook"),
        (f"--- code\nimport no_such_thing as m\n{QUESTION}m.x\n=> 1\n", "needs no_such_thing"),
    ],
)
def test_a_notebook_that_cannot_be_imported_is_refused_with_the_cause(tmp_path, outline, said):
    with pytest.raises(DsdrillError, match=said):
        import_notebook(master(tmp_path, outline))


@pytest.mark.slow
def test_a_test_that_the_solution_fails_is_kept_or_marked_by_hand_and_listed(tmp_path, dsdrill):
    outline = "--- answer a\nx = 1\n--- test t 1\nassert x == 2\n"
    outline += "--- answer b\ny = x\n--- test u 2\nassert y == len(open('/no/such').read())\n"
    assignment, draft = imported(tmp_path, outline)
    assert [(e.is_manual, points) for e, points, _ in assignment.parts] == [(False, 1), (True, 2)]
    assert "solution fails" in draft.notes[0] and "marked by hand" in draft.left_out[0]
    write_files(
        tmp_path / "class", {"ann/hw.ipynb": notebook("x = 2"), "bo/hw.ipynb": notebook("x = 1")}
    )
    dsdrill("grade", "class", "--assignment", "bank/hw.toml", "--out", "out", "--jobs", 1, *SANDBOX)
    rows = csv.DictReader((tmp_path / "out/grades.csv").read_text("utf-8-sig").splitlines())
    assert [row["hw_a"] for row in rows] == ["1", "0"]


def test_another_notebook_of_the_course_is_not_taken_for_this_one(tmp_path):
    from grader.languages.notebooks import answers

    with staged(draft_of(read_master(master(tmp_path, NBGRADER)), "hw")) as bank:
        assert answers(bank.exercises[0], notebook(SETUP, ("", "cap"), SMALL))
        assert not answers(bank.exercises[0], notebook((CAP[0], "other"), ("", "test_other")))


@pytest.mark.slow
def test_a_class_is_graded_past_a_broken_cell_and_a_blank_copy(nbgrader, dsdrill, tmp_path):
    assignment, draft = nbgrader
    files = {
        "ann/hw.ipynb": notebook(SETUP, "if x = 1", CAP, SMALL, TOP, LAST),
        "ann/hw (1).ipynb": draft.files["hw.ipynb"],
        "bo/hw.ipynb": draft.files["hw.ipynb"],
    }
    write_files(tmp_path / "class", files)
    path = assignment.notebook.with_suffix(".toml")
    dsdrill("grade", "class", "--assignment", path, "--out", "out", "--jobs", 1, *SANDBOX)
    students = json.loads((tmp_path / "out/results.json").read_bytes())["students"]
    statuses = [[one["status"] for one in student["exercises"][:2]] for student in students]
    assert statuses == [["passed", "passed"], ["not_started", "not_started"]]


def test_a_courses_own_delimiters_hide_a_test_too(tmp_path):
    (tmp_path / "nbgrader_config.py").write_text(
        "c.ClearHiddenTests.begin_test_delimeter = 'SECRET FROM'\n"
        "c.ClearHiddenTests.end_test_delimeter = 'SECRET TO'\n"
        "c.IncludeHeaderFooter.header = 'header.ipynb'\n",
        encoding="utf-8",
    )
    outline = "--- answer a\nx = 1\n--- test t 1\n# SECRET FROM\nassert x < 777\n# SECRET TO\n"
    read = read_master(master(tmp_path / "source" / "ps1", outline))
    assert "777" not in str(read.cells) and not read.questions[0].tests[0].is_visible
    assert read.left_out[0].endswith(": IncludeHeaderFooter.header.")


@pytest.mark.slow
def test_endless_loops_above_a_question_cost_it_nothing(nbgrader, judges, short_time_limit):
    exercise = copy.copy(nbgrader[0].parts[0].exercise)
    exercise.entry = replace(exercise.entry, load_seconds=0.1)
    data = notebook(*["while True: pass"] * 3, SETUP, CAP, SMALL)
    judge = next(iter(judges.values()))
    assert judge.grade(exercise, exercise.submission(data, "hw.ipynb")).score == 1
