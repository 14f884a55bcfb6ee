"""Cuts a suite down to its visible tests and what they use. Comments are left out too."""

import ast
import builtins
import re
from collections.abc import Collection, Iterable, Iterator
from importlib.util import decode_source
from pathlib import Path

from grader.bank import Exercise
from grader.model.errors import BankError
from grader.model.message import tr

_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
_FIXTURE, _MEMBER = "fixture ", "self."  # before a name that is used in that way
_RUN_UNASKED = re.compile(r"pytestmark|pytest_generate_tests|(setup|teardown)_\w+")
_DECLARES_A_VARIANT = re.compile(r"(\w+\.)*(mistake|alternative)\b")


def excerpt(exercise: Exercise, visible: Collection[str]) -> dict[Path, str]:
    """The suite and its helpers, by their paths. A test is named as `Class.test_method`."""
    trees: dict[Path, ast.Module] = {}
    wanted: dict[Path, set[str]] = {exercise.suite_path: set()}
    pending = [exercise.suite_path]
    while pending:
        path = pending.pop()
        tree = trees[path] = ast.parse(decode_source(path.read_bytes()))
        tests = visible if path == exercise.suite_path else ()
        tree.body = _needed(tree.body, set(wanted[path]), tests)
        for helper, names in _helpers(path, tree):
            if helper not in wanted or not names <= wanted[helper]:
                wanted[helper] = wanted.get(helper, set()) | names
                pending.append(helper)
    for tree in trees.values():
        _wrap_reference(tree, exercise)
    return {path: ast.unparse(tree) + "\n" for path, tree in trees.items()}


def _needed(
    body: list[ast.stmt], names: set[str], tests: Collection[str], is_class: bool = False
) -> list[ast.stmt]:
    kept = [node for node in body if _is_chosen(node, tests) or _is_run_unasked(node)]
    while True:
        names |= _mentioned(kept)
        more = [node for node in body if node not in kept and _provided(node, is_class) & names]
        if not more:
            break
        for node in filter(_is_secret, more):
            why = tr(
                "a visible test uses {name}, which is a hidden test, a mistake or an alternative. "
                "Move what they share into a function of its own"
            )
            raise BankError(why.format(name=getattr(node, "name", "")))
        kept += more
    for node in kept:
        if isinstance(node, ast.ImportFrom | ast.Import) and not _is_run_unasked(node):
            node.names = [alias for alias in node.names if _provided(alias) & names]
    return [node for node in body if node in kept]


def _is_chosen(node: ast.stmt, tests: Collection[str]) -> bool:
    """A class that has a visible test is cut down in the same way."""
    if not isinstance(node, ast.ClassDef):
        return isinstance(node, _FUNCTIONS) and node.name in tests
    own = [name.partition(".")[2] for name in tests if name.startswith(f"{node.name}.")]
    if own:
        node.body = _needed(node.body, set(), own, is_class=True) or [ast.Pass()]
    return bool(own)


def _is_run_unasked(node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.module == "__future__" or node.names[0].name == "*"
    is_autouse = any("autouse=True" in text for text in _decorators(node))
    is_import = isinstance(node, ast.Import)
    return is_autouse or (not is_import and any(map(_RUN_UNASKED.fullmatch, _touched(node))))


def _is_secret(node: ast.stmt) -> bool:
    if any(map(_DECLARES_A_VARIANT.match, _decorators(node))):
        return True
    return isinstance(node, _FUNCTIONS) and node.name.startswith("test_") and not _is_fixture(node)


def _decorators(node: ast.AST) -> list[str]:
    return list(map(ast.unparse, getattr(node, "decorator_list", ())))


def _mentioned(nodes: Iterable[ast.AST]) -> set[str]:
    """The global names that they use. A local name must not bring in a global of that name."""
    names: set[str] = set()
    for node in nodes:
        inner = _mentioned(ast.iter_child_nodes(node))
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                given = {arg.arg for arg in ast.walk(node.args) if isinstance(arg, ast.arg)}
                outside = [node.args, *getattr(node, "decorator_list", ())]
                local = given | _stored([node]) - _declared_global(node)
                inner = inner - local | _mentioned(outside)
                if getattr(node, "name", "").startswith("test_") or _is_fixture(node):
                    inner |= {_FIXTURE + name for name in given}
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                inner = inner - _stored([node]) | _mentioned([node.generators[0].iter])
            case ast.Name(name):
                inner.add(name)
            case ast.Attribute(ast.Name("self" | "cls"), name):
                inner.add(_MEMBER + name)
            case ast.Call(ast.Attribute(attr="usefixtures" | "getfixturevalue"), texts):
                inner |= {f"{_FIXTURE}{getattr(text, 'value', '')}" for text in texts}
        names |= inner
    return names


def _provided(node: ast.AST, is_member: bool = False) -> set[str]:
    """The names that would be wrong without it, as `_mentioned` spells them."""
    names = _touched(node)
    if _is_fixture(node) or isinstance(node, ast.ImportFrom | ast.alias):
        renamed = re.findall(r"name='(\w+)'", "".join(_decorators(node)))
        names |= {_FIXTURE + name for name in (*names, *renamed)}
    return names | {_MEMBER + name for name in names if is_member}


def _is_fixture(node: ast.AST) -> bool:
    return any("fixture" in text.partition("(")[0].split(".") for text in _decorators(node))


def _stored(nodes: Iterable[ast.AST]) -> set[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    return {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}


def _declared_global(node: ast.AST) -> set[str]:
    return {name for part in ast.walk(node) if isinstance(part, ast.Global) for name in part.names}


def _touched(node: ast.AST) -> set[str]:
    """The names that a statement binds, or whose values it changes."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias():
            return {_bound_by(node)}
        case ast.comprehension() | ast.Lambda():
            return set()
        case ast.Expr(ast.Call(ast.Attribute() as part)) | (
            ast.Name(ctx=ast.Store())
            | ast.Attribute(ctx=ast.Store())
            | ast.Subscript(ctx=ast.Store()) as part
        ):
            return _root(part)
    return {name for child in ast.iter_child_nodes(node) for name in _touched(child)}


def _root(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _helpers(path: Path, tree: ast.Module) -> Iterator[tuple[Path, set[str]]]:
    """The files that it imports from beside it, and the names that it takes from each."""
    attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            place = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            names = {alias.name for alias in node.names}
            files = [(place / f"{name}.py", attributes) for name in names]
            names = _mentioned([tree]) if "*" in names else names
            files += [(place.with_suffix(".py"), names), (place / "__init__.py", names)]
            yield from ((file, taken) for file, taken in files if file.is_file())


def _wrap_reference(tree: ast.Module, exercise: Exercise) -> None:
    """So that `reference.frame.shape` is recorded as a shape, and not as the whole frame."""
    known = {"reference", *vars(builtins), *(n for node in tree.body for n in _touched(node))}
    for node in ast.walk(tree):
        if isinstance(node, _FUNCTIONS) and "reference" in (arg.arg for arg in node.args.args):
            own = {arg.arg for arg in node.args.args} - {"reference"} | _stored(node.body)
            wrapper = _Wrapper(exercise, known - own)
            for statement in node.body:
                wrapper.generic_visit(statement)


class _Wrapper(ast.NodeTransformer):
    def __init__(self, exercise: Exercise, known: set[str]) -> None:
        self._exercise = exercise
        self._known = known

    def visit(self, node: ast.AST) -> ast.AST:
        is_derived, text = self._is_derived(node), ast.unparse(node)
        self.generic_visit(node)
        if not is_derived:
            return node
        return ast.parse(f"reference({text!r}, lambda: {ast.unparse(node)})", mode="eval").body

    def _is_derived(self, node: ast.AST) -> bool:
        """Whether it is worked out from the reference's variables, and from nothing that varies."""
        if not isinstance(node, ast.Call | ast.Attribute | ast.Subscript | ast.BinOp):
            return False
        parts = list(ast.walk(node))
        reads_a_variable = any(
            isinstance(part, ast.Attribute)
            and getattr(part.value, "id", "") == "reference"
            and self._exercise.is_variable(part.attr)
            for part in parts[1:]
        )
        is_assigned = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        names = {part.id for part in parts if isinstance(part, ast.Name)}
        return reads_a_variable and not is_assigned and names <= self._known
