"""Draws a binary tree in text, root at the top."""

from collections.abc import Callable

from grader.runner.trees import Node, preorder_nodes

_WIDTH = 64
_LEVELS = 8


def draw_tree(root: Node, label: Callable[[Node], str]) -> list[str]:
    """As many levels as fit, and then a line that says how large the tree is."""
    lines = [label(root)]
    for levels in range(2, _LEVELS + 1):
        deeper, _ = _draw(root, label, levels)
        if len(deeper) == len(lines):
            return [line.rstrip() for line in lines]
        if len(deeper[0]) > _WIDTH:
            break
        lines = deeper
    size = sum(1 for _ in preorder_nodes(root))
    return [*(line.rstrip() for line in lines), f"… {size:,} nodes in all"]


def _draw(node: Node, label: Callable[[Node], str], levels: int) -> tuple[list[str], int]:
    """Lines of equal width, and the column that the root hangs from."""
    text = label(node)
    middle = len(text) // 2
    if levels == 1 or (node.left is None and node.right is None):
        return [text], middle
    left, left_at = _draw(node.left, label, levels - 1) if node.left else ([], 0)
    right, right_at = _draw(node.right, label, levels - 1) if node.right else ([], 0)
    left_width = len(left[0]) + 1 if left else 0
    right_width = len(right[0]) + 1 if right else 0
    at = left_width + middle
    width = left_width + len(text) + right_width
    to_left = ("┌".rjust(left_at + 1).ljust(at, "─")) if left else " " * at
    joint = "┴" if left and right else "┘" if left else "└"
    to_right = "┐".rjust(len(text) - middle + right_at + 1, "─") if right else ""
    lines = [" " * left_width + text, to_left + joint + to_right]
    for row in range(max(len(left), len(right))):
        start = left[row] if row < len(left) else ""
        end = right[row] if row < len(right) else ""
        lines.append(start.ljust(left_width + len(text) + 1) + end if end else start)
    return [line.ljust(width) for line in lines], at
