"""Runs a statement's examples as Python's prompt would, on a module's functions."""

import io
from functools import partial
from types import ModuleType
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

    def run(self, source: str) -> tuple[str, object]:
        """What the prompt would show, and the value behind it."""
        self._shown.seek(self._shown.truncate(0))
        try:
            code = compile(source, "<example>", "eval", dont_inherit=True)
        except SyntaxError:
            code = compile(source, "<example>", "exec", dont_inherit=True)
        value = eval(code, self._names)
        return self._shown.getvalue() + ("" if value is None else repr(value)), value

    def _take(self, *names: str) -> None:
        """From here on, these names mean the module's own, where it has them."""
        own = vars(self._module)
        self._names.update({name: own[name] for name in names if name in own})
