"""In-order traversal

Idea: the definition is already recursive: left subtree, node, right subtree.

Cost: O(n) time, and a stack as deep as the tree. Appending to one shared list
matters: joining lists with + copies them at every level, which is O(n^2) for
a tree shaped like a chain.

Trap: passing that list as a default argument, `values=[]`. The default is
made once, so the second call starts with the values of the first.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(eq=False)
class Node:
    value: int
    left: Node | None = None
    right: Node | None = None


def inorder(root: Node | None) -> list[int]:
    values = []

    def visit(node: Node | None) -> None:
        if node is not None:
            visit(node.left)
            values.append(node.value)
            visit(node.right)

    visit(root)
    return values
