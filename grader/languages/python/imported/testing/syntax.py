"""What can be told of a test's code without running it."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from grader.languages.python.imported.stand_ins import nose_tools

Imports = Mapping[str, str]
"""The full name of what each name was imported as: `np` is `numpy`."""

USUAL_IMPORTS = {"math": "math", "np": "numpy", "pd": "pandas"}

# Those that need no file, no clock, no random state and none of the notebook's names.
PURE_BUILTINS = frozenset(
    """abs all any bool bytes chr complex dict divmod enumerate filter float frozenset int
    isinstance len list map max min object ord pow range repr reversed round set slice sorted str
    sum tuple type zip Ellipsis""".split()  # noqa: SIM905
)
_PURE = re.compile(
    r"(math|cmath|fractions|statistics|string|numpy)(\.|$)|decimal\.Decimal$"
    r"|collections\.(Counter|OrderedDict|deque)$|datetime\.|pytest\.approx$"
    r"|pandas\.(DataFrame|Series|\w*Index|Timestamp|Timedelta|Categorical|to_datetime|testing)\b"
)
_IMPURE = re.compile(
    r"random|sample|now|today|plot|hist|load\w*|save\w*|\w*from(txt|file|regex)|memmap|tofile"
    r"|set_\w+|seterr|errstate|printoptions|to_(csv|json|excel|parquet|pickle|sql)"
)
_COMPARES = re.compile(
    r"math\.isclose|numpy\.(isclose|allclose|array_equal|array_equiv)"
    r"|(numpy|pandas)\.testing\.assert_\w*(equal|close|less)"
    r"|nose\.tools\.(eq_|assert_\w*(equals?|less|greater|_in|none))"
)
_COMPARING_METHOD = re.compile(r"assert\w*(Equal|Less|Greater|In|None)")
_REDUCING = {"abs", "all", "any", "bool", "float", "int", "max", "mean", "min", "round", "sum"}
_REDUCING |= {"absolute", "fabs", "norm", "item", "count_nonzero"}


def imports_in(nodes: Iterable[ast.AST]) -> dict[str, str]:
    found = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                package = alias.name.partition(".")[0]
                found[alias.asname or package] = alias.name if alias.asname else package
        elif isinstance(node, ast.ImportFrom):
            if node.module == "nose.tools" and node.names[0].name == "*":
                found |= {name: f"nose.tools.{name}" for name in nose_tools()}
            found |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
    return found


def full_name(node: ast.AST, imports: Imports) -> str:
    """Such as `numpy.linalg.norm`. Empty for anything but an imported name and its attributes."""
    if isinstance(node, ast.Name):
        return imports.get(node.id, "")
    if isinstance(node, ast.Attribute) and (owner := full_name(node.value, imports)):
        return f"{owner}.{node.attr}"
    return ""


def is_pure(name: str) -> bool:
    return bool(_PURE.match(name)) and not any(map(_IMPURE.fullmatch, name.split(".")))


@lru_cache(maxsize=4096)
def outer_names(node: ast.AST) -> tuple[ast.expr, ...]:
    """Each name in it, with all the attributes that follow: `np.linalg.norm`."""
    parts = [part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute)]
    owners = {part.value for part in parts if isinstance(part, ast.Attribute)}
    return tuple(part for part in parts if part not in owners)


@lru_cache(maxsize=4096)
def has_effects(node: ast.AST) -> bool:
    """Whether it reaches past its own values, whoever owns its names."""
    reaching = ast.Import | ast.ImportFrom | ast.Global | ast.Nonlocal | ast.Await | ast.ClassDef
    return any(
        isinstance(part, reaching)
        or (isinstance(part, ast.Attribute) and _IMPURE.fullmatch(part.attr))
        for part in ast.walk(node)
    )


@lru_cache(maxsize=4096)
def free_names(node: ast.AST) -> frozenset[str]:
    """The names that it reads, but for those of its own functions and comprehensions."""
    if isinstance(node, ast.Name):
        return frozenset(() if isinstance(node.ctx, ast.Store) else [node.id])
    names = {name for child in ast.iter_child_nodes(node) for name in free_names(child)}
    if isinstance(node, ast.AugAssign):
        names |= set(_stored(node.target))
    elif isinstance(node, ast.FunctionDef | ast.Lambda):
        names -= {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        names = names - set(_stored(node)) | free_names(node.args)
    elif isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        names -= {name for loop in node.generators for name in _stored(loop.target)}
        names |= free_names(node.generators[0].iter)
    return frozenset(names)


def _stored(node: ast.AST) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            yield part.id


def is_comparison(node: ast.AST, imports: Imports) -> bool:
    """Whether it compares values, one of which may be what the test expects."""
    if isinstance(node, ast.Compare):
        sides = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
        return not any(
            isinstance(op, ast.Is | ast.IsNot) and not _is_singleton(a) and not _is_singleton(b)
            for a, op, b in sides
        )
    if not isinstance(node, ast.Call) or is_unpacking(node):
        return False
    is_method = isinstance(node.func, ast.Attribute) and node.func.attr == "equals"
    compares = _COMPARES.fullmatch(full_name(node.func, imports))
    return bool(compares or is_method or unittest_assertion(node))


def unittest_assertion(node: ast.Call) -> str:
    """Its name, if it is a call such as `case.assertEqual(a, b)`."""
    name = node.func.attr if isinstance(node.func, ast.Attribute) else ""
    return name if _COMPARING_METHOD.fullmatch(name) else ""


def is_reduction(node: ast.AST) -> bool:
    """Whether it is a call such as `abs(...)`, `np.all(...)` or `(...).max()`."""
    if not isinstance(node, ast.Call) or is_unpacking(node):
        return False
    return getattr(node.func, "attr", getattr(node.func, "id", "")) in _REDUCING


def is_unpacking(call: ast.Call) -> bool:
    starred = any(isinstance(argument, ast.Starred) for argument in call.args)
    return starred or any(keyword.arg is None for keyword in call.keywords)


def expects_exception(node: ast.expr) -> bool:
    """Whether it is such as `pytest.raises(...)`, for a `with` statement."""
    return isinstance(node, ast.Call) and "raises" in ast.unparse(node.func).lower()


def can_be_walked(function: ast.FunctionDef) -> bool:
    """Whether the judge can follow a call of it, statement by statement."""
    given = function.args
    unusual = ast.Yield | ast.YieldFrom | ast.Global | ast.Nonlocal
    return not (
        function.decorator_list
        or given.vararg
        or given.kwarg
        or given.posonlyargs
        or given.kwonlyargs
        or any(isinstance(part, unusual) for part in ast.walk(function))
    )


def asserts_in_runner(tree: ast.AST) -> bool:
    """Whether it has an assertion where the judge cannot follow, as in a class."""
    closed = (
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
        or (isinstance(node, ast.FunctionDef) and not can_be_walked(node))
    )
    return any(re.search(r"\bassert", ast.unparse(node)) for node in closed)


def _is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, bool | None)
