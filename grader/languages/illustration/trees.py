"""Reads a binary tree of nodes, or a decision tree of dicts, as a diagram."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from grader.languages.compare import Tolerance, difference
from grader.languages.display import brief
from grader.model.illustration import DiagramNode, Side, TreeDiagram
from grader.model.message import tr
from grader.runner.trees import Node

_MOST_NODES, _LABEL = 40, 28
_SIDES: tuple[Literal["left"], Literal["right"]] = ("left", "right")


class _Branch(NamedTuple):
    tree: Any
    edge: str = ""
    side: Literal["left", "right", ""] = ""


def is_tree(value: object) -> bool:
    if isinstance(value, Mapping):
        has_branches = isinstance(value.get("branches"), Mapping)
        return has_branches or "leaf" in value or all(side in value for side in _SIDES)
    return isinstance(value, Node)


def diagrams_of(values: dict[Side, Any], tolerance: Tolerance | None) -> dict[Side, TreeDiagram]:
    other: dict[Side, Any] = {"expected": values.get("got"), "got": values.get("expected")}
    return {s: diagram_of(tree, other[s], tolerance) for s, tree in values.items() if is_tree(tree)}


def diagram_of(root: Any, other: Any = None, tolerance: Tolerance | None = None) -> TreeDiagram:
    """With a tolerance, a node is marked unless the other tree has the same in that place."""
    nodes: list[DiagramNode] = []
    waiting: list[tuple[_Branch, int | None, Any]] = [(_Branch(root), None, other)]
    for (tree, edge, side), parent, twin in waiting:
        differs = bool(tolerance and difference(_content(tree), _content(twin), tolerance))
        node = DiagramNode(_label(tree), parent, edge, side, differs)
        branches, twins = _branches(tree), _branches(twin)
        node.is_cut = len(waiting) + len(branches) > _MOST_NODES
        if not node.is_cut:
            for key, branch in branches.items():
                waiting.append((branch, len(nodes), twins[key].tree if key in twins else None))
        nodes.append(node)
    return TreeDiagram(nodes)


def _branches(tree: Any) -> dict[object, _Branch]:
    if not is_tree(tree):
        return {}
    if isinstance(tree, Node):
        children = ((side, getattr(tree, side)) for side in _SIDES)
        return {side: _Branch(child, "", side) for side, child in children if child is not None}
    if isinstance(named := tree.get("branches"), Mapping):
        return {key: _Branch(named[key], _text(key)) for key in sorted(named, key=brief)}
    edges = {"left": tr("yes"), "right": tr("no")} if "threshold" in tree else {}
    return {
        side: _Branch(tree[side], edges.get(side, ""), side)
        for side in _SIDES
        if tree.get(side) is not None
    }


def _content(tree: Any) -> Any:
    """What a node holds besides its children."""
    if isinstance(tree, Node):
        return [tree.value]
    if is_tree(tree):
        return {key: value for key, value in tree.items() if key not in (*_SIDES, "branches")}
    return tree


def _label(tree: Any) -> str:
    if isinstance(tree, Node):
        return brief(tree.value, _LABEL)
    match _content(tree):
        case {"leaf": leaf, **rest} if not rest:
            return _text(leaf)
        case {"feature": feature, "threshold": threshold, **rest} if not rest:
            return f"x[{_text(feature)}] ≤ {_text(threshold)}"
        case {"feature": feature, **rest} if not rest:
            return f"x[{_text(feature)}]"
        case content:
            return _text(content)


def _text(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = list(value.items())[:_LABEL]
        value = ", ".join(f"{_text(key)}: {_text(item)}" for key, item in pairs)
    if isinstance(value, str) and value:
        return value if len(value) <= 2 * _LABEL else f"{value[: 2 * _LABEL]}…"
    return f"{value:.7g}" if isinstance(value, float) else brief(value, _LABEL)
