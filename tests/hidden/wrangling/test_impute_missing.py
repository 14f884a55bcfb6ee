from collections import Counter
from math import nan
from statistics import mean, median

import pandas as pd

from grader.suite import alternative, mistake

from .frames import in_any_column_order, numbers, relabelled, text, with_gaps


def ages(values):
    return pd.DataFrame({"age": values})


def ports(values):
    return pd.DataFrame({"port": text(values)})


def some_numbers(random, n):
    return numbers(with_gaps(random, random.choices(range(60), k=n)))


def passengers(random, n):
    port = text(with_gaps(random, random.choices("SCQ", k=n)))
    return pd.DataFrame(
        {"port": port, "age": some_numbers(random, n), "fare": some_numbers(random, n)}
    )


def fares(decks, values):
    return pd.DataFrame({"deck": decks, "fare": numbers(values)}), "deck", "fare"


def test_fills_numbers_with_the_training_median(agree, random):
    cases = [(ages([1, 2, 9]), ages([nan, 0, 50])), (ages([1, 2, nan, 1, 4]), ages([nan]))]
    cases += [(ages([nan, nan]), ages([nan, 3])), (ages([-1, 0, 7]), ages([nan, 3]))]
    cases += [(ages(some_numbers(random, n)), ages([nan, 7, nan])) for n in (6, 11)]
    agree(cases, on=in_any_column_order)


def test_fills_strings_with_the_most_frequent_training_value(agree):
    trains = [["C", "S", "S"], ["S", "C", "Q"], [None, None, "S"], [*"SQQSC"], [None]]
    agree((ports(train), ports([None, "Z", "Z", "", None])) for train in trains)


def test_works_on_several_columns_and_any_index(agree, random):
    cases = [(passengers(random, 5), passengers(random, 0))]
    for n in (4, 8):
        tables = (
            relabelled(random, passengers(random, 9)),
            relabelled(random, passengers(random, n)),
        )
        cases += zip(*tables, strict=True)
    agree(cases, on=in_any_column_order)


def test_impute_by_group_uses_the_median_of_each_group(agree, random):
    """impute_by_group uses the median of each group"""
    cases = [fares([*"BABA"], [1, 8, nan, nan]), fares([*"AAAA"], [1, 2, 9, nan]), fares([], [])]
    frame, *names = fares([2, 0, 1] * 4, [5, 20, 40, *some_numbers(random, 8), nan])
    cases += [(each.assign(note=nan), *names) for each in relabelled(random, frame)]
    agree(cases, function="impute_by_group")


def test_impute_by_group_falls_back_on_the_whole_column(agree, random):
    """impute_by_group falls back on the whole column"""
    cases = [fares([*"AAABBC"], [1, nan, nan, 5, 12, nan]), fares(["A"], [nan])]
    cases.append(fares(["A", "A", None, None], [1, 2, 9, nan]))
    cases.append(fares(text([None, None]), [4, nan]))
    for n in (8, 12):
        cases.append(fares(with_gaps(random, random.choices("ABCD", k=n)), some_numbers(random, n)))
    agree(cases, function="impute_by_group")


def test_leaves_the_frames_alone(unchanged):
    frame = pd.DataFrame({"age": [3, nan, 1], "port": ["S", "S", None]})
    unchanged([(frame, frame.copy())])
    unchanged([(frame, "port", "age")], function="impute_by_group")


def _first_mode(values):
    return min(Counter(values).items(), key=lambda pair: (-pair[1], pair[0]))[0]


def _filled(train, test, centre=median, mode=_first_mode):
    columns = {}
    for name in reversed(test.columns):
        known = [cell for cell in train[name] if pd.notna(cell)]
        fill = (mode if isinstance(known[0], str) else centre)(known) if known else nan
        columns[name] = [fill if pd.isna(cell) else cell for cell in test[name]]
    return pd.DataFrame(columns, index=test.index)


@alternative
def by_the_standard_library(train, test):
    return _filled(train, test)


@alternative(replaces="impute_by_group")
def row_by_row(frame, key, value):
    rows = list(zip(frame[key], frame[value], strict=True))
    known = [(group, number) for group, number in rows if pd.notna(number)]

    def fill(group):
        peers = [number for other, number in known if pd.notna(group) and other == group]
        return median(peers or [number for _, number in known] or [nan])

    return pd.Series([fill(g) if pd.isna(n) else n for g, n in rows], index=frame.index)


@mistake("Your fill values come from the test rows. Work them out from `train` alone.")
def learns_from_the_test_rows(train, test):
    return _filled(test, test)


@mistake("You filled numbers with the mean. Use the median, which outliers do not drag.")
def uses_the_mean(train, test):
    return _filled(train, test, centre=mean)


@mistake("Of tied strings you take the first to appear. Take the one that sorts first.")
def takes_the_first_seen(train, test):
    return _filled(train, test, mode=lambda values: Counter(values).most_common(1)[0][0])


@mistake(
    "Gaps remain where the group is unknown or empty. Fill them with the column's median.",
    replaces="impute_by_group",
)
def has_no_fallback(frame, key, value):
    return frame[value].fillna(frame.groupby(key)[value].transform("median"))


@mistake(
    "Your overall median counts values that you filled in. Take it from the original column.",
    replaces="impute_by_group",
)
def falls_back_on_filled_values(frame, key, value):
    filled = has_no_fallback(frame, key, value)
    return filled.fillna(filled.median())
