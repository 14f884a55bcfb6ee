"""A query is run on all databases at once only where that cannot change what it is told."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.bank.databases import inserts
from grader.judge import Judge
from grader.languages.sql import combined, database
from grader.languages.sql.program import SqlProgram
from grader.model.submission import Schema
from grader.runner import codec
from grader.runner.host.launch import open_launcher
from grader.runner.protocol import Call

SCHEMA = Schema(
    "combining", 'CREATE TABLE t (a INTEGER, b INTEGER); CREATE TABLE u (a INTEGER, "S s" VARCHAR)'
)
COMBINED = [
    ("SELECT count(*) + 1 AS n, max(b) FROM t", ()),
    ("SELECT count(*) FROM t HAVING count(*) = 0", ()),
    ("SELECT a, a FROM t WHERE b NOT IN (SELECT a FROM u)", ()),
    ('SELECT t.a, count("S s") FROM t LEFT JOIN u USING (a) GROUP BY ALL', ()),
    ("SELECT a, (SELECT count(*) FROM u WHERE u.a = t.b) AS n FROM t ORDER BY n DESC", ("n",)),
    ("SELECT a, rank() OVER (ORDER BY b) AS r FROM t ORDER BY a NULLS FIRST, 2", ("a", "r")),
    ("WITH t AS (FROM t WHERE b > 0) SELECT a FROM t EXCEPT SELECT a FROM U -- the end", ()),
    ("SELECT DISTINCT 1.0 * a / 2 AS half FROM t WHERE NOT EXISTS (FROM u) ORDER BY 1", ("half",)),
]
ONE_BY_ONE = [
    ("SELECT a FROM t ORDER BY a LIMIT 1", ()),
    ("SELECT a, b FROM t", ("b",)),
    ("SELECT a FROM t ORDER BY b", ("a",)),
    ("SELECT (SELECT a FROM u WHERE u.a = t.a) FROM t", ()),
    ("SELECT (SELECT max(a) FROM u GROUP BY a) FROM t", ()),
    ('SELECT "S s"::INTEGER FROM u WHERE false', ()),
    ("SELECT a * b FROM t", ()),
    ("SELECT a, count(*) FROM t GROUP BY ROLLUP (a)", ()),
    ("SELECT a FROM combining.t", ()),
    ("SELECT count(*) FROM duckdb_tables", ()),
    ("WITH RECURSIVE r AS (SELECT 1 AS a UNION SELECT a FROM r) FROM r", ()),
    ("SELECT a AS dsdrill_database FROM t", ()),
]
CELLS = st.none() | st.integers(0, 2)
DATABASES = st.fixed_dictionaries(
    {
        "t": st.lists(st.fixed_dictionaries({"a": CELLS, "b": CELLS}), max_size=5),
        "u": st.lists(
            st.fixed_dictionaries({"a": CELLS, "S s": st.sampled_from([None, "", "NULL", "it's"])}),
            max_size=3,
        ),
    }
)
TWO = [{"t": [{"a": 1, "b": n}], "u": [{"a": n, "S s": "x"}]} for n in (1, 2)]


def replies(query, order, databases):
    """For each database, the reply that may be prefetched, and the one that may not."""
    scripts = [str(inserts(one)) for one in databases]
    database.preload(SCHEMA, scripts)
    combined.load(SCHEMA, combined.combine(SCHEMA, scripts))
    program = SqlProgram(query, SCHEMA)
    assert program.load().can_prefetch
    program.prefetch()
    for packed in (pickle.dumps(((script,), {})) for script in scripts):
        yield [program.call(Call("", packed, ordered_by=by)) for by in (order, None)]


def essence(reply, order):
    names, rows = codec.decode(reply.value)
    return names, sorted(rows, key=repr), [[row[names.index(n)] for n in order] for row in rows]


@pytest.mark.parametrize(("query", "order"), COMBINED)
@settings(max_examples=6)
@given(st.lists(DATABASES, max_size=8))
def test_combined_databases_give_the_rows_of_each_alone(query, order, databases):
    for at_once, alone in replies(query, order, [*databases, *TWO, {}]):
        assert at_once.is_prefetched and not alone.is_prefetched
        assert essence(at_once, order) == essence(alone, order)


@pytest.mark.parametrize(("query", "order"), ONE_BY_ONE)
def test_what_a_plan_could_change_is_run_one_by_one(query, order):
    for reply, _ in replies(query, order, TWO):
        assert not reply.is_prefetched and not reply.error


def test_no_query_can_read_the_combined_tables():
    for reply, _ in replies('FROM main."dsdrill_database t"', (), TWO):
        assert "does not exist" in reply.error.message


def grade_all(judge, exercise, sources):
    return [judge.grade(exercise, exercise.submission(source.encode())) for source in sources]


def test_results_are_those_of_a_judge_that_combines_nothing(judges, method, bank, monkeypatch):
    exercise, judge = bank.find("top_earners"), judges[method]
    variants = judge.suite(exercise, 0).variants
    sources = [exercise.solution, *(variant.code() for variant in variants[:4])]
    judge.warm(exercise)
    shortcuts, repeat = [], "grader.judge.context.TestContext._with_failures_repeated"
    with monkeypatch.context() as patch:
        patch.setattr(repeat, lambda _, cases, calls, got, __: shortcuts.append(got) or got)
        grade_all(judge, exercise, sources[:1])
    assert shortcuts
    warm = grade_all(judge, exercise, sources)
    monkeypatch.setattr(repeat, None)
    with open_launcher(method) as launcher:
        assert warm == grade_all(Judge(launcher, caching=False), exercise, sources)


@pytest.mark.parametrize(
    "fault",
    [
        'DELETE FROM "dsdrill_database employees"',
        "CREATE TABLE done AS SELECT error('refused')",
        "CREATE TABLE done AS SELECT count(*) FROM range(10_000_000_000_000) WHERE range % 7 = 9",
    ],
    ids=["wrong rows", "an error", "no end"],
)
def test_a_fault_of_the_combined_query_fails_no_right_answer(bank, monkeypatch, fault):
    exercise, combine = bank.find("top_earners"), combined.combine

    def faulty(*arguments):
        tables = combine(*arguments)
        return tables._replace(script=tables.script + fault)

    monkeypatch.setattr(combined, "combine", faulty)
    with open_launcher("spawn") as launcher:
        (judge := Judge(launcher)).warm(exercise)
        (result,) = grade_all(judge, exercise, [exercise.solution])
    assert (result.status, result.is_repeatable) == ("passed", True)
