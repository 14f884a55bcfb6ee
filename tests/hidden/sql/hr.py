"""Small companies that keep to sql/schemas/hr.sql."""

from datetime import date, timedelta
from decimal import Decimal
from itertools import cycle

PEOPLE = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kai", "Lena"]
DEPARTMENTS = ["Data", "Sales", "Legal", "Ops"]
SALARIES = [0, 900, 4000, 5500, 7000, 7001, 8000, 9500, 12000, 15000, 20000, 31000]
BONUSES = [Decimal(amount) for amount in ("0", "0.25", "499.99", "1500", "3100", "12000.50")]


def company(random, departments, staff):
    """`departments` are names. `staff` are (name, index of the department or None, salary).

    Ids, managers and dates are drawn at random, so that no query can lean on them.
    """
    department_ids = random.sample(range(1, len(departments) + 3), len(departments))
    ids = random.sample(range(1, len(staff) + 3), len(staff))
    return {
        "departments": [
            {"id": number, "name": name}
            for number, name in zip(department_ids, departments, strict=True)
        ],
        "employees": [
            {
                "id": ids[at],
                "name": name,
                "department_id": None if department is None else department_ids[department],
                "manager_id": random.choice([None, *ids[:at]]),
                "salary": salary,
                "hired_on": date(2020, 1, 1) + timedelta(random.randrange(1500)),
            }
            for at, (name, department, salary) in enumerate(staff)
        ],
    }


def random_company(random, size, *, ties=False, nulls=False, namesakes=False):
    """Up to twelve employees, with only those complications that are asked for."""

    def draw(pool, count, repeats):
        return (
            random.choices(random.sample(pool, 2), k=count)
            if repeats
            else random.sample(pool, count)
        )

    def some_null(values):
        return [None if nulls and random.random() < 0.3 else value for value in values]

    departments = draw(DEPARTMENTS, random.randint(2, 4), namesakes)
    salaries = random.sample(SALARIES, size)
    if ties:
        salaries = random.choices(salaries[:3], k=size)
    places = some_null(random.choices(range(len(departments)), k=size))
    staff = zip(draw(PEOPLE, size, namesakes), places, some_null(salaries), strict=True)
    return company(random, departments, list(staff))


def paying(random, *salaries):
    staff = [(name, 0, salary) for name, salary in zip(PEOPLE, salaries, strict=False)]
    return company(random, ["Data"], staff)


def teams(random, *payrolls, unassigned=(), names=DEPARTMENTS):
    """A department for each list of salaries. `unassigned` are the salaries of people in none."""
    places = [(at, salary) for at, salaries in enumerate(payrolls) for salary in salaries]
    places += [(None, salary) for salary in unassigned]
    people = cycle(random.sample(PEOPLE, len(PEOPLE)))
    return company(random, names[: len(payrolls)], [(next(people), *place) for place in places])


def payroll(random, size, *, ties=False):
    """One department's salaries. With `ties`, about a third of them repeat others."""
    salaries = random.sample(SALARIES, size - (size + 1) // 3 if ties else size)
    return salaries + random.choices(salaries, k=size - len(salaries))


def amended(database, **columns):
    """Set columns of the employees, from a list of values each, in the order of the staff."""
    for column, values in columns.items():
        for row, value in zip(database["employees"], values, strict=True):
            row[column] = value
    return database


def redrawn(random, database, **pools):
    """Set columns of the employees to values drawn from a pool each."""
    size = len(database["employees"])
    drawn = {column: random.choices(pool, k=size) for column, pool in pools.items()}
    return amended(database, **drawn)


def managed(database, managers):
    """Give each employee a manager: an index among the staff, or None."""
    ids = [row["id"] for row in database["employees"]]
    return amended(database, manager_id=[None if at is None else ids[at] for at in managers])


def plain_company(random, *sizes, names=DEPARTMENTS):
    """Departments of these sizes, up to twelve people in all, with no tie, zero or namesake."""
    salaries = iter(random.sample(range(1000, 30000, 100), sum(sizes)))
    return teams(random, *([next(salaries) for _ in range(size)] for size in sizes), names=names)
