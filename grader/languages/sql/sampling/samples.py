"""Draws test databases, and keeps those on which the reference has one right answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random

from grader.bank import Exercise
from grader.bank.databases import Database
from grader.languages.sql.constraints import without_orphans
from grader.languages.sql.sampling.disguise import disguised
from grader.languages.sql.sampling.drafts import Drafter, SampleDraft
from grader.languages.sql.sampling.reference import ReferenceQuery, reference_query
from grader.languages.sql.sampling.tables import RealTables
from grader.languages.sql.sampling.witnesses import MOST_ROWS, Witnesses, WitnessFinder, gathered
from grader.model.errors import BankError
from grader.model.message import tr
from grader.model.submission import Schema

_ROUNDS = 8
_ROWS_TO_DRAW_FROM = 60
_FAMILY = 40  # children from each table


class Samples:
    """The `samples` fixture: databases for `agree`, drawn from the exercise's real data."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        if not (path := exercise.database_path) or not path.is_file():
            raise BankError(tr("its database, {path}, is missing", path=path))
        stat = path.stat()
        self._pool = _pool(path, stat.st_mtime_ns, stat.st_size, exercise.solution, exercise.schema)
        self._random = random

    @property
    def ordered_by(self) -> list[str]:
        """For `agree`. It is empty unless the reference ends with an ORDER BY."""
        return self._pool.reference.ordered_by

    def typical(self) -> Iterator[Database]:
        """With rows that clearly meet, and clearly miss, each condition of the reference."""
        yield from self._draw(with_edges=False)

    def edge_cases(self) -> Iterator[Database]:
        """Also with rows at each bound, NULLs, repeated values and rows that match nothing."""
        databases = self._draw(with_edges=True)
        yield from databases
        yield from self._with_empty_totals(databases)

    def _with_empty_totals(self, databases: list[Database]) -> Iterator[Database]:
        """Real data seldom has a whole group of NULLs, least of all one that passes a HAVING."""
        reference, tables = self._pool.reference, self._pool.tables
        for table, column in reference.totals_with_a_default:
            rules = (rule for rule in tables.schema.constraints if rule.table == table)
            if any(column in rule.columns for rule in rules):
                continue
            for database in databases:
                emptied = {**database, table: [{**row, column: None} for row in database[table]]}
                if (rows := reference.result(emptied)) and reference.has_one_answer(emptied, rows):
                    yield emptied
                    break

    def _draw(self, with_edges: bool) -> list[Database]:
        pool, reference = self._pool, self._pool.reference
        kept: dict[int, tuple[Database, str]] = {}  # by turn, with its result
        faults: Counter[str] = Counter()
        is_constant = False
        with pool.tables.opened():
            if not pool.passing:
                raise BankError(_why_none(faults, {"[]"}))
            kinds = pool.edge if with_edges else pool.typical
            drafter = Drafter(pool.passing, kinds, pool.limit, pool.width, self._random)
            for attempt in range(_ROUNDS):
                turns = [turn for turn in range(drafter.turns) if turn not in kept]
                drafts = [drafter.draft(turn, attempt) for turn in turns]
                for turn, database in zip(turns, self._databases(drafts), strict=True):
                    if is_constant:  # as when keys draw all of a small table into each sample
                        database = self._thinned(database)
                    if reference.tree and turn % 2:
                        database = disguised(database, reference.tree, pool.tables, self._random)
                    result = reference.result(database)
                    if result is None:
                        faults["fails"] += 1
                    elif not reference.has_one_answer(database, result):
                        faults["ties"] += 1
                    elif result or drafter.may_be_empty(turn) or attempt >= _ROUNDS // 2:
                        kept[turn] = database, repr(sorted(map(repr, result)))
                is_constant = len(kept) > 1 and not _varies(kept)
                if is_constant and attempt < _ROUNDS - 1:
                    kept = dict(list(kept.items())[len(kept) // 2 :])
                if len(kept) == drafter.turns:
                    break
        if not _varies(kept):
            raise BankError(_why_none(faults, {result for _, result in kept.values()}))
        return [database for database, _ in kept.values()]

    def _thinned(self, database: Database) -> Database:
        table = self._random.choice(list(self._pool.reference.columns_used))
        rows = [row for row in database[table] if self._random.random() < 0.7]
        return without_orphans({**database, table: rows}, self._pool.tables.schema.constraints, ())

    def _databases(self, drafts: Sequence[SampleDraft]) -> list[Database]:
        tables, used = self._pool.tables, self._pool.reference.columns_used
        for draft in drafts:
            for kind in self._pool.in_every_sample:
                row = self._random.choice(kind.groups)[0]
                if not (draft.is_cut and tables.holding(row) <= tables.holding(draft.rows)):
                    draft.rows.update(row)
            family = draft.heads
            for most in (_FAMILY, 3) if family else ():  # children, and theirs
                family = {
                    row for rows in tables.children(family, used, most).values() for row in rows
                }
                draft.rows.update(family)
        return tables.databases(tables.completed([(d.rows, not d.is_cut) for d in drafts]))


class _Pool:
    """The witnesses of one reference. They are the same under every seed."""

    def __init__(self, tables: RealTables, reference: ReferenceQuery) -> None:
        self.tables, self.reference = tables, reference
        self._finder = WitnessFinder(reference.tree, tables) if reference.tree else None
        self.limit = self._finder.limit if self._finder else 0
        self.width = max((len(tables.schema.columns[t]) for t in reference.columns_used), default=1)

    @cached_property
    def passing(self) -> list[Witnesses]:
        return (gathered(self._finder.passing()) if self._finder else []) or self._at_random

    @cached_property
    def typical(self) -> list[Witnesses]:
        return (gathered(self._finder.typical()) if self._finder else []) + self._at_random

    @cached_property
    def edge(self) -> list[Witnesses]:
        used = self.reference.columns_used
        unmatched = (
            _singly(rows)
            for key in self.tables.keys
            if key.table in used or key.parent in used
            for rows in self.tables.unmatched(key, _ROWS_TO_DRAW_FROM)
        )
        at_bounds = gathered(self._finder.edge()) if self._finder else []
        return [*at_bounds, *gathered(unmatched), *self.typical]

    @cached_property
    def in_every_sample(self) -> list[Witnesses]:
        """Real tables are not empty, and a right query may rely on that."""
        return (gathered(self._finder.listed()) if self._finder else []) + self._at_random

    @cached_property
    def _at_random(self) -> list[Witnesses]:
        used = self.reference.columns_used
        return gathered(_singly(self.tables.any_rows(name, _ROWS_TO_DRAW_FROM)) for name in used)


@lru_cache(32)
def _pool(path: Path, modified: int, size: int, solution: str, schema: Schema) -> _Pool:
    return _Pool(RealTables(path, schema), reference_query(solution, schema))


def _singly(rows: list[int]) -> Witnesses:
    return Witnesses([[[row]] for row in rows])


def _varies(kept: dict[int, tuple[Database, str]]) -> bool:
    """Or else a hard-coded result would pass."""
    return len({result for _, result in kept.values()}) > 1


def _why_none(faults: Counter[str], results: set[str]) -> str:
    if faults["ties"] > max(faults["fails"], _ROUNDS):
        return tr(
            "the reference's result depends on how ties are broken, as at the end of a LIMIT. Add "
            "a tie-breaker to its ORDER BY, and to the statement"
        )
    if not results:
        return tr("the reference fails, or gives too many rows, on every sample of the data")
    if results == {"[]"}:
        return tr(
            "the reference gives no rows on any sample. Either it gives none on the whole "
            "database, or one row of its result needs over {n:,} rows of data",
            n=MOST_ROWS,
        )
    return tr(
        "the reference gives the same result on every sample, so a hard-coded one would pass. "
        "See that its conditions match some rows of the data"
    )
