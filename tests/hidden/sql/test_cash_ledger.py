import pytest

from grader.suite import alternative, mistake

from .loans import days, lender, paid, random_lender


@pytest.mark.points(12)
def test_lists_payouts_as_negative_and_payments_as_positive(agree, random):
    agree(random_lender(random, size) for size in (3, 5, 8))


def test_lists_loans_with_no_payment(agree, random):
    chosen = [([{}], [paid(0)]), ([{}], []), ([], [])]
    databases = [lender(random, *parts) for parts in chosen]
    agree(databases + [random_lender(random, size, idle=size > 5) for size in range(2, 9)])


def test_gives_the_day_of_a_payment_without_its_time(agree, random):
    databases = [lender(random, [{}], [paid(0, at="2023-12-31 23:59:59")])]
    agree(databases + [random_lender(random, size, times=True) for size in range(3, 8)])


def test_keeps_payments_that_look_alike(agree, random):
    databases = [lender(random, [{}], [paid(0), paid(0)])]
    agree(databases + [random_lender(random, size, ties=True) for size in range(5, 11)])


def test_keeps_payments_that_have_no_loan(agree, random):
    databases = [lender(random, [], [paid(None)])]
    agree(databases + [random_lender(random, size, nulls=True) for size in range(4, 9)])


def test_orders_by_day_and_then_by_amount(agree, random):
    first, second = days("2024-02-29 2024-03-01")
    loans = [{"issued_on": first}] + [{"issued_on": second, "principal": p} for p in (90, 400)]
    payments = [paid(0, 500, first), paid(0, 9, second), paid(1, 100, second), paid(2, 40, second)]
    databases = [lender(random, loans, payments) for _ in range(2)]
    agree(databases, ordered_by=["day", "amount"])


def test_does_not_give_dates_as_text(precise):
    precise()


@alternative
def by_a_full_join_that_never_matches():
    return """
        SELECT coalesce(l.issued_on, date_trunc('day', p.paid_at)) AS day,
            coalesce(l.id, p.loan_id) AS loan_id,
            CASE WHEN l.id IS NULL THEN 'payment' ELSE 'payout' END AS kind,
            coalesce(p.amount, -l.principal) AS amount
        FROM loans l FULL JOIN payments p ON -l.principal = p.amount
        ORDER BY 1, 4, 2 DESC
    """


def test_gives_dates_in_order_whatever_the_times(agree, random):
    databases = [random_lender(random, size, times=True) for size in range(5, 11)]
    agree(databases, ordered_by=["day", "amount"])


def _query(sign="-", union="UNION ALL", day="paid_at::DATE", keep="true", order="day, amount"):
    return f"""
        SELECT issued_on AS day, id AS loan_id, 'payout' AS kind, {sign}principal AS amount
        FROM loans {union}
        SELECT {day}, loan_id, 'payment', amount FROM payments WHERE {keep} ORDER BY {order}
    """


@mistake(
    "Payments that look alike became one row. UNION and DISTINCT do that; use UNION ALL.", "slip"
)
def removes_repeats():
    return _query(union="UNION")


@mistake("Your payouts are positive. That money leaves, so negate the principal.", "wrong")
def forgets_the_sign():
    return _query(sign="")


@mistake("A payment's day still has its time. Cast paid_at to DATE.", "slip")
def keeps_the_time():
    return _query(day="paid_at")


@mistake("Payments with no loan are missing. They need no join to loans, and no filter.", "slip")
def drops_unmatched_payments():
    return _query(keep="loan_id IS NOT NULL")


@mistake(
    "The rows are not sorted by day and then by amount. One ORDER BY day, amount at the very end "
    "sorts both halves together.",
    "slip",
    match="failures",
)
def does_not_order():
    return _query(order="kind DESC, day")


@mistake(
    "Within a day, your rows are not in order of amount. Sort by the date and not the "
    "timestamp, and then by amount.",
    "slip",
    match="failures",
)
def orders_by_the_time():
    return f"""
        SELECT day::DATE AS day, loan_id, kind, amount FROM ({_query(day="paid_at")}) t
        ORDER BY t.day, amount
    """
