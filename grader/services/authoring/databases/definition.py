"""Writes the schema of imported tables, for people to read and to edit."""

import re
from collections.abc import Callable, Sequence

from duckdb import DuckDBPyConnection

from grader.bank.databases import identifier
from grader.bank.foreign_keys import ForeignKey
from grader.services.authoring.databases.tables import SourceTable, types_of


def definition(
    cursor: DuckDBPyConnection, tables: Sequence[SourceTable], keys: Sequence[ForeignKey]
) -> str:
    spell = _speller(cursor)
    parts = []
    for table in tables:
        lines = [
            f"{spell(name)} {kind}" + (" NOT NULL" if name in (table.required or ()) else "")
            for name, kind in types_of(cursor, table.name).items()
        ]
        own_keys = [("PRIMARY KEY", table.primary_key), *(("UNIQUE", key) for key in table.unique)]
        lines += [f"{kind} ({', '.join(map(spell, key))})" for kind, key in own_keys if key]
        body = ",\n".join(f"    {line}" for line in dict.fromkeys(lines))
        parts.append(f"CREATE TABLE {spell(table.name)} (\n{body}\n);\n")
    return "\n".join(["", *parts, *(key.statement(spell) for key in keys), ""])


def _speller(cursor: DuckDBPyConnection) -> Callable[[str], str]:
    """Quotes a name only where SQL needs it."""
    query = "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'"
    keywords = {word for (word,) in cursor.execute(query).fetchall()}

    def spell(name: str) -> str:
        is_plain = re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in keywords
        return name if is_plain else identifier(name)

    return spell
