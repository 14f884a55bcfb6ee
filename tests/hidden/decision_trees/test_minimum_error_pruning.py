from fractions import Fraction

from grader.suite import alternative, mistake

from .fitted import as_leaf, descend, errors, prunings, random_trees, sketch, with_children
from .trees import pick


def laplace(labels, k):
    return (errors(labels) + k - 1) / (len(labels) + k)


def _prune(tree, X, y, estimate=laplace, fault=None, gaps=None):
    def prune(node, rows):
        static = estimate(pick(y, rows), len(set(y)))
        if "leaf" in node:
            return node, static
        parts = descend(node, X, rows)
        (left, a), (right, b) = (prune(*part) for part in parts)
        if fault == "one level":
            a, b = (estimate(pick(y, part), len(set(y))) for _, part in parts)
        share = 0.5 if fault == "average" else len(parts[0][1]) / len(rows)
        backed_up = share * a + (1 - share) * b
        if gaps is not None:
            gaps.append(abs(static - backed_up))
        if static <= backed_up + 1e-12:
            return as_leaf(y, rows), static
        if fault == "in place":
            node.update(left=left, right=right)
        return with_children(node, left, right), backed_up

    return prune(tree, range(len(y)))


def without_ties(cases):
    for case in cases:
        gaps = []
        _prune(*case, gaps=gaps)
        if min(gaps, default=1) > 1e-6:
            yield case


def test_estimates_the_error_of_a_leaf(agree):
    agree(map(sketch, ["a", "ab", "abb", "aaab", "abc", "abccd"]))


def test_keeps_a_split_only_if_it_lowers_the_expected_error(agree):
    ends = ["a", "b", "bb", "ba", "abb", "aaaab"]
    shapes = [(left, right) for left in ("a", "aaa", "bbbbba") for right in ends]
    agree(without_ties(map(sketch, [*shapes, ("bbbbbaaaac", "ac")])))


def test_backs_up_the_errors_of_the_pruned_children(agree, random):
    chosen = [(("aa", "bb"), ("aa", "bb")), (("aa", "a"), "bb"), ("b", ("aa", "ab"))]
    agree(without_ties([*map(sketch, chosen), *random_trees(random, 24, ["ab"])]))


def test_counts_the_classes_in_the_whole_training_set(agree, random):
    chosen = [("aa", ("bb", "cc")), (("aaaaaa", "b"), "ccdd"), (("b", "a"), "cc")]
    agree(without_ties([*map(sketch, chosen), *random_trees(random, 20, ["abc", "abcd"])]))


def test_leaves_the_arguments_alone(unchanged):
    unchanged(map(sketch, [(("aa", "a"), "bb"), ("aa", "ab")]))


@alternative
def by_trying_every_pruning(tree, X, y):
    k = len(set(y))

    def expected_error(ends):
        right = sum(Fraction(len(e) * (max(map(e.count, e)) + 1), len(e) + k) for e in ends)
        return 1 - right / len(y)

    best, ends = min(prunings(tree, X, y), key=lambda pruning: expected_error(pruning[1]))
    return best, float(expected_error(ends))


@mistake("You count the classes among a node's own rows. k is the number in the whole of y.")
def counts_classes_at_the_node(tree, X, y):
    return _prune(tree, X, y, lambda labels, k: laplace(labels, len(set(labels))))


@mistake("Your formula, (n - m + 1) / (n + 2), is right for two classes only. Use k.")
def assumes_two_classes(tree, X, y):
    return _prune(tree, X, y, lambda labels, k: laplace(labels, 2))


@mistake("You average the children's errors. Weight each by its share of the split's rows.")
def averages_the_children(tree, X, y):
    return _prune(tree, X, y, fault="average")


@mistake("You score each child as if it were a leaf. One that stays a split has a lower error.")
def looks_one_level_down(tree, X, y):
    return _prune(tree, X, y, fault="one level")


@mistake("You store the pruned children in the caller's own dicts. Put them in a new one.")
def prunes_in_place(tree, X, y):
    return _prune(tree, X, y, fault="in place")
