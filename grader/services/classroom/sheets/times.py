"""Dates and times, in the forms that have only one reading."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal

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
DateOrder = Literal["day_first", "month_first"]
_NUMERIC_DATES: dict[DateOrder, str] = {
    "day_first": r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4}|\d\d)",
    # No country writes the month first with dots.
    "month_first": r"(?P<month>\d\d?)[-/](?P<day>\d\d?)[-/](?P<year>\d{4}|\d\d)",
}
# Excel's own number, which a cell shows once it has lost its format. These are from 2023 on.
_SERIAL = re.compile(r"(4[5-9]|5\d)\d{3}[.,]\d{3,}")
_EXCEL_EPOCH = datetime(1899, 12, 30)
_TIME = (
    r"(?:t|,? )(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:[.,]\d+)?)?)"
    r" ?(?P<half>[ap]m)? ?(?P<offset>z|utc|[-+]\d\d(?::?\d\d)?)?"
)


def read_time(text: str, orders: Iterable[DateOrder] = _NUMERIC_DATES) -> datetime | None:
    """None if the text has no time of day, or if it has two readings in these `orders`."""
    if _SERIAL.fullmatch(text):
        return _EXCEL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    readings = _readings(text, (*_DATES, *(_NUMERIC_DATES[order] for order in orders)))
    return readings.pop() if len(readings) == 1 else None


def date_orders(column: Iterable[str]) -> list[DateOrder]:
    """One date such as 15/1/2027 settles how to read 1/4/2027 in the same column."""
    fits = [
        {order for order, date in _NUMERIC_DATES.items() if _readings(text, [date])}
        for text in column
    ]
    for_all = [order for order in _NUMERIC_DATES if all(order in fit for fit in fits if fit)]
    return for_all or list(_NUMERIC_DATES)


def _readings(text: str, dates: Iterable[str]) -> set[datetime]:
    # Splitting also evens out the narrow no-break space that newer systems put before PM.
    text = " ".join(text.lower().split())
    readings = set()
    for date in dates:
        if found := re.fullmatch(date + _TIME, text):
            with suppress(ValueError):
                readings.add(_time_of(found))
    return readings


def _time_of(found: re.Match[str]) -> datetime:
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + (12 if found["half"] == "pm" else 0)
    offset = "Z" if found["offset"] in ("z", "utc") else found["offset"] or ""
    year = found["year"] if len(found["year"]) == 4 else f"20{found['year']}"
    date = f"{year}-{_month(found['month']):02}-{int(found['day']):02}"
    return datetime.fromisoformat(f"{date}T{hour:02}{found['rest']}{offset}")


def _month(text: str) -> int:
    return [name[: len(text)] for name in _MONTHS].index(text) + 1 if text.isalpha() else int(text)
