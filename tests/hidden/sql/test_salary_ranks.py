from datetime import date

import pytest

from grader.suite import alternative, mistake

from .hr import amended, paying, payroll, plain_company, random_company, redrawn, teams

DAYS = [date(2021, 12, 31), date(2022, 1, 1), date(2022, 12, 31)]


def hired(random, salaries, days):
    """The ids rise in the order given."""
    size = len(salaries)
    database = paying(random, *salaries)
    return amended(database, id=range(1, size + 1), manager_id=[None] * size, hired_on=days)


@pytest.mark.points(8)
def test_ranks_the_whole_company_from_the_highest_salary(agree, random):
    agree(plain_company(random, *sizes) for sizes in [(2, 1), (3, 4), (4, 2, 5)])


def test_works_with_no_department_a_salary_of_zero_or_nobody(agree, random):
    databases = [
        paying(random, 900, 12000),
        teams(random, [7000], [0], unassigned=[7001]),
        paying(random),
    ]
    agree(databases + [random_company(random, size) for size in range(4, 13, 2)])


def test_ranks_equal_salaries_in_three_ways(agree, random):
    chosen = [(900, 900), (7000, 7000, 900), (9000, 7000, 7000, 7000, 900, 900, 0)]
    chosen += [sorted(payroll(random, size, ties=True)) for size in range(4, 13, 2)]
    # Ids and dates agree here, so that either will do to break a tie.
    days = [date(2020, month, 1) for month in range(1, 13)]
    agree(hired(random, salaries, days[: len(salaries)]) for salaries in chosen)


def test_breaks_ties_by_hiring_date_and_then_id(agree, random):
    databases = [hired(random, (900, 900), days) for days in ([DAYS[1], DAYS[0]], [DAYS[0]] * 2)]
    companies = [random_company(random, size, ties=True) for size in range(5, 13)]
    agree(databases + [redrawn(random, each, hired_on=DAYS) for each in companies])


def test_leaves_out_unknown_salaries(agree, random):
    databases = [paying(random, *salaries) for salaries in [(None,), (900, None), (None, 0, None)]]
    agree(databases + [random_company(random, size, nulls=True) for size in range(4, 13, 2)])


@alternative
def by_counting_who_is_ahead():
    return """
        SELECT e.id,
               1 + count(*) FILTER (x.salary > e.salary) AS place,
               count(DISTINCT x.salary) AS pay_level,
               count(*) FILTER (x.salary > e.salary OR x.hired_on < e.hired_on
                                OR x.hired_on = e.hired_on AND x.id <= e.id) AS row_num
        FROM employees e JOIN employees x ON x.salary >= e.salary GROUP BY e.id
    """


def _query(
    shared=("rank", "dense_rank"),
    window="ORDER BY salary DESC",
    ties=", hired_on, id",
    keep="WHERE salary IS NOT NULL",
):
    return f"""
        SELECT id, {shared[0]}() OVER ({window}) AS place,
               {shared[1]}() OVER ({window}) AS pay_level,
               row_number() OVER ({window}{ties}) AS row_num
        FROM employees {keep}
    """


@mistake(
    "You swapped place and pay_level. rank() leaves gaps after a tie; dense_rank() does not.",
    "slip",
)
def swaps_the_ranks():
    return _query(shared=("dense_rank", "rank"))


@mistake(
    "Equal salaries do not share a place or a pay level. Order those two windows by salary "
    "alone: a tie-breaker leaves no ties.",
    "slip",
)
def breaks_ties_everywhere():
    return _query(window="ORDER BY salary DESC, hired_on, id", ties="")


@mistake("Your row_num breaks ties by id alone. The earlier hiring date comes first.", "slip")
def ignores_the_hiring_date():
    return _query(ties=", id")


@mistake(
    "You rank from the lowest salary. A window's ORDER BY is ascending unless you add DESC.",
    "wrong",
)
def ranks_from_the_bottom():
    return _query(window="ORDER BY salary")


@mistake("You rank the people whose salary is NULL too. Filter them out.", "slip")
def ranks_unknown_salaries():
    return _query(keep="")
