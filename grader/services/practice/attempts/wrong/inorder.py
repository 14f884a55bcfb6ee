from typing import Any


def inorder(root: Any) -> list[int]:
    if root is None:
        return []
    return [root.value, *inorder(root.left), *inorder(root.right)]
