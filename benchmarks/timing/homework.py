"""What an instructor imports: pytest files, source notebooks and databases, of any size."""

import csv
import json
import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random

from importing.outline import write_master

from timing.downloads import LOGIN

BIG_SPENDERS = """SELECT c.name, sum(o.total) AS spent
FROM customers c JOIN orders o ON o.customer_id = c.id
WHERE o.placed >= DATE '2024-06-01' GROUP BY c.id, c.name HAVING count(*) >= 3;
"""


def write_pytest(folder: Path, functions: int) -> None:
    """shifts.py and test_shifts.py, with five cases for each function."""
    solution, tests = '"""Shift lists."""\n', "import pytest\nimport shifts\n"
    for n in range(functions):
        solution += f'def add{n}(xs):\n    """Add {n}."""\n    return [x + {n} for x in xs]\n'
        tests += (
            f'@pytest.mark.parametrize("size", range(1, 6))\ndef test_add{n}(size):\n'
            f"    assert shifts.add{n}(list(range(size))) == list(range({n}, {n} + size))\n"
        )
    (folder / "shifts.py").write_text(solution, encoding="utf-8")
    (folder / "test_shifts.py").write_text(tests, encoding="utf-8")


def write_otter(path: Path, questions: int, table: str = "") -> None:
    """Its first cell reads the table, if one is named. That is a CSV file beside it."""
    outline = f"--- config\nname: sums\nfiles: [{table}]\n--- code\nnumbers = list(range(100))\n"
    if table:
        outline += f"import pandas as pd\ntable = pd.read_csv({table!r})\n"
    for n in range(1, questions + 1):
        outline += (
            f"--- question\nname: q{n}\npoints: 2\n--- md\nSum the first {n} numbers.\n"
            f"--- solution\ntotal{n} = sum(numbers[:{n}]) # SOLUTION\n"
            f"--- check\nisinstance(total{n}, int)\n=> True\n"
            f"--- check\n# HIDDEN\ntotal{n}\n=> {sum(range(n))}\n"
        )
    write_master(outline, path)


def answered(path: Path) -> str:
    """The students' copy of that notebook, with right answers that differ for each student."""
    notebook = json.loads(path.read_bytes())
    answer = rf"\1 = sum(range(\2))  # {LOGIN}"
    for cell in notebook["cells"]:
        cell["source"] = re.sub(r"(total(\d+)) = \.\.\.", answer, "".join(cell["source"]))
    return json.dumps(notebook)


def write_nbgrader(path: Path, questions: int) -> None:
    outline = ""
    for n in range(1, questions + 1):
        outline += (
            f"--- md\nMultiply by {n}.\n--- answer times{n}\ndef times{n}(x):\n"
            f"    ### BEGIN SOLUTION\n    return x * {n}\n    ### END SOLUTION\n"
            f"--- test check{n} 1\nassert times{n}(2) == {2 * n}\n### BEGIN HIDDEN TESTS\n"
            f"assert times{n}(7) == {7 * n}\n### END HIDDEN TESTS\n"
        )
    write_master(outline, path)


def write_shop(folder: Path, orders: int) -> None:
    """The same tables as shop.db and as shop/*.csv, with no declared keys."""
    chance, people = Random(orders), orders // 5

    def day() -> str:
        return str(date(2024, 1, 1) + timedelta(chance.randrange(700)))

    tables: dict[str, list[tuple[object, ...]]] = {
        "customers": [("id", "name", "city", "joined")],
        "orders": [("id", "customer_id", "placed", "total", "note")],
    }
    tables["customers"] += [(n, f"Customer {n}", f"City {n % 40}", day()) for n in range(people)]
    tables["orders"] += [
        (n, chance.randrange(people), day(), chance.randrange(9999) / 100, f"Note {n % 977}")
        for n in range(orders)
    ]
    (folder / "shop").mkdir()
    with closing(sqlite3.connect(folder / "shop.db")) as database, database:
        for name, (header, *rows) in tables.items():
            database.execute(f"CREATE TABLE {name} {header}")
            database.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(header))})", rows)
            with (folder / "shop" / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(tables[name])
