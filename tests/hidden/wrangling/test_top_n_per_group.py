from math import nan

import pandas as pd

from grader.suite import alternative, mistake

from .frames import relabelled, with_gaps

TEAMS = ["red", "blue", "gold"]


def scores(teams, points, n):
    return pd.DataFrame({"team": teams, "points": points}), "team", "points", n


def distinct_points(random, size):
    return random.sample(range(-20, 40), size)


def test_takes_the_largest_of_each_group_in_order(agree, random):
    cases = [scores(["a", "a"], [1, 2], 1), scores(["b", "a", "b"], [3, 1, 5], 2)]
    for size, n in [(4, 1), (6, 2), (7, 9), (10, 2), (12, 3), (30, 6)]:
        cases.append(scores(random.choices(TEAMS, k=size), distinct_points(random, size), n))
    agree(cases)


def test_ranks_the_earlier_of_two_tied_rows_higher(agree, random):
    cases = [scores(["a", "a"], [5, 5], 1), scores(["a"] * 4, [3, 5, 3, 5], 3)]
    for size, n in [(8, 2), (12, 3), (40, 2)]:
        cases.append(scores(random.choices(TEAMS, k=size), random.choices([1, 2], k=size), n))
    # Which ties an unstable sort disturbs depends on the processor, so every row is kept.
    for teams in (TEAMS, [3, 1, 2]):
        cases.append(scores(random.choices(teams, k=300), random.choices(range(5), k=300), 300))
    cases.append((cases[1][0].set_axis([3, 2, 1, 0]), "team", "points", 3))
    agree(cases)


def test_leaves_out_rows_with_a_missing_key_or_value(agree, random):
    cases = [scores(["a", "a", "b"], [nan, 0.0, nan], 2), scores(["a", None], [1, 2], 1)]
    for size in (6, 9, 12):
        columns = random.choices(TEAMS, k=size), distinct_points(random, size)
        cases.append(scores(*(with_gaps(random, column) for column in columns), 3))
    agree(cases)


def test_works_on_any_columns_and_index(agree, random):
    cases = []
    for size in (0, 3, 9):
        columns = {
            "unit price": [points / 4 for points in distinct_points(random, size)],
            "note": [nan] * size,
            "store": [10, 10, 9, *random.choices([10, 9, 0], k=size)][:size],
        }
        cases += [(f, "store", "unit price", 2) for f in relabelled(random, pd.DataFrame(columns))]
    agree(cases)


def test_leaves_the_frame_alone(unchanged):
    unchanged([scores(["b", "a", "b", None], [1.0, nan, 3.0, 2.0], 1)])


@alternative
def by_lists_of_positions(frame, key, value, n):
    groups = {}
    for at, (group, number) in enumerate(zip(frame[key], frame[value], strict=True)):
        if pd.notna(group) and pd.notna(number):
            groups.setdefault(group, []).append((-number, at))
    return frame.iloc[[at for group in sorted(groups) for _, at in sorted(groups[group])[:n]]]


def _ranked(frame, key, value):
    return frame.dropna(subset=[key, value]).sort_values([key, value], ascending=[True, False])


@mistake("You kept the smallest values of each group. Sort the values in descending order.")
def keeps_the_smallest(frame, key, value, n):
    return frame.dropna(subset=[key, value]).sort_values([key, value]).groupby(key).head(n)


@mistake("Rows that tie for the last place all got in. Only the earliest do, up to n in a group.")
def keeps_every_tie(frame, key, value, n):
    ranked = _ranked(frame, key, value)
    return ranked[ranked.groupby(key)[value].rank(method="min", ascending=False) <= n]


@mistake(
    "Only ties go wrong: the earlier row must rank higher. Mind that reversing a sort reverses "
    'its ties, and that a sort on one column needs kind="stable".',
    match="failures",
)
def reverses_the_ties(frame, key, value, n):
    return by_lists_of_positions(frame[::-1], key, value, n)


@mistake("Rows with a missing value fill up the small groups. Drop them first.")
def keeps_missing_values(frame, key, value, n):
    return frame.sort_values([key, value], ascending=[True, False]).groupby(key).head(n)


@mistake("The rows are right, but ordered by value alone. Order them by key first.")
def does_not_order_by_key(frame, key, value, n):
    known = frame.dropna(subset=[key, value])
    return known.sort_values(value, ascending=False, kind="stable").groupby(key).head(n)


@mistake("You dropped rows for gaps in other columns. Give dropna a subset.")
def drops_every_incomplete_row(frame, key, value, n):
    return by_lists_of_positions(frame.dropna(), key, value, n)
