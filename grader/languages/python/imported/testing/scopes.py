"""A test's variables. Each stays in the judge until code in the runner needs it."""

import ast
import builtins
import pickle
import pkgutil
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from grader.languages.python.imported.testing import syntax
from grader.languages.python.imported.testing.remote import KeptValue, RemoteConsole
from grader.languages.python.script import bound_by

_BUILT_IN_ERRORS = {n for n, v in vars(builtins).items() if n.endswith(("Error", "Exception"))}


class Helper(NamedTuple):
    """A function that the test defines."""

    node: ast.FunctionDef
    scope: "Scope"


class Scope:
    """The names of a notebook, of one test or of one call. The console has one of that number."""

    def __init__(
        self, console: RemoteConsole, imports: syntax.Imports, taken: Iterable[str]
    ) -> None:
        """`taken` has the names that mean the answer's own, even if Python has them too."""
        self.console = console
        self.number = 0
        self.imports = dict(imports)
        self._outer: Scope | None = None
        self._held: dict[str, Any] = {}
        self._theirs = set(taken)  # bound in the runner
        self._all = {0: self}  # by number, as in the console

    def inner(self, number: int, is_copy: bool = False) -> "Scope":
        scope = Scope(self.console, self.imports, ())
        scope.number, scope._outer, scope._all = number, self, self._all
        self._all[number] = scope
        self.console.ask("open_scope", number, self.number, is_copy)
        return scope

    def hold(self, name: str, value: Any) -> None:
        self._held[name] = value
        self.imports.pop(name, None)

    def give_up(self, names: Iterable[str]) -> None:
        """From now on, these are the runner's."""
        for name in names:
            self._held.pop(name, None)
            self.imports.pop(name, None)
            self._theirs.add(name)

    def helper(self, node: ast.expr) -> Helper | None:
        owner = self._owner(node.id) if isinstance(node, ast.Name) else None
        found = owner and owner._held.get(getattr(node, "id", ""))
        return found if isinstance(found, Helper) else None

    def values_of(self, node: ast.AST) -> dict[str, Any]:
        """Of the variables that it reads, those that the judge holds."""
        owners = {name: self._owner(name) for name in sorted(syntax.free_names(node))}
        held = {n: owner._held[n] for n, owner in owners.items() if owner and n in owner._held}
        return {name: value for name, value in held.items() if not isinstance(value, Helper)}

    def is_known(self, node: ast.AST, visiting: frozenset[str] = frozenset()) -> bool:
        """Whether the judge can run it without the answer."""
        names = syntax.free_names(node) - visiting
        if not all(self._knows(name, visiting) for name in names) or syntax.has_effects(node):
            return False
        # `pd.DataFrame` is known, and `pd.read_csv` is not.
        used = (syntax.full_name(part, self.imports) for part in syntax.outer_names(node))
        return all(syntax.is_pure(name) for name in used if name)

    def evaluate(self, node: ast.expr, **given: Any) -> Any:
        """Here, in the judge."""
        code = compile(ast.fix_missing_locations(ast.Expression(node)), "<test>", "eval")
        return eval(code, self._environment(syntax.free_names(node) - given.keys(), {}) | given)

    def execute(self, node: ast.stmt, **given: Any) -> None:
        """Here, in the judge, which then holds the names that it binds."""
        names = self._environment(syntax.free_names(node) - given.keys(), {}) | given
        _execute(node, names)
        for name in bound_by(node) & names.keys():
            self.hold(name, names[name])

    def share(self, names: Iterable[str]) -> None:
        """Sends the runner those of them that the judge holds."""
        for name in sorted(names):
            if not (owner := self._owner(name)) or name not in owner._held:
                continue
            value = owner._held[name]
            if isinstance(value, Helper):
                del owner._held[name]  # it may call itself
                owner.share(syntax.free_names(value.node))
                owner._held[name] = value
                self.console.ask("execute", owner.number, ast.unparse(value.node))
                continue
            if is_immutable(value):
                self.console.ask("assign", owner.number, {name: value})
                continue
            kept = self.console.send(value)
            for scope in self._all.values():  # the answer may change it, under any of its names
                for other in [other for other, held in scope._held.items() if held is value]:
                    scope.give_up([other])
                    self.console.ask("execute", scope.number, f"{other} = {kept}")

    def _chain(self) -> Iterator["Scope"]:
        yield self
        yield from self._outer._chain() if self._outer else ()

    def _owner(self, name: str) -> "Scope | None":
        return next((s for s in self._chain() if name in s._held or name in s._theirs), None)

    def _knows(self, name: str, visiting: frozenset[str]) -> bool:
        if name in self.imports:
            return True
        if not (owner := self._owner(name)):
            return name in syntax.PURE_BUILTINS or name in _BUILT_IN_ERRORS
        if isinstance(value := owner._held.get(name), Helper):
            return owner.is_known(value.node, visiting | {name})
        return name in owner._held

    def _environment(self, wanted: Iterable[str], names: dict[str, Any]) -> dict[str, Any]:
        for name in set(wanted) - names.keys():
            if name in self.imports:
                names[name] = pkgutil.resolve_name(self.imports[name])
            elif (owner := self._owner(name)) and name in owner._held:
                names[name] = value = owner._held[name]
                if isinstance(value, Helper):
                    owner._environment(syntax.free_names(value.node), names)
                    _execute(value.node, names)
        return names


def is_immutable(value: object) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(is_immutable, value))
    return isinstance(value, int | float | complex | str | bytes | range | type | None)


def can_be_sent(value: object) -> bool:
    """A lambda or a generator cannot, so the runner has to make its own."""
    try:
        pickle.dumps(value)
    except Exception:
        return False
    return not isinstance(value, KeptValue | Iterator)


def _execute(node: ast.stmt, names: dict[str, Any]) -> None:
    exec(compile(ast.fix_missing_locations(ast.Module([node], [])), "<test>", "exec"), names)
