"""Post-order traversal

To add up the size of a folder, you must first finish everything inside it.
List the values of a binary tree in that order: a node's left subtree, then its
right subtree, and the node itself last.

- A node has `value`, `left` and `right`. `None` is the empty tree.
- Any integer can be a value, 0 included, and several nodes can share one.
- The tree must be the same afterwards. Its depth is 200 at most.

      6
    ┌─┴─┐
    2   9
      ┌─┴─┐
      0   2

    >>> postorder(Node(6, Node(2), Node(9, Node(0), Node(2))))
    [2, 0, 2, 9, 6]
    >>> postorder(None)
    []
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(eq=False)
class Node:
    value: int
    left: Node | None = None
    right: Node | None = None


def postorder(root: Node | None) -> list[int]:
    raise NotImplementedError
