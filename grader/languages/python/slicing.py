"""Picks out the statements of a notebook that an answer needs.

The rest (trials, plots, downloads, other exercises) is never run, so it cannot fail the answer.
"""

import ast
import builtins
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from grader.languages.python.statements import Statement, statements_of
from grader.languages.source import Source, unreadable
from grader.model.message import Text, message, tr
from grader.model.results import Failure

_MOST_STATEMENTS = 5000
_MAY_BE_CALLABLE = ast.Name | ast.Attribute | ast.Subscript | ast.Lambda | ast.Call | ast.IfExp
_PLAIN = ast.Constant | ast.BinOp | ast.UnaryOp | ast.Tuple | ast.operator | ast.unaryop | ast.Load


def slice_for(
    wanted: Collection[str],
    cells: Mapping[int, str],
    asks_for: Callable[[str], Collection[str]] = lambda _: (),
) -> Source | Failure:
    """`asks_for` gives the names that the exercise of some name wants written."""
    statements, broken = _read(cells)
    if len(statements) > _MOST_STATEMENTS:
        return unreadable(
            message("The notebook is past the limit of {n:,} statements.", n=_MOST_STATEMENTS)
        )
    if not any(statement.writes & set(wanted) for statement in statements):
        definition = re.compile(rf"(def|class) +({'|'.join(wanted)})\b")
        for number in reversed(broken):
            if definition.search(cells[number]):
                return unreadable(message("Cell {n}, {why}.", n=number, why=broken[number]))
        # So that a misspelt name can be pointed out.
        wanted = {name for s in statements if s.defines for name in s.writes}
    _disown_overwrites(set(wanted), statements)
    _disown_other_work(set(wanted), statements, asks_for)
    kept = _needed(set(wanted), statements)
    lines = [((s.cell, at), line) for s in statements if s in kept for at, line in s.lines.items()]
    if any("display" in statement.reads for statement in kept):  # a builtin in Jupyter
        lines.insert(0, (lines[0][0], "display = print"))
    notes: list[Text] = [
        message("Cell {n} was skipped, for an error in {why}.", n=number, why=why)
        for number, why in broken.items()
    ]
    idle = ", ".join(map(str, sorted({s.cell for s in statements} - {s.cell for s in kept})))
    if "," in idle:
        notes.append(message("Cells {n} were skipped, as the answer needs nothing there.", n=idle))
    elif idle:
        notes.append(message("Cell {n} was skipped, as the answer needs nothing there.", n=idle))
    return Source("".join(f"{line}\n" for _, line in lines), [place for place, _ in lines], notes)


def helpers_in(cells: Mapping[int, str]) -> set[str]:
    """The names that other functions and classes use."""
    return {name for s in _read(cells)[0] if _is_work(s) for name in s.reads - s.writes}


def fault_in(text: str) -> str | None:
    """Where and why a cell cannot be run."""
    return _read({1: text})[1].get(1)


def _read(cells: Mapping[int, str]) -> tuple[list[Statement], dict[int, str]]:
    statements: list[Statement] = []
    broken = {}
    for number, text in cells.items():
        try:
            statements += statements_of(number, text, _MOST_STATEMENTS + 1 - len(statements))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cause = getattr(error, "msg", "") or tr("it cannot be compiled")
            line = getattr(error, "lineno", None) or 1
            broken[number] = tr("line {line}: {what}", line=line, what=cause)
    return statements, broken


def _disown_overwrites(wanted: set[str], statements: list[Statement]) -> None:
    """A trial often spoils a name, as `gini = gini(labels)` and `sum = 0` do."""
    trying = _with_users(wanted, statements)
    functions: set[str] = set()
    variables: set[str] = set()
    is_answered = False
    for statement in statements:
        if statement.defines:
            functions |= statement.writes
            if statement.writes & wanted and not is_answered:
                is_answered = True
                functions |= vars(builtins).keys() - variables
        elif statement.imports:  # the library's version, to compare with
            statement.writes -= functions & wanted
        else:
            if is_answered:
                overwritten = statement.writes & functions
                statement.writes -= {name for name in overwritten if _spoils(statement, name)}
            if isinstance(statement.node, ast.For | ast.While) and statement.reads & trying:
                statement.writes -= variables  # an experiment that resets a counter
            variables |= statement.writes
            functions -= statement.writes - wanted


def _spoils(statement: Statement, name: str) -> bool:
    """Whether it puts a mere value in the place of a function."""
    node = statement.node
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return isinstance(node, ast.For | ast.While | ast.AugAssign)
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    if isinstance(target, ast.Attribute | ast.Subscript):
        return False
    calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
    return not isinstance(node.value, ast.Lambda) and (
        hasattr(builtins, name)
        or not isinstance(node.value, _MAY_BE_CALLABLE)
        or any(isinstance(called, ast.Name) and called.id == name for called in calls)
    )


def _disown_other_work(
    wanted: set[str], statements: list[Statement], asks_for: Callable[[str], Collection[str]]
) -> None:
    """Work further down may have a `predict` or a `best_split` of its own."""
    needed = _with_sources((s for s in statements if s.writes & wanted), _writers(statements))
    others = {s for s in statements if _is_work(s) and s not in needed}
    shared = wanted & {n for s in others for name in s.writes for n in asks_for(name)}
    trying = _with_users(wanted - shared, statements)
    ends = [at for at, s in enumerate(statements) if (s.writes | s.runs) & trying]
    if not ends:
        return
    earlier, later = statements[: ends[-1] + 1], statements[ends[-1] + 1 :]
    if not (works := [statement for statement in later if statement in others]):
        return
    theirs = _with_sources(works, _writers(later))
    taken = (shared | {name for s in theirs for name in s.reads}) - (wanted - shared)
    bound = {name for s in earlier if not _is_placeholder(s.node) for name in s.writes}
    for statement in later:
        is_close = statement.cell == earlier[-1].cell or statement.writes & wanted
        is_ours = is_close and statement.cell < works[0].cell
        if not is_ours and (statement.defines or not statement.writes & statement.reads):
            statement.writes -= bound & taken
        if not _is_placeholder(statement.node):
            bound |= statement.writes


def _is_placeholder(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=ast.Constant(None) | ast.List([]) | ast.Dict([])):
            return True
    return False


def _is_work(statement: Statement) -> bool:
    return statement.defines and not re.search("test|check", "".join(statement.writes), re.I)


def _needed(wanted: set[str], statements: list[Statement]) -> set[Statement]:
    writers, trying = _writers(statements), _with_users(wanted, statements)
    roots = [s for s in statements if s.is_setting or s.writes & wanted]
    kept = _with_sources(roots, writers)
    if any(statement.reads & {"eval", "globals"} for statement in kept):
        kept = _with_sources([*kept, *(s for s in statements if s.defines or s.imports)], writers)
    # `TABLE.append(1)` or `setup()` may fill a variable, but a trial of the answer is no set-up.
    candidates = [s for s in statements if not s.runs & trying or s.defines]
    for _ in range(3):  # as far as an alias of an alias
        used = {name for statement in kept for name in statement.reads | statement.writes}
        mutable = {name for name in used if any(map(_is_mutable, writers.get(name, ())))}
        changing = (s for s in statements if s.defines and _sets_up(s, used, mutable))
        changers = _with_users({name for s in changing for name in s.writes}, statements)
        set_up = [
            s
            for s in candidates
            if s.runs & changers or (s.runs if s.defines else s.changes) & s.changes & mutable
        ]
        kept = _with_sources([*kept, *set_up], writers)
    return kept


def _sets_up(function: Statement, used: set[str], mutable: set[str]) -> bool:
    declared = (part.names for part in ast.walk(function.node) if isinstance(part, ast.Global))
    return bool(function.changes & mutable) or any(used.intersection(names) for names in declared)


def _is_mutable(statement: Statement) -> bool:
    """Whether what it binds is worth following. Every plot changes a module."""
    if isinstance(node := statement.node, ast.Assign | ast.AnnAssign) and node.value:
        return not all(isinstance(part, _PLAIN) for part in ast.walk(node.value))
    if isinstance(node, ast.FunctionDef):
        return bool(node.decorator_list)
    return not statement.imports


def _writers(statements: Sequence[Statement]) -> dict[str, list[Statement]]:
    writers: dict[str, list[Statement]] = {}
    for statement in statements:
        for name in statement.writes:
            writers.setdefault(name, []).append(statement)
    return writers


def _with_sources(
    roots: Iterable[Statement], writers: Mapping[str, list[Statement]]
) -> set[Statement]:
    found, pending = set(), list(roots)
    names: set[str] = set()
    while pending:
        found.add(statement := pending.pop())
        for name in statement.reads - names:
            names.add(name)
            pending += writers.get(name, ())
    return found


def _with_users(names: set[str], statements: list[Statement]) -> set[str]:
    """The names, and those of the functions and classes that use them, however indirectly."""
    users: dict[str, set[str]] = {}
    for statement in statements:
        for name in statement.reads if statement.defines else ():
            users.setdefault(name, set()).update(statement.writes)
    found, pending = set(names), list(names)
    while pending:
        new = users.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
