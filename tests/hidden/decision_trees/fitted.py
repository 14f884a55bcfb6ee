"""Binary trees together with the rows that they were grown on."""

from itertools import count

from .measures import is_tied, majority
from .trees import pick, sides, split


def sketch(shape):
    """A tree, X and y from the labels in each leaf, such as ("aab", ("bb", "a"))."""
    X, y, places = [], [], count(1)

    def build(part):
        if isinstance(part, str):
            place = float(next(places))
            X.extend([place] for _ in part)
            y.extend(part)
            return {"leaf": majority(list(part))}
        left = build(part[0])
        return split(0, X[-1][0] + 0.5, left, build(part[1]))

    return build(shape), X, y


def random_tree(random, size, splits, classes="ab", width=2, on_thresholds=False):
    """A tree of at most so many splits, some useful and some not, with X and y.

    Every leaf gets a row and predicts its majority. Rows lie on a threshold only if that is asked.
    """
    X = [[float(random.randint(0, 9)) for _ in range(width)] for _ in range(size)]
    y = [""] * size

    def build(rows, splits, usual):
        j = random.randrange(width)
        values = sorted({X[row][j] for row in rows})
        if splits and len(values) > 1:
            threshold = random.choice(values[:-1]) + random.choice(
                [0.0, 0.5] if on_thresholds else [0.5]
            )
            left, right = sides(X, rows, j, threshold)
            share = round((splits - 1) * len(left) / len(rows))
            below = (
                build(left, share, usual),
                build(right, splits - 1 - share, random.choice(classes)),
            )
            return split(j, threshold, *below)
        for row in rows:
            y[row] = usual if random.random() < 0.7 else random.choice(classes)
        return {"leaf": majority(pick(y, rows))}

    return build(range(size), splits, random.choice(classes)), X, y


def random_trees(random, how_many, classes=("ab", "abc"), smallest=5, on_thresholds=False):
    for n in range(how_many):
        labels, width = classes[n % len(classes)], 1 + n % 3
        yield random_tree(random, smallest + n, 2 + n // 4, labels, width, on_thresholds)


def descend(node, X, rows):
    """Each child of a split, with the rows that go to it."""
    left, right = sides(X, rows, node["feature"], node["threshold"])
    return (node["left"], left), (node["right"], right)


def visit(node, X, rows=None):
    """Every node with its rows, parents first."""
    rows = range(len(X)) if rows is None else rows
    yield node, rows
    for child, part in [] if "leaf" in node else descend(node, X, rows):
        yield from visit(child, X, part)


def leaf_labels(node, X, y, rows=None):
    return [pick(y, part) for below, part in visit(node, X, rows) if "leaf" in below]


def has_tied_labels(case):
    """Whether some split, as a leaf, would need the rule for a tied majority."""
    tree, X, y, *_ = case
    return any("leaf" not in node and is_tied(pick(y, rows)) for node, rows in visit(tree, X))


def without_labels(node):
    if "leaf" in node:
        return {"leaf": "..."}
    return with_children(node, without_labels(node["left"]), without_labels(node["right"]))


def agree_but_for_tied_labels(agree, cases, on=without_labels):
    cases = list(cases)
    agree(case for case in cases if not has_tied_labels(case))
    if tied := list(filter(has_tied_labels, cases)):
        agree(tied, on=on)


def errors(labels):
    return len(labels) - labels.count(majority(labels))


def as_leaf(y, rows):
    return {"leaf": majority(pick(y, rows))}


def with_children(node, left, right):
    return node | {"left": left, "right": right}


def overwrite(node, replacement):
    replacement = dict(replacement)
    node.clear()
    node.update(replacement)
    return node


def prunings(node, X, y, rows=None):
    """Every tree that pruning can make of this one, with the labels in each of its leaves."""
    rows = range(len(X)) if rows is None else rows
    found = [(as_leaf(y, rows), [pick(y, rows)])]
    if "leaf" not in node:
        lefts, rights = (prunings(child, X, y, part) for child, part in descend(node, X, rows))
        found += [(with_children(node, a, b), p + q) for a, p in lefts for b, q in rights]
    return found
