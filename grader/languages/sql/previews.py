"""An exercise's tables as a screen shows them: their columns, keys and first rows."""

import threading

from grader.bank import Exercise
from grader.bank.databases import identifier
from grader.bank.examples import listed_tables
from grader.languages.sql.database import OpenSchema, open_schema
from grader.languages.sql.examples import example_inserts, examples_of
from grader.languages.sql.rows import sql_cell
from grader.model.debugging import ColumnPreview, TablePreview
from grader.model.results import Table

_ROWS_SHOWN = 100
_cursor_in_use = threading.Lock()  # a server asks from several threads


def previews(exercise: Exercise, filling: str | None) -> list[TablePreview]:
    """Of the tables that the statement lists. `filling` is the bank's own, and never a user's."""
    with _cursor_in_use:
        schema = open_schema(exercise.schema)
        listed = listed_tables(exercise.statement) or schema.columns
        if filling is None:
            filling = example_inserts(exercise) if examples_of(exercise) else ""
        schema.cursor.execute(f"BEGIN; {filling}")
        try:
            return [
                _preview(schema, table, names)
                for table, names in listed.items()
                if table in schema.columns
            ]
        finally:
            schema.cursor.execute("ROLLBACK")


def _preview(schema: OpenSchema, table: str, listed: list[str]) -> TablePreview:
    names = [name for name in listed if name in schema.columns[table]] or schema.columns[table]
    query = f"SELECT {', '.join(map(identifier, names))} FROM {identifier(table)}"
    rows = schema.cursor.execute(query).fetchall()
    shown = [list(map(sql_cell, row)) for row in rows[:_ROWS_SHOWN]]
    columns = []
    for name in names:
        rules = {r.kind: r for r in schema.constraints if r.table == table and name in r.columns}
        link = rules.get("FOREIGN KEY")
        columns.append(
            ColumnPreview(
                name,
                schema.types[table][name],
                is_key="PRIMARY KEY" in rules,
                is_nullable=rules.keys().isdisjoint({"PRIMARY KEY", "NOT NULL"}),
                refers_to=(link and link.parent) or "",
            )
        )
    return TablePreview(table, columns, Table(names, shown, len(rows) - len(shown)))
