"""The class report and a student's page, as they look in a browser."""

import re
import shutil

import pytest
from test_grade import COPIED
from test_grade_support import (
    BANK,
    HALF_RIGHT,
    RIGHT,
    STUB,
    answers,
    doing,
    notebook,
    run,
    write,
)

pytestmark = pytest.mark.slow

STATEMENT = '"""The spread\n\nGive the largest value\nminus the smallest.\n"""\n'
ASSIGNMENT = """
bank = "bank"
groups = "groups.csv"
due = 2020-01-15 23:59:00Z
exercises = { spread = 4, merge_sort = 6 }
late = { percent_per_day = 10 }
submitted = { tardy = 2020-01-17 09:00:00 }
"""
SORT = """def merge_sort(values):
    if len(values) < 2:
        return list(values)
    a, b = merge_sort(values[: len(values) // 2]), merge_sort(values[len(values) // 2 :])
    out, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        first = not b[j] < a[i]
        out.append(a[i] if first else b[j])
        i, j = i + first, j + (not first)
    return out + a[i:] + b[j:]
"""
REMARK = "# <b>squeeze both ends until they meet</b>"
RAISING = doing(f"{{}}[values[0]]  # {'long' * 60}")
SPREADS = {
    "zero1": HALF_RIGHT,
    "zero2": f"{HALF_RIGHT}\n",
    "key1": f"# By me\n{STATEMENT}{RAISING}",
    "type": doing("values + 1"),
    "typo": "def spread(values)\n",
    "tardy": RIGHT,
    "ann": f"{COPIED}{REMARK}\n",
    "bo": f"{COPIED.replace('attempt != 1]', 'attempt != 1] + [0]')}{REMARK}\n",
    "copier": RIGHT,
}
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def output(tmp_path_factory, bank):
    files = BANK | answers(**SPREADS) | {"hw.toml": ASSIGNMENT}
    files["bank/exercises/trial/spread.py"] = STATEMENT + STUB.partition("\n")[2]
    files |= {f"class/{id}/merge_sort.py": SORT for id in ("tardy", "zero1")}
    files["class/copier/merge_sort.py"] = bank.find("merge_sort").solution
    files["class/key2/hw.ipynb"] = notebook("import math", f"\n{RAISING}")
    files["class/perfect/hw.ipynb"] = notebook("%matplotlib inline", RIGHT, SORT, "spread([1])")
    files["class/perfect/old.zip"] = b"PK\3\4 and no more"
    ids = [*SPREADS, "key2", "perfect", "absent", "mate"]
    files["roster.csv"] = "student_id,name\n" + "".join(f"{id},{id}\n" for id in ids)
    files["groups.csv"] = "student_id,group\ncopier,Otters\nmate,Otters\n"
    folder = write(tmp_path_factory.mktemp("report"), files)
    return run(folder, "-a", "hw.toml", "--roster", "roster.csv")


@pytest.fixture
def report(output, browse):
    return browse(output.folder / "report.html")


def named(element):
    return element.locator("a.student").all_text_contents()


def test_each_group_names_its_students(output, report):
    assert named(report.locator("[data-group=starts_from_zero] .students")) == ["zero1", "zero2"]
    groups = {id: output.student(id)["exercises"][0]["group"] for id in ("key1", "key2", "type")}
    assert groups["key1"] == groups["key2"] != groups["type"]
    largest = report.locator("#failures .group").first
    assert named(largest.locator(".students")) == ["key1", "key2"]
    for shown in ("Raises KeyError", "{}[values[0]]", f"group:{groups['key1']},spread,,"):
        assert shown in largest.inner_text()


def test_needs_a_look_has_those_to_decide_on_and_no_others(output, report):
    assert named(report.locator("#look-missing")) == ["absent"]
    assert named(report.locator("#look-copied")) == ["copier", "mate"]
    assert named(report.locator("#look-did_not_run")) == ["typo"]
    assert "SyntaxError: expected ':'" in report.inner_text("#look-did_not_run")
    assert "No answer was found for merge_sort." in report.inner_text("#look-incomplete")
    assert output.grades["perfect"] == ("graded", "10")
    assert not {"perfect", "tardy", "zero1"} & set(named(report.locator("#look")))


def test_late_penalties_and_the_maximum_show(report):
    assert "Score of 10" in " ".join(report.inner_text("#students tr").split())
    row = report.locator("#students tr", has_text="tardy")
    assert row.locator("td").all_inner_texts()[:5] == ["tardy", "8", "2 days −2", "4", "6"]


def test_pairs_come_strongest_first_with_reasons_and_scores(output, report):
    shares = [pair["share"] for pair in output.results["similarity"]]
    assert shares == sorted(shares, reverse=True)
    assert "and the reference" in report.inner_text(".match .who")
    pair = report.locator(".match", has=report.locator(".who a:text-is('ann')"))
    assert re.match(r"ann \(4 of 4\) and bo \([0-3.]+ of 4\)", pair.locator(".who").inner_text())
    assert {"pending", REMARK} <= set(pair.locator(".why code").all_inner_texts())


def test_a_students_page_opens_with_a_summary(output, browse):
    page = browse(output.folder / "feedback/tardy.html", width=390)
    assert page.inner_text("#score") == "8 of 10"
    assert re.findall(r"\d of \d\b", page.inner_text("#summary")) == ["4 of 4", "6 of 6"]
    assert "2 days late, which cost 2 of the 10 points" in page.inner_text("#late")
    assert page.locator("#late").bounding_box()["y"] < page.locator("#spread").bounding_box()["y"]


@pytest.mark.parametrize(
    ("student", "place", "number"), [("key1", "spread.py, line 8", "8"), ("key2", "cell 2", "3")]
)
def test_code_is_numbered_as_its_error_is(output, browse, student, place, number):
    page = browse(output.folder / f"feedback/{student}.html")
    assert place in page.inner_text(".failure")
    assert page.get_attribute(".listing mark", "data-n") == number
    assert "{}[values[0]]" in page.inner_text(".listing mark")


def test_the_statement_is_folded_and_the_students_own_lines_are_not(output, browse):
    page = browse(output.folder / "feedback/key1.html")
    code = page.inner_text(".listing")
    assert "# By me" in code and "Lines 2 to 6" in code and "the largest value" not in code
    page.click(".statement summary")
    assert "the largest value" in page.inner_text(".listing")


@pytest.mark.parametrize("name", ["report", "feedback/key1", "instructor-only/key1"])
def test_no_page_scrolls_sideways_on_a_phone_with_everything_unfolded(output, browse, name):
    page = browse(output.folder / f"{name}.html", width=390)
    page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    assert page.evaluate(SIDEWAYS) == 0
    overflows = "all => all.filter(e => e.scrollWidth > e.clientWidth).length"
    assert page.locator("p, .listing pre, .failure pre").evaluate_all(overflows) == 0


def test_a_groups_line_gives_each_member_the_comment(output, report, browse, tmp_path):
    folder = shutil.copytree(output.folder.parent, tmp_path / "course")
    line = report.inner_text("#failures .line").replace("Your comment", "Mind the key")
    marks = (
        f"student_id,exercise,points,reason\n{line}\nabsent,,0,No work\ncopier,merge_sort,0,Copy"
    )
    write(folder, {"out/overrides.csv": marks})
    again = run(folder, "-a", "hw.toml", "--roster", "roster.csv")
    assert [id for id in again.grades if "Mind the key" in again.page(id)] == ["key1", "key2"]
    report = browse(again.folder / "report.html")
    assert "2 of 2 have your comment" in report.inner_text("#failures .group")
    assert named(report.locator("#look-missing, #look-copied")) == ["mate"]
