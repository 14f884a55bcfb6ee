"""Every message can be translated, and nothing that is decided depends on its wording."""

import ast
import json
import runpy
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import mofile
from test_layers import MODULES

ROOT = Path(__file__).parents[1]
ANSWERS = {
    "sample_variance.py": "def sample_variance(v): return sum(x * x for x in v) / len(v)",
    "merge_sort.py": "merge_sort = sorted",
    "entropy.py": "import not_installed",
    "top_earners.sql": "SELECT name FROM employees",
}


def test_each_id_is_a_literal_whose_fields_are_named_and_given():
    faults = []
    for module, source in MODULES.items():
        for call in ast.walk(ast.parse(source)):
            name = getattr(getattr(call, "func", None), "id", None)
            if name not in ("tr", "trn", "message") or module in TRANSLATES_ANY_TEXT:
                continue
            given = {keyword.arg for keyword in call.keywords} | ({"n"} if name == "trn" else set())
            for id in call.args[: 2 if name == "trn" else 1]:
                parts = Formatter().parse(id.value) if isinstance(id, ast.Constant) else [("", "")]
                fields = {field for _, field, *_ in parts if field is not None}
                if "" in fields or (given and None not in given and not fields <= given):
                    faults.append(f"{module}, line {call.lineno}")
    assert faults == []


TRANSLATES_ANY_TEXT = {"grader.model.message", "grader.ui.cli.group"}


@pytest.fixture(scope="module")
def in_brackets(tmp_path_factory):
    """The environment for a language that is English with each message in «»."""
    catalogue = runpy.run_path(str(ROOT / "docs/list_messages.py"))["catalogue"]()
    for entry in filter(lambda entry: entry.id, catalogue):
        entry.string = [f"«{id}»" for id in entry.id] if entry.pluralizable else f"«{entry.id}»"
    folder = tmp_path_factory.mktemp("locale")
    (folder / "xx/LC_MESSAGES").mkdir(parents=True)
    with (folder / "xx/LC_MESSAGES/dsdrill.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    return {"DSDRILL_LOCALE": "xx", "DSDRILL_LOCALE_DIR": str(folder)}


def decided(results):
    """All but the wording."""
    return [
        (one["status"], one["score"], one["mistake"], [test["reason"] for test in one["tests"]])
        for one in results
    ]


def test_help_errors_and_verdicts_are_translated_and_the_verdicts_stay(
    dsdrill, tmp_path, in_brackets
):
    assert "«Grade your answers.»" in dsdrill("--help", **in_brackets).stdout
    assert "«Draw other random cases.»" in dsdrill("check", "--help", **in_brackets).stdout
    assert "«There is no exercise named" in dsdrill("show", "nothing", **in_brackets).stderr
    for name, text in ANSWERS.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    english, other = (
        json.loads(dsdrill("check", "--json", *ANSWERS, **environment).stdout)["exercises"]
        for environment in ({}, in_brackets)
    )
    assert decided(other) == decided(english)
    assert all("«" in one["tests"][0]["message"] for one in other)


def test_a_class_gets_the_same_grades_and_no_hidden_case_in_another_language(
    dsdrill, tmp_path, in_brackets
):
    (tmp_path / "class/ann").mkdir(parents=True)
    for name, text in ANSWERS.items():
        (tmp_path / "class/ann" / name).write_text(text, encoding="utf-8")
    words = ["grade", "class", "--exercises", ",".join(ANSWERS), "--seed", "1", "--no-sandbox"]
    for out, environment in {"en": {}, "xx": in_brackets}.items():
        assert dsdrill(*words, "--out", out, **environment).returncode == 0

    def read(name):
        return (tmp_path / name).read_text(encoding="utf-8")

    assert read("xx/grades.csv") == read("en/grades.csv")
    assert "«Pass rates»" in read("xx/report.html")
    assert "«expected»" in read("xx/instructor-only/ann.html")
    assert "«expected»" not in read("xx/feedback/ann.html")
