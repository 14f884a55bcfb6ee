"""Ways, right and wrong, to cut rows into folds."""

from itertools import accumulate, pairwise


def blocks(rows, sizes):
    return [list(rows[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]


def spare_rows_first(rows, k):
    return blocks(rows, [len(rows[fold::k]) for fold in range(k)])


def spare_rows_dropped(rows, k):
    return blocks(rows, [len(rows) // k] * k)


def spare_rows_last(rows, k):
    size, spare = divmod(len(rows), k)
    return blocks(rows, [size] * (k - 1) + [size + spare])


def dealt_in_turn(rows, k):
    return [list(rows[fold::k]) for fold in range(k)]


def with_training_rows(n, folds):
    return [([row for row in range(n) if row not in fold], fold) for fold in folds]
