import pytest

from grader.suite import alternative, mistake

from .hr import BONUSES, amended, paying, plain_company, random_company, redrawn


def paid(random, *people):
    """Each person is a salary and a bonus."""
    database = paying(random, *(salary for salary, _ in people))
    return amended(database, bonus=[bonus for _, bonus in people])


@pytest.mark.points(10)
def test_adds_the_bonus_to_the_salary(agree, random):
    agree(
        amended(plain_company(random, n, n), bonus=random.sample(range(100, 999), 2 * n))
        for n in (1, 2, 4)
    )


def test_orders_by_total_and_then_id(agree, random):
    chosen = [[(7000, 100), (5500, 3100)], [(7000, 100), (5500, 1600), (4000, 3100), (900, 6200)]]
    agree((paid(random, *people) for people in chosen * 2), ordered_by=["total_pay", "id"])


def test_keeps_cents_zeros_and_people_who_are_alike(agree, random):
    databases = [paid(random, (7000, bonus)) for bonus in BONUSES[:4]] + [paid(random)]
    companies = [random_company(random, n, ties=True, namesakes=True) for n in (3, 6, 9, 12)]
    agree(databases + [redrawn(random, each, bonus=BONUSES) for each in companies])


def test_counts_a_NULL_bonus_as_none(agree, random):
    databases = [paid(random, (7000, None)), paid(random, (0, None), (900, 100))]
    companies = [random_company(random, size) for size in range(3, 13, 2)]
    agree(databases + [redrawn(random, each, bonus=[None, *BONUSES[:2]]) for each in companies])


def test_gives_NULL_when_the_salary_is_not_known(agree, random):
    databases = [paid(random, (None, bonus), (900, 100)) for bonus in (500, 0, None)]
    companies = [random_company(random, size, nulls=True) for size in range(3, 13, 2)]
    agree(databases + [redrawn(random, each, bonus=BONUSES) for each in companies])


def test_gives_the_right_totals_in_order_among_NULLs(agree, random):
    chosen = [
        [(7000, 100), (5500, 3100)],
        [(7000, 0), (5500, 1500), (4000, 3000)],
        [(None, 100), (None, 500), (None, None)],
    ]
    databases = [paid(random, *people) for people in chosen]
    # Both ways round, so that a NULL total sorted as if it were 0 cannot come last by its id.
    for ids in ([1, 2], [2, 1]):
        database = paid(random, (None, 100), (0, 0))
        databases.append(amended(database, id=ids, manager_id=[None, None]))
    companies = [random_company(random, n, ties=True, nulls=True) for n in (6, 8, 10, 12, 12)]
    databases += [redrawn(random, each, bonus=[None, 0, 3100]) for each in companies]
    agree(databases, ordered_by=["total_pay", "id"])


@alternative
def by_cases():
    return """
        SELECT id, name, CASE WHEN bonus IS NULL THEN salary ELSE salary + bonus::DOUBLE END
        FROM employees ORDER BY salary IS NULL, 3 DESC, 1
    """


def _query(total="salary + coalesce(bonus, 0)", keep="", order="total_pay DESC, id"):
    return f"SELECT id, name, {total} AS total_pay FROM employees {keep} ORDER BY {order}"


@mistake("A NULL bonus makes your whole sum NULL. Turn it into 0 first, with coalesce.", "slip")
def adds_null():
    return _query("salary + bonus")


@mistake("You count an unknown salary as 0. It is not 0, so the total must stay NULL.", "slip")
def fills_in_the_salary():
    return _query("coalesce(salary, 0) + coalesce(bonus, 0)")


@mistake(
    "Someone with no bonus gets a total of 0. Put coalesce around the bonus, not the sum.", "slip"
)
def coalesces_the_sum():
    return _query("coalesce(salary + bonus, 0)")


@mistake(
    "You drop the people whose salary is not known. Each gets a row, with a NULL total.", "slip"
)
def drops_unknown_salaries():
    return _query(keep="WHERE salary IS NOT NULL")


@mistake(
    "The rows are not in the order asked for: total descending with NULLs last, and then id.",
    "slip",
    match="failures",
)
def orders_by_salary():
    return _query(order="salary DESC, id")


@mistake("Your total is the salary alone. Add the bonus to it.", "wrong")
def leaves_out_the_bonus():
    return _query("salary")


@mistake(
    "The order goes wrong where there are NULLs. Sort by the total that you return, with NULLS "
    "LAST, and then by id.",
    "slip",
    match="failures",
)
def sorts_nulls_first():
    return _query(order="total_pay DESC NULLS FIRST, id")
