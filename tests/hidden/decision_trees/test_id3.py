from collections import Counter
from math import prod

from grader.suite import alternative, mistake

from .measures import entropy, first_seen_majority, gain, grouped, majority, unweighted
from .trees import assert_is_node, assert_predicts_the_majority, branches, categorical_table, pick


def scores(X, y, rows, score=gain):
    """The score of each feature in which the rows differ."""
    columns = enumerate(zip(*pick(X, rows), strict=True))
    return {j: score(column, pick(y, rows)) for j, column in columns if len(set(column)) > 1}


def is_id3(tree, X, y):
    def check(node, rows, where):
        assert_is_node(node, where, "feature", "branches")
        labels, gains = pick(y, rows), scores(X, y, rows)
        is_mixed = len(set(labels)) > 1
        if "leaf" in node:
            assert not (is_mixed and gains), (
                f"{where} is a leaf, but its rows {rows} have different labels and differ in "
                f"feature {min(gains)}."
            )
            assert_predicts_the_majority(node["leaf"], labels, where)
            return
        assert is_mixed, f"{where} should be a leaf: its rows {rows} all have the same label."
        j = node["feature"]
        assert j in gains, (
            f"{where} splits on feature {j!r}, which is not a column of X in which its rows "
            f"{rows} differ."
        )
        best = max(gains, key=gains.get)
        assert gains[j] > gains[best] - 1e-9, (
            f"{where} splits the rows {rows} on feature {j}, which gains {gains[j]:.4f} bits. "
            f"Feature {best} gains {gains[best]:.4f}."
        )
        parts = branches(X, rows, j)
        assert set(node["branches"]) == set(parts), (
            f"{where} has the branches {list(node['branches'])}, but its rows have the values "
            f"{list(parts)} of feature {j}."
        )
        for value, part in parts.items():
            check(node["branches"][value], part, f"{where}['branches'][{value!r}]")

    check(tree, list(range(len(y))), "tree")


def table(text):
    """Each word is a row's features and then its label."""
    return [list(word[:-1]) for word in text.split()], [word[-1] for word in text.split()]


def plain_average(values, labels):
    return -unweighted(entropy, grouped(values, labels))


def test_weights_each_branch_by_its_rows(holds, random):
    def tables():
        """Two features that a plain average ranks the other way. Only one tree is right."""
        for size in [*range(6, 18)] * 2:
            while True:
                X, y = categorical_table(random, size, 2)
                ours, theirs = (scores(X, y, range(size), by) for by in (gain, plain_average))
                if len(ours) == 2 and (ours[0] - ours[1]) * (theirs[0] - theirs[1]) < -1e-6:
                    break
            yield X, y

    holds(is_id3, tables())


def test_splits_on_the_highest_gain_at_every_node(holds, random):
    chosen = [
        table("apy aqn bpy"),
        table("apn bpn cqy dqy dqy drn cry"),
        table("apn apn bpn bpy bqy cqy cqn dqy"),
    ]
    tables = (
        categorical_table(random, 4 + n // 2, 2 + n % 3, "ny" if n % 2 else "nym")
        for n in range(32)
    )
    holds(is_id3, [*chosen, *tables])


def test_splits_even_when_nothing_is_gained_yet(holds):
    texts = ["apn aqy bpy bqn", "uapn uaqy ubpy ubqn", "an ay bn by", "apy aqn bpn bqy cpm cqm"]
    holds(is_id3, map(table, texts))


def test_stops_at_one_label_or_at_rows_that_are_alike(holds):
    texts = ["ay", "an bn", "ay an", "an ay ay", "ay an am", "apy apn apn bpy", "ay an by"]
    holds(is_id3, map(table, texts))


def test_predicts_and_falls_back_on_an_unseen_value(agree, random):
    tables = [categorical_table(random, 2 + n // 2, 1 + n % 3, "nym") for n in range(24)]
    cases = (
        (_grow(X, y), row, random.choice(["?", "other"]))
        for X, y in tables
        for row in (X[0], [random.choice([*column, "z"]) for column in zip(*X, strict=True)])
    )
    stump = _grow(*table("an by"))
    agree(
        [(stump, ["c"], "?"), (_grow(*table("apn aqy bpm")), ["a", "z"], "?"), *cases],
        function="predict",
    )


def test_leaves_X_and_y_alone(unchanged):
    unchanged([table("bpy aqn apy")])


def _grow(X, y, score=gain, vote=majority, needs_gain=False, rescores=True):
    everything = range(len(y))

    def grow(rows):
        labels, found = pick(y, rows), scores(X, y, rows, score)
        if len(set(labels)) == 1 or not found or (needs_gain and max(found.values()) < 1e-9):
            return {"leaf": vote(labels)}
        j = max(found, key=(found if rescores else scores(X, y, everything, score)).get)
        parts = branches(X, rows, j)
        return {"feature": j, "branches": {value: grow(part) for value, part in parts.items()}}

    return grow(everything)


@alternative
def by_exact_likelihood(X, y):
    from fractions import Fraction

    def likelihood(values, labels):
        """2 to the power of -n * H(Y|X), so no logarithm is rounded."""
        groups = grouped(values, labels)
        return prod(Fraction(n, len(g)) ** n for g in groups for n in Counter(g).values())

    return _grow(X, y, score=likelihood)


@mistake("You average the branches' entropies. Weight each by its share of the rows.")
def averages_the_branches(X, y):
    return _grow(X, y, score=plain_average)


@mistake("You split on the feature with the lowest gain. Take the one that leaves least entropy.")
def takes_the_lowest_gain(X, y):
    return _grow(X, y, score=lambda values, labels: -gain(values, labels))


@mistake("You rank the features once, on all the rows. Find the gains again at every node.")
def ranks_the_features_once(X, y):
    return _grow(X, y, rescores=False)


@mistake("You stop when no feature gains anything. Split anyway: the next level may, as in XOR.")
def stops_at_no_gain(X, y):
    return _grow(X, y, needs_gain=True)


@mistake(
    "In a tied leaf you predict the label that comes first in y, not the one that sorts first."
)
def breaks_ties_by_position(X, y):
    return _grow(X, y, vote=first_seen_majority)


@mistake(
    "A split may have no branch for the row's value. Return `fallback` there.", replaces="predict"
)
def assumes_every_value_has_a_branch(tree, row, fallback):
    while "leaf" not in tree:
        tree = tree["branches"][row[tree["feature"]]]
    return tree["leaf"]
