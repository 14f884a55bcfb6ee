"""Turns a failed test's calls into Python source, and that into a script."""

import ast
import re
from collections.abc import Sequence
from pathlib import Path

from grader.bank import Exercise
from grader.languages.cases import CallRecord
from grader.languages.python.literals import SourceWriter, is_held
from grader.model.debugging import Replay
from grader.model.message import tr


class ReplayWriter:
    """Names each argument as the stub names it, and writes the calls with those names."""

    def __init__(self, exercise: Exercise, source: str, defined: set[str]) -> None:
        self._stub = ast.parse(exercise.stub)
        self._writer = SourceWriter(has_node_class="Node" in defined)
        self._taken = {*defined, *exercise.to_write}
        self._variables: dict[str, str] = {}
        self._draws = "random" in source
        self._draws_in_numpy = self._draws and "numpy" in source

    def replay(self, calls: Sequence[CallRecord], earlier: Sequence[CallRecord]) -> Replay:
        steps = list(map(self._step, calls))
        inputs = list(self._variables)
        before = [self._step(call, "earlier_") for call in earlier]
        writer, error = self._writer, calls[-1].outcome.reply.error
        assignments = "\n".join(f"{name} = {text}" for name, text in self._variables.items())
        parts = ["\n".join(sorted(writer.imports)), *writer.definitions.values(), assignments]
        return Replay(
            setup="\n\n\n".join(filter(None, parts)),
            inputs=inputs,
            earlier=before,
            steps=steps,
            raises=bool(error and error.cause == "raised"),
        )

    def _step(self, call: CallRecord, prefix: str = "") -> str:
        if call.case is None:
            return call.name
        names = self._parameters(re.split(r"[. ]", call.name)[-1])
        names += [f"argument_{n + 1}" for n in range(len(names), len(call.case.args))]
        # As they were sent: the suite may have changed its own objects since.
        args, kwargs = call.case.apply(lambda _, *args, **kwargs: (args, kwargs), None)
        parts = [self._named(prefix + n, value) for n, value in zip(names, args, strict=False)]
        parts += [f"{n}={self._named(prefix + n, value)}" for n, value in kwargs.items()]
        return f"{self._seeding(call)}{call.name}({', '.join(parts)})"

    def _seeding(self, call: CallRecord) -> str:
        """As the runner does before each function, so that the same numbers are drawn."""
        if not self._draws or "." in call.name:
            return ""
        self._writer.imports.add("import random")
        if not self._draws_in_numpy:
            return f"random.seed({call.seed})\n"
        self._writer.imports.add("import numpy as np")
        return f"random.seed({call.seed})\nnp.random.seed(random.getrandbits(32))\n"

    def _named(self, stem: str, value: object) -> str:
        text = self._writer.write(value)
        if is_held(value) or text == stem:
            return text
        name, number = stem, 1
        taken = {*self._taken, *self._writer.definitions}
        # Each call was given its own copy, which it may have changed or used up.
        is_shared = isinstance(value, int | float | str | None)
        while name in taken or (
            name in self._variables and not (is_shared and self._variables[name] == text)
        ):
            number += 1
            name = f"{stem}_{number}"
        self._variables[name] = text
        return name

    def _parameters(self, function: str) -> list[str]:
        for parent in ast.walk(self._stub):
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.FunctionDef):
                    is_class = node.name == "__init__" and getattr(parent, "name", "") == function
                    if is_class or node.name == function:
                        return [a.arg for a in node.args.args if a.arg != "self"]
        return []


def needed_calls(calls: Sequence[CallRecord]) -> list[CallRecord]:
    """The last call, and those that made or used the objects that it uses."""
    kept, objects = [calls[-1]], _objects_in(calls[-1])
    for call in reversed(calls[:-1]):
        if not call.outcome.reply.error and objects & _objects_in(call):
            objects |= _objects_in(call)
            kept.append(call)
    return kept[::-1]


def _objects_in(call: CallRecord) -> set[str]:
    given = [*call.case.args, *call.case.kwargs.values()] if call.case else []
    return {*re.findall(r"(\w+)(?:\.| = )", call.name), *map(repr, filter(is_held, given))}


def script_of(replay: Replay, answer: str, defined: set[str], path: Path | None) -> str:
    """It imports the learner's file, so that it can be run again after each edit."""
    last, lines = replay.steps[-1], [*replay.earlier, *replay.steps[:-1]]
    *leading, final = ast.parse(last).body
    if isinstance(final, ast.Expr | ast.Assign):
        lines += [*map(ast.unparse, leading), f"result = {ast.unparse(final.value)}"]
        lines.append("print(result)")
    else:
        lines.append(last)
    body = "\n\n".join(filter(None, [replay.setup, "\n".join(lines)]))
    if path is None or not path.stem.isidentifier():
        return f"{answer.strip()}\n\n\n{body}\n"
    used = sorted(defined & {n.id for n in ast.walk(ast.parse(body)) if isinstance(n, ast.Name)})
    names = f"from {path.stem} import {', '.join(used)}" if used else f"import {path.stem}"
    comment = tr("Calls your {file}. Run it again after each edit.", file=path.name)
    folder = repr(path.resolve().parent.as_posix())
    return f"# {comment}\nimport sys\n\nsys.path.insert(0, {folder})\n{names}\n\n{body}\n"
