from itertools import cycle

from grader.suite import alternative, mistake

from .shapes import chain, every_shape, filled, random_shape


def test_visits_left_then_node_then_right(agree, random):
    shapes = [shape for size in range(6) for shape in every_shape(size)]
    agree([filled(shape, random.sample(range(1, 10), 5))] for shape in shapes)


def test_keeps_zeros_and_repeated_values(agree, random):
    agree(
        [filled(random_shape(random, size), random.choices((0, 0, 1, -1, 2), k=size))]
        for size in [1, 2, 3] * 4 + list(range(4, 24))
    )


def test_walks_large_and_lopsided_trees(agree, random):
    values = random.sample(range(1, 1000), 200)
    trees = [filled(random_shape(random, size), values) for size in range(6, 200, 13)]
    trees += [chain(values, cycle(sides)) for sides in (["left"], ["right"], ["left", "right"])]
    agree([tree] for tree in trees)


def test_leaves_the_tree_alone(unchanged, random):
    unchanged([filled(random_shape(random, size), range(1, 10))] for size in range(1, 10))


@alternative
def by_position_on_the_page(root):
    """A node's path from the root, read as a number, is its place from left to right."""
    placed, waiting = [], [(root, "")]
    while waiting:
        node, path = waiting.pop()
        if node is not None:
            placed.append((path + "1", node.value))
            waiting += (node.left, path + "0"), (node.right, path + "2")
    return [value for _, value in sorted(placed)]


def _walk(node, arrange):
    if node is None:
        return []
    return arrange(_walk(node.left, arrange), [node.value], _walk(node.right, arrange))


@mistake("You list each node before its left subtree, which is preorder. It goes after.")
def preorder(root):
    return _walk(root, lambda left, value, right: value + left + right)


@mistake("You list each node after both subtrees, which is postorder. It goes between them.")
def postorder(root):
    return _walk(root, lambda left, value, right: left + right + value)


@mistake("You visit the right subtree first, so the values come out backwards.")
def right_to_left(root):
    return _walk(root, lambda left, value, right: right + value + left)


@mistake("You sorted the values. In-order comes out sorted only for a search tree.")
def sorts_the_values(root):
    return sorted(_walk(root, lambda left, value, right: left + value + right))


@mistake("You skip the value 0, because 0 is false. Test the node for None, not its value.")
def skips_zeros(root):
    return _walk(root, lambda left, value, right: left + (value if value[0] else []) + right)


@mistake("You take a node whose value is 0 for an empty tree. Only None is empty.")
def stops_at_zeros(root):
    return _walk(root, lambda left, value, right: left + value + right if value[0] else [])
