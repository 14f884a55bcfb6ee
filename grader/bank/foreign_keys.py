"""Foreign keys that a schema adds with ALTER TABLE. DuckDB cannot, so they are read here.

Unlike those inside CREATE TABLE, they may form a cycle, and real rows may break them.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from grader.bank.databases import NAME, names_in

_NAMES = rf"\(\s*({NAME}(?:\s*,\s*{NAME})*)\s*\)"
_ADDED = re.compile(
    rf"^[ \t]*ALTER\s+TABLE\s+({NAME})\s+ADD\s+FOREIGN\s+KEY\s*{_NAMES}\s*"
    rf"REFERENCES\s+({NAME})\s*{_NAMES}\s*(NOT\s+ENFORCED\s*)?;",
    re.IGNORECASE | re.MULTILINE,
)


class ForeignKey(NamedTuple):
    """Columns of a table that refer to a row of its parent."""

    table: str
    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]
    is_enforced: bool = True  # or some rows refer to a parent that is missing

    def statement(self, spell: Callable[[str], str]) -> str:
        ours, theirs = (", ".join(map(spell, n)) for n in (self.columns, self.parent_columns))
        ending = "" if self.is_enforced else " NOT ENFORCED"
        return (
            f"ALTER TABLE {spell(self.table)} ADD FOREIGN KEY ({ours}) "
            f"REFERENCES {spell(self.parent)} ({theirs}){ending};"
        )


def split_foreign_keys(definition: str) -> tuple[str, list[ForeignKey]]:
    """The rest of the definition, and the keys."""
    keys = [
        ForeignKey(
            names_in(table)[0],
            tuple(names_in(ours)),
            names_in(parent)[0],
            tuple(names_in(theirs)),
            not is_unenforced,
        )
        for table, ours, parent, theirs, is_unenforced in _ADDED.findall(definition)
    ]
    return _ADDED.sub("", definition), keys
