from itertools import product

from grader.suite import alternative, mistake

from .measures import columns, gini, grouped, unweighted, weighted


def test_measures_the_impurity_of_a_node(agree, random):
    agree([[[0, 1]], [["a", "b", "c"]], [[-1, 10**12, -1]], [[7, 7]], [list(range(10))]])
    agree([labels] for _, labels in columns(random, 50))


def test_weights_the_branches_of_a_split_by_size(agree, random):
    agree(([grouped(*case)] for case in columns(random, 50)), function="split_gini")


def test_handles_empty_nodes_and_branches(agree):
    agree([[[]], [["a"]], [["a", "b"]]])
    splits = [[], [[]], [[], []], [[], [0, 1]], [[0, 1, 1], [], [2]]]
    agree(([branches] for branches in splits), function="split_gini")


@alternative
def by_listing_every_pair(labels):
    return sum(a != b for a, b in product(labels, repeat=2)) / max(len(labels) ** 2, 1)


@alternative(replaces="split_gini")
def by_scikit_learn(branches):
    from sklearn.tree import DecisionTreeClassifier

    def at_the_root(labels):
        return DecisionTreeClassifier().fit([[0]] * len(labels), labels).tree_.impurity[0]

    return weighted(at_the_root, [branch for branch in branches if branch])


def _purity(labels):
    return sum((labels.count(label) / len(labels)) ** 2 for label in set(labels))


@mistake("The sum of the squared shares is the chance that two labels agree. Subtract it from 1.")
def returns_the_purity(labels):
    return _purity(labels)


@mistake("With no labels, 1 minus an empty sum is 1. An empty node has an impurity of 0.0.")
def empty_node_is_impure(labels):
    return 1 - _purity(labels)


@mistake("You draw the two labels without replacement. With it, a class's chance is p * p.")
def draws_without_replacement(labels):
    return gini(labels) * len(labels) / max(len(labels) - 1, 1)


@mistake(
    "You take a plain average of the branches. Weight each by its share of the labels.",
    replaces="split_gini",
)
def averages_the_branches(branches):
    return unweighted(gini, branches)


@mistake(
    "That is the drop in impurity. Return the weighted impurity of the branches itself.",
    replaces="split_gini",
)
def returns_the_drop(branches):
    return gini([label for branch in branches for label in branch]) - weighted(gini, branches)
