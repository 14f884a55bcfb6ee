import ast
import codecs
import json
import math
from contextlib import suppress

import pytest
from practising import command, log_of, said
from support import VARIANCE, prose

from grader import languages
from grader.languages import notebooks
from grader.languages.python.parsing import parse_cells
from grader.languages.python.slicing import needed_by

BY_N = VARIANCE.replace("(len(values) - 1)", "len(values)")


def notebook(*cells):
    """A cell that starts with "# " and has one line is Markdown."""
    made = [
        {
            "cell_type": "markdown" if text.startswith("# ") and "\n" not in text else "code",
            "metadata": {},
            "source": text.splitlines(keepends=True),
            "outputs": [{"output_type": "stream", "text": ["✓ all passed"]}],
        }
        for text in cells
    ]
    return json.dumps({"cells": made, "nbformat": 4}, ensure_ascii=False).encode("utf-8")


# In each, f() gives 42 when the student tries it. SLOW stands for what must not be run.
WORKING = {
    "helper further down": ["def f(): return g()", "def g(): return 42"],
    "helper mended later": [
        "def g(): return 0", "def f(): return g()", "f()", "def g(): return 42",
    ],
    "helper mended, then tested": [
        "def g(): return 0\ndef f(): return g()", "def g(): return 42\ndef test_g(): assert g()",
    ],
    "global set later": ["N = None\ndef f(): return N", "N = 42"],
    "list filled later": ["T = []\ndef f(): return sum(T)", "for i in (40, 2):\n    T.append(i)"],
    "dict filled in a loop": ["T = {}\ndef f(): return T[1]", "for i in [1]:\n    T[i] = 42"],
    "filled by a function": [
        "T = []\ndef f(): return T[0]", "def a(): T.append(42)\ndef b(): a()", "done = b()",
    ],
    "filled as an argument": ["T = []\ndef f(): return T[0]", "def a(t): t.append(42)\nn = a(T)"],
    "filled through an alias": ["T = [[]]\ndef f(): return T[0][0]", "t = T[0]", "t.append(42)"],
    "items filled": ["T = [[]]\ndef f(): return T[0][0]", "for t in T:\n    t += [42]"],
    "global statement": ["def f(): return N", "def a():\n    global N\n    N = 42", "a()"],
    "constant raised": ["N = 41\ndef f(): return N", "def a():\n    global N\n    N += 1", "a()"],
    "heap": ["import heapq\nH = []\ndef f(): return H[0]", "heapq.heappush(H, 42)"],
    "registry": [
        "R = {}\ndef add(g): R[g.__name__] = g", "@add\ndef g(): return 42",
        "def f(): return R['g']()",
    ],
    "single dispatch": [
        "from functools import singledispatch\n@singledispatch\ndef g(x): return 0",
        "@g.register(int)\ndef _(x): return 42", "def f(): return g(1)",
    ],
    "method added": ["class A: pass", "def m(s): return 42\nA.m = m", "def f(): return A().m()"],
    "method set": ["class A: pass", "setattr(A, 'n', 42)", "def f(): return A.n"],
    "class grown": [
        "class A:\n    n = 40", "class A(A):\n    m = 2", "def f(): return A.n + A.m",
    ],
    "looked up by name": ["def g(): return 42", "def f(): return globals()['g']()"],
    "alias of a second try": ["def f(): return 0", "def f2(): return 42", "f = f2"],
    "wrapped": ["def f(): return 21", "def twice(g): return lambda: 2 * g()\nf = twice(f)"],
    "value of a helper": ["def n(): return 42\nn = n()", "def f(): return n"],
    "star import": ["from math import *", "def f(): return floor(42.5)"],
    "import in a try": [
        "try:\n    import nope\nexcept ImportError:\n    nope = 42\nf = lambda: nope",
    ],
    "display": ["def f():\n    display(1)\n    return 42"],
    "result named like it": ["def f(): return 42", "f = f()"],
    "result named like a helper": ["def g(): return 42\ndef f(): return g()", "g = g()"],
    "loop variable named like it": ["def f(): return 42", "for f in ['a.csv']: SLOW"],
    "builtin shadowed later": ["def f(): return sum([42])", "f()\nsum = 0\nsum += 1"],
    "builtin shadowed on purpose": ["max = 42", "def f(): return max"],
    "library version imported": ["def f(): return 42", "from math import pi as f"],
    "other work's helper": [
        "def g(): return 42\ndef f(): return g()", "f()", "def g(x): return x", "def h(): g(1)",
    ],
    "other work's constant": ["N = 42\ndef f(): return N", "f()", "N = 1\ndef h(): return N"],
    "each with a helper below it": [
        "def e(): return g()\ndef g(): return 0", "def f(): return g()\ndef g(): return 42",
        "def h(): return g()\ndef g(): return 1",
    ],
    "global that other work shares": ["N = None\ndef f(): return N", "N = 42", "def h(): return N"],
    "endless trial": ["def f(): return 42", "while True:\n    f(); SLOW"],
    "experiment with a counter": [
        "n = 0\ndef f():\n    global n\n    n += 1\n    return 42",
        "for size in SLOW:\n    n = 0\n    f()",
    ],
    "slow use of import": ["from math import log, exp\nf = lambda: 42 * exp(0)", "x = log(SLOW)"],
    "slow use of a constant": [
        "N = 42\ndef f(): return N\ndef h(n): return N", "h(N, SLOW)", "while SLOW: print(N)",
    ],
    "iterator moved on": ["c = iter([0, 42])\nnext(c)\nN = next(c)", "def f(): return N"],
    "changed by a method with a result": [
        "import io\nS = io.StringIO('x42')\nx = S.read(1)", "N = int(S.read())\nf = lambda: N",
    ],
    "closure moved on": [
        "def make():\n    n = [40]\n    return lambda: n.append(n[-1] + 1) or n[-1]\ng = make()",
        "print(g())", "def f(): return g()",
    ],
    "default filled": ["def g(t=[]):\n    t.append(21)\n    return sum(t)", "x = g()", "f = g"],
    "instances counted": [
        "class A:\n    n = 41\n    def __init__(s): A.n += 1", "a = A()", "def f(): return A.n",
    ],
    "generator drawn from": [
        "import random\nrandom.seed(8)\nx = random.random()\nN = random.random()",
        "def f():\n    r = random.Random(8)\n    return 42 * (r.random() != N == r.random())",
    ],
    "answer given a case": [
        "from functools import singledispatch\n@singledispatch\ndef f(x=0): return 0",
        "@f.register(int)\ndef _(x): return 42", "g = f\nf = lambda: g(1)",
    ],
    "attribute of the answer": ["def f(): return f.n", "for k in 'n': setattr(f, k, 42)"],
    "set-up that names the answer": [
        "def f(): return N", "def a():\n    global N\n    N = 42 * callable(f)", "a()",
    ],
    "made by exec": ["exec('N = 42')", "def f(): return N"],
    "name deleted": ["abs = None\ndel abs", "def f(): return abs(-42)"],
    "plot": ["import seaborn as sns\nsns.set(SLOW)", "def f(): return 42"],
    "semicolons": ["N = 'é'; N = 42; SLOW; M = [\n1]", "def f(): return N"],
    "semicolon before more lines": ["SLOW = [\n1]; N = 42", "def f(): return N"],
    "await": ["import asyncio\nN = 42\nawait asyncio.sleep(SLOW)", "def f(): return N"],
    "indented cell": ["  N = 42\n  def f(): return N"],
    "magics": [
        "!echo it's (\n%matplotlib inline\nfiles = !ls\nlen?\ndef f():\n    %pwd\n    return 42",
    ],
    "magic of two lines": ["!pip install a \\\n    b c\ndef f(): return 42"],
    "timed assignments": ["%time N = 40\nM = %time abs(2)\n%timeit SLOW", "def f(): return N + M"],
    "remainder beside a magic": ["%pwd\ndef f():\n    return (142  # it's (\n        % 100)"],
    "string beside a magic": ["%pwd\nS = '''\n%42\n'''\ndef f(): return int(S.strip()[1:])"],
}  # fmt: skip


@pytest.mark.parametrize("cells", WORKING.values(), ids=WORKING)
def test_what_works_in_jupyter_works_when_sliced(cells):
    parsed = parse_cells(dict(enumerate(cells, 1)))
    assert ["await" in broken.why for broken in parsed.broken] in ([], [True])
    names = {"display": print}
    for statement in needed_by(["f"], parsed.statements):
        assert not statement.mentions("SLOW")
        with suppress(Exception):  # as the runner does
            exec(compile(ast.Module([statement.node], []), "cell", "exec"), names)
    assert names["f"]() == 42


def test_a_students_notebook_from_the_command_line(tmp_path):
    cells = [
        "# Homework 1",
        "!pip install numpy\n%matplotlib inline\nimport statistics\nimport not_installed",
        BY_N,
        "print('oops'",
        "%%time\n" + VARIANCE,
        "%%bash\nls -l",
        "while True:\n    sample_variance([])",
    ]
    (tmp_path / "hw 1.ipynb").write_bytes(codecs.BOM_UTF8 + notebook(*cells))
    text = said(tmp_path, "check", "hw 1.ipynb")
    assert text.startswith("✓ statistics/sample_variance")
    text = " ".join(text.split())
    assert "cell 4, line 1 was skipped: SyntaxError: '(' was never closed." in text
    assert "Notebook commands were skipped: cell 2, lines 1, 2." in text
    assert "need them: cell 2, lines 3, 4; cell 7, line 1." in text
    assert "Cells that are not Python were skipped: 6." in text


@pytest.fixture
def grade_cells(judges, bank):
    judge = next(iter(judges.values()))
    return lambda name, *cells: judge.grade(
        bank.find(name), bank.find(name).submission(notebook(*cells), ".ipynb")
    )


def test_the_last_definition_counts_even_if_wrong(grade_cells):
    assert "You divided by n." in grade_cells("sample_variance", VARIANCE, BY_N).diagnosis


@pytest.mark.parametrize(
    ("cell", "told"),
    [
        ("%pwd\ndef sample_variance(values):\n    return 1 / 0", "cell 2, line 3"),
        ("def sample_variance(values)\n    return 1", "expected ':' at cell 2, line 1"),
        ("def sample_varience(values):\n    return 1", "misspell it as sample_varience"),
        ("N = 1 / 0\ndef sample_variance(values):\n    return N", "cell 2, line 1 was skipped"),
        ("from statistics import variance as sample_variance", "statistics.variance"),
    ],
)
def test_a_failure_names_its_place_and_cause(grade_cells, cell, told):
    result = grade_cells("sample_variance", "import math", cell)
    assert (result.status, result.score) == ("failed", 0)
    assert told in prose(result)


def test_two_exercises_may_each_have_their_own_predict(grade_cells, bank):
    names = ["id3", "cart_classifier"]
    cells = [bank.find(name).solution for name in names]
    assert [grade_cells(name, *cells).status for name in names] == ["passed", "passed"]
    assert [
        e.name
        for e in notebooks.answered(bank.exercises, notebook(*cells))
        if "predict" in e.to_write
    ] == names


def test_a_helper_is_not_taken_for_another_exercise(bank):
    cells = ["def merge(a, b): ...", "def merge_sort(x): merge(x, x)", "def paired_t(a, b): ..."]
    method = "class Model:\n    def predict(self): ..."
    found = notebooks.answered(bank.exercises, notebook(*cells, method))
    assert {exercise.name for exercise in found} == {"merge_sort", "t_test"}


@pytest.mark.parametrize(
    "label", [["%%sql\n-- top_earners\n"], ["# Top earners of each department", "%%sql\n"],
              ["%%dsdrill top_earners\n"], ["%%writefile top_earners.sql\n"]],
)  # fmt: skip
def test_a_query_is_found_by_its_label(bank, label):
    exercise = bank.find("top_earners")
    data = notebook("%%sql\nSELECT 1", *label[:-1], label[-1] + "SELECT 2", "%%sql\nSELECT 3")
    assert notebooks.answered(bank.exercises, data) == [exercise]
    assert languages.read(exercise, exercise.submission(data, ".ipynb")).text.endswith("SELECT 2")


def test_an_unlabelled_query_counts_in_a_notebook_named_for_it(grade_cells, bank):
    exercise = bank.find("top_earners")
    query = bank.find("top_earners").solution
    other = "%%dsdrill total_pay\nSELECT 1"
    assert grade_cells("top_earners", "%%sql\n" + query, other).status == "passed"
    assert "No cell starts with %%sql" in prose(grade_cells("top_earners", query))
    assert (
        languages.read(exercise, exercise.submission(notebook("%%sql SELECT\n1"), ".ipynb")).text
        == "SELECT\n1"
    )


@pytest.mark.parametrize("start", ["update = 1\n", "with memoryview(b''):\n    pass\n"])
def test_python_that_starts_like_sql_is_python(bank, start):
    data = notebook(f"%%dsdrill sample_variance\n{start}{VARIANCE}")
    assert notebooks.answers(bank.find("sample_variance"), data)


def test_an_output_may_hold_nan_as_jupyter_writes_it(bank):
    cell = {"cell_type": "code", "source": "NaN = -Infinity", "outputs": [math.nan, -math.inf]}
    data = json.dumps({"cells": [cell]}, indent=1).encode()
    assert notebooks.slim(data) == notebooks.of_cells(["NaN = -Infinity"])


def test_a_notebook_in_the_workspace_counts_as_practice(workspace):
    (workspace / "notes").mkdir()
    (workspace / "notes/Sample_Variance.ipynb").write_bytes(notebook(VARIANCE))
    said(workspace, "check", "notes")
    assert list(log_of(workspace).cards()) == ["statistics/sample_variance"]


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (None, "There is no file hw.ipynb"),
        (b"", "not a notebook"),
        (notebook(VARIANCE)[:-30], "not a notebook"),
        (b'{"cells": [1]}', "not a notebook"),
        (notebook("x = 1"), "No answer was found"),
    ],
)
def test_a_notebook_with_nothing_to_grade_exits_with_2(tmp_path, data, told):
    if data is not None:
        (tmp_path / "hw.ipynb").write_bytes(data)
    done = command(tmp_path, "check", "hw.ipynb", "--json")
    assert (done.exit_code, done.stdout, told in done.stderr) == (2, "", True)


def test_a_notebook_of_too_many_statements_is_refused(bank):
    exercise, data = bank.find("sample_variance"), notebook(VARIANCE, "x = 1\n" * 6000)
    failure = languages.read(exercise, exercise.submission(data, ".ipynb"))
    assert "limit of 5,000 statements" in str(failure.explanation)


def test_a_cell_is_parsed_once_and_one_question_does_not_change_it_for_the_next():
    cells = {1: "def f(): return 42", 2: "f = f()"}
    first = parse_cells(cells).statements
    needed_by(["f"], first)
    assert (first[1].writes, first[1].overwrites) == (set(), {"f"})
    second = parse_cells(cells).statements
    assert second[1].node is first[1].node
    assert (second[1].writes, second[1].overwrites) == ({"f"}, set())


def test_a_long_session_parses_only_its_new_cell():
    cells = {number: f"step{number} = {number}" for number in range(600)}
    before = parse_cells(cells).statements
    after = parse_cells(cells | {600: "last = 1"}).statements
    assert [statement.node for statement in after[:-1]] == [statement.node for statement in before]
