"""The tree format, and tables and trees to try it on."""

from statistics import multimode

from .measures import majority


def split(feature, threshold, left, right):
    return {"feature": feature, "threshold": threshold, "left": left, "right": right}


def pick(items, rows):
    return [items[row] for row in rows]


def sides(X, rows, feature, threshold):
    """The numbers of the rows that go left, and of those that go right."""
    left = [row for row in rows if X[row][feature] <= threshold]
    return left, [row for row in rows if X[row][feature] > threshold]


def branches(X, rows, feature):
    """The numbers of the rows that have each value of a categorical feature."""
    found = {}
    for row in rows:
        found.setdefault(X[row][feature], []).append(row)
    return found


def children(tree):
    if "leaf" in tree:
        return []
    return list(tree["branches"].values()) if "branches" in tree else [tree["left"], tree["right"]]


def leaves(tree):
    return [tree] if "leaf" in tree else [end for child in children(tree) for end in leaves(child)]


def assert_is_node(node, where, *split_keys):
    assert isinstance(node, dict) and set(node) in ({"leaf"}, set(split_keys)), (
        f"{where} is not a node. A leaf is a dict whose only key is 'leaf', and a split has "
        f"exactly the keys {', '.join(map(repr, split_keys))}."
    )


def assert_predicts_the_majority(prediction, labels, where):
    assert prediction == majority(labels), (
        f"The leaf at {where} predicts {prediction!r}. Its rows have the labels "
        f"{sorted(labels)}, so it should predict {majority(labels)!r}."
    )


def assert_predicts_a_commonest_label(prediction, labels, where):
    if prediction not in multimode(labels):
        assert_predicts_the_majority(prediction, labels, where)


def categorical_table(random, size, width, classes="ny"):
    kinds = [letters[: random.randint(2, 3)] for letters in ("abc", "pqr", "abc", "uvw")[:width]]
    X = [[random.choice(kind) for kind in kinds] for _ in range(size)]
    return X, random.choices(classes, k=size)
