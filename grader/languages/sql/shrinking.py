"""Makes a failing database as small as it will go."""

from collections.abc import Callable

from grader.bank.databases import Database

_MOST_TRIES = 200
_ROWS_PER_TRY = 500  # a larger database uses up several tries at once


def shrink(
    database: Database,
    repair: Callable[[Database], Database],
    still_fails: Callable[[Database], bool],
) -> Database:
    """Remove runs of rows, ever shorter, until no one row can go or the tries are used up."""
    tries = 0
    previous = None
    while database != previous:
        previous = database
        # Tables that refer to others come later, and lose rows without taking others along.
        for table in reversed(list(database)):
            length = len(database[table])
            while length:
                start = 0
                while start < len(rows := database[table]) and tries < _MOST_TRIES:
                    smaller = repair({**database, table: [*rows[:start], *rows[start + length :]]})
                    tries += 1 + sum(map(len, smaller.values())) // _ROWS_PER_TRY
                    if still_fails(smaller):
                        database = smaller
                    else:
                        start += length
                length = min(length // 2, len(database[table]))
    return database
