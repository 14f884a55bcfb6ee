"""Small logs of an app that keep to sql/schemas/events.sql."""

from datetime import datetime, timedelta
from typing import NamedTuple

NAMES = ["login", "view", "cart", "purchase"]
PLATFORMS = ["web", "ios", "android"]
SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
# Midnight on a day that is far from the ends of its month, and noon on it.
MIDNIGHT = datetime(2024, 5, 8)
NOON = MIDNIGHT + 12 * HOUR
# The last days of a year, of February with and without a leap day, and of a 30-day month.
LAST_DAYS = [
    datetime(2023, 12, 31),
    datetime(2024, 2, 29),
    datetime(2023, 2, 28),
    datetime(2024, 4, 30),
]


class Event(NamedTuple):
    """`user` is an index, or None for a visitor. The rest is drawn at random if it is left out."""

    user: int | None
    at: datetime | None = None
    name: str | None = None
    platform: str | None = None


def app(random, events, signups=None, assignments=()):
    """`events` are Events or plain tuples, and `signups` has a time for each user's index.

    Without `signups`, there is a user for each index up to the highest, who signed up long ago.
    `assignments` are (experiment, user, variant, time). Ids are drawn at random.
    """
    events = [Event(*event) for event in events]
    if signups is None:
        known = [event.user for event in events if event.user is not None]
        known += [user for _, user, _, _ in assignments]
        signups = old_signups(random, max(known, default=-1) + 1)
    user_ids, event_ids = (
        random.sample(range(1, 2 * len(rows) + 3), len(rows)) for rows in (signups, events)
    )
    return {
        "users": [
            {"id": number, "signed_up_at": at} for number, at in zip(user_ids, signups, strict=True)
        ],
        "events": [
            {
                "id": number,
                "user_id": None if user is None else user_ids[user],
                "name": name or random.choice(NAMES),
                "platform": platform or random.choice(PLATFORMS),
                "occurred_at": at or during(random, MIDNIGHT + random.randrange(60) * DAY),
            }
            for number, (user, at, name, platform) in zip(event_ids, events, strict=True)
        ],
        "experiment_assignments": [
            {"experiment": name, "user_id": user_ids[user], "variant": variant, "assigned_at": at}
            for name, user, variant, at in assignments
        ],
    }


def old_signups(random, count):
    return [
        during(random, datetime(2021, 1, 1) + random.randrange(365) * DAY) for _ in range(count)
    ]


def during(random, midnight, *, edges=False):
    """A time on the day that starts at `midnight`. With `edges`, often its first or last second."""
    at = random.randrange(1, 86399)
    return midnight + SECOND * (random.choice([0, at, 86399]) if edges else at)


def someone(random, users, *, visitors=False):
    """The index of one of so many users. With `visitors`, sometimes None."""
    return None if visitors and random.random() < 0.3 else random.randrange(users)


def on_platforms(random, uses, users=None):
    """A log of (user, platform), for the exercises in which nothing else matters."""
    events = [Event(user, platform=platform) for user, platform in uses]
    return app(random, events, None if users is None else old_signups(random, users))
