"""Places a tree's nodes, in pixels, with the root at the top."""

from typing import NamedTuple

from grader.model.illustration import DiagramNode, TreeDiagram

_LETTER, _NODE_HEIGHT, _GAP, _MARGIN = 7.3, 26, 10, 3
_LEAN = 18  # how far an only child stands to its side


class PlacedNode(NamedTuple):
    """A node with its centre, its width and its parent's centre."""

    node: DiagramNode
    x: float
    y: float
    width: float
    parent: tuple[float, float] | None


class TreeLayout(NamedTuple):
    """A whole tree, and the room that it takes."""

    nodes: list[PlacedNode]
    width: float
    height: float


def lay_out_tree(diagram: TreeDiagram) -> TreeLayout:
    """Each subtree is moved as close to its left sibling as their outlines allow."""
    nodes = diagram.nodes
    widths = [max(_NODE_HEIGHT, _LETTER * len(node.label) + 14) for node in nodes]
    offsets = [0.0] * len(nodes)  # from the parent
    outlines: dict[
        int, list[tuple[float, float]]
    ] = {}  # each level's ends, from the subtree's root
    for at in reversed(range(len(nodes))):
        children = [child for child, node in enumerate(nodes) if node.parent == at]
        below: list[tuple[float, float]] = []
        for child in children:
            overlaps = (a[1] + _GAP - b[0] for a, b in zip(below, outlines[child], strict=False))
            offsets[child] = max(overlaps, default=0)
            moved = [(low + offsets[child], high + offsets[child]) for low, high in outlines[child]]
            shared = [(a[0], b[1]) for a, b in zip(below, moved, strict=False)]
            below = shared + (below[len(shared) :] or moved[len(shared) :])
        middle = offsets[children[-1]] / 2 if children else 0
        if len(children) == 1:
            middle = {"left": _LEAN, "right": -_LEAN, "": 0}[nodes[children[0]].side]
        for child in children:
            offsets[child] -= middle
        half = max(widths[at], _LETTER * len(nodes[at].edge) * 1.4) / 2
        outlines[at] = [(-half, half), *((low - middle, high - middle) for low, high in below)]
    left, right = min(low for low, _ in outlines[0]), max(high for _, high in outlines[0])
    step = 62 if any(node.edge for node in nodes) else 44
    placed: list[PlacedNode] = []
    for node, offset, width in zip(nodes, offsets, widths, strict=True):
        if node.parent is None:
            placed.append(PlacedNode(node, _MARGIN - left, _MARGIN + _NODE_HEIGHT / 2, width, None))
        else:
            _, x, y, *_ = placed[node.parent]
            placed.append(PlacedNode(node, x + offset, y + step, width, (x, y)))
    height = max(one.y + 16 * one.node.is_cut for one in placed) + _NODE_HEIGHT / 2 + _MARGIN
    return TreeLayout(placed, right - left + 2 * _MARGIN, height)
