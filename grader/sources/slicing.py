"""Picks out the statements of a notebook that an answer needs.

The rest (trials, plots, downloads, other exercises) is never run, so it cannot fail the answer.
"""

import ast
import dis
import re
import textwrap
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import CodeType

from grader.results import Failure
from grader.sources.text import Source, unreadable

_LINE_MAGIC = re.compile(r"^([ \t]*)(?:(?:\w+ *= *)?[%!](?!=).*|[\w.]+\?\??|\?.*)$", re.M)
_SETTING = re.compile(r"__future__|import \*|setrecursionlimit|set_option")
_DECLARATIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


@dataclass(eq=False)
class _Statement:
    cell: int
    lines: dict[int, str]
    declares: bool
    is_setting: bool
    reads: set[str] = field(default_factory=set)
    writes: set[str] = field(default_factory=set)


def slice_for(wanted: Collection[str], cells: Mapping[int, str]) -> Source | Failure:
    statements: list[_Statement] = []
    broken = {}
    for number, text in cells.items():
        try:
            statements += _statements(number, text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cause = getattr(error, "msg", "") or "it cannot be compiled"
            broken[number] = f"line {getattr(error, 'lineno', 1)}: {cause}"
    if not any(statement.writes & set(wanted) for statement in statements):
        definition = re.compile(rf"(def|class) +({'|'.join(wanted)})\b")
        for number in reversed(broken):
            if definition.search(cells[number]):
                return unreadable(f"Cell {number}, {broken[number]}.")
        # So that a misspelt name can be pointed out.
        wanted = {name for s in statements if s.declares for name in s.writes}
    kept = _needed(set(wanted), statements)
    lines = {(s.cell, at): line for s in statements if s in kept for at, line in s.lines.items()}
    notes = [f"Cell {number} was skipped, for an error in {why}." for number, why in broken.items()]
    if idle := sorted({s.cell for s in statements} - {s.cell for s in kept}):
        which = f"Cell {idle[0]} was" if len(idle) == 1 else f"Cells {str(idle)[1:-1]} were"
        notes.append(f"{which} skipped, as the answer needs nothing there.")
    return Source("\n".join(lines.values()) + "\n", list(lines), notes)


def _needed(wanted: set[str], statements: list[_Statement]) -> set[_Statement]:
    writers: dict[str, list[_Statement]] = {}
    for statement in statements:
        for name in statement.writes:
            writers.setdefault(name, []).append(statement)

    def with_sources(roots: Iterable[_Statement]) -> set[_Statement]:
        found, pending = set(), list(roots)
        names: set[str] = set()
        while pending:
            found.add(statement := pending.pop())
            for name in statement.reads - names:
                names.add(name)
                pending += writers.get(name, ())
        return found

    kept = with_sources(s for s in statements if s.is_setting or s.writes & wanted)
    # `TABLE.append(1)` or `setup()` may fill a variable, but a trial of the answer is no set-up.
    variables = {name for s in kept if not s.declares for name in s.writes}
    variables |= {name for s in kept if s.declares for name in s.writes if len(s.writes) > 1}
    touching = _with_users(variables - wanted, statements)
    trying = _with_users(wanted, statements)
    set_up = (s for s in statements if not s.declares and s.reads & touching)
    return kept | with_sources(s for s in set_up if not s.reads & trying)


def _with_users(names: set[str], statements: list[_Statement]) -> set[str]:
    """The names, and those of the functions and classes that use them, however indirectly."""
    users: dict[str, set[str]] = {}
    for statement in statements:
        for name in statement.reads if statement.declares else ():
            users.setdefault(name, set()).update(statement.writes)
    found, pending = set(names), list(names)
    while pending:
        new = users.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found


def _statements(cell: int, text: str) -> list[_Statement]:
    with warnings.catch_warnings(action="ignore"):  # about escapes in the learner's strings
        try:
            body = ast.parse(text).body
        except SyntaxError:
            text = _LINE_MAGIC.sub(r"\1pass", textwrap.dedent(text))
            body = ast.parse(text).body
        lines = text.split("\n")
        return [_statement(cell, node, lines) for node in body]


def _statement(cell: int, node: ast.stmt, lines: list[str]) -> _Statement:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    own = {at: lines[at - 1] for at in range(first, (node.end_lineno or first) + 1)}
    is_setting = isinstance(node, ast.Expr | ast.ImportFrom) and _SETTING.search(own[first])
    statement = _Statement(cell, own, isinstance(node, _DECLARATIONS), bool(is_setting))
    top = compile(ast.Module([node], []), "cell", "exec", dont_inherit=True)
    for code in _with_nested(top):
        for step in dis.get_instructions(code):
            if step.opname == "STORE_GLOBAL" or (step.opname == "STORE_NAME" and code is top):
                statement.writes.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"):
                statement.reads.add(step.argval)
    for target in node.targets if isinstance(node, ast.Assign) else ():
        while isinstance(target, ast.Attribute | ast.Subscript):  # Tree.fit = fit
            target = target.value
        statement.writes |= {target.id} if isinstance(target, ast.Name) else set()
    return statement


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)
