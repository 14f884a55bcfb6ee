from grader.suite import alternative, mistake

from . import walks


def test_visits_node_then_left_then_right(agree, random):
    agree(walks.small_trees(random))


def test_keeps_zeros_and_repeated_values(agree, random):
    agree(walks.with_zeros_and_repeats(random))


def test_walks_large_and_lopsided_trees(agree, random):
    agree(walks.large_trees(random))


def test_leaves_the_tree_alone(unchanged, random):
    unchanged(walks.one_of_each_size(random))


@alternative
def by_routes_in_dictionary_order(root):
    return walks.by_route(root, str)


@mistake("You list each node after its left subtree, which is in-order. It goes before.")
def inorder(root):
    return walks.walk(root, "LNR")


@mistake("You list each node after both subtrees, which is post-order. It goes before both.")
def postorder(root):
    return walks.walk(root, "LRN")


@mistake("You visit the right subtree before the left. With a stack, push the right child first.")
def right_first(root):
    return walks.walk(root, "NRL")


@mistake("You go row by row, as a queue does. Finish the left subtree before starting the right.")
def row_by_row(root):
    return walks.by_route(root, lambda route: (len(route), route))


@mistake("Only the root is in your list. The values from the subtrees have to be added to it.")
def drops_what_the_calls_return(root):
    return [] if root is None else [root.value]


@mistake("A node that holds 0 ends your walk. Ask whether the node is None, not about its value.")
def stops_at_zeros(root):
    return walks.walk(walks.cut_at_zeros(root), "NLR")
