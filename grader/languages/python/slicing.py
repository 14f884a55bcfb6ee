"""Picks out the top-level statements that may bear on an answer, from their text alone.

A statement is kept if it binds a name that the answer uses, or touches anything of the answer's
that can change. Trials, plots and other exercises are left out, and the caller names them.
"""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from grader.languages.python.script import FUNCTIONS
from grader.languages.python.statements import Statement

_MOST_ROUNDS = 20  # of following aliases, after which everything is kept
_ANY_NAME = {"eval", "exec", "globals", "locals", "vars"}  # code with these may use any name
_ON_THE_PROCESS = {"exit", "quit", "SystemExit", "input", "__import__", "__builtins__"}
# Frames and arrays arrive as arguments, so these matter even to code that does not import them.
_ARRIVING = {"numpy", "pandas"}
_MAY_BE_CALLABLE = ast.Name | ast.Attribute | ast.Subscript | ast.Lambda | ast.Call | ast.IfExp
_PLAIN = ast.Constant | ast.BinOp | ast.UnaryOp | ast.Tuple | ast.operator | ast.unaryop | ast.Load


def needed_by(
    wanted: Collection[str],
    statements: list[Statement],
    given: Collection[str] = (),
    own_packages: Collection[str] = (),
    asks_for: Callable[[str], Collection[str]] = lambda _: (),
) -> list[Statement]:
    """`given` has the stub's names, and `asks_for` those that the exercise of some name wants."""
    if not any(statement.writes & set(wanted) for statement in statements):
        # So that a misspelt name can be pointed out.
        wanted = {name for s in statements if s.defines for name in s.writes}
    written = {statement: set(statement.writes) for statement in statements}
    _disown_overwrites(set(wanted), statements, set(own_packages))
    _disown_other_work(set(wanted), statements, asks_for)
    for statement in statements:
        statement.overwrites = written[statement] - statement.writes
    kept = _needed(set(wanted), statements, set(given), set(own_packages))
    return [statement for statement in statements if statement in kept]


def helpers_in(statements: Iterable[Statement]) -> set[str]:
    """The names that other functions and classes use."""
    return {name for s in statements if _is_work(s) for name in s.reads - s.writes}


def _disown_overwrites(
    wanted: set[str], statements: list[Statement], own_packages: set[str]
) -> None:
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
        elif statement.imports:
            if not statement.packages & own_packages:  # the library's version, to compare with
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


def _needed(
    wanted: set[str], statements: list[Statement], given: set[str], own_packages: set[str]
) -> set[Statement]:
    writers, trying = _writers(statements), _with_users(wanted, statements)
    others = [statement for statement in statements if not statement.overwrites]
    found = [s for s in statements if s.writes & wanted]
    found += [s for s in others if s.writes & given and (s.defines or s.imports or not s.reads)]
    found += [s for s in others if s.imports and s.mentions(r"__future__|import \*")]
    found += [s for s in others if s.packages & own_packages]
    kept: set[Statement] = set()
    for _ in range(_MOST_ROUNDS):
        kept = _with_sources([*kept, *found], writers)
        bears_on_it = _bearing_on(kept, statements, trying, own_packages)
        found = [s for s in others if s not in kept and bears_on_it(s)]
        if not found:
            return kept
    return {*kept, *others}


def _bearing_on(
    kept: set[Statement], statements: list[Statement], trying: set[str], own_packages: set[str]
) -> Callable[[Statement], bool]:
    """Tells whether another statement may change what the kept ones compute."""
    used = {name for statement in kept for name in statement.reads | statement.writes}
    imported = {name for s in statements if s.imports for name in s.writes}
    state = {n for s in kept if _holds_state(s) or s.packages & own_packages for n in s.writes}
    changeable = state | {n for s in kept if s.defines for n in s.writes}
    packages = {name for statement in kept for name in statement.packages}
    shared = packages | _ARRIVING | sys.stdlib_module_names
    modules = {name for s in statements if s.imports and s.packages & shared for name in s.writes}
    files = {name for statement in kept for name in statement.files}
    changers = {
        name
        for s in statements
        if s.defines
        and (_globals_of(s) & used or s.files & files or s.sets & (changeable | modules))
        for name in s.writes
    }
    touching = _with_users(state | changers, statements)
    setting_up = _with_users(changers - used, statements)
    drawn = [s.place for s in kept if not (s.defines or s.imports) and s.mentions("random")]
    uses_any_name = not _ANY_NAME.isdisjoint(used - {"vars", "locals"})

    def bears_on_it(statement: Statement) -> bool:
        if statement.imports:
            return uses_any_name or bool(statement.packages & packages)
        if statement.defines:
            return uses_any_name or bool(statement.runs & (state | touching - trying))
        if statement.runs & trying:  # a trial of the answer, unless it also sets something up
            sets_up = statement.sets & changeable or statement.runs & setting_up
            return bool(sets_up or statement.changes & state - trying)
        return bool(
            uses_any_name
            or statement.runs & (touching | _ANY_NAME | _ON_THE_PROCESS)
            or statement.changes & modules
            or statement.sets & (changeable | used & imported)
            or statement.files & files
            or (drawn and statement.place < max(drawn) and statement.mentions("random"))
        )

    return bears_on_it


def _globals_of(function: Statement) -> set[str]:
    parts = ast.walk(function.node)
    return {name for part in parts if isinstance(part, ast.Global) for name in part.names}


def _holds_state(statement: Statement) -> bool:
    """Whether what it binds can change afterwards. A module can, but every plot changes one."""
    return not statement.imports and _is_mutable(statement.node)


def _is_mutable(node: ast.AST) -> bool:
    if isinstance(node, FUNCTIONS):
        defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        return bool(node.decorator_list) or any(map(_is_mutable, defaults))
    if isinstance(node, ast.ClassDef):
        return any(
            isinstance(part, ast.Assign | ast.AnnAssign) and part.value for part in node.body
        )
    if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        node = node.value
    return not all(isinstance(part, _PLAIN) for part in ast.walk(node))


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
