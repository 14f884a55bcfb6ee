"""Runs a statement's examples as Python's prompt would, on a module's functions."""

import ast
import io
from functools import cache, partial
from types import CodeType, ModuleType
from typing import Any


class Prompt:
    """An interactive session in which the answer's functions can be called."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self._shown = io.StringIO()
        # Under our own name, the rules let an example call what the answer may not.
        self._names: dict[str, Any] = {"__name__": __name__}
        self._names["print"] = partial(print, file=self._shown)
        self._names["take"] = self._take
        self._names["_figures"] = _figure_collector

    def run(self, source: str) -> tuple[str, object]:
        """What the prompt would show, and the value behind it."""
        self._shown.seek(self._shown.truncate(0))
        statements, expression = compiled(source)
        exec(statements, self._names)
        value = eval(expression, self._names)
        return self._shown.getvalue() + ("" if value is None else repr(value)), value

    def _take(self, *names: str) -> None:
        """From here on, these names mean the module's own, where it has them."""
        own = vars(self._module)
        self._names.update({name: own[name] for name in names if name in own})


@cache
def _figure_collector() -> object:
    from grader.languages.python.figures import FigureCollector

    return FigureCollector()


def compiled(source: str) -> tuple[CodeType, CodeType]:
    """The statements, and the expression at their end. That is None if there is none."""
    body = ast.parse(source.strip(), "<example>").body
    last = ast.parse("None", mode="eval")
    if body and isinstance(final := body[-1], ast.Expr):
        body, last = body[:-1], ast.Expression(final.value)
    return (
        compile(ast.Module(body, []), "<example>", "exec", dont_inherit=True),
        compile(last, "<example>", "eval", dont_inherit=True),
    )
