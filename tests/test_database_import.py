"""Copying a SQLite or DuckDB file, or CSV files, into a bank."""

import datetime as dt
import sqlite3
from contextlib import closing
from decimal import Decimal

import duckdb
import pytest
from store_database import make_store

from grader.bank.foreign_keys import split_foreign_keys
from grader.model.errors import DsdrillError
from grader.services.authoring.databases import import_database, schema_for


class Imported:
    def __init__(self, source):
        self.root = source.parent / "bank"
        self.notes = " ".join(import_database(source, self.root, "shop"))
        self.schema = (self.root / "sql/schemas/shop.sql").read_text(encoding="utf-8")
        self.keys = {
            (key.table, *key.columns, key.parent): key.is_enforced
            for key in split_foreign_keys(self.schema)[1]
        }

    def rows(self, query):
        with duckdb.connect(self.root / "data/shop.duckdb", read_only=True) as database:
            return database.execute(query).fetchall()


def folder_of(tmp_path, encoding="utf-8", **files):
    (folder := tmp_path / "tables").mkdir()
    for name, text in files.items():
        (folder / f"{name}.csv").write_bytes(text.encode(encoding))
    return folder


def test_sqlite_keeps_every_kind_of_key(tmp_path):
    store = Imported(make_store(tmp_path / "store.db", orders=400))
    assert (
        store.keys["Branch", "BossId", "Staff"] is store.keys["Staff", "BranchId", "Branch"] is True
    )
    assert store.keys["Staff", "ReportsTo", "Staff"] is True
    assert store.keys["Refund", "OrderId", "Line", "Order Line"] is True
    assert store.keys["Order", "CustomerId", "Customer"] is False
    assert "1 row refers to nothing" in store.notes
    assert "Big" in store.notes


def test_sqlites_loose_values_get_one_type(tmp_path):
    with closing(sqlite3.connect(source := tmp_path / "a %41#.db")) as database:
        database.executescript("""
            CREATE TABLE t (n INTEGER, code TEXT, day TEXT, moment, odd INT, x REAL, b BLOB, rowid);
            INSERT INTO t VALUES
            (1, '7', '2027-01-04', '2027-01-04T10:00+01:00', 1, 0.1 + 0.2, x'00ff', 5),
            ('', '8', '', '2027-01-05', 'many', 2, NULL, 5);
        """)
    loose = Imported(source)
    assert loose.rows("FROM t") == [
        (1, "7", dt.date(2027, 1, 4), dt.datetime(2027, 1, 4, 9), "1", 0.1 + 0.2, b"\0\xff", 5),
        (None, "8", None, dt.datetime(2027, 1, 5), "many", 2, None, 5),
    ]
    assert "t.odd is text, since it holds 'many'" in loose.notes
    assert loose.rows("SELECT rowid, rowid_ FROM t") == [(0, 5), (1, 5)]


def test_a_duckdb_file(tmp_path):
    with duckdb.connect(source := tmp_path / "mine.db") as database:
        database.execute("""
            CREATE TABLE "select" (id INT PRIMARY KEY, mood ENUM('a', 'b'), tags TEXT[]);
            CREATE TABLE notes (owner INT NOT NULL REFERENCES "select" (id), made TIMESTAMPTZ);
            INSERT INTO "select" VALUES (1, 'b', ['x']);
            INSERT INTO notes VALUES (1, '2027-01-04 10:00:00+01');
        """)
    copy = Imported(source)
    assert copy.keys == {("notes", "owner", "select"): True}
    assert copy.rows('FROM "select", notes') == [(1, "b", ["x"], 1, dt.datetime(2027, 1, 4, 9))]


def test_the_keys_of_csv_files_are_found(tmp_path):
    shop = Imported(
        folder_of(
            tmp_path,
            staff="id,manager_id,floor,home\n1,,2,OSL\n2,1,1,LIM\n3,1,3,PNQ\n",
            cities="code,name\nOSL,Oslo\nLIM,Lima\nPNQ,Pune\n",
            orders="order_id,staff_id\n1,2\n2,2\n3,9\n",
            lines="order_id,line_no,units\n1,1,3\n1,2,3\n2,1,1\n",
            returns="id,order_id,line_no\n7,1,2\n8,1,2\n",
        )
    )
    assert shop.keys == {
        ("staff", "manager_id", "staff"): True,
        ("staff", "home", "cities"): True,
        ("orders", "staff_id", "staff"): False,
        ("lines", "order_id", "orders"): True,
        ("returns", "order_id", "orders"): True,
        ("returns", "order_id", "line_no", "lines"): True,
    }


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("zip,name,price,day\n007,José,1.50,2027-01-15\n010,Zoë Müller,NA,2027-01-04\n", "utf-8"),
        (
            "zip;name;price;day;\r\n007;José;1,5;15.01.2027;\r\n010;Zoë Müller;;4.1.2027;\r\n;;;;",
            "cp1252",
        ),
        (
            "zip\tname\tprice\tday\n007\tJosé\t1.5\t1/15/2027\n010\tZoë Müller\t\t1/4/2027\n",
            "utf-16",
        ),
    ],
)
def test_csv_files_as_spreadsheets_save_them(tmp_path, text, encoding):
    assert Imported(folder_of(tmp_path, encoding, t=text)).rows("FROM t") == [
        ("007", "José", Decimal("1.5"), dt.date(2027, 1, 15)),
        ("010", "Zoë Müller", None, dt.date(2027, 1, 4)),
    ]


def test_amounts_are_numbers_or_else_named(tmp_path):
    table = Imported(folder_of(tmp_path, t='a,b\n"1,200.50",$5\n3,$6\nn/a,$7\n'))
    assert table.rows("SELECT sum(a), max(b) FROM t") == [(Decimal("1203.5"), "$7")]
    assert "t.b is text, since it holds '$5'" in table.notes


def test_a_date_with_two_readings_stays_text(tmp_path):
    table = Imported(folder_of(tmp_path, t="day\n1/4/2027\n2/4/2027\n"))
    assert table.rows("FROM t") == [("1/4/2027",), ("2/4/2027",)]
    assert "day or the month first" in table.notes


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("t.csv", b"a,b\n1,2\n1,2,3\n", "line 3"),
        ("t.csv", b'a,b\n1,"2\n3,4\n', "line 3"),
        ("t.csv", b"a,b\n", "no table with any rows"),
        ("t.db", b"SQLite format 3\0" + b"x" * 200, "Cannot read"),
        ("t.sql", b"CREATE TABLE t (a INT);", "not a SQLite or DuckDB database"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(DsdrillError, match=cause):
        Imported(tmp_path / name)
    assert not (tmp_path / "bank").exists()


def test_the_same_data_is_shared_and_other_data_never_replaces_it(tmp_path):
    folder = folder_of(tmp_path, t="a\n1\n")
    root = Imported(folder).root
    assert schema_for(folder, root, "q") == "shop"
    (folder / "t.csv").write_text("a\n2\n", encoding="utf-8")
    assert schema_for(folder, root, "q") == "tables"
    with pytest.raises(DsdrillError, match="other data named shop"):
        import_database(folder, root, "shop")


@pytest.mark.parametrize(
    ("price", "count", "read", "is_noted"),
    [
        ("3,25", "1.500", 1500, False),
        ("1.200,50", "1.500", 1500, False),
        ("3.25", "1,500", 1500, False),
        ("3,25", "1,500", 1.5, False),
        ("3.25", "1.500", 1.5, False),
        ("3", "1.500", 1.5, True),
    ],
)
def test_the_other_columns_tell_thousands_from_decimals(tmp_path, price, count, read, is_noted):
    shop = Imported(folder_of(tmp_path, t=f"price;n\n{price};{count}\n1;7\n"))
    assert shop.rows("SELECT n FROM t") == [(read,), (7,)]
    assert ("separates thousands" in shop.notes) == is_noted
