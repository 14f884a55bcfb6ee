"""`author new`, and what `verify` tells an instructor who has changed the result."""

import pytest

from grader.bank import Bank
from grader.bank.copying import bank_of, files_for_grading, write_files
from grader.bank.scaffold import scaffold
from grader.model.errors import DsdrillError
from grader.services.authoring.parallel import lint


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def root(tmp_path):
    return tmp_path / "my bank"


@pytest.fixture
def files(root):
    return {
        "spread": scaffold(root, "spread", "course", "python"),
        "city_sales": scaffold(root, "city_sales", "store", "sql"),
    }


def test_scaffolds_pass_as_they_are(dsdrill, root):
    requests = ["spread", "width", "stats/midrange", "sql/order", "totals --sql --schema order_db"]
    for words in requests:
        done = dsdrill("author", "new", *words.split(), "--bank", root.name)
    assert done.stdout.endswith('  dsdrill verify totals --bank "my bank"\n')
    done = dsdrill("verify", "--strict", cwd=root)  # of this bank, and not the bundled one
    assert (done.returncode, done.stdout.endswith("5 of 5 exercises proven.\n")) == (0, True)


def test_a_sql_scaffold_passes_after_an_earlier_one_was_changed(dsdrill, root):
    dsdrill("author", "new", "sql/first", "--bank", root)
    edit(root / "sql/schemas/first_db.sql", "sales", "visits")
    dsdrill("author", "new", "sql/second", "--bank", root)
    done = dsdrill("verify", "--strict", "--bank", root)
    assert done.returncode == 1
    assert "Example 1 does not fit sql/schemas/first_db.sql" in done.stdout
    assert "✓ sql/second" in done.stdout


@pytest.mark.parametrize(
    ("name", "topic", "cause"),
    [
        *((name, "course", "will not do") for name in ("", "Mean", "a-b", "2x", "é", "class")),
        ("fine", "../up", "will not do"),
        ("test_it", "course", "marks a suite"),
        *((name, "course", "would hide") for name in ("max", "random", "numpy")),
        ("fine", "sql", "Add --sql"),
        ("fine", "fine", "names a topic"),
        *((name, "other", "already has") for name in ("spread", "city_sales", "course")),
    ],
)
def test_a_bad_name_is_refused_and_changes_nothing(root, files, name, topic, cause):
    before = contents(root.parent)
    with pytest.raises(DsdrillError, match=cause):
        scaffold(root, name, topic, "python")
    assert contents(root.parent) == before


def test_nothing_is_overwritten(root, files):
    (root / "solutions/course/width.py").write_bytes(b"my draft")
    files["city_sales"]["schema"].write_bytes(b"my schema")
    before = contents(root)
    with pytest.raises(DsdrillError, match="exists already"):
        scaffold(root, "width", "course", "python")
    assert contents(root) == before
    scaffold(root, "totals", "store", "sql")
    assert all(path.read_bytes().startswith(data) for path, data in before.items())
    assert files["city_sales"]["schema"].read_bytes() == b"my schema"


@pytest.mark.parametrize(
    ("words", "cause"), [("spread", "--bank DIR"), ("stats/x --sql --bank b", "Write sql/x")]
)
def test_a_request_in_doubt_is_refused(dsdrill, words, cause):
    done = dsdrill("author", "new", *words.split())
    assert (done.returncode, cause in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "part", "old", "new", "cause"),
    [
        ("spread", "suite", "(unchanged):", "(unchanged)", "test_spread.py, line 22: expected ':'"),
        ("spread", "stub", "float:", "float", "exercises/course/spread.py, line 13"),
        ("spread", "stub", "raise NotImplementedError", "pass", "leaves nothing to write"),
        ("spread", "reference", "def spread", "def span", "the reference does not define"),
        ("city_sales", "schema", "NOT NULL,", "NOT NULL", "store.sql, does not load"),
        ("city_sales", "schema", "amount", "price", "Example 1 does not fit"),
        ("city_sales", "stub", "Lima  NULL", "Lima  much", "Example 1 does not fit"),
    ],
)
def test_a_slip_is_named(root, files, name, part, old, new, cause):
    edit(files[name][part], old, new)
    (slip,) = lint(Bank(root).find(name))
    assert cause in slip


@pytest.mark.parametrize("part", ["reference", "suite", "schema"])
def test_a_missing_file_is_named(root, files, part):
    (path := files["city_sales"][part]).unlink()
    name = path.relative_to(root).as_posix()
    assert lint(Bank(root).find("city_sales")) == [f"The {part}, {name}, is missing."]


@pytest.mark.parametrize(
    ("part", "old", "new", "status", "cause"),
    [
        ("catalogue", "minutes = 5", "minutes = 5 5", 2, "line 7"),
        ("catalogue", "hints", "hint", 2, "`hint`"),
        ("stub", "    7", "    8", 1, "expected 8; got 7"),
        ("stub", "def spread", "def span", 1, "The stub asks for span"),
    ],
)
def test_verify_names_the_cause(dsdrill, root, files, part, old, new, status, cause):
    edit(files["spread"][part], old, new)
    done = dsdrill("verify", "spread", "--bank", root)
    assert done.returncode == status
    assert cause in done.stdout + done.stderr


def test_the_bundled_exercises_have_no_slips(bank):
    assert [slip for exercise in bank.exercises for slip in lint(exercise)] == []


@pytest.mark.parametrize("name", ["merge_sort", "give_raises", "titanic"])
def test_a_copy_of_an_exercise_is_enough_to_grade_it(bank, grade, tmp_path, name):
    write_files(tmp_path, bank_of(original := bank.find(name)))
    (copy,) = Bank(tmp_path).exercises
    assert grade(copy, original.solution).status == "passed"


@pytest.mark.parametrize(
    ("part", "line", "needed"),
    [
        ("suite", "from .test_width import x", "tests/hidden/course/test_width.py"),
        ("suite", "from . import helper, test_width", "tests/hidden/course/test_width.py"),
        ("suite", "from ..sql import test_city_sales", "tests/hidden/sql/test_city_sales.py"),
        ("suite", "TABLE = ROOT / 'data' / 'x.csv'", "data/x.csv"),
        ("reference", "TABLE = ROOT / 'data/x.csv'", "data/x.csv"),
    ],
)
def test_a_copy_takes_along_only_what_is_used(root, files, part, line, needed):
    scaffold(root, "width", "course", "python")
    write_files(root, {"data/x.csv": b""})
    assert needed not in files_for_grading(Bank(root).find("spread"))
    edit(files["spread"][part], "\n\ndef ", f"\n{line}\ndef ")
    assert needed in files_for_grading(Bank(root).find("spread"))
