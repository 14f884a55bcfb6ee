"""Makes every small mechanical change to a SQL reference: one change per mutant."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import sqlglot
from sqlglot import exp

_SWAPS: dict[type, list[type]] = {
    exp.EQ: [exp.NEQ, exp.GTE, exp.LTE],
    exp.NEQ: [exp.EQ, exp.NullSafeNEQ],
    exp.NullSafeEQ: [exp.EQ],
    exp.NullSafeNEQ: [exp.NEQ],
    exp.GT: [exp.GTE, exp.LT],
    exp.GTE: [exp.GT, exp.EQ],
    exp.LT: [exp.LTE, exp.GT],
    exp.LTE: [exp.LT, exp.EQ],
    exp.And: [exp.Or],
    exp.Or: [exp.And],
    exp.Add: [exp.Sub],
    exp.Sub: [exp.Add],
    exp.Mul: [exp.Add],
    exp.Div: [exp.IntDiv],
    exp.Like: [exp.ILike],
    exp.ILike: [exp.Like],
    exp.Max: [exp.Min],
    exp.Min: [exp.Max],
    exp.Sum: [exp.Avg, exp.Max],
    exp.Avg: [exp.Sum, exp.Median],
    exp.Median: [exp.Avg],
    exp.Rank: [exp.DenseRank, exp.RowNumber],
    exp.DenseRank: [exp.Rank, exp.RowNumber],
    exp.RowNumber: [exp.Rank, exp.DenseRank],
    exp.Lag: [exp.Lead],
    exp.Lead: [exp.Lag],
}
_DROPPABLE = (exp.Where, exp.Having, exp.Qualify, exp.Order, exp.Limit, exp.Offset, exp.WindowSpec)


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each mutant's description and source."""
    tree = sqlglot.parse_one(source, dialect="duckdb")
    seen, described = {_text(tree)}, Counter[str]()
    for position, node in enumerate(tree.walk(bfs=False)):
        for replacement in _replacements(node):
            changed = tree.copy()
            target = list(changed.walk(bfs=False))[position]
            target.replace(replacement)
            if (query := _text(replacement if target is changed else changed)) not in seen:
                seen.add(query)
                change = _describe(_text(node), _text(replacement))
                described[change] += 1
                yield change + (f" (#{described[change]})" if described[change] > 1 else ""), query


def sorts(source: str) -> bool:
    return bool(sqlglot.parse_one(source, dialect="duckdb").args.get("order"))


def _text(node: Any) -> str:
    return " ".join(node.sql(dialect="duckdb", comments=False).split()) if node else ""


def _describe(before: str, after: str) -> str:
    """Both texts, without whatever long ending they share."""
    old, new = before.split(), after.split()
    while min(len(old), len(new)) > 8 and old[-3:] == new[-3:]:
        del old[-1], new[-1]
    return f"{' '.join(old)}  =>  {' '.join(new) or '(dropped)'}"


def _with(node: Any, **args: Any) -> Any:
    changed = node.copy()
    for name, value in args.items():
        changed.set(name, value)
    return changed


def _could_repeat_rows(select: exp.Select) -> bool:
    """Not in a condition, where repeats mean nothing, and not aggregated."""
    aggregates = (call for column in select.expressions for call in column.find_all(exp.AggFunc))
    is_aggregated = select.args.get("group") or any(
        not a.find_ancestor(exp.Window) for a in aggregates
    )
    return not is_aggregated and not select.find_ancestor(exp.Predicate)


def _replacements(node: Any) -> Iterator[Any]:
    for kind in _SWAPS.get(type(node), ()):
        yield kind(**node.copy().args)
    if isinstance(node, exp.Order | exp.Filter) and node.this:
        yield node.this.copy()
    elif isinstance(node, _DROPPABLE):
        yield None
    match node:
        case exp.And() | exp.Or():
            yield from (node.left.copy(), node.right.copy())
        case exp.Not() | exp.Coalesce() | exp.Nullif() | exp.Lower() | exp.Trim():
            yield node.this.copy()
        case exp.Join() if node.args.get("on") or node.args.get("using"):
            sides = {"": ["LEFT"], "LEFT": ["", "FULL"], "RIGHT": [""], "FULL": ["LEFT"]}
            if node.kind in ("", "INNER", "OUTER"):
                yield from (_with(node, side=side or None, kind=None) for side in sides[node.side])
        case exp.Select() if node.args.get("distinct"):
            yield _with(node, distinct=None)
        case exp.Select() if _could_repeat_rows(node):
            yield _with(node, distinct=exp.Distinct())
        case exp.Union() | exp.Except() | exp.Intersect():
            yield _with(node, distinct=not node.args.get("distinct"))
        case exp.Count(this=exp.Distinct() as distinct):
            yield _with(node, this=distinct.expressions[0].copy())
        case exp.Count(this=exp.Column()):
            yield _with(node, this=exp.Star())
            yield _with(node, this=exp.Distinct(expressions=[node.this.copy()]))
        case exp.Sum() | exp.Avg():
            yield _with(node, this=exp.Distinct(expressions=[node.this.copy()]))
        case exp.Ordered():
            yield _with(node, desc=not node.args.get("desc"))
            if node.parent and len(node.parent.expressions) > 1:
                yield None
        case exp.Window() if node.args.get("partition_by"):
            yield _with(node, partition_by=None)
        case exp.WindowSpec():
            yield _with(node, kind="RANGE" if node.text("kind").upper() == "ROWS" else "ROWS")
        case exp.Literal() if node.this.isdigit() and not isinstance(node.parent, exp.Select):
            if not node.is_string or isinstance(node.parent, exp.Interval):
                yield _with(node, this=str(int(node.this) + 1))
