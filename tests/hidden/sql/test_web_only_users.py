import pytest

from grader.suite import alternative, mistake

from .events import on_platforms, someone


def _random_uses(random, size, visitors=False):
    platforms = random.choices(["web", "ios", "android"], weights=[4, 1, 1], k=size)
    return [(someone(random, 4, visitors=visitors), platform) for platform in platforms]


@pytest.mark.points(10)
def test_finds_those_who_use_the_web_and_no_app(agree, random):
    uses = [(0, "web"), (1, "web"), (1, "ios"), (2, "android"), (2, "web"), (3, "web"), (4, "ios")]
    agree(on_platforms(random, uses[:size]) for size in (3, 7))


def test_works_with_one_user_or_none(agree, random):
    chosen = [
        [(0, "web")],
        [(0, "web"), (0, "ios")],
        [(0, "web"), (0, "android")],
        [(0, "web"), (1, "ios"), (2, "android")],
        [(0, "web"), (1, "web"), (2, "web"), (2, "ios"), (2, "android")],
        [(0, "web"), (0, "ios"), (1, "web"), (2, "android"), (2, "ios"), (3, "web")],
        [],
    ]
    agree(on_platforms(random, uses) for uses in chosen)


def test_lists_each_user_once(agree, random):
    chosen = [[(0, "web")] * 2, [(0, "web"), (0, "web"), (0, "ios")], [(0, "web"), (1, "web")] * 3]
    agree(on_platforms(random, uses) for uses in chosen)


def test_ignores_anonymous_visitors(agree, random):
    chosen = [
        [(None, "web")],
        [(0, "web"), (None, "web")],
        [(0, "web"), (None, "ios")],
        [(0, "web"), (None, "web"), (None, "android")],
    ]
    agree(on_platforms(random, uses) for uses in chosen)


def test_leaves_out_users_with_no_events(agree, random):
    chosen = [on_platforms(random, [], users=1), on_platforms(random, [(0, "web")], users=2)]
    agree(chosen)


def test_follows_several_conventions_at_once(agree, random):
    databases = [on_platforms(random, _random_uses(random, n), users=6) for n in (3, 5, 7)]
    logs = [_random_uses(random, size) for size in range(5, 14)]
    logs += [_random_uses(random, size, visitors=True) for size in range(5, 13)]
    databases += [on_platforms(random, uses) for uses in logs]
    agree(databases)


@alternative
def by_a_condition_on_each_group():
    return """
        SELECT users.id AS user_id FROM users JOIN events ON events.user_id = users.id
        GROUP BY users.id HAVING bool_and(platform = 'web')
    """


WEB = "SELECT user_id FROM events WHERE platform = 'web' AND user_id IS NOT NULL"
APPS = "SELECT user_id FROM events WHERE platform <> 'web'"


@mistake("You list everyone who has used the web, even those who have also used an app.", "wrong")
def any_web_user():
    return f"SELECT DISTINCT user_id FROM ({WEB})"


@mistake(
    "One anonymous event in an app empties your result: NOT IN is never true of a list that "
    "holds a NULL. Use EXCEPT or NOT EXISTS.",
    "slip",
)
def not_in_over_nulls():
    return f"SELECT DISTINCT user_id FROM ({WEB}) WHERE user_id NOT IN ({APPS})"


@mistake(
    "You list NULL as a user. EXCEPT and GROUP BY treat it as one more value, so filter it out.",
    "slip",
)
def lists_the_visitors():
    return f"SELECT user_id FROM events WHERE platform = 'web' EXCEPT {APPS}"


@mistake("You list a user once for each web event. Add DISTINCT, or use EXCEPT.", "slip")
def repeats_users():
    return f"SELECT user_id FROM ({WEB}) ANTI JOIN ({APPS}) USING (user_id)"


@mistake(
    "You list users with no events at all. Never using an app is only half of the condition.",
    "slip",
)
def everyone_without_an_app():
    return f"SELECT id AS user_id FROM users EXCEPT {APPS}"
