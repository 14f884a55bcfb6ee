"""The cases that traversals share, and ways to walk a tree, right and wrong."""

from itertools import cycle

from .shapes import chain, every_shape, filled, random_shape


def small_trees(random):
    """Every shape of one to five nodes, with distinct values that are not 0."""
    for size in range(1, 6):
        yield from ([filled(shape, random.sample(range(1, 10), 5))] for shape in every_shape(size))


def with_zeros_and_repeats(random):
    for size in [1, 2, 3] * 4 + list(range(4, 24)):
        yield [filled(random_shape(random, size), random.choices((0, 0, 1, -1, 2), k=size))]


def large_trees(random):
    values = random.sample(range(1, 1000), 200)
    yield from ([filled(random_shape(random, size), values)] for size in range(6, 200, 13))
    yield from chains(values)


def ordinary_trees(random):
    yield from small_trees(random)
    yield from large_trees(random)


def chains(values):
    for sides in (["left"], ["right"], ["left", "right"]):
        yield [chain(values, cycle(sides))]


def one_of_each_size(random):
    return ([filled(random_shape(random, size), range(1, 10))] for size in range(1, 10))


def walk(node, order):
    """The values in an order such as "LNR": Left subtree, Node, Right subtree."""
    if node is None:
        return []
    parts = {"L": walk(node.left, order), "N": [node.value], "R": walk(node.right, order)}
    return [value for letter in order for value in parts[letter]]


def cut_at_zeros(node):
    """The tree as it looks to code that takes a value of 0 for a missing node."""
    if node is None or not node.value:
        return None
    return type(node)(node.value, cut_at_zeros(node.left), cut_at_zeros(node.right))


def routes(root):
    """Each value under the turns that lead to it from the root: "" for the root, "L", "LR"."""
    found, waiting = {}, [(root, "")]
    while waiting:
        node, route = waiting.pop()
        if node is not None:
            found[route] = node.value
            waiting += (node.left, route + "L"), (node.right, route + "R")
    return found


def by_route(root, key):
    found = routes(root)
    return [found[route] for route in sorted(found, key=key)]
