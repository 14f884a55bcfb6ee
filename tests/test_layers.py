"""Imports point one way, and only the lowest layers know which languages there are."""

import ast
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "grader"
# Each may import only from itself and those after it.
LAYERS = ["ui", "services", "suite", "judge", "languages", "runner", "bank", "model"]
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path.read_text("utf-8")
    for path in PACKAGE.rglob("*.py")
    if path.parent != PACKAGE or path.stem == "suite"
}


def imports_of(module, source):
    """By statement, relative or not, and by any string that names a module of ours."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(name, names, level):
                base = resolve_name("." * level + (name or ""), module.rpartition(".")[0])
                yield from (f"{base}.{alias.name}" for alias in names)
            case ast.Constant(str(text)) if text.startswith("grader."):
                yield text


def upward_imports(module, source):
    own = LAYERS.index(module.split(".")[1])
    found = (name for name in imports_of(module, source) if name.startswith("grader."))
    return [name for name in found if name.split(".")[1] in LAYERS[:own]]


@pytest.mark.parametrize(
    "line",
    [
        "import grader.ui.cli",
        "import os, grader.judge as judge",
        "from grader import services",
        "from grader import __version__, ui",
        "from grader.languages.sql import rows",
        "from ..ui import cli",
        "from .. import judge",
        "def later():\n    import grader.ui",
        "importlib.import_module('grader.ui.cli')",
        "__import__(f'grader.ui.{name}')",
    ],
)
def test_each_form_of_an_upward_import_is_seen(line):
    assert upward_imports("grader.runner.example", line)


def test_imports_point_one_way():
    assert {name for item in MODULES.items() for name in upward_imports(*item)} == set()


def asks_for_the_language(module, source):
    for name in imports_of(module, source):
        if name.startswith(("grader.languages.python", "grader.languages.sql")):
            yield name
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and node.attr == "has_schema":
            yield node.attr
        if isinstance(node, ast.Compare):
            words = {
                getattr(part, "value", None)
                for part in ast.walk(node)
                if isinstance(part, ast.Constant)
            }
            yield from words & {"sql", ".sql", "python", ".py"}


def test_only_the_languages_and_the_bank_ask_which_language_they_have():
    found = {
        module: asked
        for module, source in MODULES.items()
        if module.split(".")[1] not in ("languages", "bank")
        and (asked := list(asks_for_the_language(module, source)))
    }
    # In `sql` and `author new --sql` the user names it. The sandbox is tried with Python code.
    del found["grader.ui.cli.sql"], found["grader.ui.cli.authoring"]
    assert found == {"grader.judge.judge": ["grader.languages.python.canary.try_sandbox"]}


def test_each_public_class_has_a_name_of_its_own_and_says_what_it_is():
    classes = [
        node
        for source in MODULES.values()
        for node in ast.parse(source).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    ]
    names = Counter(node.name for node in classes)
    assert [name for name in names if names[name] > 1] == []
    assert [node.name for node in classes if not ast.get_docstring(node)] == []
