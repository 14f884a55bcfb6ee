"""`author import` of a pytest homework: each student passes the tests that plain pytest passes."""

import csv
import pickle
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from textwrap import dedent

import pytest

from grader.bank import Bank
from grader.model.errors import DsdrillError
from grader.services.authoring.importing.from_pytest import draft_from_pytest
from grader.services.authoring.importing.saving import save
from grader.services.authoring.importing.stubs import make_stub
from grader.services.authoring.verify import verify

pytestmark = pytest.mark.slow
HOMEWORKS = Path(__file__).with_name("homeworks")
# The solution, the file that the tests import, and the tests.
FILES = {
    "ledger": ("bank_account.py", "bank_account.py", "test_bank_account.py"),
    "frames": ("cleaning.py", "cleaning.py", "tests"),
    "console": ("lab2_solution.py", "lab2.py", "checks.py"),
}
# One student for each homework, who has made all of these changes to the solution.
FAULTS = {
    "ledger": {
        "InsufficientFunds(ValueError)": "InsufficientFunds(BaseException)",
        "amount <= 0": "amount < 0",
        "Counter(words)": "dict(Counter(words))",
        "values.sort()": "return sorted(values)",
        "@dataclass(frozen=True)": "@dataclass(unsafe_hash=True)",
        "RATE = 0.0425": "RATE = 4.25",
        "n if n < 2": "1 if n < 2",
    },
    "frames": {
        '.rename("revenue")': "",
        '.resample("D").sum()': ".groupby(level=0).sum()",
        "    return sales.assign(": '    sales["n"] = 0\n    return sales.assign(',
        "scaled(matrix - matrix.mean(axis=0))": "scaled(matrix - matrix.mean(0, dtype=float))",
        "np.minimum(array, most, out=array)": "array = np.minimum(array, most)",
    },
    "console": {
        "Hello, {name}!": "Hello {name}",
        "return roll() + roll()": "return random.randint(2, 5)",
        "DeprecationWarning": "UserWarning",
        'os.environ.get("LEVEL", "low")': '"low"',
        "sorted(values)[-1]": "max(values)",
        "sys.exit(2)": "raise ValueError",
    },
}


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    root, reports = tmp_path_factory.mktemp("course"), {}

    def report_of(name):
        if name not in reports:
            solution, _, tests = (HOMEWORKS / name / file for file in FILES[name])
            reports[name] = save(draft_from_pytest(solution, [tests]), root)
        return reports[name], Bank(root).find(reports[name].draft.name)

    return report_of


def changed(name, faults):
    source = (HOMEWORKS / name / FILES[name][0]).read_text(encoding="utf-8")
    for old, new in faults.items():
        assert old in source
        source = source.replace(old, new)
    return source


def under_plain_pytest(name, source, folder):
    """Whether each test passed, by pytest's own id."""
    shutil.copytree(HOMEWORKS / name, folder)
    (folder / FILES[name][1]).write_text(source, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", FILES[name][2], "-v", "--tb=no", "--rootdir=."]
    command += ["--disable-plugin-autoload", "-p", "no:cacheprovider"]
    lines = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.splitlines()
    outcomes = [line.split()[:2] for line in lines if "::" in line and "%]" in line]
    failed = {line.split()[1] for line in lines if line.startswith("SUBFAILED")}
    return {id: outcome == "PASSED" and id not in failed for id, outcome in outcomes}


@pytest.mark.parametrize("name", FILES)
def test_a_student_passes_what_plain_pytest_passes(name, imported, judges, grade, tmp_path):
    _, exercise = imported(name)
    result = grade(exercise, source := changed(name, FAULTS[name]))
    ids = {
        test.name: test.item.nodeid for test in next(iter(judges.values())).suite(exercise, 0).tests
    }
    ours = {ids[test.name]: not test.failure for test in result.tests}
    theirs = under_plain_pytest(name, source, tmp_path / "copy")
    left_out = {"test_has_no_eval", "test_runs_as_a_script", "test_later"}
    assert ours == {id: ok for id, ok in theirs.items() if id.split("::")[1] not in left_out}
    assert list(ours.values()).count(False) >= len(FAULTS[name])


def test_what_cannot_be_carried_over_is_listed(imported):
    listed = imported("console")[0].draft.left_out
    assert [line.split("::")[1].split(":")[0] for line in listed] == [
        "test_has_no_eval",
        "test_runs_as_a_script",
        "test_later",
    ]
    assert imported("ledger")[0].draft.left_out == imported("frames")[0].draft.left_out == []


def test_verify_asks_an_import_for_hints_only_if_it_is_strict(imported, judge):
    exercise = imported("ledger")[1]
    lenient, strict = (verify(judge, exercise, range(1), is_so) for is_so in (False, True))
    assert not lenient.problems
    assert "hints" not in " ".join(lenient.advice)
    assert "It has 0 hints, not 3." in strict.problems


def test_the_students_file_is_named_as_the_tests_import_it(imported):
    assert imported("console")[1].filename == "lab2.py"


def test_tests_that_are_named_before_the_solution_are_told_from_it():
    solution, _, tests = (HOMEWORKS / "ledger" / file for file in FILES["ledger"])
    with pytest.raises(DsdrillError, match="Name the solution first"):
        draft_from_pytest(tests, [solution])


def test_a_failure_shows_the_calls_and_costs_the_tests_points(imported, grade_each_way):
    faults = {"amount - self._balance)": "amount)", "values.sort()": "values.reverse()"}
    result = grade_each_way(imported("ledger")[1], changed("ledger", faults))
    failures = {test.name: test.failure for test in result.tests if test.failure}
    assert result.score == pytest.approx(1 - 4 / 27)
    assert failures["Account: overdraft"].calls == [
        "account = Account('Ann', 100)",
        "account.withdraw(150)",
    ]
    assert failures["sorts in place"].calls == ["sort_in_place([3, 1, 2])"]
    assert "[2, 1, 3] == [1, 2, 3]" in str(failures["sorts in place"].explanation)


def test_a_missing_name_or_an_endless_loop_fails_only_its_own_tests(
    imported, grade, short_time_limit
):
    faults = {"RATE =": "RAET =", "    return Counter(words)": "    while True: pass"}
    result = grade(imported("ledger")[1], changed("ledger", faults))
    reasons = {test.name: test.failure.reason for test in result.tests if test.failure}
    assert reasons == {"rate": "missing", "tally": "timeout"}


def test_a_file_of_tests_that_cannot_load_with_an_answer_fails_and_says_why(tmp_path, grade):
    (tmp_path / "hw.py").write_text("def f(x): return x", encoding="utf-8")
    tests = "from hw import f\nONE = f(1)\ndef test_one(): assert ONE == 1"
    (tmp_path / "test_hw.py").write_text(tests, encoding="utf-8")
    save(draft_from_pytest(tmp_path / "hw.py", [tmp_path / "test_hw.py"]), tmp_path / "bank")
    exercise = Bank(tmp_path / "bank").find("hw")
    (test,) = grade(exercise, "def f(x): return x / 0").tests
    assert (test.failure.calls, test.failure.exception) == (["f(1)"], "ZeroDivisionError")
    assert grade(exercise, exercise.stub).status == "not_started"


SHARED_FIXTURE = """
import pytest, hw
@pytest.fixture(scope="module")
def rows(): return hw.load()
def test_first(rows): assert rows[0] == 1
def test_last(rows): assert rows[-1] == 2
"""


def test_each_test_of_a_shared_fixture_shows_the_call_that_failed_in_it(tmp_path, grade):
    (tmp_path / "hw.py").write_text("def load(): return [1, 2]", encoding="utf-8")
    (tmp_path / "test_hw.py").write_text(SHARED_FIXTURE, encoding="utf-8")
    save(draft_from_pytest(tmp_path / "hw.py", [tmp_path / "test_hw.py"]), tmp_path / "bank")
    exercise = Bank(tmp_path / "bank").find("hw")
    failures = [test.failure for test in grade(exercise, "def load(): return 1 / 0").tests]
    assert [(one.calls, one.exception) for one in failures] == [
        (["load()"], "ZeroDivisionError")
    ] * 2
    assert grade(exercise, exercise.stub).status == "not_started"


def test_an_object_that_equals_everything_does_not_pass_for_a_number(imported, grade):
    anything = "class Anything:\n    def __eq__(self, other): return True\n"
    source = changed("ledger", {"sum(key(account) for account in accounts)": "Anything()"})
    result = grade(imported("ledger")[1], source + anything)
    assert [test.name for test in result.tests if test.failure] == ["takes a key"]


def test_an_answer_reaches_neither_the_tests_code_nor_their_files(imported, grade):
    source = changed("ledger", {"    return sum(key(": "    key.__globals__\n    return sum(key("})
    (failure,) = (t.failure for t in grade(imported("ledger")[1], source).tests if t.failure)
    assert failure.exception == "AttributeError"
    read = '    pd.read_csv("tests/expected.csv")\n    both = sales'
    result = grade(imported("frames")[1], changed("frames", {"    both = sales": read}))
    assert [test.failure.exception for test in result.tests if test.failure] == [
        "FileNotFoundError"
    ]


READER = """
def count(path={path}):
    with open(path, encoding="utf-8") as file:
        return len(file.readlines())

def count_in(folder):
    return count(f"{{folder}}/data/trips.csv") + count(folder + "/data/trips.csv")
"""
READER_TESTS = """
import pytest
from hw import count, count_in

def test_given(): assert count() == 2

def test_another(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/trips.csv").write_text("1", encoding="utf-8")
    assert count_in(str(tmp_path)) == 2

def test_absent():
    with pytest.raises(FileNotFoundError):
        count("/no/such/trips.csv")
"""


def test_a_path_on_the_students_machine_leads_to_the_given_file(tmp_path, grade):
    texts = {"hw.py": READER.format(path='"data/trips.csv"'), "test_hw.py": READER_TESTS}
    (tmp_path / "data").mkdir()
    for name, text in (texts | {"data/trips.csv": "a\nb\n"}).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    save(draft_from_pytest(tmp_path / "hw.py", [tmp_path / "test_hw.py"]), tmp_path / "bank")
    exercise = Bank(tmp_path / "bank").find("hw")
    for path, failed in {
        '"/content/drive/MyDrive/trips.csv"': [],
        r'r"C:\Users\ann\Downloads\trips.csv"': [],
        '"https://example.org/trips.csv?raw=1"': [],
        '"/Users/ann/hw" + "/trips.csv"': [],
        '"/Users/ann/hw/other.csv"': ["given"],
    }.items():
        result = grade(exercise, READER.format(path=path))
        assert [test.name for test in result.tests if test.failure] == failed, path


def test_from_release_to_grades(imported, dsdrill, tmp_path):
    assignment = imported("frames")[0].assignment
    assert dsdrill("release", "-a", assignment, "--out", "bundle").returncode == 0
    shipped = [path for path in (tmp_path / "bundle").rglob("*") if path.is_file()]
    names = {path.name for path in shipped}
    assert names >= {"cleaning.py", "tables.py", "prices.csv"}
    assert names.isdisjoint({"tricks.py", "expected.csv", "sales.csv", "test_cleaning.py"})
    assert not any(b"groupby" in path.read_bytes() for path in shipped)
    for student, faults in ("ann", {}), ("bo", {'.rename("revenue")': ""}):
        shutil.copytree(tmp_path / "bundle", tmp_path / "class" / student)
        answer = tmp_path / "class" / student / "cleaning.py"
        answer.write_text(changed("frames", faults), encoding="utf-8")
    own_path = changed("frames", {}) + '\nMINE = "/content/drive/MyDrive/prices.csv"\n'
    (tmp_path / "bundle/cleaning.py").write_text(own_path, encoding="utf-8")
    checked = dsdrill("check", "bundle/cleaning.py")
    assert checked.returncode == 0, checked.stdout + checked.stderr
    done = dsdrill("grade", "class", "-a", assignment, "--out", "out", "--no-sandbox")
    assert done.returncode == 0, done.stderr
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["cleaning"]) for row in csv.DictReader(file)] == [12, 8]


@pytest.mark.parametrize(
    ("tests", "said"),
    [
        ("from hw import f\ndef test_f(): assert f() == 2", "test_hw.py::test_f: assert 1 == 2"),
        ("from hw import g\ndef test_g(): g()", "cannot import name 'g'"),
        ("def test_nothing(): pass", "never import hw.py"),
        ("import hw", "runs no test"),
        ("import hw, a_library, another_one", "-m pip install a_library$"),
        ("def test_f(:", "Python cannot read"),
    ],
)
def test_a_homework_that_cannot_be_proved_is_refused(tests, said, tmp_path):
    (tmp_path / "hw.py").write_text("def f(): return 1", encoding="utf-8")
    (tmp_path / "test_hw.py").write_text(tests, encoding="utf-8")
    with pytest.raises(DsdrillError, match=said):
        draft_from_pytest(tmp_path / "hw.py", [tmp_path / "test_hw.py"])


def test_tests_may_compare_with_the_solution_and_a_starter_file_is_the_stub(tmp_path, grade):
    texts = {
        "key.py": "def half(x): return x / 2",
        "test_hw.py": "import key\nfrom hw import half\ndef test(): assert half(3) == key.half(3)",
        "starter.txt": "def half(x):\n    pass\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    solution, tests, starter = (tmp_path / name for name in texts)
    save(draft_from_pytest(solution, [tests], "hw", starter), tmp_path / "bank")
    exercise = Bank(tmp_path / "bank").find("hw")
    assert exercise.stub == texts["starter.txt"]
    assert [grade(exercise, f"def half(x): return x {op} 2").score for op in ("/", "//")] == [1, 0]


def test_an_edited_import_is_never_overwritten(imported, tmp_path):
    report, exercise = imported("ledger")
    shutil.copytree(exercise.root, tmp_path / "bank")
    (stub := tmp_path / "bank" / exercise.relative_path).write_text("# mine", encoding="utf-8")
    with pytest.raises(DsdrillError, match="exists already"):
        save(report.draft, tmp_path / "bank")
    assert stub.read_text(encoding="utf-8") == "# mine"


def test_a_stub_has_headings_and_nothing_of_how_it_is_done():
    solution = """
        import heapq
        from functools import cache
        from typing import Iterable
        ANSWER, TABLE = 42, {1: 2}
        LIMIT = 3
        double = lambda x: 2 * x
        def helper(values): return heapq.nsmallest(3, values)
        @cache
        def least(values: Iterable[int], k=LIMIT):
            "The k least."
            return helper(values)  # by a heap
        class Box:
            size = 7
            def _fill(self): self.x = 1
            @property
            def full(self): return True
        if __name__ == "__main__":
            print(least([1]))
    """
    expected = '''
        from typing import Iterable
        ANSWER = ...
        LIMIT = 3
        def double(x):
            raise NotImplementedError
        def least(values: Iterable[int], k=LIMIT):
            """The k least."""
            raise NotImplementedError
        class Box:
            @property
            def full(self):
                raise NotImplementedError
    '''
    stub = make_stub(dedent(solution), "ANSWER, double, least, Box().full", ())
    assert stub.body.split() == expected.split()
    assert stub.dropped == ["TABLE", "helper"]


def test_a_stub_has_the_constants_that_its_docstrings_name():
    solution = """
        SEED = 42
        ANSWER = 7
        TRICK = 3
        BEST = max(TRICK, 2)
        def split(rows):
            "Shuffle with SEED. See ANSWER and BEST."
    """
    stub = make_stub(dedent(solution), "split, ANSWER", ())
    assert stub.body.startswith("SEED = 42\nANSWER = ...\n\n")
    assert stub.dropped == ["TRICK", "BEST"]


def test_a_test_that_would_run_an_answers_data_is_left_out(tmp_path):
    solution = """
        import pickle, fractions
        def half(): return fractions.Fraction(1, 2)
        def save(path): path.write_bytes(pickle.dumps(half()))
    """
    tests = """
        import pickle
        from fractions import Fraction
        from pathlib import Path
        import hw

        def test_saved(tmp_path):
            hw.save(tmp_path / "x")
            assert pickle.loads((tmp_path / "x").read_bytes()) == 0.5
        def test_repr(): assert eval(repr(hw.half())) == 0.5
        def test_own_pickle(): assert pickle.loads(Path("want.pkl").read_bytes()) == hw.half()
        def test_own_text(): assert eval("1 / 2") == hw.half()
    """
    (tmp_path / "hw.py").write_text(dedent(solution), encoding="utf-8")
    (tmp_path / "test_hw.py").write_text(dedent(tests), encoding="utf-8")
    (tmp_path / "want.pkl").write_bytes(pickle.dumps(Fraction(1, 2)))
    draft = draft_from_pytest(tmp_path / "hw.py", [tmp_path / "test_hw.py"])
    names = [line.split("::")[1].split(":")[0] for line in draft.left_out if "unpickles" in line]
    assert names == ["test_saved", "test_repr"] and len(draft.left_out) == 2
