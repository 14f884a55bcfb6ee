"""A table on its way into a bank, and the types that its text turns out to have."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, Literal, NamedTuple

from duckdb import DuckDBPyConnection

from grader.bank.databases import identifier, literal
from grader.bank.foreign_keys import ForeignKey
from grader.model.message import tr

STAGED = "staged text"  # a temporary table, all of whose columns are VARCHAR
Declared = Literal["", "text", "number", "blob"]

_MISSING = (
    "('', 'NA', 'N/A', 'n/a', '#N/A', '#DIV/0!', 'NULL', 'null', 'NaN', 'nan', 'None', '\\N')"
)
_WHOLE = r"[-+]?(0|[1-9]\d{0,17})"  # with a zero in front it is a code, such as a postal one
_DAY, _CLOCK = r"\d{4}-\d\d-\d\d", r"\d\d:\d\d(:\d\d(\.\d+)?)?"
_DAY_FORMATS = ("%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%Y/%m/%d", "%d-%m-%Y", "%d-%b-%Y", "%d %b %Y")
_AMOUNT = r"[-+(\p{Sc} ]*[\p{Nd}.,．\s\p{Zs}]+[%)\p{Sc}]*"
_CLOCK_FORMATS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


@dataclass
class SourceTable:
    """A table that has been copied, and the keys that its source declares."""

    name: str
    size: int
    primary_key: tuple[str, ...] = ()
    unique: list[tuple[str, ...]] = field(default_factory=list)
    required: set[str] | None = None  # None if the source has no way to say
    foreign_keys: list[ForeignKey] = field(default_factory=list)


class _Form(NamedTuple):
    pattern: str
    value: str  # SQL, with {} for the text
    is_date: bool = False


def _forms(has_decimal_comma: bool) -> Iterator[_Form]:
    yield _Form(_WHOLE, "{}::BIGINT")
    for mark in ".," if has_decimal_comma else ".":
        number = "replace({}, ',', '.')"
        # Sums of money must be exact, or the order of adding would decide a ROUND or a tie.
        yield _Form(rf"[-+]?(0|[1-9]\d{{0,8}})([{mark}]\d\d?)?", number + "::DECIMAL(11, 2)")
        real = rf"[-+]?((0|[1-9]\d{{0,17}})([{mark}]\d*)?|[{mark}]\d+)([eE][-+]\d+)?|-?inf"
        yield _Form(real, number + "::DOUBLE")
    if has_decimal_comma:
        group, mark, number = (
            r"[.\p{Zs}]",
            ",",
            "replace(regexp_replace({}, '[^-0-9,]', '', 'g'), ',', '.')",
        )
    else:
        group, mark, number = ",", r"\.", "replace({}, ',', '')"
    grouped = rf"-?(0|[1-9]\d{{0,2}}({group}\d\d\d){{0,2}})({mark}\d\d?)?"
    yield _Form(grouped, number + "::DECIMAL(11, 2)")
    yield _Form("(?i)true|false", "{}::BOOLEAN")
    yield _Form(_DAY, "{}::DATE", True)
    yield _Form(rf"{_DAY}([ T]{_CLOCK}(Z|[-+]\d\d(:?\d\d)?)?)?", "{}::TIMESTAMPTZ::TIMESTAMP", True)


def store(
    cursor: DuckDBPyConnection,
    name: str,
    declared: Mapping[str, Declared],
    notes: list[str],
    has_decimal_comma: bool = False,
) -> int:
    """Makes the table out of the staged text, and gives its number of rows."""
    values, missing = {}, set()
    decimal_marks = _decimal_marks(cursor, declared) if has_decimal_comma else ""
    for column, kind in declared.items():
        place = f"{name}.{column}"
        cell = identifier(column)
        if kind == "blob":
            values[column] = f"from_hex({cell})"
        elif typed := _typed(cursor, cell, place, kind, has_decimal_comma, decimal_marks, notes):
            values[column] = typed
            marks = _all(cursor, f"DISTINCT trim({cell})", f"trim({cell}) IN {_MISSING}")
            missing.update(marks)
    # A word that stands for a missing number does so in the columns of text too.
    words = ", ".join(map(literal, sorted(missing - {""})))
    for column, kind in declared.items():
        cell = identifier(column)
        as_text = (
            f"CASE WHEN {cell} NOT IN ({words}) THEN {cell} END" if words and not kind else cell
        )
        values.setdefault(column, as_text)
    if missing:
        shown = ", ".join(map(repr, sorted(missing)))
        notes.append(tr("{table}: {words} was read as NULL.", table=name, words=shown))
    cells = ", ".join(f"{values[column]} AS {identifier(column)}" for column in declared)
    cursor.execute(f"CREATE TABLE {identifier(name)} AS SELECT {cells} FROM {identifier(STAGED)}")
    return size_of(cursor, name)


def size_of(cursor: DuckDBPyConnection, table: str) -> int:
    return int(one_value(cursor, f"SELECT count(*) FROM {identifier(table)}"))


def one_value(cursor: DuckDBPyConnection, query: str) -> Any:
    """The first of its result, or None."""
    return next((row[0] for row in cursor.execute(query).fetchall()), None)


def types_of(cursor: DuckDBPyConnection, table: str) -> dict[str, str]:
    described = cursor.sql(f"FROM {identifier(table)}").description
    return {name: str(kind) for name, kind, *_ in described}


def _typed(
    cursor: DuckDBPyConnection,
    cell: str,
    place: str,
    kind: Declared,
    has_decimal_comma: bool,
    decimal_marks: str,
    notes: list[str],
) -> str | None:
    """The SQL for the column's values, if all of them are of one type other than text."""
    text = f"(CASE WHEN trim({cell}) NOT IN {_MISSING} THEN trim({cell}) END)"
    if not _all(cursor, text, f"{text} IS NOT NULL", 1):
        return "NULL::DOUBLE" if kind == "number" else None

    def misfit(pattern: str, value: str) -> list[str]:
        # Unlike AND, CASE tries only the texts that match, and a TRY that fails is slow.
        read = f"CASE WHEN regexp_full_match({text}, '{pattern}') THEN TRY({value}) END"
        return _all(cursor, text, f"{text} IS NOT NULL AND ({read}) IS NULL", 1)

    for mark in ".," if has_decimal_comma else "":  # 1.500 may be a thousand and a half
        grouped = rf"-?(0|[1-9]\d{{0,2}}([{mark}]\d\d\d)?)"
        if misfit(grouped, "1") or not (unclear := misfit(_WHOLE, "1")) or mark in decimal_marks:
            continue
        if decimal_marks:
            return f"replace({text}, '{mark}', '')::BIGINT"
        why = tr(
            "{place}: {value} was read as a number with decimals. If {mark!r} separates thousands "
            "there, remove it from the file and import that again."
        )
        notes.append(why.format(place=place, value=unclear[0], mark=mark))

    odd: list[str] = []
    for form in _forms(has_decimal_comma):
        if form.is_date or kind != "text":
            if not (found := misfit(form.pattern, value := form.value.format(text))):
                return value
            odd = found if "DOUBLE" in form.value else odd
    dates = [
        f"strptime({text}, '{day}{clock}')" + ("" if clock else "::DATE")
        for day in (() if misfit(r"\d+[-/. ]\w+[-/. ]\d+( .*)?", "1") else _DAY_FORMATS)
        for clock in _CLOCK_FORMATS
    ]
    fitting = [value for value in dates if not misfit(r"(\d{4}\D.*|.*\D\d{4}( .*)?)", value)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        why = tr("{place} stays text, since its dates could have the day or the month first.")
        notes.append(why.format(place=place))
    elif kind == "number" or (not kind and _is_mostly_amounts(cursor, text) and odd[0][0] != "0"):
        notes.append(
            tr("{place} is text, since it holds {value!r}.", place=place, value=odd[0][:40])
        )
    return None


def _decimal_marks(cursor: DuckDBPyConnection, columns: Iterable[str]) -> str:
    """Those of the point and the comma that stand where no separator of thousands could."""
    cells = [identifier(column) for column in columns]

    def is_used(mark: str, other: str) -> bool:
        number = rf"[-+]?([\d{other}]+[{mark}](\d\d?|\d{{4,}})|0[{mark}]\d+)"
        test = " OR ".join(f"regexp_full_match({cell}, '{number}')" for cell in cells)
        return bool(_all(cursor, "1", test, 1))

    return "".join(mark for mark, other in permutations(".,") if is_used(mark, other))


def _is_mostly_amounts(cursor: DuckDBPyConnection, text: str) -> bool:
    share = f"avg(regexp_full_match({text}, '{_AMOUNT}')::INT)"
    return bool(one_value(cursor, f"SELECT {share} > 0.5 FROM {identifier(STAGED)}"))


def _all(cursor: DuckDBPyConnection, value: str, test: str, most: int = 100) -> list[str]:
    query = f"SELECT {value} FROM {identifier(STAGED)} WHERE {test} LIMIT {most}"
    return [found for (found,) in cursor.execute(query).fetchall()]
