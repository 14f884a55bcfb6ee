"""Splits a notebook's cell into statements, and tells which global names each one touches."""

import ast
import builtins
import dis
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from inspect import CO_COROUTINE
from types import CodeType

_MAGIC_LINE = r"(?:[\w, ]+= *)?[%!](?:\\\n|.)*|[\w.*]+\?\?? *$|\?.*"
_MAGIC = re.compile(rf"([ \t]*+)(?:([\w, ]+= *|)%time +(?=\w)|{_MAGIC_LINE})", re.M)
_PIECE = re.compile(r"""\#.*|(?s:('''|\"\"\"|'|")(?:\\.?|(?!\1).)*+\1?|\\.|\w+|.)""")
_SETTING = re.compile(r"__future__|import \*|setrecursionlimit|set_option|seterr")
_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_READERS = {*vars(builtins), "display"} - {"setattr", "delattr"}
_CHANGERS = {"pop", "popleft", "setdefault", "fit", "register"}  # whose result may be used too


@dataclass(eq=False)
class Statement:
    """One top-level statement of a notebook, with the names that it reads and writes."""

    cell: int
    node: ast.stmt
    lines: dict[int, str]
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # what its code, once run, may change in place

    @property
    def defines(self) -> bool:
        return isinstance(self.node, _DEFINITIONS)

    @property
    def imports(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_setting(self) -> bool:
        first = next(iter(self.lines.values()))
        return isinstance(self.node, ast.Expr | ast.ImportFrom) and bool(_SETTING.search(first))

    @property
    def runs(self) -> set[str]:
        """The names that it uses at once, and not only when it is called."""
        if isinstance(self.node, _DEFINITIONS):
            return set(_roots(*self.node.decorator_list))
        return self.reads


def statements_of(cell: int, text: str, most: int) -> list[Statement]:
    """Raises what `compile` does, if Jupyter could not run the cell either."""
    with warnings.catch_warnings(action="ignore"):  # about escapes in the learner's strings
        try:
            body = ast.parse(text).body
        except SyntaxError:
            text = "".join(_without_magics(textwrap.dedent(text)))
            body = ast.parse(text).body
        lines = text.encode("utf-8").split(b"\n")  # columns are counted in bytes
        found = []
        for node in body[:most]:
            module = ast.Module([node], [])
            code = compile(module, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True)
            if not code.co_flags & CO_COROUTINE:  # only Jupyter can await outside a function
                found.append(_statement(Statement(cell, node, _own_lines(node, lines)), code))
        return found


def _without_magics(text: str) -> Iterator[str]:
    """A line that starts with % is no magic inside brackets or a string."""
    at, depth, piece = 0, 0, "\n"
    while True:
        if piece == "\n" and depth <= 0 and (magic := _MAGIC.match(text, at)):
            yield (
                magic[1] + ("pass" if magic[2] is None else magic[2]) + "\n" * magic[0].count("\n")
            )
            at = magic.end()
        if not (found := _PIECE.match(text, at)):
            return
        piece, at = found[0], found.end()
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        yield piece


def _own_lines(node: ast.stmt, lines: list[bytes]) -> dict[int, str]:
    """Without the statements that share a line with it."""
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    own = lines[first - 1 : node.end_lineno]
    own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]
    return {at: line.decode("utf-8") for at, line in enumerate(own, first)}


def _statement(statement: Statement, top: CodeType) -> Statement:
    rebinds = set()
    for code in _with_nested(top):
        for step in dis.get_instructions(code):
            if step.opname == "STORE_GLOBAL":
                rebinds.add(step.argval)
            elif step.opname == "STORE_NAME" and code is top:
                statement.writes.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"):
                statement.reads.add(step.argval)
    changed = {name for node in ast.walk(statement.node) for name in _changed_by(node)}
    statement.changes = changed & statement.reads | rebinds
    if not statement.defines:
        statement.writes |= rebinds
    if isinstance(statement.node, ast.Assign):  # Tree.fit = fit
        statement.writes.update(_roots(*statement.node.targets))
    return statement


def _changed_by(node: ast.AST) -> Iterator[str]:
    match node:
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            yield from _roots(node)
        case ast.Assign(value=ast.Name() | ast.Attribute() | ast.Subscript() as shared):
            yield from _roots(shared)
        case ast.For(iter=shared):  # its body may change the items
            yield from _roots(shared, *getattr(shared, "args", ()))
        case ast.Call(func=ast.Name(name)) if name not in _READERS:
            yield from _roots(*node.args, *(keyword.value for keyword in node.keywords))
        case ast.Call(func=ast.Attribute(attr=method)) if method in _CHANGERS:
            yield from _roots(node)
        case ast.Expr(ast.Call(func=ast.Attribute()) as call):  # called only for its effect
            yield from _roots(call, *call.args)


def _roots(*nodes: ast.AST) -> Iterator[str]:
    """The `a` of each `a.b[c].d()`."""
    for node in nodes:
        while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
            node = node.func if isinstance(node, ast.Call) else node.value
        if isinstance(node, ast.Name):
            yield node.id


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)
