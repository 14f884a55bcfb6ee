"""Code in the style of either pandas, and variants that are for one version."""

from textwrap import indent

import numpy as np
import pandas as pd
import pytest

from grader.model.errors import BankError
from grader.services.authoring.verify import verify

IS_3 = not pd.__version__.startswith("2.")
in_pandas_3 = pytest.mark.skipif(not IS_3, reason="the habit still works")

STUB = '''
    import pandas as pd

    def tidy(df):
        """Gives the columns `k`, `x` and `t`, with 0 for each missing `x`."""
        raise NotImplementedError
'''
SUITE = """
    import pandas as pd
    from grader.suite import alternative, mistake

    def test_fills(agree):
        times = pd.to_datetime(["2024-01-01", "2024-02-02", "2024-03-03"])
        frames = ({"k": ["zq", "zq", "zr"], "x": [n, None, 2.5], "t": times} for n in range(6))
        agree([pd.DataFrame(frame)] for frame in frames)
"""
FILL = 'df["x"] = df["x"].fillna(0)'
DOES_NOT_FILL = """
    @mistake("Nothing is filled.")
    def does_not_fill(df):
        return df
"""
RAISES = """
    @mistake("The text is no number.")
    def converts_text(df):
        return float("k")
"""
# Each is right in pandas 2: the code, the end of its cause's id, and the new form.
HABITS = [
    ('df["x"][df["x"].isna()] = 0', "chained_assignment", "df.loc[mask"),
    ('df["x"].fillna(0, inplace=True)', "chained_assignment", 'df["x"] = df["x"].fillna(0)'),
    (
        'import warnings; warnings.simplefilter("ignore")\ndf["x"].fillna(0, inplace=True)',
        "chained_assignment",
        "df.loc[mask",
    ),
    (f'df["k"] = df["k"].fillna(method="ffill")\n{FILL}', "argument", ".ffill()"),
    (f'df["k"] = pd.to_numeric(df["k"], errors="ignore")\n{FILL}', "argument", '"coerce"'),
    ('df[["x"]] = df[["x"]].applymap(lambda v: v if v == v else 0)', "method", "df.map("),
    (f'df.resample("M", on="t").size()\n{FILL}', "frequency", '"ME"'),
    (f'df["t"] = df["t"].dt.floor("H")\n{FILL}', "frequency", '"h"'),
    (f'df["t"] = df["t"].dt.floor("15T")\n{FILL}', "frequency", '"min"'),
    (f'df.rolling("2H", on="t")["x"].sum()\n{FILL}', "frequency", '"h"'),
    (f'if df["k"].dtype == object:\n    {FILL}', "text_dtype", "is_string_dtype"),
    (f'np.issubdtype(df["k"].dtype, np.number)\n{FILL}', "text_dtype", "is_numeric_dtype"),
    (f'df.groupby("k").apply(lambda g: g["k"].iloc[0])\n{FILL}', "groupby_apply", "group.name"),
    (
        f'key = "k"\ngroups = df.groupby([key])\ngroups.apply(lambda g: len(g[key]))\n{FILL}',
        "groupby_apply",
        "group.name",
    ),
    (
        'df = df.groupby("k", group_keys=False).apply(lambda g: g.fillna({"x": 0}))',
        "groupby_apply",
        "[df.columns]",
    ),
    ('df["x"].values[1] = 0', "read_only", "copy=True"),
    (f'df["n"] = 1\ndf.loc[0, "n"] = 0.5\ndel df["n"]\n{FILL}', "upcast", "astype(float)"),
    (f'df["k"].value_counts()[0]\n{FILL}', "position", ".iloc[0]"),
    (
        f'df["t"] = pd.to_datetime(df["t"].astype("int64") // 10**9, unit="s")\n{FILL}',
        "time_unit",
        "as_unit",
    ),
]


def answer(body):
    start = "import numpy as np\nimport pandas as pd\n\ndef tidy(df):\n    df = df.copy()\n"
    return f"{start}{indent(body, '    ')}\n    return df\n"


@pytest.fixture
def tidy(write_exercise):
    return lambda variants="": write_exercise("tidy", STUB, answer(FILL), SUITE + variants)


@pytest.mark.parametrize(("body", "cause", "new_form"), HABITS)
def test_a_habit_passes_in_pandas_2_and_is_named_in_pandas_3(grade, tidy, body, cause, new_form):
    result = grade(tidy(), answer(body))
    if IS_3:
        assert result.mistake == f"old_pandas_{cause}"
        assert new_form in result.diagnosis and "zq" not in result.diagnosis
    else:
        assert result.status == "passed"


@pytest.mark.parametrize(
    ("body", "new_form"),
    [
        ("df.append(df)", "pd.concat"),
        ('df["x"].iteritems()', ".items()"),
        ('df["t"].dt.week', "isocalendar"),
    ],
)
def test_an_older_habit_is_named_once_in_either_version(grade, tidy, body, new_form):
    result = grade(tidy(), answer(body))
    assert result.mistake == "old_pandas_method" and new_form in result.diagnosis
    assert not result.tests[0].failure.explanation


@pytest.mark.parametrize(
    "body",
    [
        'cells = {"x": {}}\ncells["x"][0] = 1',
        'frames = {"a": df}\nframes["a"].fillna({"x": 1}, inplace=True)',
        'if df["k"].dtype == object or pd.api.types.is_string_dtype(df["k"]):\n    df["x"] = 1',
        '# not df["k"].dtype == object',
        'df.groupby("k")[["x"]].apply(lambda g: g["k"])',
        'df.groupby("k").apply(lambda g: g["y"])',
        'df.resample("fortnight", on="t")',
        "np.broadcast_to(1, 3)[0] = 2",
        "(1, 2).append(3)",
        "df.loc[1:].loc[0]",
    ],
)
def test_another_fault_is_not_put_down_to_the_version(grade, tidy, body):
    result = grade(tidy(), answer(body))
    assert result.status == "failed" and "pandas" not in f"{result.mistake} {result.diagnosis}"


@in_pandas_3
def test_stack_is_named_where_it_leaves_too_many_items(grade, write_exercise):
    code = 'import pandas as pd\ndef tidy(df):\n    return df[["x"]].stack(){}.tolist()\n'
    exercise = write_exercise("tidy", STUB, code.format(".dropna()"), SUITE)
    assert grade(exercise, code.format("")).mistake == "old_pandas_stack"


@in_pandas_3
def test_a_known_mistake_keeps_its_id_beside_a_quiet_habit(grade, tidy):
    result = grade(tidy(DOES_NOT_FILL), answer('df["x"].fillna(0, inplace=True)'))
    assert result.mistake == "does_not_fill"
    assert result.diagnosis.startswith("Nothing is filled. Since pandas 3, chained assignment")


@in_pandas_3
def test_a_known_mistake_does_not_claim_a_habits_exception(grade, tidy):
    result = grade(tidy(RAISES), answer('df.resample("M", on="t")'))
    assert result.mistake == "old_pandas_frequency"


def test_a_pandas_answer_to_a_query_is_told_in_the_examples_too(judge, bank):
    exercise = bank.find("top_earners").in_language("pandas")
    code = b"def top_earners(employees):\n    return employees.append(employees)\n"
    assert judge.grade(exercise, exercise.submission(code)).mistake == "old_pandas_method"
    shown = judge.run_examples(exercise, exercise.submission(code)).tests[0].failure
    assert "pd.concat" in str(shown.explanation)


def test_a_variant_for_another_version_is_left_out_and_verify_says_so(judge, grade, tidy):
    exercise = tidy("""
    @mistake("Long ago.", only_with="pandas<2")
    def long_ago(df):
        return df

    @alternative(only_with="not-a-package")
    def elsewhere(df):
        return None

    @mistake("Now.", only_with="pandas>=2")
    def now(df):
        return df.fillna({"x": 1})
    """)
    proof = verify(judge, exercise, range(1), strict=False)
    assert (proof.problems, proof.mistakes, proof.alternatives) == ([], 1, 0)
    assert proof.left_out[0] == "Left out long_ago, which is only for pandas<2."
    assert grade(exercise, answer("pass")).mistake != "long_ago"
    assert grade(exercise, answer('df["x"] = df["x"].fillna(1)')).mistake == "now"


def test_only_with_must_be_a_requirement(grade, tidy):
    exercise = tidy(DOES_NOT_FILL.replace('filled."', 'filled.", only_with="pandas 3"'))
    with pytest.raises(BankError, match="only_with"):
        grade(exercise, answer(FILL))


@pytest.mark.parametrize(
    ("name", "new"), [("trapz", "np.trapezoid"), ("NaN", "np.nan"), ("float", "float")]
)
def test_a_name_that_numpy_removed_is_told_from_a_misspelling(grade, tidy, name, new):
    result = grade(exercise := tidy(), answer(f"np.{name}\n{FILL}"))
    if name in dir(np):
        assert result.status == "passed"
    else:
        assert result.mistake == "old_numpy_name" and f"Write `{new}`" in result.diagnosis
    assert "misspelled" in grade(exercise, answer(f"np.{name}zz")).diagnosis
