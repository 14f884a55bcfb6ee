"""Tells when storing a table's rows in another order cannot change a query's verdict.

Plain relational algebra gives the same rows. Whatever is not known to be that is run again.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import duckdb
from msgspec import DecodeError, json

_BLIND = {
    "class": "BETWEEN CASE CAST COLUMN_REF COMPARISON CONJUNCTION CONSTANT FUNCTION OPERATOR STAR "
    "SUBQUERY TYPE WINDOW",
    "function_name": "+ - * / // % || ~~ !~~ ~~* abs avg coalesce count count_star date_diff "
    "date_part date_trunc day dense_rank greatest least length lower max min month nullif rank "
    "round split_part sum to_days to_minutes to_months trim trunc upper year",
    "ref_type": "CROSS NATURAL REGULAR",
    "start": "CURRENT_ROW_RANGE EXPR_PRECEDING_RANGE UNBOUNDED_PRECEDING",
    "end": "CURRENT_ROW_RANGE EXPR_FOLLOWING_RANGE UNBOUNDED_FOLLOWING",
}
_ALLOWED = {key: set(words.split()) for key, words in _BLIND.items()}
_SEE_ORDER = {"limit", "offset", "distinct_on_targets", "sample", "pivots", "key_targets"}
_INCIDENTAL = {"alias", "query_location", "query_location_length"}


class QueryShape:
    """What a query's parse tree shows about whether it can see the order of rows."""

    def __init__(self, sql: str, cursor: duckdb.DuckDBPyConnection) -> None:
        self._node: dict[str, Any] = {}
        quoted = sql.replace("'", "''")
        options = "skip_null := true, skip_empty := true"
        try:
            ((text,),) = cursor.execute(
                f"SELECT json_serialize_sql('{quoted}', {options})"
            ).fetchall()
            self._node = json.decode(text)["statements"][0]["node"]
            self._is_blind = "rowid" not in text.lower() and all(map(_is_blind, _parts(self._node)))
        except (duckdb.Error, DecodeError, LookupError, RecursionError):
            self._is_blind = False

    def fixes(self, columns: Sequence[str], ordered_by: Sequence[str]) -> bool:
        """Whether its rows, and the sequence of these columns' values, follow from the data."""
        if not self._is_blind:
            return False
        names = [name.casefold() for name in columns]
        orders = (
            order for step in self._node.get("modifiers", ()) for order in step.get("orders", ())
        )
        keys = [self._column(order["expression"], names) for order in orders][: len(ordered_by)]
        return keys == [*ordered_by] and all(names.count(key) == 1 for key in ordered_by)

    def cuts_a_quotient(self) -> bool:
        """Whether a quotient or a mean is cast to a bare NUMERIC, of three decimals in DuckDB."""
        casts = (part for part in _parts(self._node) if part.get("class") == "CAST")
        return any(
            part.get("function_name") in ("/", "avg")
            for cast in casts
            if cast["type_expr"].get("type_name") == "DECIMAL"
            and "children" not in cast["type_expr"]
            for part in _parts(cast["child"])
        )

    def _column(self, key: dict[str, Any], names: list[str]) -> str | None:
        """The name of the result's column that a sort key stands for."""
        match key:
            case {"column_names": [str(name)]}:
                return name.casefold()
            case {"literal": {"kind": "INTEGER", "text": str(text)}}:
                return {str(at): name for at, name in enumerate(names, 1)}.get(text)
        selected = list(map(_essence, self._node.get("select_list", ())))
        has_star = any(part.get("class") == "STAR" for part in selected)
        return (
            None
            if has_star or _essence(key) not in selected
            else names[selected.index(_essence(key))]
        )


def _parts(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node:
        if isinstance(child, dict | list):
            yield from _parts(child)


def _is_blind(part: dict[str, Any]) -> bool:
    known = (str(part[key]) in _ALLOWED[key] for key in _ALLOWED.keys() & part.keys())
    return _SEE_ORDER.isdisjoint(part) and all(known)


def _essence(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _essence(value) for key, value in node.items() if key not in _INCIDENTAL}
    return list(map(_essence, node)) if isinstance(node, list) else node
