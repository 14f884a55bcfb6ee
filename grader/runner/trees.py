"""Binary trees, flattened without recursion so that any depth crosses between processes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

HAS_LEFT, HAS_RIGHT = 1, 2


class Node:
    """A binary tree node. `None` is the empty tree."""

    def __init__(self, value: Any, left: "Node | None" = None, right: "Node | None" = None) -> None:
        self.value = value
        self.left = left
        self.right = right

    def __repr__(self) -> str:
        return f"Node({self.value!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return build_tree, flatten(list(preorder_nodes(self)))


def is_node(value: object) -> bool:
    # Without asking the object itself, whose __getattr__ might answer to any name.
    own = getattr(value, "__dict__", ())
    return all(name in own or hasattr(type(value), name) for name in ("value", "left", "right"))


def preorder_nodes(root: Any) -> Iterator[Any]:
    stack = [root]
    while stack:
        node = stack.pop()
        if node is not None:
            yield node
            stack += node.right, node.left


def flatten(nodes: Sequence[Any]) -> tuple[list[Any], bytes]:
    """The values of nodes given in preorder, and which children each has."""
    shape = bytes(
        HAS_LEFT * (node.left is not None) + HAS_RIGHT * (node.right is not None) for node in nodes
    )
    return [node.value for node in nodes], shape


def build_tree(values: Sequence[Any], shape: bytes, make: Callable[..., Any] = Node) -> Any:
    built: list[Any] = []
    for value, children in zip(reversed(values), reversed(shape), strict=True):
        left = built.pop() if children & HAS_LEFT else None
        right = built.pop() if children & HAS_RIGHT else None
        built.append(make(value, left, right))
    (root,) = built
    return root
