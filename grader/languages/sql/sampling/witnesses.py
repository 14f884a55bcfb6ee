"""Finds witnesses: small sets of real rows, each of which makes one part of a query matter."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlglot import exp
from sqlglot.errors import SqlglotError

from grader.languages.sql.sampling import conditions
from grader.languages.sql.sampling.conditions import Outcome
from grader.languages.sql.sampling.lineage import (
    LINEAGE,
    MARK,
    Tracer,
    has_aggregate,
    is_aggregated,
    own,
    parsed,
    standing_alone,
)
from grader.languages.sql.sampling.tables import RealTables
from grader.languages.sql.translation.analysis import sources_of

MOST_ROWS = 20_000  # of one witness
_KEPT = 24  # of one kind
_NEAREST_KEPT = 2
_MEMBERS_KEPT = 30  # of a group that need not be whole
_COLUMNS_TRIED = 12
_MOST_LIMIT = 200
_VALUES_KEPT = 10
_OF_CATEGORIES = exp.EQ, exp.NEQ, exp.In, exp.Like, exp.ILike
_RANKINGS = exp.Rank, exp.DenseRank, exp.RowNumber

Member = list[int]
"""The stored rows behind one row of a FROM clause."""


class Witnesses(NamedTuple):
    """Interchangeable witnesses of one thing. Each is a group of members."""

    groups: list[list[Member]]
    is_whole: bool = True  # or any part of a group will do
    size: int = 0  # if not 0, a database must have exactly so many members of the group


class WitnessFinder:
    """Asks the real data about each select of one query."""

    def __init__(self, tree: exp.Expr, tables: RealTables) -> None:
        self._tree, self._tables = tree, tables
        self._selects = list(tree.find_all(exp.Select))
        limits = [part.expression for part in tree.find_all(exp.Limit, exp.Offset)]
        self.limit = min(sum(int(part.name) for part in limits if part.is_int), _MOST_LIMIT)

    def passing(self) -> Iterator[Witnesses]:
        """Rows that give some select a row."""
        for select in self._selects:
            by_group = bool(select.args.get("having"))
            yield self._find(select, by_group=by_group, count=self.limit + _KEPT)
            if not by_group and (keys := _group_keys(select)):
                yield self._sharing(select, keys)
        for operation in self._tree.find_all(exp.Intersect, exp.Except):
            yield self._on_both_sides(operation)

    def listed(self) -> Iterator[Witnesses]:
        """Rows for each subquery of an IN. On an empty list, even NULL is NOT IN it."""
        for select in self._selects:
            if select.find_ancestor(exp.In) and not is_aggregated(select):
                yield self._find(select)

    def typical(self) -> Iterator[Witnesses]:
        """Rows that clearly meet or miss one condition, where that decides."""
        for select in self._selects:
            for condition in map(conditions.whole, conditions.conditions_of(select)):
                for outcome in conditions.plain_outcomes(condition):
                    yield from self._with_outcome(select, condition, outcome)
                    if isinstance(condition, _OF_CATEGORIES) and not has_aggregate(condition):
                        yield self._of_each_value(select, condition, outcome.test)

    def edge(self) -> Iterator[Witnesses]:
        """Rows at the bounds of a condition, NULLs, ties, and groups of just the size asked for."""
        for select in self._selects:
            for condition in map(conditions.whole, conditions.conditions_of(select)):
                for outcome in conditions.edge_outcomes(condition):
                    yield from self._with_outcome(select, condition, outcome)
            keys, columns = _group_keys(select), _stored_columns(select)
            for column in columns[:_COLUMNS_TRIED]:
                text, place = column.sql("duckdb"), column.meta["place"]
                if self._tables.may_be_null(*place) or select.find(exp.Join):
                    yield self._find(select, test=f"{text} IS NULL")
                if not self._tables.is_unique(*place):
                    row = f"{exp.to_identifier(column.table, quoted=True).sql('duckdb')}.rowid"
                    yield self._sharing(select, list(dict.fromkeys([*keys, text])), unlike=row)
            if select.args.get("group") and any(own(select, exp.Count)):
                yield from self._of_exact_sizes(select)
            yield from self._tied_in_rank(select)

    def _with_outcome(
        self, select: exp.Select, condition: exp.Expr, outcome: Outcome
    ) -> Iterator[Witnesses]:
        clause = conditions.clause_of(condition)
        by_group = isinstance(clause, exp.Having) or has_aggregate(condition)
        yield self._find(select, condition, *outcome, by_group=by_group)
        if clause and not by_group and not outcome.order:
            # Such a row may matter only as a part of a total that is then filtered.
            for outer in self._selects:
                if self._needs_whole_groups(outer) and select in self._feeding(outer):
                    yield self._within_totals(outer, select, condition, outcome.test)

    def _find(
        self,
        select: exp.Select,
        condition: exp.Expr | None = None,
        test: str = "",
        order: str = "",
        by_group: bool = False,
        count: int = _KEPT,
    ) -> Witnesses:
        """Rows or groups of the select that pass `test` in place of `condition`."""
        tree, copy = self._testing(select, condition, test, by_group)
        kept = _NEAREST_KEPT if order else count
        return self._ask(tree, copy, by_group, order, kept, self._needs_whole_groups(select))

    def _of_each_value(self, select: exp.Select, condition: exp.Expr, test: str) -> Witnesses:
        """A row for each of several values, since `= 'open'` is not `<> 'paid'`."""
        query, rows = self._bare(*self._testing(select, condition, test, False), False)
        query.set("expressions", [parsed(rows), condition.this.copy()])
        found = self._tables.ask(
            "SELECT list(one ORDER BY value) FROM (SELECT min_by(rows, hash(rows)) AS one, value "
            f"FROM ({query.sql('duckdb')}) AS _found(rows, value) "
            f"GROUP BY value ORDER BY hash(value) LIMIT {_VALUES_KEPT})"
        )
        return _witnesses(found)

    def _tied_in_rank(self, select: exp.Select) -> Iterator[Witnesses]:
        """Runs of rows that end in a tie, at each place that a rank may be compared with."""
        rankings = (w for w in own(select, exp.Window) if isinstance(w.this, _RANKINGS))
        if is_aggregated(select) or not (window := next(rankings, None)):
            return
        keys = ", ".join(key.sql("duckdb") for key in window.args.get("partition_by") or ())
        order = window.args["order"].sql("duckdb") if window.args.get("order") else ""
        over = f"PARTITION BY {keys} {order}" if keys else order
        numbers = {int(n.name) for n in self._tree.find_all(exp.Literal) if n.is_int}
        for place in sorted(number for number in numbers if 0 < number <= _VALUES_KEPT)[:3]:
            query, rows = self._bare(self._tree, select, False)
            run = f"list({rows}) OVER ({over} ROWS BETWEEN {place} PRECEDING AND 1 FOLLOWING)"
            query.set("expressions", [parsed(run)])
            query.set("qualify", None)
            _require(query, "qualify", f"rank() OVER ({over}) < row_number() OVER ({over})")
            found = f"FROM ({query.sql('duckdb')}) AS _found(members) ORDER BY hash(members)"
            yield _witnesses(self._tables.ask(f"{found} LIMIT {_KEPT}"))

    def _testing(
        self, select: exp.Select, condition: exp.Expr | None, test: str, by_group: bool
    ) -> tuple[exp.Expr, exp.Expr]:
        """A changed copy of the tree, and the select in it."""
        tree = self._tree.copy()
        copy, clause = _twin(tree, select), None
        if condition and (clause := conditions.clause_of(own_condition := _twin(tree, condition))):
            rest = parsed(conditions.left_to_decide(clause, own_condition))
            _restore_notes(rest, clause)
            clause.set("on" if isinstance(clause, exp.Join) else "this", rest)
        if test:
            is_windowed = isinstance(clause, exp.Qualify) or parsed(test).find(exp.Window)
            _require(copy, "qualify" if is_windowed else "having" if by_group else "where", test)
        return tree, copy

    def _within_totals(
        self, outer: exp.Select, select: exp.Select, condition: exp.Expr, test: str
    ) -> Witnesses:
        tree = self._tree.copy()
        _twin(tree, select).meta["mark"] = test
        twin = _twin(tree, condition)
        twin.replace(exp.paren(exp.or_(twin.copy(), parsed(test))))
        by_group = bool(outer.args.get("having"))
        marked = f"list_contains(flatten(members), {MARK})"
        return self._ask(tree, _twin(tree, outer), by_group, "", _KEPT, True, marked)

    def _ask(
        self,
        tree: exp.Expr,
        select: exp.Expr,
        by_group: bool,
        order: str,
        count: int,
        is_whole: bool,
        wanted: str = "true",
    ) -> Witnesses:
        key, direction = order.removesuffix(" DESC"), "DESC" if order.endswith(" DESC") else ""
        for follows_subqueries in (True, False):
            query, rows = self._bare(tree, select, follows_subqueries, keeps_groups=by_group)
            members = f"list({rows})" if by_group else f"[{rows}]"
            query.set("expressions", [parsed(members), parsed(key or "0")])
            if is_whole:  # the smaller ones first
                size, shown = "len(flatten(members))", "members"
                wanted, first = f"{wanted} AND {size} <= {MOST_ROWS}", f"{size} // 50, "
            else:
                first, shown = "", f"members[:{_MEMBERS_KEPT}]"
            found = self._tables.ask(
                f"SELECT {shown} FROM ({query.sql('duckdb')}) AS _found(members, nearness) "
                f"WHERE {wanted} ORDER BY nearness {direction}, {first}hash(members) LIMIT {count}"
            )
            if found is not None or not query.find(exp.Subquery, exp.Exists):
                break
        return _witnesses(found, is_whole or not by_group, is_whole)

    def _sharing(self, select: exp.Select, keys: Sequence[str], unlike: str = "") -> Witnesses:
        """Groups of rows with equal keys. With `unlike`, pairs that differ in that."""
        query, rows = self._bare(self._tree, select, False)
        query.set("qualify", None)
        query.set("expressions", [parsed(rows), parsed(unlike or "0"), *map(parsed, keys)])
        names = ", ".join(f"key{n}" for n in range(len(keys)))
        members = f"min_by(rows, hash(rows), {_MEMBERS_KEPT})"
        if unlike:
            members = "[min_by(rows, unlike), max_by(rows, unlike)]"
        found = self._tables.ask(
            f"SELECT {members} FROM ({query.sql('duckdb')}) AS _found(rows, unlike, {names}) "
            f"GROUP BY {names} {'HAVING min(unlike) < max(unlike)' if unlike else ''} "
            f"ORDER BY count(*) = 1, hash({names}) LIMIT {self.limit + _KEPT}"
        )
        return _witnesses(found, is_whole=bool(unlike))

    def _of_exact_sizes(self, select: exp.Select) -> Iterator[Witnesses]:
        """Groups cut down to a number that a count is compared with, and to one less or more."""
        filters = (s.args.get("having") or s.args.get("where") for s in self._totals_filtered())
        numbers = (n for part in filters if part for n in own(part, exp.Literal) if n.is_int)
        for size in sorted({int(number.name) for number in numbers}):
            tree = self._tree.copy()
            (copy := _twin(tree, select)).set("having", None)
            _require(copy, "having", f"count(*) > {size}")
            found = self._ask(tree, copy, True, "", _KEPT // 4, True).groups
            for length in range(max(size - 1, 1), size + 2):
                yield Witnesses(found, size=length)

    def _on_both_sides(self, operation: exp.SetOperation) -> Witnesses:
        sides = []
        names = ", ".join(f"key{n}" for n in range(len(operation.selects)))
        for side in operation.left, operation.right:
            holder = exp.Subquery(this=standing_alone(side.unnest()))
            Tracer(holder, self._tables.offsets, False).trace(holder.this)
            table = f"{holder.sql('duckdb')} AS _side({names})"
            sides.append(f"(SELECT {names}, any_value({LINEAGE}) AS r FROM {table} GROUP BY ALL)")
        return _witnesses(
            self._tables.ask(
                f"SELECT [a.r, b.r] FROM {sides[0]} a JOIN {sides[1]} b USING ({names}) "
                f"WHERE len(a.r) + len(b.r) <= {MOST_ROWS} ORDER BY hash(a.r) LIMIT {_KEPT}"
            ),
            may_be_large=True,
        )

    def _bare(
        self, tree: exp.Expr, select: exp.Expr, follows_subqueries: bool, keeps_groups: bool = False
    ) -> tuple[exp.Expr, str]:
        """The select alone, with no order or limit, and the SQL for the lineage of its rows."""
        query = standing_alone(_twin(tree, select))
        assert isinstance(query, exp.Select)
        dropped = ["order", "limit", "offset", "distinct"]
        if keeps_groups and (keys := _group_keys(query)):
            query.set("group", exp.Group(expressions=list(map(parsed, keys))))
        elif not keeps_groups and is_aggregated(query):
            dropped += ["group", "having", "qualify"]
        for clause in dropped:
            query.set(clause, None)
        return query, Tracer(query, self._tables.offsets, follows_subqueries).of_one_row(query)

    def _totals_filtered(self) -> list[exp.Select]:
        return [select for select in self._selects if self._needs_whole_groups(select)]

    def _needs_whole_groups(self, select: exp.Select) -> bool:
        """Whether it compares a count or a sum with a number, which a few rows would not reach."""
        inner = [other for other in self._feeding(select) if other is not select]
        where = select.args.get("where")
        inner += where.find_all(exp.Select) if where else ()
        tests = [(select.args.get("having"), [select]), (where, inner)]
        return any(
            test
            and any(number.is_number for number in own(test, exp.Literal))
            and any(
                has_aggregate(total) for one in totals for total in own(one, exp.Count, exp.Sum)
            )
            for test, totals in tests
        )

    def _feeding(self, select: exp.Select) -> list[exp.Select]:
        """It, and the selects that its FROM clause draws on."""
        ctes = {cte.alias: cte for cte in self._tree.find_all(exp.CTE)}
        found = [select]
        for each in found:
            for source in sources_of(each):
                inner = ctes.get(source.name, source).find_all(exp.Select)
                found += [other for other in inner if other not in found]
        return found


def gathered(found: Iterator[Witnesses]) -> list[Witnesses]:
    """Those that have any rows, as far as sqlglot could write their queries."""
    kept = []
    with suppress(SqlglotError):
        for witnesses in found:
            if witnesses.groups and witnesses not in kept:
                kept.append(witnesses)
    return kept


def _witnesses(
    found: list[tuple[list[list[int | None]]]] | None,
    is_whole: bool = True,
    may_be_large: bool = False,
) -> Witnesses:
    most = None if may_be_large else _MEMBERS_KEPT
    groups = [
        [
            [row for row in (member or ())[:most] if row is not None and row != MARK]
            for member in group
        ]
        for (group,) in found or ()
        if group
    ]
    return Witnesses(groups, is_whole)


def _twin(tree: exp.Expr, node: exp.Expr) -> exp.Expr:
    """The same node in a copy of its tree."""
    return next(part for part in tree.walk() if part.meta.get("number") == node.meta["number"])


def _restore_notes(rewritten: exp.Expr, original: exp.Expr) -> None:
    """Tells the stored tables in a clause that was parsed anew."""
    tables = {table.name: table.meta for table in original.find_all(exp.Table)}
    for table in rewritten.find_all(exp.Table):
        if name := tables.get(table.name, {}).get("table"):
            table.meta["table"] = name


def _require(select: exp.Expr, clause: str, test: str) -> None:
    kind = {"where": exp.Where, "having": exp.Having, "qualify": exp.Qualify}[clause]
    before, added = select.args.get(clause), parsed(test)
    _restore_notes(added, select.root())
    select.set(clause, kind(this=exp.and_(before.this, added) if before else added))


def _group_keys(select: exp.Expr) -> list[str]:
    """What its rows are grouped, partitioned or made distinct by."""
    group = select.args.get("group")
    shown = (one.unalias() for one in select.expressions)
    plain = [one for one in shown if not has_aggregate(one) and not one.find(exp.Window)]
    if group:
        is_listed = group.expressions and not group.find(exp.Rollup, exp.Cube, exp.GroupingSets)
        keys = group.expressions if is_listed else plain
        keys = [select.expressions[int(k.name) - 1].unalias() if k.is_int else k for k in keys]
    elif select.args.get("distinct"):
        keys = plain
    else:
        keys = next((w.args.get("partition_by") or [] for w in own(select, exp.Window)), [])
    return [key.sql("duckdb") for key in keys]


def _stored_columns(select: exp.Select) -> list[exp.Column]:
    """Each column of its own tables that it uses, once."""
    aliases = {source.alias_or_name for source in sources_of(select)}
    columns = (one for one in own(select, exp.Column) if "place" in one.meta)
    return list(dict.fromkeys(one for one in columns if one.text("table") in aliases))
