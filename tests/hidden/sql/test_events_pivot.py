import pytest

from grader.suite import alternative, mistake

from .events import NOON, PLATFORMS, app, on_platforms, someone


def _on_every_platform(users):
    return [(user, platform) for user in range(users) for platform in PLATFORMS]


def _random_uses(random, size, visitors=False):
    return [(someone(random, 3, visitors=visitors), random.choice(PLATFORMS)) for _ in range(size)]


@pytest.mark.points(8)
def test_counts_each_users_events_on_each_platform(agree, random):
    chosen = [on_platforms(random, [*_on_every_platform(1), (0, twice)]) for twice in PLATFORMS]
    logs = [_on_every_platform(3) + _random_uses(random, size) for size in range(1, 6)]
    agree(chosen + [on_platforms(random, uses) for uses in logs])


def test_shows_zero_for_a_platform_that_was_not_used(agree, random):
    logs = [[(0, platform)] for platform in PLATFORMS]
    logs += [list(enumerate(PLATFORMS)) + _random_uses(random, size) for size in range(6)]
    agree(on_platforms(random, uses) for uses in logs)


def test_has_a_row_for_every_user(agree, random):
    agree(on_platforms(random, _on_every_platform(n), users) for n, users in [(1, 2), (2, 5)])


def test_counts_repeated_events_but_not_anonymous_ones(agree, random):
    once = [(0, NOON, "view", platform) for platform in PLATFORMS]
    logs = [[*once, event] for event in once] + [[*once, (None, NOON, "view", "ios")]]
    agree(app(random, events) for events in logs)


def test_follows_several_conventions_at_once(agree, random):
    databases = [on_platforms(random, [], users) for users in (1, 2, 0)]
    databases += [on_platforms(random, _random_uses(random, n), users=5) for n in range(2, 9)]
    logs = [[(None, "web")], [(0, "ios"), (None, "ios")]]
    logs += [_random_uses(random, size, visitors=True) for size in range(5, 14, 2)]
    databases += [on_platforms(random, uses) for uses in logs]
    agree(databases)


JOINED = "users u LEFT JOIN events e ON e.user_id = u.id"


def _pivot(on):
    source = f"SELECT u.id AS user_id, platform FROM {JOINED}"
    return f"PIVOT ({source}) ON {on} USING count(*) GROUP BY user_id"


@alternative
def by_pivot():
    return _pivot("platform IN ('android', 'ios', 'web')")


@mistake(
    "A platform that nobody used gets no column. Name them: ON platform IN ('web', 'ios', "
    "'android').",
    "slip",
)
def pivots_on_what_is_there():
    return _pivot("platform")


def _query(cell="count(*) FILTER (platform = '{}')", source=JOINED, user="u.id"):
    cells = ", ".join(f"{cell.format(platform)} AS {platform}" for platform in PLATFORMS)
    return f"SELECT {user} AS user_id, {cells} FROM {source} GROUP BY 1"


@mistake(
    "Each column counts all of the user's rows. count skips only NULL, so it counts a 0 or a "
    "false too: drop the ELSE 0, or use sum.",
    "wrong",
)
def counts_the_zeros():
    return _query("count(CASE WHEN platform = '{}' THEN 1 ELSE 0 END)")


@mistake(
    "An unused platform shows NULL, as a sum of nothing does. Use count, ELSE 0 or coalesce.",
    "slip",
)
def sums_nothing():
    return _query("sum(CASE WHEN platform = '{}' THEN 1 END)")


@mistake("A user with no events gets NULLs from the outer join. They should be zeros.", "slip")
def nulls_for_idle_users():
    return _query("sum((platform = '{}')::INTEGER)")


@mistake("Users with no events are missing. Start from users, and LEFT JOIN the events.", "slip")
def inner_join():
    return _query(source="users u JOIN events e ON e.user_id = u.id")


@mistake(
    "Your rows come from events alone, so users with no events are missing and NULL appears as a "
    "user. Start from users.",
    "slip",
)
def from_events_alone():
    return _query(source="events", user="user_id")


@mistake("You show whether a user was on each platform, 1 or 0, and not how many times.", "wrong")
def flags_for_counts():
    return _query("max(CASE WHEN platform = '{}' THEN 1 ELSE 0 END)")
