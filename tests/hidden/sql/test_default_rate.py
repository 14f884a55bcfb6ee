import pytest

from grader.suite import alternative, mistake

from .loans import GRADES, STATUSES, lender, random_loans

CLOSED = ["repaid", "defaulted"]


def _graded(grade, *statuses):
    return [{"grade": grade, "status": status} for status in statuses]


@pytest.mark.points(10)
def test_finds_the_share_of_each_grade_that_defaulted(agree, random):
    first = _graded("A", *STATUSES, "repaid")
    second = _graded("B", *STATUSES, "defaulted", "open") + _graded("C", *CLOSED)
    agree(lender(random, loans) for loans in (first, first + second))


def test_gives_0_or_1_when_no_loan_or_every_loan_defaulted(agree, random):
    chosen = [
        _graded("A", "repaid", "repaid", "defaulted"),
        _graded("A", "repaid") + _graded("B", "defaulted", "defaulted"),
        [],
    ]
    chosen += [random_loans(random, n, grade=GRADES, status=CLOSED) for n in range(4, 15, 2)]
    agree([lender(random, loans) for loans in chosen])


def test_leaves_open_loans_out_of_the_rate(agree, random):
    closed = _graded("A", "defaulted") + _graded("B", "repaid")
    chosen = [_graded("A", "defaulted", "open")]
    chosen += [closed + random_loans(random, size, grade=["A", "B"]) for size in range(3, 11)]
    agree([lender(random, loans) for loans in chosen])


def test_gives_a_null_rate_to_a_grade_with_only_open_loans(agree, random):
    others = (random_loans(random, size, grade=["A", "B"], status=STATUSES) for size in range(8))
    agree([lender(random, _graded("C", "open") + loans) for loans in others])


def test_treats_ungraded_loans_as_one_group(agree, random):
    ungraded = _graded(None, *CLOSED)
    others = (random_loans(random, size, grade=[None, "A"], status=CLOSED) for size in range(8))
    agree([lender(random, ungraded + loans) for loans in others])


def test_is_not_rounded(precise):
    precise()


@alternative
def by_joining_the_grades_to_their_closed_loans():
    return """
        SELECT g.grade, count(l.id) AS closed_loans,
            sum((l.status = 'defaulted')::INTEGER) / count(l.id) AS default_rate
        FROM (SELECT DISTINCT grade FROM loans) g
        LEFT JOIN loans l ON l.grade IS NOT DISTINCT FROM g.grade AND l.status <> 'open'
        GROUP BY g.grade
    """


DEFAULTS = "count(*) FILTER (status = 'defaulted')"
CLOSED_LOANS = "count(*) FILTER (status <> 'open')"
RATE = f"{DEFAULTS} / nullif({CLOSED_LOANS}, 0)"


def _query(rate=RATE, keep="true"):
    return f"""
        SELECT grade, {CLOSED_LOANS} AS closed_loans, {rate} AS default_rate
        FROM loans WHERE {keep} GROUP BY grade
    """


@mistake(
    "You divide by all of the grade's loans. Open ones do not belong in the denominator.", "wrong"
)
def divides_by_all_loans():
    return _query(f"{DEFAULTS} / count(*)")


@mistake(
    "A grade with only open loans has no row. Filtering them out removes the grade as well, so "
    "put the condition inside the aggregates.",
    "slip",
)
def filters_out_open_loans():
    return _query(keep="status <> 'open'")


@mistake(
    "With no closed loans you divide 0 by 0, which is not NULL. Divide by nullif(..., 0).", "slip"
)
def divides_by_zero():
    return _query(f"{DEFAULTS} / {CLOSED_LOANS}")


@mistake(
    "A grade with no closed loans gets the rate 0. Its rate is not known, so give NULL.", "slip"
)
def calls_an_unknown_rate_zero():
    return _query(f"coalesce({RATE}, 0)")


@mistake(
    "Ungraded loans are lost. GROUP BY keeps NULLs as a group, but a join on = drops them.", "slip"
)
def drops_the_ungraded():
    return _query(keep="grade IS NOT NULL")


@mistake("Your rate is a percentage. Give a fraction from 0 to 1.", "wrong")
def gives_a_percentage():
    return _query(f"100 * {RATE}")
