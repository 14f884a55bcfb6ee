"""Turns values into the short text, tables and drawings that a failure shows."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import Any, cast

from grader.languages.cases import SUITE_PACKAGE
from grader.languages.drawing import draw_tree
from grader.model.message import Text, message, tr
from grader.model.results import Drawing, Shown, Table
from grader.runner.codec import Handle
from grader.runner.counting import Item, fields
from grader.runner.trees import Node

_BRIEF = 60
_FULL = 240
_OUTLINE_LINES = 30
_ROWS = 20
_COLUMNS = 12
_CELL = 24
_KINDS: dict[str, Text] = {
    "NoneType": "None",
    **dict.fromkeys(["int", "float"], message("a number")),
    **dict.fromkeys(["set", "frozenset"], message("a set")),
    "str": message("a string"),
    "ndarray": message("an array"),
    "Node": message("a tree"),
}


def is_a(value: object, library: str, name: str) -> bool:
    """isinstance, without importing a library that cannot have made the value."""
    return library in sys.modules and isinstance(value, getattr(sys.modules[library], name))


def is_labelled(value: object) -> bool:
    return is_a(value, "pandas", "Series") or is_a(value, "pandas", "DataFrame")


def kind_of(value: object) -> Text:
    """Equal for values that are compared alike, such as an int and a float."""
    name = value.type_name if isinstance(value, Handle) else type(value).__name__
    if isinstance(value, Handle) and name != "generator":
        name = tr("{name} object", name=name)
    name = {"Timestamp": "datetime", "Timedelta": "timedelta"}.get(name, name)
    is_vowel = name[:1].lower() in "aeiou"
    other = message("an {kind}", kind=name) if is_vowel else message("a {kind}", kind=name)
    return _KINDS.get(name, other)


def show(value: Any) -> Shown:
    if isinstance(value, Node):
        return Drawing(draw_tree(value, lambda node: brief(node.value, _CELL)))
    if is_a(value, "pandas", "Series"):
        value = value.to_frame("" if value.name is None else value.name)
    if is_a(value, "pandas", "DataFrame"):
        value = value.iloc[:, :_COLUMNS]
        corner = ", ".join(str(name) for name in value.index.names if name is not None)
        rows = value.head(_ROWS).itertuples(name=None)
        return table([corner, *value.columns], rows, len(value), frame_cell)
    if is_a(value, "numpy", "ndarray") and value.ndim in (1, 2) and value.dtype.kind in "biufc":
        import numpy as np

        # In scientific notation, large values that lie close together would all look alike.
        is_large = value.dtype.kind == "f" and (abs(value[np.isfinite(value)]) >= 1e8).any()
        with np.printoptions(formatter={"float": "{:.15g}".format} if is_large else None):
            edge = 3 if value.ndim == 1 else 2
            text = np.array2string(value, 64, 6, separator=", ", threshold=60, edgeitems=edge)
        return Drawing(text.splitlines()) if value.ndim == 2 else " ".join(text.split())
    text = brief(value, _FULL)
    if len(text) > _BRIEF and _is_nested(value):
        lines = list(islice(_outline(value), _OUTLINE_LINES + 1))
        if len(lines) <= _OUTLINE_LINES:
            return Drawing(lines)
    if isinstance(value, dict) and len(text) >= _FULL:
        return table([tr("key"), tr("value")], value.items(), len(value), brief)
    return text if len(text) < _FULL else brief(value)  # a long one is only to be recognised


def _is_nested(value: object) -> bool:
    """A dict of dicts, such as a decision tree, or a list that holds dicts."""
    parts = value.values() if isinstance(value, dict) else value
    return isinstance(value, dict | list | tuple) and any(
        isinstance(part, dict) for part in islice(cast(Iterable[object], parts), _OUTLINE_LINES)
    )


def _outline(value: Any, before: str = "", after: str = "", indent: str = "") -> Iterator[str]:
    """The value as Python would write it, with each long dict's inner dicts on their own lines."""
    text = brief(value, _FULL)
    if len(indent + before + text) <= _BRIEF or not _is_nested(value):
        yield indent + before + text + after
        return
    if isinstance(value, dict):
        opening, closing = "{}"
        parts = [(f"{brief(key)}: ", part) for key, part in islice(value.items(), _FULL)]
    else:
        opening, closing = "[]" if isinstance(value, list) else "()"
        parts = [("", part) for part in value[:_FULL]]
    plain = list(takewhile(lambda pair: not isinstance(pair[1], dict | list), parts))
    yield indent + before + opening + " ".join(f"{key}{brief(part)}," for key, part in plain)
    for at, (key, part) in enumerate(parts[len(plain) :], len(plain) + 1):
        yield from _outline(part, key, closing + after if at == len(parts) else ",", indent + "  ")


def table(
    columns: Sequence[Any], rows: Iterable[Sequence[Any]], count: int, cell: Callable[[Any], str]
) -> Table:
    shown = [[_cut(cell(value), _CELL) for value in row] for row in islice(rows, _ROWS)]
    return Table([_cut(str(name), _CELL) for name in columns], shown, count - len(shown))


def frame_cell(value: Any) -> str:
    if isinstance(value, str):  # quoted only where bare text would mislead
        return value if value and value == value.strip() else repr(value)
    if isinstance(value, float):
        return "NaN" if value != value else repr(float(f"{value:.10g}"))
    return brief(value) if isinstance(value, int | list | dict | Handle) else str(value)


def brief(value: Any, width: int = _BRIEF) -> str:
    """Like repr, but bounded in length and in work."""
    text = ""
    for piece in _pieces(value):
        text += piece
        if len(text) > width:
            text = _cut(text, width)
            sized = isinstance(value, list | tuple) or is_a(value, "numpy", "ndarray")
            return (
                tr("{text} ({n:,} items)", text=text, n=len(value))
                if sized and len(value) > 8
                else text
            )
    return text


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def _pieces(value: Any) -> Iterator[str]:
    if is_a(value, "numpy", "generic"):
        value = value.item()
    if is_a(value, "numpy", "ndarray"):
        yield "array("
        yield from _pieces(value[:_FULL].tolist() if value.ndim else value.item())
        yield ")"
    elif isinstance(value, Mapping):
        yield "{"
        for at, (key, item) in enumerate(value.items()):
            yield from (", " if at else "", brief(key), ": ")
            yield from _pieces(item)
        yield "}"
    elif isinstance(value, set | frozenset):
        yield f"{{{', '.join(sorted(map(brief, islice(value, _FULL))))}}}" if value else "set()"
    elif isinstance(value, list | tuple):
        yield "[" if isinstance(value, list) else "("
        for at, item in enumerate(value):
            yield ", " if at else ""
            yield from _pieces(item)
        yield "]" if isinstance(value, list) else ",)" if len(value) == 1 else ")"
    elif isinstance(value, Item):
        key, _, label = fields(value)
        yield f"{brief(key)}{label}"
    elif isinstance(value, int) and value.bit_length() > 4 * _FULL:
        yield tr("<an integer of {n:,} bits>", n=value.bit_length())
    elif isinstance(value, Handle | Node) or is_labelled(value):
        yield f"<{kind_of(value)}>"
    elif str(getattr(value, "__module__", "")).startswith(SUITE_PACKAGE):
        yield f"<{getattr(value, '__name__', type(value).__name__).strip('<>')}>"
    elif is_a(value, "numpy.random", "Generator"):
        yield tr("<a random generator>")
    else:
        yield repr(value[: 2 * _FULL] if isinstance(value, str | bytes) else value)
