"""Binary trees to try traversals on."""

from grader.suite import Node


def every_shape(size):
    """Each tree of this many nodes, as nested (left, right) pairs."""
    if size == 0:
        return [None]
    return [
        (left, right)
        for on_the_left in range(size)
        for left in every_shape(on_the_left)
        for right in every_shape(size - 1 - on_the_left)
    ]


def random_shape(random, size):
    if size == 0:
        return None
    on_the_left = random.randrange(size)
    return random_shape(random, on_the_left), random_shape(random, size - 1 - on_the_left)


def filled(shape, values):
    """A tree of this shape, holding the values in preorder."""
    values = iter(values)

    def grow(part):
        return part and Node(next(values), grow(part[0]), grow(part[1]))

    return grow(shape)


def chain(values, sides):
    """A tree without forks. `sides` says where each node hangs its child: "left" or "right"."""
    root = None
    for value, side in zip(values, sides, strict=False):
        root = Node(value, **{side: root})
    return root
