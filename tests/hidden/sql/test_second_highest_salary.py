import pytest

from grader.suite import alternative, mistake, side_check

from .hr import paying, payroll, plain_company, random_company, teams


@pytest.mark.points(8)
def test_finds_the_second_highest_salary(agree, random):
    agree(plain_company(random, n, n + 1) for n in range(2, 6))


def test_works_with_two_people_or_a_salary_of_zero(agree, random):
    databases = [paying(random, 900, 7000), paying(random, 0, 900), paying(random, 8000, 900, 4000)]
    agree(databases + [random_company(random, size) for size in range(3, 13, 2)])


def test_counts_a_shared_salary_once(agree, random):
    chosen = [(9000, 9000, 7000), (7000, 9000, 7000), (900, 9000, 7000, 9000, 7000)]
    databases = [paying(random, *salaries) for salaries in chosen]
    agree(databases + [paying(random, *payroll(random, n, ties=True)) for n in range(5, 13)])


def test_ignores_unknown_salaries(agree, random):
    databases = [paying(random, None, 9000, 7000), paying(random, 9000, None, 900, None, 7000)]
    for size in range(2, 11):
        databases.append(teams(random, payroll(random, size), unassigned=[None, 40000][: size % 3]))
    agree(databases)


@side_check
def test_gives_one_row_of_NULL_when_there_is_none(agree, random):
    chosen = [(9000,), (9000, 9000), (9000, None), (None,), (None, None), ()]
    agree(paying(random, *salaries) for salaries in chosen)


@alternative
def by_dense_rank():
    return """
        SELECT (SELECT DISTINCT salary FROM employees
                QUALIFY dense_rank() OVER (ORDER BY salary DESC NULLS LAST) = 2)
    """


@mistake(
    "When two people share the top salary, you return that salary. Use DISTINCT.",
    "slip",
)
def forgets_distinct():
    return "SELECT (SELECT salary FROM employees ORDER BY salary DESC LIMIT 1 OFFSET 1) AS salary"


@mistake(
    "With no second salary you return no row, where one row of NULL is wanted. "
    "Wrap the query in SELECT (...), or take a max.",
    "slip",
)
def returns_no_row():
    return """
        SELECT DISTINCT salary FROM employees ORDER BY salary DESC LIMIT 1 OFFSET 1
    """


@mistake(
    "After a tie at the top you find no second salary. rank() skips 2 there, and dense_rank() "
    "leaves no gaps.",
    "slip",
)
def rank_leaves_gaps():
    return """
        SELECT max(salary) AS salary
        FROM (SELECT salary, rank() OVER (ORDER BY salary DESC) AS place FROM employees)
        WHERE place = 2
    """


@mistake(
    "When there is only one salary, you return it. There is no second-highest then, so return "
    "NULL.",
    "slip",
)
def least_of_the_top_two():
    return """
        SELECT min(salary) AS salary
        FROM (SELECT DISTINCT salary FROM employees ORDER BY salary DESC LIMIT 2)
    """


@mistake("That is the second-lowest salary. ORDER BY is ascending unless you add DESC.", "wrong")
def counts_from_the_bottom():
    return (
        "SELECT (SELECT DISTINCT salary FROM employees ORDER BY salary LIMIT 1 OFFSET 1) AS salary"
    )
