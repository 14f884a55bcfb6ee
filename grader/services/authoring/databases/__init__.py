"""Brings a SQLite or DuckDB file, or a folder of CSV files, into a bank, for exercises to use."""

import re
import shutil
import tempfile
from hashlib import file_digest, sha256
from itertools import chain, count
from keyword import iskeyword
from pathlib import Path

import duckdb

from grader.bank.databases import literal
from grader.bank.layout import SCHEMAS, database_file
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.runner.limits import MB
from grader.services.authoring.databases import csv_files, duckdb_files, sqlite_files
from grader.services.authoring.databases.definition import definition
from grader.services.authoring.databases.keys import settle_keys
from grader.services.authoring.databases.tables import SourceTable

MOST_BYTES = 1024 * MB
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
_DUCKDB_OWN = {"main", "memory", "temp", "system", "information_schema", "pg_catalog", "sql"}


def import_database(source: Path, root: Path, schema: str) -> list[str]:
    """Gives what the instructor should know. Writes nothing if it fails."""
    if schema in _DUCKDB_OWN:
        raise DsdrillError(tr("DuckDB uses the name {name} itself. Choose another.", name=schema))
    stamp = _stamp(source)
    target, data = root / SCHEMAS / f"{schema}.sql", root / database_file(schema)
    if _holds(root, schema, stamp):
        return [tr("The bank has this data already, as {name}.", name=schema)]
    if target.exists() or data.exists():
        why = tr(
            "The bank has other data named {name}. Give this database another name with --schema.",
            name=schema,
        )
        raise DsdrillError(why)
    notes: list[str] = []
    with tempfile.TemporaryDirectory(prefix="dsdrill-") as folder:
        draft = Path(folder, "draft.duckdb")
        with duckdb.connect(config=_SETTINGS | {"temp_directory": folder}) as cursor:
            try:
                # The usual blocks would make a file of a few rows megabytes long.
                cursor.execute(f"ATTACH {literal(str(draft))} (BLOCK_SIZE 16384); USE draft")
                cursor.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
                tables = _read(source, cursor, Path(folder), notes)
                if not any(table.size for table in tables):
                    raise DsdrillError(tr("{path} has no table with any rows.", path=source))
                keys = settle_keys(cursor, tables, notes)
                text = f"{stamp}\n{definition(cursor, tables, keys)}"
            except duckdb.Error as error:
                raise DsdrillError(
                    tr("Cannot read {path}: {why}", path=source, why=error)
                ) from None
        for path in target, data:
            path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(draft, data)
        target.write_text(text, encoding="utf-8", newline="\n")
    sizes = ", ".join(f"{table.name} ({table.size:,})" for table in tables)
    return [tr("Tables, with their rows: {sizes}.", sizes=sizes), *notes]


def schema_for(source: Path, root: Path, exercise: str) -> str:
    """The one that has this data already, or else a free name like the source's."""
    stamp = _stamp(source)
    for path in sorted((root / SCHEMAS).glob("*.sql")):
        if _holds(root, path.stem, stamp):
            return path.stem
    words = re.findall(r"[a-z0-9]+", source.resolve().stem.lower())
    name = "_".join(words)[:60].lstrip("0123456789_") or "course"
    if name in (exercise, *_DUCKDB_OWN) or iskeyword(name):
        name += "_db"
    names = chain([name], (f"{name}_{number}" for number in count(2)))
    return next(
        name
        for name in names
        if not (root / SCHEMAS / f"{name}.sql").exists()
        and not (root / database_file(name)).exists()
    )


def _holds(root: Path, schema: str, stamp: str) -> bool:
    path = root / SCHEMAS / f"{schema}.sql"
    is_whole = path.is_file() and (root / database_file(schema)).is_file()
    return is_whole and stamp.encode("utf-8") in path.read_bytes()


def _stamp(source: Path) -> str:
    """A comment for the schema, by which the same source is known again."""
    if not source.exists():
        raise DsdrillError(tr("There is no file or folder {path}.", path=source))
    files = csv_files.files_in(source) if source.is_dir() else [source]
    if not files:
        raise DsdrillError(tr("The folder {path} holds no .csv or .tsv file.", path=source))
    if sum(file.stat().st_size for file in files) > MOST_BYTES:
        why = tr("{path} is past the limit of {n:,} MB.", path=source, n=MOST_BYTES // MB)
        raise DsdrillError(why)
    digest = sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(file_digest(file, "sha256").digest())
        digest.update(path.name.encode("utf-8", "replace") if source.is_dir() else b"")
    return f"-- Source digest: {digest.hexdigest()[:16]}"


def _read(
    source: Path, cursor: duckdb.DuckDBPyConnection, scratch: Path, notes: list[str]
) -> list[SourceTable]:
    if source.is_dir():
        return csv_files.read(csv_files.files_in(source), cursor, scratch, notes)
    with source.open("rb") as file:
        start = file.read(16)
    if start == b"SQLite format 3\0":
        return sqlite_files.read(source, cursor, notes)
    if start[8:12] == b"DUCK":
        return duckdb_files.read(source, cursor, notes)
    if source.suffix.lower() in csv_files.SUFFIXES:
        return csv_files.read([source], cursor, scratch, notes)
    raise DsdrillError(
        tr("{path} is not a SQLite or DuckDB database, nor a folder of CSV files.", path=source)
    )
