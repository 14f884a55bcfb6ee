"""The similarity search, on model-written answers and mechanical disguises of them."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.languages.python.tokens import read_python
from grader.languages.sql.tokens import read_sql
from grader.services.classroom.similarity import find_similar
from grader.services.classroom.similarity.alignment import Aligner

CORPUS = Path(__file__).parents[1] / "benchmarks" / "similarity_corpus.py"
corpus = SimpleNamespace(**runpy.run_path(str(CORPUS)))

ONE_LINER = "def group_mean(frame, key, value):\n    return frame.groupby(key)[value].mean()\n"
REMARKS = """
# my roommate says that pandas throws the empty keys away all by itself
# and I checked it twice on the weather table from the second lab
"""


def enrolled(answers):
    return [(f"s{number:03}", answer) for number, answer in enumerate(answers)]


def textbook_class(exercise, size):
    random = Random(0)
    return enrolled(corpus.textbook_answer(exercise, random) for _ in range(size))


def groups(matches):
    return [{match.one, match.other, *match.also} for match in matches]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("def f(a, b=1):\n  return a", "def g(x: dict[str, int], y: int = 1,) -> 'T': return (x)"),
        ("total = 0; n = 1", "sum: float = 0\nsize: int = \\\n    1"),
        ("x = t['a']  # why", '"""Why."""\ny = t[\n    "a"\n]'),
        ("self.seen = []", "self.found: list[int] = []"),
        ("raise E('no such row')", 'raise E(f"{row} is missing")'),
        ("from a import (\n    b,\n)\nx = 1", "x = 1"),
        ("f = lambda a: a + 1", "g = (lambda b: b + 1)"),
        ("def f(a):\n  if a: return 1", "def f(a):\n  '''Doc.'''\n  if (a):\n    return 1"),
    ],
)
def test_python_that_differs_only_in_wording_reads_alike(one, other):
    assert read_python(one).code == read_python(other).code


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a.left", "a.right"),
        ("min(a)", "max(a)"),
        ("a[:n]", "a[n:]"),
        ("a < 1", "a <= 1"),
        ("f = lambda a: a + 1", "f = lambda a: a - 1"),
        ("x = {1: 2}", "x = {1: 3}"),
        ("def f(a:\ndef g(): return 1", "def f(a:\ndef g(): return 2"),
    ],
)
def test_python_keeps_its_structure(one, other):
    assert read_python(one).code != read_python(other).code


def test_a_librarys_keyword_argument_is_no_name_that_a_student_chose():
    source = "def tidy(trips, how=1):\n    kept = trips.dropna(subset=['a'], how=how)"
    assert list(read_python(source).names) == ["tidy", "trips", "how", "kept"]


def test_pythons_special_names_are_none_that_a_student_chose():
    source = "here = __file__\nif __name__ == '__main__':\n    __own = 1"
    assert list(read_python(source).names) == ["here", "__own"]


def test_sql_keeps_functions_and_the_schemas_names_but_not_aliases():
    def code(query):
        return read_sql(query, frozenset(["pay", "id", "staff"])).code

    query = "WITH t AS (SELECT max(s.pay) AS top FROM staff AS s) SELECT top FROM t;"
    assert code(query) == code(
        'with u as (/* x */ select MAX(e."Pay") m from STAFF e)\nselect m from u -- y'
    )
    assert code(query) != code(query.replace("max", "min"))
    assert code(query) != code(query.replace("pay", "id"))


@pytest.mark.parametrize("size", [0, 8, 100])
@pytest.mark.parametrize("disguise", corpus.DISGUISES)
@pytest.mark.parametrize("name", ["merge_sort", "kmeans", "login_streaks"])
def test_a_disguised_copy_is_found(bank, name, disguise, size):
    exercise = bank.find(name)
    original = corpus.distinct_answers(exercise)[1]
    copy = corpus.DISGUISES[disguise](exercise, original, Random(0))
    sources = [("ann", original), ("bob", copy), *textbook_class(exercise, size)]
    assert {"ann", "bob"} in groups(find_similar(exercise, sources))


@pytest.mark.parametrize("name", corpus.NAMES)
def test_a_large_honest_class_is_left_almost_alone(bank, name):
    assert len(find_similar(bank.find(name), textbook_class(bank.find(name), 200))) <= 2


@pytest.mark.parametrize("name", corpus.NAMES)
def test_different_answers_do_not_match(bank, name):
    exercise = bank.find(name)
    assert find_similar(exercise, enrolled(corpus.distinct_answers(exercise))) == []


@pytest.mark.parametrize("size", [2, 50])
def test_canonical_answers_and_untouched_stubs_do_not_match(bank, size):
    inorder = bank.find("inorder")
    for answer in corpus.distinct_answers(inorder)[:3]:
        assert find_similar(inorder, enrolled([answer] * size)) == []
    assert find_similar(bank.find("group_mean"), enrolled([ONE_LINER] * size)) == []
    for exercise in bank.exercises:
        assert find_similar(exercise, enrolled([exercise.stub, "", exercise.stub, ""])) == []


def test_rare_comments_give_away_a_short_copy(bank):
    exercise = bank.find("group_mean")
    copies = [(student, ONE_LINER + REMARKS) for student in ("x", "y", "z")]
    found = find_similar(exercise, [*enrolled([ONE_LINER] * 30), *copies])
    assert groups(found) == [{"x", "y", "z"}]
    assert find_similar(exercise, enrolled([ONE_LINER + REMARKS] * 30)) == []


def test_a_trio_is_not_mistaken_for_the_class(bank):
    exercise = bank.find("kmeans")
    original = corpus.distinct_answers(exercise)[1]
    trio = [corpus.reworked(exercise, original, Random(seed)) for seed in range(3)]
    assert set().union(*groups(find_similar(exercise, enrolled(trio)))) == {"s000", "s001", "s002"}


def test_a_ring_is_one_entry(bank):
    exercise = bank.find("merge_sort")
    original = corpus.distinct_answers(exercise)[0]
    ring = {f"r{seed:02}": corpus.renamed(exercise, original, Random(seed)) for seed in range(40)}
    [match] = find_similar(exercise, [*ring.items(), *textbook_class(exercise, 60)])
    assert sorted([match.one, match.other, *match.also]) == sorted(ring)
    assert match.share == 1


def test_a_ring_whose_copies_all_differ_is_listed_in_few_pairs(bank):
    exercise = bank.find("kmeans")
    original = corpus.distinct_answers(exercise)[1]
    ring = {f"r{seed:02}": corpus.reworked(exercise, original, Random(seed)) for seed in range(15)}
    found = groups(find_similar(exercise, [*ring.items(), *textbook_class(exercise, 285)]))
    assert set().union(*found) >= set(ring)
    assert sum(group <= set(ring) for group in found) < len(ring)


def test_a_long_answer_of_common_parts_is_still_its_authors(bank):
    exercise = bank.find("kmeans")
    sources = textbook_class(exercise, 100)
    copy = corpus.renamed(exercise, sources[7][1], Random(0))
    assert groups(find_similar(exercise, [*sources, ("copy", copy)])) == [{"s007", "copy"}]


def test_the_reference_is_reported_however_many_copy_it(bank):
    exercise = bank.find("kmeans")
    copies = enrolled(corpus.reworked(exercise, exercise.solution, Random(n)) for n in range(60))
    matches = find_similar(exercise, copies)
    assert all(match.other is None for match in matches)
    assert sorted(s for m in matches for s in (m.one, *m.also)) == [s for s, _ in copies]


def test_a_short_reference_is_reported_only_with_its_prose(bank):
    exercise = bank.find("group_mean")
    sources = [("honest", ONE_LINER), ("x", exercise.solution), ("y", exercise.solution)]
    assert groups(find_similar(exercise, sources)) == [{"x", "y", None}]
    for exercise in bank.exercises:
        assert groups(find_similar(exercise, [("x", exercise.solution)])) == [{"x", None}]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_lines_are_those_that_were_copied(bank, newline):
    exercise = bank.find("merge_sort")
    original = corpus.distinct_answers(exercise)[4]
    padded = '"""Mine,\nall mine."""\n' + original + "\nprint(globals() or 7)\n"
    [match] = find_similar(exercise, [("a", original), ("b", padded.replace("\n", newline))])
    lines = original.splitlines()
    body = range(lines.index("def merge_sort(items):") + 1, len(lines) + 1)
    assert set(body[1:]) <= set(match.one_lines) <= set(body)
    assert match.other_lines == [line + 2 for line in match.one_lines]


SLIPS = {
    "swapped names": ("gap = highest - lowest", "gap = lowest - highest"),
    "another variable": ("    lowest = first", "    lowest = second"),
    "brackets": ("(gap + 1) * 2", "gap + 1 * 2"),
    "a keyword": ("sorted(values, key=None)", "sorted(values, reverse=None)"),
    "a text": ("'no values given'", "'no more values'"),
    "indentation": ("    rounds += 1", "        rounds += 1"),
    "an operator": ("% 2 == 1", "% 2 != 1"),
    "a lambda": ("lambda x: x - 1", "lambda x: 1 - x"),
}
ORIGINAL = """\
def merge_sort(values):
    pending, lowest, highest, rounds = sorted(values, key=None), None, None, 0
    assert pending, 'no values given'
    while len(pending) > 0:
        first = pending.pop()
        second = pending.pop(0) if len(pending) % 2 == 1 else first
        if lowest is None or not lowest <= first:
            lowest = first
        elif highest is None or not highest >= second:
            highest = second
        else:
            continue
    rounds += 1
    gap = highest - lowest
    gaps = [(gap + 1) * 2 for attempt in range(rounds) if attempt != 1]
    return sum(map(lambda x: x - 1, gaps)) // len(gaps)
"""


@pytest.mark.parametrize("disguise", ["verbatim", "renamed"])
@pytest.mark.parametrize(("right", "wrong"), SLIPS.values(), ids=SLIPS)
def test_code_that_differs_is_neither_called_the_same_nor_highlighted(bank, right, wrong, disguise):
    exercise = bank.find("merge_sort")
    slipped = corpus.DISGUISES[disguise](exercise, ORIGINAL.replace(right, wrong), Random(0))
    sources = [("a", slipped), ("b", ORIGINAL), ("c", ORIGINAL), ("d", ORIGINAL)]
    matches = find_similar(exercise, sources)
    assert set().union(*groups(matches)) == set("abcd")
    [match] = [match for match in matches if match.one == "a"]
    assert (match.is_same_code, match.also) == (False, [])
    differing = ORIGINAL[: ORIGINAL.index(right)].count("\n") + 1
    assert match.one_lines == match.other_lines == [n for n in range(1, 17) if n != differing]


def test_a_wrong_copy_of_the_reference_is_not_grouped_with_right_ones(bank):
    exercise = bank.find("kmeans")
    right = corpus.renamed(exercise, exercise.solution, Random(0))
    wrong = re.sub(r"return \((v\d+), (v\d+)", r"return (\2, \1", right)
    matches = find_similar(exercise, [("a", wrong), ("b", right), ("c", right + "\n# mine")])
    assert sorted((m.one, m.also) for m in matches) == [("a", []), ("b", ["c"])]


QUERY = """\
SELECT e.name, CAST(e.salary AS text) AS pay
FROM employees AS e
JOIN employees AS m ON e.manager_id = m.id
WHERE e.salary > m.salary AND (e.id > 1 OR m.id > 1)
ORDER BY e.hired + INTERVAL 1 day
"""


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ("", "", None),
        ("SELECT e.name, CAST(e.", "SELECT m.name, CAST(m.", 1),
        ("AS text", "AS real", 1),
        ("JOIN", "LEFT JOIN", 3),
        ("e.salary > m.salary", "m.salary > e.salary", 4),
        ("(e.id > 1 OR m.id > 1)", "e.id > 1 OR m.id > 1", 4),
        ("day", "month", 5),
    ],
)
def test_sql_is_the_same_only_apart_from_aliases_and_layout(bank, right, wrong, line):
    aligner = Aligner(bank.find("top_earners"))
    copy = re.sub(r"\b(e|m|pay)\b", r"my_\1", QUERY.replace(right, wrong)).lower()
    one, other = aligner.read(QUERY), aligner.read(copy.replace("employees as", "employees"))
    shared = [number for number in range(1, 6) if number != line]
    assert aligner.shared_lines(one, other) == (shared, shared)
    assert (one.digest == other.digest) == (line is None)


def test_members_of_one_team_are_no_pair(bank):
    sources = [("a", ORIGINAL), ("b", f"{ORIGINAL}# b")]
    assert find_similar(bank.find("merge_sort"), sources, {"a": "Otters", "b": "Otters"}) == []
    assert find_similar(bank.find("merge_sort"), sources, {"a": "Otters", "b": "Herons"})


def test_neither_order_nor_hash_seed_changes_the_result():
    script = f"""
import random, runpy, sys
from grader.bank import Bank
from grader.services.classroom.similarity import find_similar
corpus, exercise, dice = runpy.run_path({str(CORPUS)!r}), Bank().find("kmeans"), random.Random(0)
answers = [exercise.solution, *corpus["distinct_answers"](exercise)]
copies = [hide(exercise, a, dice) for a in answers * 2 for hide in corpus["DISGUISES"].values()]
sources = [(str(number), copy) for number, copy in enumerate(copies)]
random.Random(sys.argv[1]).shuffle(sources)
matches = find_similar(exercise, iter(sources))
assert 0 < len(matches) <= len(sources)
assert [m.share for m in matches] == sorted((m.share for m in matches), reverse=True)
print(matches)
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script, seed], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("name", ["merge_sort", "top_earners"])
@pytest.mark.parametrize(
    "piece", ["(", ")", " ", "a", "x+", '"', "'''\\", '"\\', "/*", "--\n", "#", "\0", "\ud800", "é"]
)
def test_a_megabyte_of_nonsense_is_no_trouble(bank, name, piece):
    source = piece * (1_000_000 // len(piece))
    assert len(find_similar(bank.find(name), enrolled([source, source]))) <= 1


def test_a_syntax_error_does_not_hide_a_copy(bank):
    exercise = bank.find("kmeans")
    original = corpus.distinct_answers(exercise)[1]
    broken = "x = ('never closed\n" + original.replace("import numpy as np", "")
    assert groups(find_similar(exercise, [("a", original), ("b", broken)])) == [{"a", "b"}]


PIECES = [*"()[]:,.=;'\"#\\\n x1", '"""', "def ", "lambda ", "->", "--", "/*", "\ud800", "İ", "max"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join))
def test_any_text_is_read_with_true_line_numbers(bank, text):
    for name in ("merge_sort", "login_streaks"):
        exercise = bank.find(name)
        source = f"{exercise.solution}\n{text}"
        [match] = find_similar(exercise, [("a", source)])
        assert match.one_lines[-1] <= len(source.splitlines())
