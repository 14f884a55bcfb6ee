"""Answers that no SQL or wrangling suite lists as a mistake land in their bands too."""

import pytest

from grader.services.authoring.bands import BANDS

ALL_FOUR_BANDS = """
    SELECT b.band, count(e.id) AS headcount
    FROM (VALUES ('low'), ('middle'), ('high'), ('unknown')) b(band)
    LEFT JOIN employees e ON b.band = CASE
        WHEN salary < 5000 THEN 'low' WHEN salary < 10000 THEN 'middle'
        WHEN salary >= 10000 THEN 'high' ELSE 'unknown' END
    GROUP BY b.band
"""
NO_UNKNOWN_BAND = """
    SELECT CASE WHEN salary >= 10000 THEN 'high' WHEN salary >= 5000 THEN 'middle' ELSE 'low' END
        AS band, count(*) AS headcount
    FROM employees GROUP BY band
"""
ROUNDED_RATE = """
    SELECT grade, count(*) FILTER (status <> 'open') AS closed_loans,
        round(avg((status = 'defaulted')::INTEGER) FILTER (status <> 'open'), 2) AS default_rate
    FROM loans GROUP BY grade
"""
UNORDERED_DAYS = """
    SELECT occurred_at::DATE AS day, count(DISTINCT user_id) AS active_users FROM events GROUP BY 1
"""
BUYERS = "SELECT DISTINCT c.id, name FROM customers c JOIN orders ON customer_id = c.id"


def failed_tests(result):
    return [test.name for test in result.tests if test.failure]


@pytest.mark.parametrize(
    ("name", "source", "test"),
    [
        ("salary_bands", ALL_FOUR_BANDS, "gives no row to an empty band"),
        ("salary_bands", NO_UNKNOWN_BAND, "gives NULL salaries a band of their own"),
        ("default_rate", ROUNDED_RATE, "is not rounded"),
        ("daily_active_users", UNORDERED_DAYS, "orders by day"),
    ],
    ids=["empty band", "NULL", "rounded", "no ORDER BY"],
)
def test_a_slip_fails_only_the_test_of_its_convention(grade, name, source, test):
    result = grade(name, source)
    least, most = BANDS["slip"]
    assert failed_tests(result) == [test]
    assert least <= result.score <= most


def test_a_query_that_is_wrong_on_ordinary_rows_earns_little(grade):
    assert grade("customers_without_orders", BUYERS).score <= BANDS["wrong"][1]
