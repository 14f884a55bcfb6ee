"""SQL exercises whose tests are sampled from an existing database."""

import json
import zipfile
from random import Random

import pytest
from store_database import make_store
from store_queries import TASKS

from grader import languages
from grader.bank import Bank
from grader.bank.databases import literal
from grader.bank.scaffold import scaffold
from grader.languages.sql.constraints import violation
from grader.languages.sql.database import open_schema
from grader.languages.sql.rows import comparable
from grader.languages.sql.sample_database import QueryError, SampleDatabase
from grader.languages.sql.sampling.reference import reference_query
from grader.languages.sql.sampling.samples import Samples
from grader.model.errors import BankError
from grader.services.authoring.databases import import_database
from grader.services.classroom.similarity.fingerprint import Fingerprinter

pytestmark = pytest.mark.xdist_group("real_database")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    import_database(make_store(folder / "store.db"), folder / "bank", "store")
    return folder / "bank"


def exercise_with(root, name, query, schema="store"):
    scaffold(root, name, schema, "sql")["reference"].write_text(query, encoding="utf-8")
    return Bank(root).find(name)


@pytest.mark.parametrize("name", TASKS)
def test_samples_keep_to_the_keys_and_tell_each_wrong_query_from_the_right_ones(root, name):
    task = TASKS[name]
    exercise = exercise_with(root, f"task_{name}", task.reference)
    databases = list(Samples(exercise, Random(0)).edge_cases())
    assert [violation(each, open_schema(exercise.schema)) for each in databases] == [None] * len(
        databases
    )

    def results(query):
        rows = map(reference_query(query, exercise.schema).result, databases)
        return (sorted(repr(comparable(row)) for row in result) for result in rows)

    expected = list(results(task.reference))
    for query in task.right:
        assert list(results(query)) == expected
    for query in task.wrong_queries():
        assert any(a != b for a, b in zip(results(query), expected, strict=True)), query


@pytest.mark.slow
def test_scores_and_hard_coded_answers(root, grade):
    query = "SELECT Name, Age FROM Customer WHERE Country = 'Brazil' AND Age >= 30 ORDER BY Age"
    exercise = exercise_with(root, "adults", query)
    prompt = SampleDatabase(Bank(root), exercise)
    (table,) = prompt.run(query.replace("Name, Age", "CustomerId, Name, Age"))
    ids = ", ".join(row[0] for row in table.rows)
    values = ", ".join(f"({literal(name)}, {age})" for _, name, age in table.rows)
    listed = f"SELECT Name, Age FROM Customer WHERE CustomerId IN ({ids}) ORDER BY Age"
    answers = [f"{query}, Name DESC", f"{query} DESC", f"VALUES {values}", listed]
    assert [grade(exercise, answer).score for answer in answers] == [1, 0.9, 0, 0]


@pytest.mark.slow
def test_a_reference_for_sqlite_and_a_total_of_nulls_that_the_data_lacks(root, tmp_path, grade):
    lines = (f"{n},{'ABCD'[n % 4]},202{n % 3 + 5}-03-01,{n % 5 or ''}\n" for n in range(60))
    (tmp_path / "loans.csv").write_text("id,who,day,fine\n" + "".join(lines), encoding="utf-8")
    import_database(tmp_path / "loans.csv", root, "loans")
    query = """-- dialect: sqlite
    SELECT who, total(fine) AS fines FROM loans WHERE day < '2027' GROUP BY who
    HAVING count(*) >= 4 ORDER BY who"""
    exercise = exercise_with(root, "fines", query, "loans")
    totals = ("sum(ifnull(fine, 0))", "sum(fine)")
    scores = [grade(exercise, query.replace("total(fine)", total)).score for total in totals]
    assert scores == [1, 0.7]


def test_what_release_adds_to_a_statement_is_no_sign_of_copying(root):
    exercise = exercise_with(root, "titles", "SELECT Title FROM Track ORDER BY Seconds")
    stub = languages.get("sql").released_stub(exercise)
    assert stub != exercise.stub
    assert Fingerprinter(exercise)(stub).phrases == {}


@pytest.mark.slow
def test_a_change_is_tested_on_the_rows_that_it_touches(root, grade):
    query = """DELETE FROM "Order Line" WHERE Quantity = 4 AND TrackId < 5"""
    exercise_with(root, "drop_lines", query)
    with (root / "sql/schemas/store.toml").open("a", encoding="utf-8") as catalogue:
        catalogue.write('changes = "Order Line"\n')
    exercise = Bank(root).find("drop_lines")
    assert grade(exercise, query.replace("< 5", "<= 4")).score == 1
    assert grade(exercise, query.replace("< 5", "<= 5")).score < 1


@pytest.mark.parametrize(
    ("name", "query", "cause"),
    [
        ("nowhere", "SELECT Name FROM Genre WHERE Name = 'Ska'", "gives no rows"),
        ("tied", "SELECT Name FROM Genre, range(2) t(n) ORDER BY 1 LIMIT 1; ", None),
        ("pivoted", "PIVOT Track ON GenreId IN (1, 2) USING count(*) GROUP BY Title", None),
        ("unfair", "SELECT n, Name FROM Genre, range(2) t(n) ORDER BY Name LIMIT 1", "ties"),
        ("misspelt", "SELECT Nme FROM Genre", "does not run"),
    ],
)
def test_a_reference_that_cannot_be_tested_fairly_is_named(root, name, query, cause):
    exercise = exercise_with(root, name, query)
    if cause is None:  # a tie between equal rows, or a query that sqlglot cannot follow
        assert len(list(Samples(exercise, Random(0)).typical())) > 1
        return
    with pytest.raises(BankError, match=cause):
        list(Samples(exercise, Random(0)).typical())


def test_two_databases_may_share_the_name_of_a_table(root, tmp_path, grade):
    (tmp_path / "genre.csv").write_text("id,mood\n1,calm\n2,loud\n3,calm\n", encoding="utf-8")
    import_database(tmp_path / "genre.csv", root, "moods")
    calm = exercise_with(root, "calm", "SELECT id FROM genre WHERE mood = 'calm'", "moods")
    names = exercise_with(root, "names", "SELECT Name FROM Genre")
    assert [grade(each, each.solution).score for each in (calm, names)] == [1, 1]
    prompt = SampleDatabase(Bank(root), None)
    counts = [next(prompt.run(f"SELECT count(*) FROM {name}.genre")) for name in ("moods", "store")]
    assert [table.rows for table in counts] == [[["3"]], [["6"]]]
    with pytest.raises(QueryError, match=r"moods\.genre"):
        list(prompt.run("SELECT mood FROM genre"))
    with pytest.raises(QueryError, match="disabled"):
        list(prompt.run(f"FROM read_csv({literal(str(tmp_path / 'genre.csv'))})"))


@pytest.mark.slow
def test_from_a_file_to_a_bundle_and_an_autograder(dsdrill, tmp_path):
    source = make_store(tmp_path / "My Store.sqlite", orders=200)
    query = "SELECT Title FROM Track WHERE GenreId = 2 ORDER BY Seconds DESC"
    made = dsdrill("author", "new", "jazz", "--sql", "--database", source, "--bank", "bank")
    assert made.returncode == 0, made.stderr
    scaffold(tmp_path / "bank", "other", "my_store", "sql")
    source.unlink()
    (tmp_path / "bank/solutions/sql/jazz.sql").write_text(query, encoding="utf-8")
    chosen = ["--bank", "bank", "--exercises", "jazz,other"]
    assert dsdrill("release", *chosen, "--out", "hw").returncode == 0
    answer = tmp_path / "hw/jazz.sql"
    stub = answer.read_text(encoding="utf-8")
    assert "Sort the rows by Seconds DESC." in stub
    assert "GenreId = 2" not in stub
    counted = dsdrill("sql", "jazz", "-c", 'SELECT count(*) FROM "Order"', cwd=answer.parent)
    assert counted.stdout.split()[-1] == "200"
    for text, status in (query, 0), (query.replace("= 2", "> 1"), 1):
        answer.write_text(stub + text, encoding="utf-8")
        assert dsdrill("check", "jazz", cwd=answer.parent).returncode == status
    answer.write_text(stub + query.replace("WHERE GenreId = 2", ""), encoding="utf-8")
    assert "GenreId" in dsdrill("check", "jazz", cwd=answer.parent).stdout  # which it forgot
    assert dsdrill("gradescope", *chosen).returncode == 0  # which grades the references on its copy
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        assert sum(name.endswith("my_store.duckdb") for name in archive.namelist()) == 1
        assert len(json.loads(archive.read("settings.json"))["points"]) == 2
