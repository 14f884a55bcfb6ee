"""Imports point one way, and only the lowest layers know which languages there are."""

import ast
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
