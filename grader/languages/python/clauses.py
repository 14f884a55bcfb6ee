"""Reads Python exactly, as statements. Comments, docstrings and annotations are left out."""

import ast
import builtins
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.languages.analysis import NAME, Clause

_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
_NAME_FIELDS = ("id", "arg", "name")
_NOT_COMPARED = ("annotation", "returns", "type_comment", "kind", *_BLOCKS)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BLOCK_OPENER = re.compile(r"\s*(else|finally)\s*:")


def read_clauses(tree: ast.Module, text: str, given_names: Collection[str]) -> list[Clause]:
    reader = _PythonReader(text.split("\n"), _own_names(tree).difference(given_names))
    return list(reader.block(tree.body, ()))


def _own_names(tree: ast.Module) -> set[str]:
    """Those that could be changed throughout without changing what the code does."""
    own, fixed = set(), set(vars(builtins))
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                own.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                own.add(name)
            case ast.keyword(arg=str(name)):
                fixed.add(name)
            case ast.alias():
                fixed.add(node.asname or node.name)
        if isinstance(node, ast.ClassDef):  # its members are reached as attributes
            members = (part for part in node.body if isinstance(part, _DEFINITIONS))
            fixed.update(member.name for member in members)
    return own - fixed


class _PythonReader(NamedTuple):
    lines: list[str]
    own_names: set[str]

    def block(self, nodes: list[ast.stmt], within: tuple[str, ...]) -> Iterator[Clause]:
        """`within` is part of each form, since indentation changes what a statement does."""
        for node in nodes:
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue
            blocks = {field: inner for field in _BLOCKS if (inner := getattr(node, field, None))}
            form, names = [*within], list[str]()
            self._flatten(node, form, names)
            lines = _heading_lines(node) if blocks else range(node.lineno, _last_line(node) + 1)
            yield Clause(tuple(form), tuple(names), lines, isinstance(node, _DEFINITIONS))
            for field, inner in blocks.items():
                if field in ("orelse", "finalbody") and (line := self._opener_of(inner[0])):
                    yield Clause((*form, field), tuple(names), range(line, line + 1))
                yield from self.block(inner, (*within, type(node).__name__, field))

    def _flatten(self, node: object, form: list[str], names: list[str]) -> None:
        if not isinstance(node, ast.AST | list):
            form.append(repr(node))
            return
        form.append(type(node).__name__)
        fields = ast.iter_fields(node) if isinstance(node, ast.AST) else (("", n) for n in node)
        for field, value in fields:
            if field in _NAME_FIELDS and value in self.own_names:
                form.append(NAME)
                names.append(value)
            elif field not in _NOT_COMPARED or isinstance(node, ast.expr):  # a lambda has a body
                self._flatten(value, form, names)
        form.append(")")

    def _opener_of(self, first: ast.stmt) -> int | None:
        """The line of an `else:` or `finally:`, which has no node of its own."""
        for number in range(first.lineno, 0, -1):
            line = self.lines[number - 1].strip()
            if _BLOCK_OPENER.match(line):
                return number
            if line.startswith("elif") or (number < first.lineno and line and line[0] != "#"):
                break
        return None


def _heading_lines(node: ast.AST) -> range:
    parts = [value for field, value in ast.iter_fields(node) if field not in _BLOCKS]
    nodes = [one for part in parts for one in (part if isinstance(part, list) else [part])]
    inner = [found for one in nodes if isinstance(one, ast.AST) for found in ast.walk(one)]
    first = min(one.lineno for one in (node, *inner) if hasattr(one, "lineno"))
    return range(first, max([getattr(node, "lineno", first), *map(_last_line, inner)]) + 1)


def _last_line(node: ast.AST) -> int:
    return getattr(node, "end_lineno", 0)
