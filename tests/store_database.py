"""A made-up music store in SQLite, as untidy as real ones are."""

import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from random import Random

_TABLES = """
CREATE TABLE Branch (
    BranchId INTEGER PRIMARY KEY, City TEXT, BossId INTEGER NOT NULL REFERENCES Staff);
CREATE TABLE Staff (
    StaffId INTEGER PRIMARY KEY, Name TEXT NOT NULL, Salary NUMERIC,
    ReportsTo INTEGER REFERENCES staff (staffid), BranchId INTEGER NOT NULL REFERENCES Branch);
CREATE TABLE Customer (
    CustomerId INTEGER PRIMARY KEY, Name TEXT NOT NULL, Country TEXT, Zip TEXT, Age INTEGER,
    RepId INTEGER REFERENCES Staff, Photo BLOB);
CREATE TABLE Genre (GenreId INTEGER PRIMARY KEY, Name TEXT UNIQUE);
CREATE TABLE Track (
    TrackId INTEGER PRIMARY KEY, Title TEXT, GenreId INTEGER REFERENCES Genre, Seconds INTEGER);
CREATE TABLE "Order" (
    OrderId INTEGER PRIMARY KEY, CustomerId INTEGER REFERENCES Customer, "Placed At" DATETIME,
    Status TEXT, Total REAL);
CREATE TABLE "Order Line" (
    OrderId INTEGER REFERENCES "Order", Line INTEGER, TrackId INTEGER REFERENCES Track,
    "Unit Price" REAL, Quantity INTEGER, PRIMARY KEY (OrderId, Line));
CREATE TABLE Refund (
    RefundId INTEGER PRIMARY KEY, OrderId INTEGER, Line INTEGER, "Group" TEXT,
    FOREIGN KEY (OrderId, Line) REFERENCES "Order Line");
CREATE VIEW Big AS SELECT * FROM "Order" WHERE Total > 20;
"""
_GENRES = ["Rock", "Jazz", "Pop", "Folk", "Blues", "Opera"]
_COUNTRIES = {"USA": 60, "India": 25, "Brazil": 8, "Norway": 4, "Iceland": 1, None: 2}


def make_store(path, orders=2000):
    random, customers, tracks = Random(1), max(orders // 8, 50), 300
    rows = {
        "Branch": [(n, city, n) for n, city in enumerate(["Oslo", "Lima", "Pune"], 1)],
        "Staff": [
            (n, f"Staff {n}", random.randrange(40, 70) * 1000, n // 3 or None, n % 3 + 1)
            for n in range(1, 41)
        ],
        "Customer": [
            (
                n,
                f"O'Name {random.randrange(customers * 2)}",
                *random.choices(list(_COUNTRIES), _COUNTRIES.values()),
                f"{random.randrange(2000):05}",
                random.choice(["", *range(18, 80)]),
                random.choice([None, *range(1, 30)]),
                random.choice([None, b"\x00\xff'"]),
            )
            for n in range(1, customers + 1)
        ],
        "Genre": list(enumerate(_GENRES, 1)),
        "Track": [
            (
                n,
                f"Song {n % 280}",
                random.choice([None, 1, 1, 1, 2, 3, 4, 5]),
                random.randint(90, 420),
            )
            for n in range(1, tracks + 1)
        ],
        "Order": [],
        "Order Line": [],
    }
    for n in range(1, orders + 1):
        lines = [
            (
                n,
                line,
                random.randint(1, tracks - 10),
                random.choice([0.99, 1.99]),
                random.randint(1, 4),
            )
            for line in range(1, random.randint(2, 5))
        ]
        buyer = customers + 7 if n % 400 == 0 else int(random.random() ** 2 * customers * 0.9) + 1
        time = datetime(2022, 1, 1) + timedelta(minutes=random.randrange(3 * 365 * 24 * 60))
        (status,) = random.choices(["paid", "open", "void", None], [80, 12, 6, 2])
        total = round(sum(price * quantity for *_, price, quantity in lines), 2)
        rows["Order"].append((n, buyer, str(time), status, total))
        rows["Order Line"] += lines
    refunded = random.sample(rows["Order Line"], orders // 40)
    rows["Refund"] = [(n, *line[:2], random.choice("ab")) for n, line in enumerate(refunded, 1)]
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(_TABLES)
        for table, records in rows.items():
            marks = ", ".join("?" * len(records[0]))
            database.executemany(f'INSERT INTO "{table}" VALUES ({marks})', records)
    return path
