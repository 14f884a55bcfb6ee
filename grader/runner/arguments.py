"""Unpacks a call's arguments, some of which stand for things that pickle cannot carry."""

import io
import math
import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from types import ModuleType
from typing import Any
from weakref import WeakSet

from grader.runner import codec, limits, trees
from grader.runner.protocol import AskJudge, Callback


class JudgeObject:
    """A function or object of the suite's. Calls go to the judge, where it lives."""

    def __init__(self, number: int, methods: tuple[str, ...], ask: AskJudge) -> None:
        self._number = number
        self._ask = ask
        for method in methods:
            setattr(self, method, partial(self._invoke, method))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._invoke("__call__", *args, **kwargs)

    def _invoke(self, method: str, /, *args: Any, **kwargs: Any) -> Any:
        answer = self._ask(Callback(self._number, method, codec.encode([list(args), kwargs])))
        if answer.error is not None:
            raise RuntimeError(answer.error)
        return unpack(answer.value, self._ask, [], None)


class Inline:
    """A function given as source text, such as "lambda x: math.exp(-x)".

    It runs beside the learner's code, so it suits a function that is called very often.
    """

    def __init__(self, source: str) -> None:
        self._source = source
        self._function = eval(source, {"math": math, "__name__": __name__})

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)

    def __repr__(self) -> str:
        return self._source

    def __reduce__(self) -> tuple[Any, ...]:
        return Inline, (self._source,)


class Stream:
    """Arrives as an iterator, which has no length and can be read only once.

    With `report`, the items arrive as strings, and before the last of them `report` is called
    with the number of earlier ones that are still in memory.
    """

    def __init__(self, items: Sequence[Any], report: Callable[[int], None] | None = None) -> None:
        self.items = items
        self._report = report

    def __repr__(self) -> str:
        return f"map(str, {self.items!r})" if self._report else f"iter({self.items!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return (_watched, (self.items, self._report)) if self._report else (iter, (self.items,))


class _Text(str):
    """Unlike a plain string, it can be referred to weakly."""


def _watched(items: Sequence[Any], report: Callable[[int], None]) -> Iterator[str]:
    alive: WeakSet[_Text] = WeakSet()
    for number, item in enumerate(map(_Text, items), 1):
        if number == len(items):
            report(len(alive))
        alive.add(item)
        yield item


def held_object(number: int, held: list[object]) -> object:
    return held[number]


def unpack(data: bytes, ask: AskJudge, held: list[object], module: ModuleType | None) -> Any:
    unpickler = _Unpickler(io.BytesIO(data))
    unpickler.context = ask, held, module
    return unpickler.load()


class _Unpickler(pickle.Unpickler):
    context: tuple[AskJudge, list[object], ModuleType | None]

    def find_class(self, module_name: str, name: str) -> Any:
        found = super().find_class(module_name, name)
        ask, held, module = self.context
        if found is JudgeObject:
            return partial(JudgeObject, ask=ask)
        if found is held_object:
            return partial(held_object, held=held)
        if found is trees.build_tree:
            return partial(trees.build_tree, make=_node_class(module))
        return found


def _node_class(module: ModuleType | None) -> Any:
    """The learner's own Node where it fits, so that isinstance and added methods work."""
    try:
        own = vars(module)["Node"]
        leaf = own(1, None, None)
        root = own(2, leaf, None)
        if root.value == 2 and root.left is leaf and root.right is None:
            return own
    except Exception:
        pass
    return trees.Node


def snapshot(arguments: list[Any]) -> bytes:
    """The arguments, followed by the attributes on their nodes: `visited` is a change too."""
    roots = filter(trees.is_node, arguments)
    nodes = islice(chain.from_iterable(map(trees.preorder_nodes, roots)), limits.ANSWER_VALUES)
    attributes = {name for node in nodes for name in getattr(node, "__dict__", ())}
    return codec.encode([*arguments, sorted(attributes)])
