"""Writes a suite's values as Python source that makes them again, whole and with their types."""

import ast
import datetime as dt
import inspect
import linecache
import math
import pickle
import re
import sys
from collections.abc import Iterable, Mapping
from types import FunctionType, MethodType, ModuleType
from typing import Any

from grader.languages.cases import SUITE_PACKAGE, HeldObject
from grader.languages.display import is_a
from grader.runner import trees
from grader.runner.arguments import Inline, Stream
from grader.runner.counting import Item, fields

_WIDTH = 88
_MOST_NESTED_NODES = 60  # Python's parser refuses much deeper nesting
_ITEM = '''@functools.total_ordering
class Item:
    """Can only be compared, by its key. The label tells equal items apart."""

    comparisons = 0

    def __init__(self, key, label=""):
        self._key, self._label = key, label

    def _key_of(self, other):
        Item.comparisons += 1
        return other._key if isinstance(other, Item) else other

    def __eq__(self, other):
        return self._key == self._key_of(other)

    def __lt__(self, other):
        return self._key < self._key_of(other)

    def __hash__(self):
        return hash(self._key)

    def __repr__(self):
        return f"{self._key!r}{self._label}"'''
NODE_CLASS = """class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right"""
_TREE = '''def tree_from_preorder(nodes):
    """Each node is its value, whether it has a left child, and whether it has a right one."""
    built = []
    for value, has_left, has_right in reversed(nodes):
        left = built.pop() if has_left else None
        right = built.pop() if has_right else None
        built.append(Node(value, left, right))
    return built.pop()'''
_INSTANCE = """def instance_of(kind, attributes):
    made = object.__new__(kind)
    vars(made).update(attributes)
    return made"""
_GENERATOR = """def generator_in_state(state):
    bits = getattr(np.random, state["bit_generator"])()
    bits.state = state
    return np.random.Generator(bits)"""


class SourceWriter:
    """Gives an expression for each value, and collects what those expressions need."""

    def __init__(self, has_node_class: bool) -> None:
        self.imports: set[str] = set()
        self.definitions: dict[str, str] = {}  # by name, each after those that it needs
        self._has_node_class = has_node_class
        self._named: set[str] = set()

    def write(self, value: Any) -> str:
        kind = type(value)
        if kind is float and not math.isfinite(value):
            return f'float("{value}")'
        if value is None or kind in (bool, int, float, str, bytes, range):
            return repr(value)
        if kind is list:
            return _bracketed("[", map(self.write, value), "]")
        if kind is tuple:
            return _bracketed("(", map(self.write, value), ",)" if len(value) == 1 else ")")
        if kind is dict:
            pairs = (f"{self.write(key)}: {self.write(item)}" for key, item in value.items())
            return _bracketed("{", pairs, "}")
        if kind in (set, frozenset):
            members = _bracketed("{", sorted(map(self.write, value)), "}") if value else ""
            return members if kind is set and value else f"{kind.__name__}({members})"
        if kind in (dt.date, dt.time, dt.timedelta, dt.datetime):
            self.imports.add("import datetime")
            return repr(value)
        return (
            self._of_suite(value)
            or self._of_numpy(value)
            or self._of_pandas(value)
            or (self._of_any(value))
        )

    def _of_suite(self, value: Any) -> str:
        if isinstance(value, Item):
            self.imports.add("import functools")
            self.definitions["Item"] = _ITEM
            key, _, label = fields(value)
            return self._call("Item", key, label) if label else self._call("Item", key)
        if isinstance(value, trees.Node):
            return self._tree(value)
        if isinstance(value, Inline):
            if "math." in repr(value):
                self.imports.add("import math")
            return repr(value)
        if isinstance(value, Stream):
            make, _ = value.__reduce__()
            return f"{'iter(' if make is iter else 'map(str, '}{self.write(value.items)})"
        return repr(value) if is_held(value) else ""

    def _tree(self, root: trees.Node) -> str:
        if not self._has_node_class:
            self.definitions["Node"] = NODE_CLASS
        nodes = list(trees.preorder_nodes(root))
        if len(nodes) > _MOST_NESTED_NODES:
            self.definitions["tree_from_preorder"] = _TREE
            rows = [(n.value, n.left is not None, n.right is not None) for n in nodes]
            return self._call("tree_from_preorder", rows)
        children = [root.left, root.right] if root.left or root.right else []
        return self._call("Node", root.value, *children)

    def _of_numpy(self, value: Any) -> str:
        if is_a(value, "numpy.random", "Generator"):
            self.definitions["generator_in_state"] = _GENERATOR
            text = self._call("generator_in_state", value.bit_generator.state)
        elif is_a(value, "numpy", "generic") and value.dtype.kind in "biufU":
            text = self._call(f"np.{type(value).__name__}", value.item())
        elif is_a(value, "numpy", "ndarray") and not value.size:
            text = self._call("np.empty", value.shape, dtype=str(value.dtype))
        elif is_a(value, "numpy", "ndarray"):
            items = (value.astype(str) if value.dtype.kind in "mM" else value).tolist()
            is_inferred = str(value.dtype) in ("float64", "int64", "bool")
            text = self._call(
                "np.array", items, **{} if is_inferred else {"dtype": str(value.dtype)}
            )
        else:
            return ""
        self.imports.add("import numpy as np")
        return text

    def _of_pandas(self, value: Any) -> str:
        if not (pd := sys.modules.get("pandas")):
            return ""
        if value is pd.NA or value is pd.NaT:
            text = "pd.NA" if value is pd.NA else "pd.NaT"
        elif isinstance(value, pd.Timestamp) and value.tz is None:
            text = self._call("pd.Timestamp", str(value))
        elif isinstance(value, pd.CategoricalDtype):
            text = self._call("pd.CategoricalDtype", value.categories, value.ordered)
        elif isinstance(value, pd.RangeIndex):
            text = self._call("pd.RangeIndex", value.start, value.stop, value.step, **_name(value))
        elif isinstance(value, pd.MultiIndex):
            levels = [value.get_level_values(n) for n in range(value.nlevels)]
            text = self._call("pd.MultiIndex.from_arrays", levels)
        elif isinstance(value, pd.Index):
            text = self._call("pd.Index", _cells(value), dtype=_dtype(value), **_name(value))
        elif isinstance(value, pd.Series):
            options = {"dtype": _dtype(value), **_index(value), **_name(value)}
            text = self._call("pd.Series", _cells(value), **options)
        elif isinstance(value, pd.DataFrame) and value.columns.is_unique:
            columns = {n: cells.rename(None).reset_index(drop=True) for n, cells in value.items()}
            text = self._call("pd.DataFrame", columns)
            if not columns:
                text = self._call("pd.DataFrame", index=value.index)
            elif _index(value):
                text += self._call(".set_axis", value.index)
            if any(name is not None for name in value.columns.names):
                text += self._call(".set_axis", value.columns, axis="columns")
        else:
            return ""
        self.imports.add("import pandas as pd")
        return text

    def _of_any(self, value: Any) -> str:
        """The suite's own functions and classes are copied from its source."""
        if isinstance(value, MethodType):
            return f"{self.write(value.__self__)}.{value.__name__}"
        owner = value if isinstance(value, FunctionType | type) else type(value)
        if not (owner.__module__ or "").startswith(SUITE_PACKAGE):
            module, name = getattr(value, "__module__", ""), getattr(value, "__name__", "")
            if name and getattr(sys.modules.get(module), name, None) is value:
                self.imports.add(f"import {module}")
                return f"{module}.{name}"
            if owner.__module__ == "functools" and hasattr(value, "func"):
                return self._call(self.write(owner), value.func, *value.args, **value.keywords)
            self.imports.add("import pickle")
            return f"pickle.loads({pickle.dumps(value)!r})"
        if isinstance(value, tuple):
            return self._call(self.write(owner), *value)
        if owner is not value:
            self.definitions["instance_of"] = _INSTANCE
            return self._call("instance_of", owner, _as_at_first(vars(value), owner))
        return self._code(value)

    def _code(self, value: Any) -> str:
        name: str = value.__name__ if isinstance(value, type) else value.__code__.co_name
        if name in self._named:
            return name
        node = _definition(value)
        if not isinstance(node, ast.Lambda):
            self._named.add(name)
        members = vars(value).values() if isinstance(value, type) else [value]
        scope = dict(vars(sys.modules[value.__module__]))
        scope |= {base.__name__: base for base in getattr(value, "__bases__", ())}
        for function in (member for member in members if isinstance(member, FunctionType)):
            scope |= _as_at_first(inspect.getclosurevars(function).nonlocals, value)
        names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
        local = {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
        local |= {part.id for part in names if isinstance(part.ctx, ast.Store)}
        local -= {
            n for part in ast.walk(node) if isinstance(part, ast.Nonlocal) for n in part.names
        }
        for used in sorted({part.id for part in names} & scope.keys() - local):
            self._define(used, scope[used])
        text = re.sub(r"(?m)^( +)nonlocal ", r"\1global ", ast.unparse(node))
        if isinstance(node, ast.Lambda):
            return text
        self.definitions[name] = text
        return name

    def _define(self, name: str, value: object) -> None:
        if isinstance(value, ModuleType):
            alias = "" if name == value.__name__ else f" as {name}"
            self.imports.add(f"import {value.__name__}{alias}")
        elif name not in self._named and (text := self.write(value)) != name:
            self._named.add(name)
            self.definitions[name] = f"{name} = {text}"

    def _call(self, function: str, /, *args: object, **kwargs: object) -> str:
        keywords = (f"{name}={self.write(value)}" for name, value in kwargs.items())
        parts = [*map(self.write, args), *keywords]
        if len(parts) == 1:
            return f"{function}({parts[0]})"
        return _bracketed(f"{function}(", parts, ")")


def is_held(value: object) -> bool:
    return isinstance(value, HeldObject)


def _bracketed(opening: str, items: Iterable[str], closing: str) -> str:
    parts = list(items)
    if len(line := opening + ", ".join(parts) + closing) < _WIDTH - 16 and "\n" not in line:
        return line
    lines: list[str] = []
    are_small = all(len(part) < 24 for part in parts)
    for part in parts:
        if are_small and lines and len(lines[-1] + part) < _WIDTH - 16:
            lines[-1] += f" {part},"
        else:
            lines.append(f"{part},")
    body = "\n".join(lines).replace("\n", "\n    ")
    return f"{opening}\n    {body}\n{closing.lstrip(',')}"


def _as_at_first(variables: Mapping[str, Any], code: Any) -> dict[str, Any]:
    """A list in which the suite notes the answer's calls was empty before the first."""
    logs = re.findall(r"(\w+)\.append\(", _source_of_module(code))
    return {n: [] if n in logs and isinstance(v, list) else v for n, v in variables.items()}


def _source_of_module(code: Any) -> str:
    return "".join(linecache.getlines(sys.modules[code.__module__].__file__ or ""))


def _definition(value: Any) -> ast.AST:
    """The syntax tree of a function, a lambda or a class."""
    tree = ast.parse(_source_of_module(value))
    nodes = list(ast.walk(tree))
    if isinstance(value, type):
        return next(n for n in nodes if isinstance(n, ast.ClassDef) and n.name == value.__name__)
    code = value.__code__
    alike = [
        node
        for node in nodes
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and len(node.args.args) == code.co_argcount
    ]
    found = min(alike, key=lambda node: abs(node.lineno - code.co_firstlineno))
    found.args.defaults = [
        ast.Constant(default) if isinstance(default, int | float | str | None) else written
        for default, written in zip(value.__defaults__ or (), found.args.defaults, strict=True)
    ]
    return found


def _cells(data: Any) -> list[Any]:
    if data.dtype.kind == "M" and not getattr(data.dtype, "tz", None):
        return [str(cell).removesuffix(" 00:00:00") for cell in data]
    return list(data.tolist())


def _dtype(data: Any) -> object:
    return data.dtype if str(data.dtype) == "category" else str(data.dtype)


def _name(data: Any) -> dict[str, object]:
    return {} if data.name is None else {"name": data.name}


def _index(data: Any) -> dict[str, object]:
    index = data.index
    is_range = is_a(index, "pandas", "RangeIndex") and (index.start, index.step) == (0, 1)
    return {} if is_range and index.name is None else {"index": index}
