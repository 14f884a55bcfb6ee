import pytest

from grader.suite import alternative, mistake

from .hr import PEOPLE
from .shop import mailing_list, random_mailing_list, store


@pytest.mark.points(8)
def test_counts_the_customers_at_each_domain(agree, random):
    emails = [
        "ada@example.com",
        "bo@example.com",
        "cy@shop.test",
        "dee@example.com",
        "eli@shop.test",
        "fay@example.org",
    ]
    agree(store(random, PEOPLE[:size], emails=emails[:size]) for size in (3, 6))


def test_keeps_a_subdomain_apart_and_works_with_no_customers(agree, random):
    chosen = [
        ["ada@example.com"],
        ["ada@example.com", "bo.lind@example.com", "ada@example.org"],
        ["ada@example.com", "bo@mail.example.com"],
        [],
    ]
    databases = [mailing_list(random, emails) for emails in chosen]
    agree(databases + [random_mailing_list(random, size) for size in range(4, 13, 2)])


def test_ignores_letter_case_and_outer_spaces(agree, random):
    others = ["bo@Example.COM", "bo@example.com  ", " bo@example.com"]
    databases = [mailing_list(random, ["ada@example.com", other]) for other in others]
    agree(databases + [random_mailing_list(random, n, untidy=True) for n in range(3, 13, 2)])


def test_counts_shared_addresses_but_not_missing_ones(agree, random):
    chosen = [[None], ["ada@example.com", None], ["ada@example.com"] * 2]
    databases = [mailing_list(random, emails) for emails in chosen]
    sizes = range(4, 13, 2)
    agree(databases + [random_mailing_list(random, n, repeats=True, nulls=True) for n in sizes])


def test_orders_by_count_and_then_by_domain(agree, random):
    chosen = [
        ["ada@example.org", "bo@example.com"],
        ["ada@example.com", "bo@example.org"],
        ["ada@example.com", "bo@example.org", "cy@example.org"],
    ]
    databases = [mailing_list(random, emails) for emails in chosen]
    databases += [random_mailing_list(random, size) for size in range(4, 13, 2)]
    agree(databases, ordered_by=["customer_count", "domain"])


@alternative
def by_a_pattern_and_a_window():
    return """
        SELECT DISTINCT domain, count(*) OVER (PARTITION BY domain) AS customer_count
        FROM (SELECT lower(regexp_extract(email, '@(.*?) *$', 1)) AS domain FROM customers)
        WHERE domain IS NOT NULL ORDER BY 2 DESC, 1
    """


def _query(
    domain="split_part(lower(trim(email)), '@', 2)",
    count="count(*)",
    keep="email IS NOT NULL",
    order="2 DESC, 1",
):
    return f"""
        SELECT {domain} AS domain, {count} AS customer_count FROM customers
        WHERE {keep} GROUP BY 1 ORDER BY {order}
    """


@mistake("Your domains keep their capitals. Apply lower() before you group.", "slip")
def heeds_case():
    return _query(domain="split_part(trim(email), '@', 2)")


@mistake("Spaces after an address stay in your domain. Apply trim() before you group.", "slip")
def keeps_spaces():
    return _query(domain="split_part(lower(email), '@', 2)")


@mistake("Your domain includes the @. Start one character after its position.", "wrong")
def keeps_the_at_sign():
    return _query(domain="trim(lower(substring(email, strpos(email, '@'))))")


@mistake(
    "Customers with no email form a group of their own. Filter them out with IS NOT NULL.", "slip"
)
def groups_the_nulls():
    return _query(keep="true")


@mistake("You count different addresses. Two customers who share one count as two.", "slip")
def counts_addresses():
    return _query(count="count(DISTINCT email)")


@mistake(
    "The rows are not sorted as asked. End with ORDER BY customer_count DESC, domain.",
    "slip",
    match="failures",
)
def does_not_order():
    return _query(order="1")
