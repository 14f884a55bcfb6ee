"""The students' pages are the same whether the workers draw them or not."""

from test_grade_support import BANK, HALF_RIGHT, RIGHT, WRONG, answers, run, write

from grader.services.classroom import publishing
from grader.services.classroom.rendering import rendered
from grader.services.workers import Worker


def test_a_large_class_gets_the_same_files_from_any_number_of_jobs(tmp_path):
    sources = [RIGHT, HALF_RIGHT, WRONG] * publishing._WORTH_SHARING
    files = BANK | answers(**{f"s{n:02}": sources[n] for n in range(publishing._WORTH_SHARING + 3)})
    written = []
    for jobs in "12":
        course = write(tmp_path / jobs, files)
        out = run(course, "--bank", "bank", "--exercises", "spread", "--seed", "1", "--jobs", jobs)
        paths = [*out.folder.glob("*/s*.html"), out.folder / "results.json"]
        written.append({path.relative_to(out.folder): path.read_bytes() for path in paths})
    assert len(written[0]) > publishing._WORTH_SHARING * 3 / 2
    assert written[0] == written[1]


def test_pages_keep_their_order_and_outlive_a_worker_that_fails():
    students = [(n, [f"page {n}"] * (n % 3)) for n in range(45)]
    expected = [(n, [page.encode() for page in pages]) for n, pages in students]
    with Worker() as one, Worker() as other:
        assert list(rendered(students, str.encode, [one, other])) == expected
        # A worker cannot import this module, and so fails on any task that names it.
        assert list(rendered(students, encoded_here, [one, other])) == expected


def encoded_here(page):
    return page.encode()
