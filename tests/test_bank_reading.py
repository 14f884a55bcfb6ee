"""A bank is read quickly: by a compiled parser, and no further than is needed."""

import subprocess
import sys
import tomllib

from grader.bank import Bank, catalogue
from grader.bank.reading import parse_toml


def test_both_parsers_read_the_bundled_files_alike(bank):
    paths = [*bank.root.glob("exercises/**/*.toml"), *bank.root.glob("sql/**/*.toml")]
    assert len(paths) > len(bank.topics)
    for path in paths:
        text = path.read_text(encoding="utf-8")
        assert parse_toml(text) == tomllib.loads(text), path


def test_a_released_notebook_needs_no_tomli():
    script = (
        "import sys; sys.modules['tomli'] = None; from grader.bank import Bank; "
        "print(Bank().find('merge_sort').id)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert printed.strip() == "sorting/merge_sort"


def test_a_topics_quiz_is_read_alone_and_once(monkeypatch):
    read, parse, bank = [], catalogue.read_toml, Bank()
    monkeypatch.setattr(catalogue, "read_toml", lambda *how: read.append(how[0]) or parse(*how))
    for _ in range(2):
        assert {question.topic for question in bank.questions_on("causal")} == {"causal"}
    assert read == [bank.root / "exercises/causal/quiz.toml"]


def test_a_query_in_pandas_keeps_the_suite_that_was_released(bank):
    released = bank.find("top_earners").with_visible_suite()
    in_pandas = released.in_language("pandas")
    assert in_pandas.suite_path == bank.root / "tests/visible/sql/test_top_earners.py"
    assert in_pandas.solution_path == bank.root / "solutions/sql/top_earners.py"
