"""Tells which global names a top-level statement touches."""

import ast
import builtins
import dis
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

from grader.languages.python.script import DEFINITIONS, IMPORTS

_FILENAME = re.compile(r"[\w./ -]{1,200}\.[a-z]\w{0,7}")
_READERS = {*vars(builtins), "display"} - {"setattr", "delattr"}
_CHANGERS = {"pop", "popleft", "setdefault", "fit", "register"}  # whose result may be used too


@dataclass(eq=False)
class Statement:
    """One top-level statement, with the names that it reads and writes."""

    cell: int
    node: ast.stmt
    lines: dict[int, str]
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # what its code, once run, may change in place
    sets: set[str] = field(default_factory=set)  # whose attributes or items its code assigns
    files: set[str] = field(default_factory=set)  # the strings in it that look like their names
    overwrites: set[str] = field(default_factory=set)  # names that it must not take from the answer

    @property
    def place(self) -> tuple[int, int]:
        return self.cell, min(self.lines)

    @property
    def defines(self) -> bool:
        return isinstance(self.node, DEFINITIONS)

    @property
    def imports(self) -> bool:
        return isinstance(self.node, IMPORTS)

    @property
    def packages(self) -> set[str]:
        """Those that it imports, unless it does so only when it is called."""
        names = []
        for node in () if self.defines else ast.walk(self.node):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names += [node.module] if node.module else [alias.name for alias in node.names]
        return {name.partition(".")[0] for name in names}

    def mentions(self, pattern: str) -> bool:
        return any(re.search(pattern, line) for line in self.lines.values())

    @property
    def runs(self) -> set[str]:
        """The names that it uses at once, and not only when it is called."""
        if isinstance(self.node, DEFINITIONS):
            now: list[ast.AST] = [*self.node.decorator_list, *getattr(self.node, "bases", ())]
            if isinstance(self.node, ast.ClassDef):
                now += [part for part in self.node.body if not isinstance(part, DEFINITIONS)]
            else:
                now += [*self.node.args.defaults, *filter(None, self.node.args.kw_defaults)]
            return {n.id for part in now for n in ast.walk(part) if isinstance(n, ast.Name)}
        return self.reads


def statement_of(cell: int, node: ast.stmt, lines: dict[int, str], top: CodeType) -> Statement:
    statement = Statement(cell, node, lines)
    rebinds = set()
    for code in _with_nested(top):
        for step in dis.get_instructions(code):
            if step.opname == "STORE_GLOBAL":
                rebinds.add(step.argval)
            elif step.opname in ("STORE_NAME", "DELETE_NAME") and code is top:
                statement.writes.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"):
                statement.reads.add(step.argval)
    parts = list(ast.walk(node))
    assigned = {name for part in parts for name in _set_by(part)}
    changed = assigned | {name for part in parts for name in _changed_by(part)}
    statement.sets = assigned & statement.reads
    values = (part.value for part in parts if isinstance(part, ast.Constant))
    statement.files = {v for v in values if isinstance(v, str) and _FILENAME.fullmatch(v)}
    statement.changes = changed & statement.reads | rebinds
    if not statement.defines:
        statement.writes |= rebinds
    if isinstance(statement.node, ast.Assign):  # Tree.fit = fit
        statement.writes.update(_roots(*statement.node.targets))
    return statement


def _set_by(node: ast.AST) -> Iterator[str]:
    match node:
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            yield from _roots(node)
        case ast.Call(ast.Name("setattr" | "delattr"), [owner, *_]):
            yield from _roots(owner)


def _changed_by(node: ast.AST) -> Iterator[str]:
    match node:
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
        case ast.Expr(ast.Call(func=ast.Name(name))) if name not in _READERS:
            yield name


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
