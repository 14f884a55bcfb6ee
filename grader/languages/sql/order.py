"""Tells when neither the order of a table's rows nor DuckDB's plan can change a query's verdict.

Plain relational algebra gives the same rows. Whatever is not known to be that gets no shortcut.
"""

from collections.abc import Iterator, Mapping, Sequence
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
_DIRECTIONS = {"ASCENDING": "ASC", "DESCENDING": "DESC", "ORDER_DEFAULT": ""}
_RELATIONAL = {"SELECT_NODE", "SET_OPERATION_NODE", "DISTINCT_MODIFIER", "ORDER_MODIFIER"}
_RELATIONAL |= {"EMPTY", "EXPRESSION_LIST", "JOIN", "SUBQUERY", *_DIRECTIONS}
_AGGREGATES = {"avg", "count", "count_star", "max", "min", "sum"}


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
        keys = [names[position] for position, _ in self.sort_keys(columns)]
        return keys[: len(ordered_by)] == [*ordered_by]

    def sort_keys(self, columns: Sequence[str]) -> list[tuple[int, str]]:
        """The position and the direction of each, up to the first that is not a result's column."""
        names = [name.casefold() for name in columns]
        keys: list[tuple[int, str]] = []
        for step in self._node.get("modifiers", ()):
            for order in step.get("orders", ()):
                name = self._column(order["expression"], names)
                if name is None or names.count(name) != 1:
                    return keys
                nulls = order["null_order"].removeprefix("ORDER_DEFAULT")
                keys.append((names.index(name), f"{_DIRECTIONS[order['type']]} {nulls}"))
        return keys

    def can_be_combined(self, tables: Mapping[str, Mapping[str, str]]) -> bool:
        """Whether any plan of it gives the same rows from these tables, and raises on the same.

        A plan decides which rows an expression meets, so none may fail on some rows alone.
        """
        if not self._is_blind:
            return False
        parts = list(_parts(self._node))
        own = (one["key"] for part in parts for one in part.get("cte_map", {}).get("map", ()))
        known = {name.casefold() for name in (*tables, *own)}
        return all(_is_relational(part, known) and not _may_raise(part) for part in parts)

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


def _is_relational(part: dict[str, Any], tables: set[str]) -> bool:
    if "table_name" in part:
        return [name.casefold() for name in part["qualified_name"]["path"]] in [[t] for t in tables]
    is_expression = "class" in part or "type" not in part
    return (is_expression or part["type"] in _RELATIONAL) and len(part.get("group_sets", ())) < 2


def _may_raise(part: dict[str, Any]) -> bool:
    match part:
        case {"subquery_type": "SCALAR", "subquery": {"node": node}}:
            return not _is_one_row(node)
        case {"class": "CAST", "try_cast": False, "child": child, "type_expr": {"type_name": kind}}:
            is_count = child.get("function_name") in ("count", "count_star")
            return not (_is_constant(child) or is_count or kind.upper() == "VARCHAR")
        case {"function_name": "*", "arguments": factors}:  # integers overflow
            return not any(map(_is_fraction, (factor["expression"] for factor in factors)))
    return False


def _is_one_row(node: dict[str, Any]) -> bool:
    """Whether it aggregates its own rows, with no groups."""
    if node["type"] != "SELECT_NODE" or node["aggregate_handling"] != "STANDARD_HANDLING":
        return False
    selected = list(_parts(node["select_list"]))
    functions = {part["function_name"] for part in selected if part.get("class") == "FUNCTION"}
    is_plain = "group_sets" not in node and not any("subquery" in part for part in selected)
    return is_plain and not functions.isdisjoint(_AGGREGATES)


def _is_constant(expression: dict[str, Any]) -> bool:
    return not any(part.get("class") in ("COLUMN_REF", "STAR") for part in _parts(expression))


def _is_fraction(expression: dict[str, Any]) -> bool:
    is_decimal = "." in expression.get("literal", {}).get("text", "")
    return is_decimal or expression.get("function_name") in ("/", "avg")


def _essence(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _essence(value) for key, value in node.items() if key not in _INCIDENTAL}
    return list(map(_essence, node)) if isinstance(node, list) else node
