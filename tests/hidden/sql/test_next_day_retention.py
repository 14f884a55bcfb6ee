from datetime import datetime

import pytest

from grader.suite import alternative, mistake

from .events import DAY, HOUR, LAST_DAYS, MIDNIGHT, NOON, SECOND, app, during


def _random_app(random, first=MIDNIGHT, *, returns=(1,), edges=False, visitors=0):
    """Each user has a number of events drawn from `returns`, within a few days of signing up."""
    days = [first + random.randrange(2) * DAY for _ in range(random.randint(3, 5))]
    visits = [
        (user, day + random.choice([-1, 0, 1, 1, 1, 2]) * DAY)
        for user, day in enumerate(days)
        for _ in range(random.choice(returns))
    ]
    visits += [(None, first + DAY)] * visitors
    events = [(user, during(random, day, edges=edges)) for user, day in visits]
    return app(random, events, [during(random, day, edges=edges) for day in days])


@pytest.mark.points(12)
def test_finds_the_share_who_come_back_the_next_day(agree, random):
    # Each user's day of sign-up, and how many days later they have their one event.
    chosen = [[(0, 1), (0, 0), (0, 3)], [(0, 1), (0, 1), (0, 2), (1, 1), (1, 0)]]
    agree(
        app(
            random,
            [(user, NOON + (day + later) * DAY + HOUR) for user, (day, later) in enumerate(users)],
            [NOON + day * DAY - user * HOUR for user, (day, _) in enumerate(users)],
        )
        for users in chosen
    )


def test_works_with_very_few_users_or_none(agree, random):
    chosen = [
        ([(0, NOON + DAY)], [NOON]),
        ([(0, NOON + DAY), (1, NOON + HOUR)], [NOON, NOON - HOUR]),
        ([(0, NOON + DAY), (1, NOON + 2 * DAY)], [NOON, NOON + DAY]),
        ([(0, NOON + DAY), (1, NOON + DAY), (2, NOON)], [NOON] * 3),
        ([], []),
    ]
    agree(app(random, *parts) for parts in chosen)


def test_counts_only_the_next_calendar_day(agree, random):
    tomorrow = MIDNIGHT + DAY
    pairs = [
        (tomorrow - SECOND, tomorrow),
        (MIDNIGHT, tomorrow - SECOND),
        (MIDNIGHT, tomorrow + DAY - SECOND),
        (tomorrow - SECOND, tomorrow + DAY),
        (NOON, NOON - DAY),
        (NOON, datetime(2024, 6, 9, 12)),
    ]
    pairs += [(last + 9 * HOUR, last + 33 * HOUR) for last in LAST_DAYS]
    chosen = [app(random, [(0, back)], [signup]) for signup, back in pairs]
    chosen.append(app(random, [(0, NOON + DAY)], [NOON, NOON.replace(year=2023)]))
    agree(chosen + [_random_app(random, last - DAY, edges=True) for last in LAST_DAYS])


def test_counts_each_user_once(agree, random):
    twice = [(0, NOON + DAY), (0, NOON + DAY + HOUR)]
    chosen = [app(random, twice, [NOON] * users) for users in (1, 2)]
    chosen.append(app(random, [(0, NOON + days * DAY) for days in (-2, 0, 1, 3)], [NOON]))
    agree(chosen)


def test_keeps_users_and_days_with_no_return(agree, random):
    chosen = [([], [NOON]), ([(0, NOON + DAY)], [NOON] * 2), ([(None, NOON + DAY)], [NOON])]
    databases = [app(random, *parts) for parts in chosen]
    agree(databases)


def test_follows_several_conventions_at_once(agree, random):
    databases = [_random_app(random, returns=(1, 2, 3)) for _ in range(6)]
    databases += [_random_app(random, returns=(0, 1, 2), visitors=1) for _ in range(6)]
    agree(databases)


def test_is_not_rounded(precise):
    """does not round numbers, or give dates as text"""
    precise()


@alternative
def by_averaging_a_flag():
    return """
        SELECT date_trunc('day', signed_up_at) AS day, count(*) AS signups, avg(EXISTS (
            SELECT 1 FROM events
            WHERE user_id = u.id AND date_diff('day', signed_up_at, occurred_at) = 1
        )::INTEGER) AS retention
        FROM users u GROUP BY 1
    """


def _query(when="occurred_at::DATE = signed_up_at::DATE + 1", distinct="DISTINCT", join="LEFT"):
    return f"""
        SELECT signed_up_at::DATE AS day, count({distinct} u.id) AS signups,
               count({distinct} user_id) / count({distinct} u.id) AS retention
        FROM users u {join} JOIN events ON user_id = u.id AND {when} GROUP BY 1
    """


@mistake(
    "You lose the users who did not come back, so every retention is 1. Use a LEFT JOIN, with "
    "the condition on the date in ON and not in WHERE.",
    "wrong",
)
def only_the_retained():
    return _query(join="INNER")


@mistake("The join repeats a user for each event of the next day. Count distinct users.", "slip")
def fans_out():
    return _query(distinct="")


@mistake(
    "You count a return on any later day. Only the day right after the sign-up counts.", "wrong"
)
def any_later_day():
    return _query("occurred_at::DATE > signed_up_at::DATE")


@mistake(
    "You look from 24 to 48 hours after the sign-up. The next calendar day starts at midnight, "
    "so compare dates.",
    "slip",
)
def by_elapsed_hours():
    return _query("date_sub('day', signed_up_at, occurred_at) = 1")


@mistake(
    "You compare days of the month, which start again at 1. Add a day to the whole date.", "slip"
)
def by_day_of_month():
    return _query("day(occurred_at) = day(signed_up_at) + 1")
