"""Facts about the bundled exercises that `verify` does not cover."""

import runpy

import pandas as pd
import pytest
from support import reasons

MERGE = """
def merge(a, b):
    a, b, out = [*a, float("inf")], [*b, float("inf")], []
    i = j = 0
    for _ in range(len(a) + len(b) - 2):
        if a[i] <= b[j]:
            out.append(a[i]); i += 1
        else:
            out.append(b[j]); j += 1
    return out
"""
PLAIN_MERGE = """
def merge(a, b):
    out = []
    while a and b:
        out.append(b.pop(0) if b[0] < a[0] else a.pop(0))
    return out + a + b
"""
NATURAL_MERGE_SORT = f"""{PLAIN_MERGE}
def sort(items):
    runs = []
    for item in items:
        if runs and runs[-1][-1] <= item:
            runs[-1].append(item)
        else:
            runs.append([item])
    while len(runs) > 1:
        runs = [merge(a, b) for a, b in zip(runs[::2], runs[1::2] + [[]])]
    return runs[0] if runs else []
"""
TEXTBOOK_MERGE_SORT = f"""{PLAIN_MERGE}
def sort(items):
    if len(items) <= 1:
        return items
    return merge(sort(items[: len(items) // 2]), sort(items[len(items) // 2 :]))
"""
STABLE_QUICKSORT = """
import random
def sort(items):
    if not items:
        return []
    pivot = random.choice(items)
    equal = [x for x in items if x == pivot]
    return sort([x for x in items if x < pivot]) + equal + sort([x for x in items if x > pivot])
"""
INSERTION_BY_BISECTION = """
def sort(items):
    out = []
    for item in items:
        low, high = 0, len(out)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if item < out[middle] else (middle + 1, high)
        out.insert(low, item)
    return out
"""


@pytest.mark.parametrize(
    ("source", "counts_as"),
    [
        (TEXTBOOK_MERGE_SORT, "merge_sort"),
        (NATURAL_MERGE_SORT, "merge_sort"),
        (STABLE_QUICKSORT, "quick_sort"),
        (INSERTION_BY_BISECTION, None),
    ],
)
@pytest.mark.parametrize("name", ["merge_sort", "quick_sort"])
def test_a_sort_passes_only_under_its_own_name(grade, name, source, counts_as):
    for seed in range(3):
        result = grade(name, f"{source}\n{name} = sort", seed)
        assert not any(reasons(result)[:-1])
        assert result.score == (name == counts_as)


def test_a_merge_with_infinite_sentinels_fails_only_on_what_is_not_a_number(grade):
    source = TEXTBOOK_MERGE_SORT.replace(PLAIN_MERGE, MERGE) + "merge_sort = sort"
    failed = {t.name: t.failure.reason for t in grade("merge_sort", source).tests if t.failure}
    assert failed == {"sorts strings and tuples": "raised"}


def test_statements_fit_80_columns(bank):
    for exercise in bank.exercises:
        assert max(map(len, exercise.statement.splitlines())) <= 80, exercise.id


def test_the_page_of_exercises_is_up_to_date(bank):
    script = runpy.run_path(str(bank.root / "docs" / "list_exercises.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](bank), script["__doc__"]


def test_every_exercise_has_its_chinese_term_and_a_reference_that_teaches(bank):
    for exercise in bank.exercises:
        assert not "".join(exercise.entry.tags).isascii(), exercise.id
        assert all(f"{part}:" in exercise.solution for part in ("Idea", "Cost", "Trap")), (
            exercise.id
        )


def test_the_data_page_gives_each_tables_row_count(bank):
    page = (bank.root / "data" / "README.md").read_text(encoding="utf-8")
    for path in bank.root.glob("data/*.csv"):
        assert f"| `{path.name}` | {len(pd.read_csv(path)):,} |" in page
