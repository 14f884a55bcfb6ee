"""Dates and times, in the forms that have only one reading."""

import re
from datetime import datetime

# Not strptime's %B or the calendar module: they follow the machine's language.
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    _WEEKDAY + r"(?P<day>\d\d?)[ -](?P<month>[a-z]{3,})[ -](?P<year>\d{4})",
    _WEEKDAY + r"(?P<month>[a-z]{3,}) (?P<day>\d\d?),? (?P<year>\d{4})",
)
_TIME = (
    r"(?:t|,? )(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:[.,]\d+)?)?)"
    r" ?(?P<half>[ap]m)? ?(?P<offset>z|utc|[-+]\d\d(?::?\d\d)?)?"
)


def read_time(text: str) -> datetime | None:
    """Year first, or with the month in English. None for anything else, or with no time of day."""
    # Splitting also evens out the narrow no-break space that newer systems put before PM.
    text = " ".join(text.lower().split())
    for date in _DATES:
        if found := re.fullmatch(date + _TIME, text):
            try:
                return _time_of(found)
            except ValueError:
                return None
    return None


def _time_of(found: re.Match[str]) -> datetime:
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + (12 if found["half"] == "pm" else 0)
    offset = "Z" if found["offset"] in ("z", "utc") else found["offset"] or ""
    date = f"{found['year']}-{_month(found['month']):02}-{int(found['day']):02}"
    return datetime.fromisoformat(f"{date}T{hour:02}{found['rest']}{offset}")


def _month(text: str) -> int:
    return [name[: len(text)] for name in _MONTHS].index(text) + 1 if text.isalpha() else int(text)
