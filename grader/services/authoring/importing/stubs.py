"""Makes a stub of a solution. It is built up from headings, so no body or comment can slip in."""

import ast
import copy
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
_IMPORTS = ast.Import | ast.ImportFrom
# These say how a thing is used. Any other, such as lru_cache, says how it is written.
_PART_OF_THE_HEADING = re.compile(
    r"(\w+\.)*(property|setter|deleter|staticmethod|classmethod|abstractmethod|dataclass)\b"
)


class Stub(NamedTuple):
    """The students' file, and what became of the solution's other names."""

    body: str  # without the statement
    blanked: list[str]  # constants that the tests read
    dropped: list[str]


def make_stub(solution: str, tests: str, given: Collection[str]) -> Stub:
    """`tests` is all their text, and `given` has the modules that students are given."""
    body = list(_top_level(ast.parse(solution).body))
    words = set(re.findall(r"\w+", tests))
    builder = _Builder(body, words)
    kept = {node: builder.outline(node) for node in body if builder.is_asked_for(node)}
    quoted = _constants_in_docstrings(*kept.values())
    for node in body:  # a task cannot be done without the value that its docstring refers to
        if node not in kept and _bound(node) & quoted and _is_literal(node):
            kept[node] = builder.outline(node, keeps_value=True)
    attributes = set(re.findall(r"\.(\w+)", tests))
    while needed := [
        node
        for node in body
        if node not in kept and not isinstance(node, _IMPORTS)
        if _bound(node) & _used(*kept.values()) - {n for other in kept for n in _bound(other)}
    ]:
        kept |= {node: builder.outline(node, keeps_value=True) for node in needed}
    used = _used(*kept.values()) | attributes
    imports = [one for node in body if (one := _import_of(node, used, given))]
    parts = list(dict.fromkeys(_text_of(kept[node]) for node in body if node in kept))
    text = "\n".join(dict.fromkeys(map(ast.unparse, imports)))
    for before, part in zip(["", *parts], parts, strict=False):
        is_long = "\n" in before or "\n" in part
        text += ("\n\n\n" if is_long else "\n" if before else "\n\n") + part
    names = {name for node in kept.values() for name in _bound(node)}
    others = (n for node in body if not isinstance(node, _IMPORTS) for n in sorted(_bound(node)))
    dropped = [name for name in dict.fromkeys(others) if name not in names and name[:2] != "__"]
    return Stub(text.strip() + "\n", list(dict.fromkeys(builder.blanked)), dropped)


class _Builder:
    def __init__(self, body: list[ast.stmt], words: set[str]) -> None:
        self.blanked: list[str] = []
        self._words = words
        self._body = body
        self._defined = {name for n in body if not isinstance(n, _IMPORTS) for name in _bound(n)}

    def is_asked_for(self, node: ast.stmt) -> bool:
        """A public function that nothing else calls is a task, even if no test spells its name."""
        if isinstance(node, _IMPORTS):
            return False
        if not isinstance(node, _FUNCTIONS | ast.ClassDef):
            is_assignment = isinstance(node, ast.Assign | ast.AnnAssign)
            return is_assignment and not self._words.isdisjoint(_bound(node))
        is_helper = node.name in _used(*(other for other in self._body if other is not node))
        return node.name in self._words or not (is_helper or node.name.startswith(("_", "main")))

    def outline(self, node: ast.stmt, keeps_value: bool = False) -> ast.stmt:
        if isinstance(node, _FUNCTIONS | ast.ClassDef):
            return self._heading(node)
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
            heading = f"def {min(_bound(node))}({ast.unparse(node.value.args)}): pass"
            return self._heading(ast.parse(heading).body[0])  # type: ignore[arg-type]
        is_plain = isinstance(node, ast.Assign | ast.AnnAssign) and not _used(node) & self._defined
        if keeps_value and is_plain:  # a heading needs it, as a default or a type
            return node
        self.blanked += (names := sorted(_bound(node) & self._words or _bound(node)))
        return ast.parse(" = ".join([*names, "..."])).body[0]

    def _heading(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> ast.stmt:
        new = copy.copy(node)
        new.decorator_list = [
            one for one in node.decorator_list if _PART_OF_THE_HEADING.match(ast.unparse(one))
        ]
        new.body = node.body[:1] if ast.get_docstring(node) is not None else []
        if isinstance(node, _FUNCTIONS):
            new.body += ast.parse("raise NotImplementedError").body
            return new
        for member in node.body:
            if isinstance(member, _FUNCTIONS | ast.ClassDef):
                if member.name in self._words or member.name.endswith("__"):
                    new.body.append(self._heading(member))
            elif isinstance(member, ast.AnnAssign) and (new.decorator_list or not member.value):
                new.body.append(member)  # a field, which is part of the class's signature
            elif isinstance(member, ast.Assign | ast.AnnAssign):
                for name in sorted(_bound(member) & self._words):
                    self.blanked.append(f"{node.name}.{name}")
                    new.body += ast.parse(f"{name} = ...").body
        new.body = new.body or [ast.Pass()]
        return new


def _top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """With what `try`, `with` and `if` define, but not the part that runs as a script."""
    for node in body:
        if isinstance(node, ast.Try | ast.With | ast.If):
            if not (isinstance(node, ast.If) and "__name__" in _used(node.test)):
                yield from _top_level(node.body)
        else:
            yield node


def _constants_in_docstrings(*nodes: ast.stmt) -> set[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    texts = (ast.get_docstring(p) or "" for p in parts if isinstance(p, _FUNCTIONS | ast.ClassDef))
    return set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", "\n".join(texts)))


def _is_literal(node: ast.stmt) -> bool:
    is_one_name = isinstance(node, ast.Assign | ast.AnnAssign) and len(_bound(node)) == 1
    return is_one_name and not _used(getattr(node, "value", None) or node)


def _import_of(node: ast.stmt, used: set[str], given: Collection[str]) -> ast.stmt | None:
    """Any other import would tell how the solution works."""
    if not isinstance(node, _IMPORTS):
        return None
    origin = getattr(node, "module", None) or ""
    is_whole = origin == "__future__" or origin.rpartition(".")[2] in given
    new = copy.copy(node)
    new.names = [
        alias
        for alias in node.names
        if is_whole or alias.name.rpartition(".")[2] in given or _bound(alias) & used
    ]
    if isinstance(new, ast.ImportFrom) and new.level:  # the students' file is in no package
        return (
            new.names
            and (ast.ImportFrom(origin, new.names, 0) if origin else ast.Import(new.names))
        ) or None
    return new if new.names else None


def _bound(node: ast.AST) -> set[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias(name, other):
            return {other or name.partition(".")[0]}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.comprehension() | ast.For():
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in _bound(child)}


def _used(*nodes: ast.AST) -> set[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    return {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Load)}


def _text_of(node: ast.stmt) -> str:
    return ast.unparse(ast.fix_missing_locations(node))
