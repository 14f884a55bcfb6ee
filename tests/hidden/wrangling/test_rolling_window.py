from datetime import datetime, timedelta
from itertools import product
from math import nan

import pandas as pd

from grader.suite import alternative, mistake

from .frames import dates, numbers, relabelled, text, with_gaps

START = datetime(2024, 2, 26)  # so that windows cross the end of a month


def sales(stores, days):
    """Units are powers of two, so that a total shows which rows went into it."""
    when = dates([START + timedelta(day) for day in days])
    units = [2**at for at in range(len(days))]
    return pd.DataFrame({"store": text(stores), "date": when, "units": units})


def test_moving_average_looks_back_over_the_window(agree, random):
    """moving_average looks back over the window"""
    cases = [(numbers([2, 4, 9]), 2, 2), (numbers([2, 4]), 3, 1), (numbers([]), 2, 1)]
    for window, min_count in [(1, 1), (3, 1), (3, 3), (4, 2)]:
        cases.append((pd.Series(random.sample(range(-9, 30), 7)), window, min_count))
    cases += [(values, 2, 1) for values in relabelled(random, numbers([1, 5, 3, 8]))]
    agree(cases)


def test_moving_average_skips_missing_values(agree, random):
    """moving_average skips missing values"""
    cases = [(numbers([2, nan, 6]), 2, 1), (numbers([2, nan, 6]), 3, 3), (numbers([nan]), 1, 1)]
    for window, min_count in [(2, 1), (3, 2), (4, 2), (5, 3)]:
        cases.append((numbers(with_gaps(random, random.sample(range(30), 10))), window, min_count))
    agree(cases)


def test_recent_sales_adds_up_the_days_before_each_date(agree):
    """recent_sales adds up the days before each date"""
    cases = [(sales(["east"] * n, range(n)), days) for n, days in [(1, 1), (3, 1), (4, 2), (9, 7)]]
    agree(cases, function="recent_sales")


def test_recent_sales_counts_days_and_not_rows(agree, random):
    """recent_sales counts days and not rows"""
    cases = [(sales(["east"] * 3, [0, 2, 5]), 2), (sales(["east"] * 2, [0, 366]), 30)]
    cases += [(sales(["east"] * 7, sorted(random.sample(range(15), 7))), days) for days in (1, 4)]
    agree(cases, function="recent_sales")


def test_recent_sales_handles_several_stores_in_any_order(agree, random):
    """recent_sales handles several stores in any order"""
    frames = [sales(["west", "east", "west"], [1, 0, 0]), sales([], [])]
    for n in (6, 11):
        rows = random.sample(list(product(["west", "east", "north"], range(5))), n)
        frames += relabelled(random, sales(*zip(*rows, strict=True)))
    agree(((frame, 2) for frame in frames), function="recent_sales")


def test_leaves_the_input_alone(unchanged):
    unchanged([(numbers([2, nan, 6]), 2, 1)])
    unchanged([(sales(["west", "east", "west"], [1, 0, 0]), 2)], function="recent_sales")


@alternative
def by_slices(values, window, min_count):
    cells, means = values.tolist(), []
    for end in range(1, len(cells) + 1):
        present = [cell for cell in cells[:end][-window:] if pd.notna(cell)]
        means.append(sum(present) / len(present) if len(present) >= min_count else nan)
    return pd.Series(means, index=values.index)


def _totals(sales, ages, by_store=True):
    rows = list(sales.itertuples())
    totals = [
        sum(
            other.units
            for other in rows
            if (row.date - other.date).days in ages and (other.store == row.store or not by_store)
        )
        for row in rows
    ]
    return pd.Series(totals, index=sales.index)


@alternative(replaces="recent_sales")
def by_comparing_every_pair(sales, days):
    return _totals(sales, range(1, days + 1))


@mistake("You ask for a full window. Pass `min_count` on as min_periods.")
def needs_a_full_window(values, window, min_count):
    return values.rolling(window).mean()


@mistake("Missing values count as 0 in your means. Leave them missing, and rolling skips them.")
def missing_as_zero(values, window, min_count):
    return values.fillna(0).rolling(window, min_periods=min_count).mean()


@mistake(
    'Your window ends with the row\'s own date, which leaks the answer. Use closed="left".',
    replaces="recent_sales",
)
def includes_the_day_itself(sales, days):
    return _totals(sales, range(days))


@mistake(
    'Your window counts rows, so it reaches too far back over skipped dates. Use one like "7D".',
    replaces="recent_sales",
)
def counts_rows(sales, days):
    turn = sales.groupby("store")["date"].rank()
    return by_comparing_every_pair(sales.assign(date=pd.to_datetime(turn, unit="D")), days)


@mistake("Other stores' sales get into the window. Group by store.", replaces="recent_sales")
def mixes_the_stores(sales, days):
    return _totals(sales, range(1, days + 1), by_store=False)


@mistake("A window with no sales gives a missing total. Make it 0.", replaces="recent_sales")
def leaves_empty_windows_missing(sales, days):
    return by_comparing_every_pair(sales, days).replace(0, nan)
