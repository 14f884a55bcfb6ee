"""The assignment that every grader is given: five exercises, with ten fixed cases each."""

from collections.abc import Sequence
from functools import cache
from random import Random

from grader.bank import Bank, Exercise
from grader.bank.databases import Database

NAMES = ("merge_sort", "inorder", "entropy", "group_mean", "top_earners")
CASES_EACH = 10


@cache
def exercises() -> list[Exercise]:
    return Bank().select_all(NAMES)


def calls(exercise: Exercise) -> list[str]:
    """The arguments of each case, as source text. It may use `Node` and `pd`."""
    make = {"merge_sort": _lists, "inorder": _trees, "entropy": _labels, "group_mean": _frames}
    return make[exercise.name](Random(exercise.name))


def databases() -> list[Database]:
    """The cases of top_earners."""
    random = Random("top_earners")
    two = ["Data", "Sales"]
    chosen = [
        _company(two, []),
        _company(two, [("Ada", 1, 900), ("Bo", 1, 7000), ("Cy", 2, 8000)]),
        _company(two, [("Ada", 1, 900), ("Ada", 1, 900), ("Bo", 2, 400)]),
        _company(two, [("Ada", 1, None), ("Bo", 2, 900), ("Cy", None, 7000)]),
        _company(["Data", "Data"], [("Ada", 1, 900), ("Bo", 2, 7000), ("Cy", 2, 900)]),
    ]
    salaries = [None, 900, 4000, 7000, 12000, 20000]
    staffs = [
        [(f"Person {n}", random.randint(1, 3), random.choice(salaries)) for n in range(size)]
        for size in (4, 6, 8, 10, 12)
    ]
    return chosen + [_company([*two, "Legal"], staff) for staff in staffs]


def _lists(random: Random) -> list[str]:
    chosen: list[object] = [[], [7], [1, 2, 3, 4], [4, 3, 2, 1], [2, 1, 2, 1], ["pear", "fig", "a"]]
    drawn = [random.choices(range(-50, 50), k=size) for size in (5, 10, 25, 50)]
    return [repr(items) for items in (*chosen, *drawn)]


def _trees(random: Random) -> list[str]:
    def tree(size: int) -> str:
        if not size:
            return "None"
        left = random.randrange(size)
        return f"Node({random.randrange(10)}, {tree(left)}, {tree(size - 1 - left)})"

    return ["None", "Node(0)", *map(tree, (1, 2, 3, 4, 6, 9, 15, 25))]


def _labels(random: Random) -> list[str]:
    chosen: list[object] = [[], [1, 1, 1], [0, 1], [3, 3, 7, 9], ["spam", "ham", "ham", "Ham"]]
    drawn = [random.choices(range(2 + size // 8), k=size) for size in (5, 10, 20, 35, 50)]
    return [repr(labels) for labels in (*chosen, *drawn)]


def _frames(random: Random) -> list[str]:
    columns: list[tuple[object, object]] = [
        (["a"], [3.0]),
        (["b", "a"], [1.0, 2.0]),
        (["a", "a", "a"], [1.0, 1.0, 7.0]),
        (["a", "a", "b"], [4.0, None, None]),
        (["a", None, "b"], [1.0, 5.0, 2.0]),
        ([10, 9, 10], [1.0, 2.0, 4.0]),
    ]
    teams, points = ["red", "blue", "gold", "teal"], [None, *(n / 4 for n in range(12))]
    columns += [(random.choices(teams, k=n), random.choices(points, k=n)) for n in (6, 10, 20, 30)]
    return [f"pd.DataFrame({ {'team': k, 'points': v} }), 'team', 'points'" for k, v in columns]


def _company(
    departments: list[str], staff: Sequence[tuple[str, int | None, int | None]]
) -> Database:
    columns = ("id", "name", "department_id", "salary", "hired_on")
    rows = [(number, *person, "2020-01-06") for number, person in enumerate(staff, 1)]
    return {
        "departments": [{"id": number, "name": name} for number, name in enumerate(departments, 1)],
        "employees": [dict(zip(columns, row, strict=True)) for row in rows],
    }
