"""Small lenders that keep to sql/schemas/loans.sql."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal

from .hr import PEOPLE


def decimals(text):
    return [Decimal(number) for number in text.split()]


def days(text):
    return [date.fromisoformat(day) for day in text.split()]


STATUSES = ["open", "repaid", "defaulted"]
GRADES = ["A", "B", "C"]
PRINCIPALS = decimals("0.50 90 250 400 600.25 600.40 750 900 1000 1500 2500.75 12000")
AMOUNTS = decimals("0.25 9 40 50 75.50 100 120 150 200 250 300.10 399.99 500 1100")
RATES = decimals("0 0.75 3.50 5 7.25 12 19.99")
ISSUE_DAYS = days("2021-12-31 2022-01-01 2022-01-31 2022-02-01 2023-01-01 2023-01-15 2023-02-28")
LATER_DAYS = days(
    "2023-02-28 2023-03-01 2023-03-31 2023-07-14 2023-12-30 2023-12-31 2024-01-01 2024-01-31 "
    "2024-02-01 2024-02-28 2024-02-29 2024-03-01 2024-03-31 2025-03-01"
)
TIMES = [time(0), time(0, 0, 1), time(9, 30), time(18), time(23, 59, 59)]
LOAN_COLUMNS = {
    "principal": PRINCIPALS,
    "interest_rate": [*RATES, None],
    "grade": [*GRADES, None],
    "status": STATUSES,
    "issued_on": ISSUE_DAYS,
    "reviewed_on": [*LATER_DAYS, None, None],
}


def lender(random, loans, payments=(), borrowers=("Ada", "Bo")):
    """`loans` are dicts of the columns that matter; "borrower" is an index into `borrowers`.

    `payments` are made by `paid`. Ids and all other columns are drawn at random, so that no
    query can lean on them.
    """

    def ids(rows):
        return random.sample(range(1, len(rows) + 4), len(rows))

    borrower_ids, loan_ids = ids(borrowers), ids(loans)

    def loan_row(number, borrower=None, **columns):
        owner = random.choice(borrower_ids) if borrower is None else borrower_ids[borrower]
        return {"id": number, "borrower_id": owner, **_drawn(random, LOAN_COLUMNS), **columns}

    def payment_row(number, loan, **columns):
        return {"id": number, "loan_id": None if loan is None else loan_ids[loan], **columns}

    return {
        "borrowers": [{"id": n, "name": b} for n, b in zip(borrower_ids, borrowers, strict=True)],
        "loans": [loan_row(n, **loan) for n, loan in zip(loan_ids, loans, strict=True)],
        "payments": [payment_row(n, **p) for n, p in zip(ids(payments), payments, strict=True)],
    }


def paid(loan, amount=100, at="2024-03-01", due=None):
    """A payment on the loan of this index, or on None. Times and dates may be ISO text."""
    return {
        "loan": loan,
        "amount": Decimal(amount),
        "paid_at": datetime.fromisoformat(str(at)),
        "due_on": due and date.fromisoformat(str(due)),
    }


def random_loans(random, size, **pools):
    """Each column that is named is drawn from its own pool of values."""
    return [_drawn(random, pools) for _ in range(size)]


def random_lender(
    random, size, *, times=False, ties=False, nulls=False, idle=False, namesakes=False
):
    """Two to fourteen payments, with only those complications that are asked for.

    times: payments crowd into three days, at all hours. Otherwise they come at midnight.
    ties: moments, amounts and principals repeat.
    nulls: some payments have no loan, and some no due date.
    idle: some loans have no payment, and some borrowers no loan.
    """

    def draw(pool, count):
        if ties:
            return random.choices(random.sample(pool, 2), k=count)
        return random.sample(pool, count)

    def covering(choices, count):
        return [*range(choices), *random.choices(range(choices), k=count - choices)]

    def or_null(value):
        return None if nulls and random.random() < 0.3 else value

    paying = random.randint(2, max(2, min(4, size // 2)))
    people = random.randint(max(1, paying - 2), paying)
    owners = covering(people, paying)
    if idle:
        owners += random.choices(range(people + 1), k=2)
        people += 2
    principals = draw(PRINCIPALS, len(owners))
    loans = [{"borrower": b, "principal": p} for b, p in zip(owners, principals, strict=True)]

    if times:
        first = random.choice(LATER_DAYS)
        moments = [datetime.combine(first + timedelta(n), at) for n in range(3) for at in TIMES]
    else:
        moments = [datetime.combine(day, time()) for day in LATER_DAYS]
    drawn = zip(covering(paying, size), draw(AMOUNTS, size), draw(moments, size), strict=True)
    payments = [
        paid(or_null(loan), amount, at, or_null(at.date() + timedelta(_days_to_spare(random))))
        for loan, amount, at in drawn
    ]
    names = ["Ada"] * people if namesakes else random.sample(PEOPLE, people)
    return lender(random, loans, payments, names)


def _days_to_spare(random):
    return random.choice([-31, -1, 0, 0, 0, 1, 1, 2, 10, 30])


def _drawn(random, pools):
    return {column: random.choice(pool) for column, pool in pools.items()}
