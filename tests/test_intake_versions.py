"""Of a student's files the real, latest work counts, from the time that it first came."""

from datetime import datetime
from zipfile import ZipInfo

import pytest
from test_intake import (
    EARNERS,
    LATER_WORK,
    MERGE,
    QUERY,
    QUICK,
    QUICK_WORK,
    WORK,
    Reading,
    notebook,
    notes_of,
    zipped,
)

from grader import languages
from grader.languages.analysis import WorkLevel


@pytest.fixture
def read(tmp_path, bank):
    def read_zip(files, *exercises):
        (tmp_path / "download.zip").write_bytes(zipped(files))
        return Reading(tmp_path / "download.zip", bank.select_all(exercises or [MERGE]))

    return read_zip


@pytest.fixture
def hand_in(read):
    """Reads one student's files, each of which is a day later than the one before."""

    def one(files, *exercises):
        dated = {
            ZipInfo(f"jane/{name}", (2027, 1, day, 0, 0, 0)): data
            for day, (name, data) in enumerate(files.items(), 1)
        }
        return read(dated | {"bo/merge_sort.py": WORK}, *exercises)["jane"]

    return one


NO_WORK = {
    "comment": lambda stub: b"# Jane Doe\n" + stub,
    "cp1252 comment": lambda stub: b"# Jos\xe9\n" + stub,
    "docstring": lambda stub: stub.replace(b'"""', b'"""Jane Doe\n', 1),
    "variable": lambda stub: stub + b'NAME = "Jane"\nimport math\nprint(merge_sort([1]))\n',
    "bare name": lambda stub: b"Name: Jane Doe\n" + stub,
    "pass": lambda stub: stub.replace(b"raise NotImplementedError", b"pass  # see the notebook"),
    "retyped": lambda _: b'def merge_sort(xs):\n\t"""To do."""\n\traise NotImplementedError()\n',
}


class TestWhichCounts:
    @pytest.mark.parametrize("edit", NO_WORK)
    @pytest.mark.parametrize("real", ["hw1.ipynb", "hw1.py", "old/merge_sort.py"])
    def test_a_later_stub_does_not_beat_work(self, hand_in, bank, edit, real):
        stub = NO_WORK[edit](bank.find(MERGE).stub.encode())
        work = notebook(WORK) if real.endswith(".ipynb") else WORK
        student = hand_in({real: work, "merge_sort.py": stub})
        assert b"return items" in student.answers[MERGE].data
        assert f"{real} counts because merge_sort.py" in notes_of(student)

    @pytest.mark.parametrize("name", ["hw1.ipynb", "merge_sort.ipynb"])
    def test_nor_does_a_stub_in_a_notebook(self, hand_in, bank, name):
        cells = notebook(b"# Jane\n" + bank.find(MERGE).stub.encode(), QUICK_WORK)
        student = hand_in({"merge_sort.py": WORK, name: cells}, MERGE, QUICK)
        assert [a.filename for a in student.answers.values()] == ["merge_sort.py", name]

    def test_nor_does_a_query_of_comments(self, hand_in, bank):
        stub = b"/* Jane */\n" + bank.find(EARNERS).stub.encode() + b"-- SELECT later\n;"
        cells = notebook(b"%%sql\n-- top_earners\n" + QUERY)
        student = hand_in({"hw.ipynb": cells, "top_earners.sql": stub}, EARNERS)
        assert student.answers[EARNERS].filename == "hw.ipynb"

    def test_every_stub_of_the_bank_is_told_from_its_solution(self, bank):
        for exercise in bank.exercises:
            texts = exercise.stub, exercise.solution
            analyzer = languages.get(exercise.language).analyzer(exercise)
            worths = [analyzer.completion(text).level for text in texts]
            assert worths == [WorkLevel.UNTOUCHED, WorkLevel.WORK], exercise.id

    def test_code_is_parsed_only_when_there_is_a_choice(self, read, monkeypatch):
        parsed, parse = [], languages.read
        monkeypatch.setattr(languages, "read", lambda e, s: parsed.append(s.data) or parse(e, s))
        files = {"ann/merge_sort.py": WORK, "ann/hw.py": QUICK_WORK, "bo/top_earners.sql": QUERY}
        assert len(read(files, MERGE, QUICK, EARNERS)["ann"].answers) == 2
        assert parsed == []
        read(files | {"ann/merge_sort (1).py": LATER_WORK}, MERGE, QUICK, EARNERS)
        assert sorted(parsed) == [WORK, LATER_WORK]

    def test_a_released_notebook_is_not_parsed_for_each_question(self, read, monkeypatch):
        parsed, parse = [], languages.read
        monkeypatch.setattr(languages, "read", lambda e, s: parsed.append(s.data) or parse(e, s))
        cells = WORK, b'dsdrill_check("merge_sort")', QUICK_WORK, b'dsdrill_check("quick_sort")'
        files = {"ann/hw.ipynb": notebook(*cells), "bo/merge_sort.py": WORK}
        assert len(read(files, MERGE, QUICK)["ann"].answers) == 2
        assert parsed == []

    def test_later_work_with_a_syntax_error_is_still_the_latest(self, hand_in):
        student = hand_in({"merge_sort.py": WORK, "merge_sort (1).py": WORK + b"    ]\n"})
        assert student.answers[MERGE].filename == "merge_sort (1).py"

    @pytest.mark.parametrize("top", ["merge_sort.py", "hw1/merge_sort.py", "hw1.py"])
    @pytest.mark.parametrize(
        "aside",
        [
            "backup/merge_sort.py", "Old Versions/merge_sort (2).py", "archive/x/merge_sort.py",
            "v1/merge_sort.py", "备份/merge_sort.py", "merge_sort_old.py", "scratch.py",
        ],
    )  # fmt: skip
    def test_a_backup_does_not_count_whatever_its_date(self, hand_in, top, aside):
        student = hand_in({top: LATER_WORK, aside: WORK})
        assert student.answers[MERGE].data == LATER_WORK
        assert f"{top} counts because the names mark the rest as older" in notes_of(student)

    def test_nor_if_canvas_received_it_last(self, read):
        files = {"doe_1_100_merge_sort.py": LATER_WORK, "doe_1_101_merge_sort_old.py": WORK}
        assert read(files)["1"].answers[MERGE].data == LATER_WORK

    @pytest.mark.parametrize("script", ["merge_sort.py", "merge_sort (1).py"])
    @pytest.mark.parametrize("name", ["hw-2.ipynb", "merge_sort.ipynb"])
    def test_of_a_script_and_a_notebook_the_later_counts(self, hand_in, script, name):
        files = [(script, WORK), (name, notebook(LATER_WORK))]
        for in_order in files, files[::-1]:
            assert hand_in(dict(in_order)).answers[MERGE].filename == in_order[-1][0]

    def test_dates_from_one_unpacking_show_nothing(self, read):
        files = {"jane/merge_sort.py": 0, "jane/misc/merge_sort.py": 2, "jane/hw.py": 2}
        dated = {ZipInfo(name, (2027, 1, 1, 0, 0, at)): WORK for name, at in files.items()}
        notes = notes_of(read(dated)["jane"])
        assert ", merge_sort.py counts by its name and place, as nothing shows" in notes

    def test_a_copy_in_another_exercises_file_is_a_helper(self, hand_in):
        files = {"merge_sort.py": WORK, "quick_sort.py": QUICK_WORK + LATER_WORK}
        assert hand_in(files, MERGE, QUICK).answers[MERGE].data == WORK


def attempts(*uploads):
    """Blackboard's files for one attempt a day."""
    return {
        f"HW_jdoe_attempt_2027-01-{day:02}-00-00-00_{name}": data
        for day, files in enumerate(uploads, 1)
        for name, data in files.items()
    }


def days_of(student):
    return [answer.submitted.day for answer in student.answers.values()]


class TestWhenItCame:
    @pytest.mark.parametrize(
        "again",
        [
            {"merge_sort.py": WORK},
            {"merge_sort-1.py": b"\xef\xbb\xbf# Jane\r\n" + WORK.replace(b"\n", b"\r\n")},
            {"hw.zip": zipped({"hw/merge_sort.py": WORK})},
            {"hw.ipynb": notebook(b"1 + 1", WORK)},
        ],
    )
    def test_unchanged_work_keeps_its_first_time(self, read, again):
        student = read(attempts({"merge_sort.py": WORK}, again, again))["jdoe"]
        assert (days_of(student), student.submitted) == ([1], datetime(2027, 1, 1))
        assert "unchanged since the attempt of 2027-01-01" in notes_of(student)

    @pytest.mark.parametrize(
        "pack",
        [
            lambda merge, quick: {"merge_sort.py": merge, "quick_sort.py": quick},
            lambda merge, quick: {"hw.py": merge + quick},
            lambda merge, quick: {"hw.ipynb": notebook(merge, quick)},
        ],
    )
    def test_only_the_answer_that_changed_is_later(self, read, pack):
        files = attempts(pack(WORK, QUICK_WORK), pack(LATER_WORK, QUICK_WORK))
        assert days_of(read(files, MERGE, QUICK)["jdoe"]) == [2, 1]

    def test_a_change_in_a_helper_is_a_change(self, read):
        code = b"def helper(x):\n    return %d\ndef merge_sort(x):\n    return helper(x)\n"
        assert days_of(read(attempts({"hw.py": code % 1}, {"hw.py": code % 2}))["jdoe"]) == [2]

    @pytest.mark.parametrize(
        ("again", "day"), [(b"-- me\nSELECT\n'--a';", 1), (b"SELECT '--b'", 2)]
    )
    def test_a_query(self, read, again, day):
        files = attempts({"q.sql": b"SELECT '--a'"}, {"q-1.sql": again})
        assert days_of(read(files, EARNERS)["jdoe"]) == [day]

    def test_canvas_marks_only_what_was_not_there_on_time(self, read):
        files = {
            "doe_1_100_merge_sort.py": WORK,
            "doe_LATE_1_200_merge_sort-1.py": WORK,
            "doe_LATE_1_201_quick_sort.py": QUICK_WORK,
        }
        answers = read(files, MERGE, QUICK)["1"].answers.values()
        assert [(a.marked_late, a.submitted) for a in answers] == [(False, None), (True, None)]
        assert not read(files, MERGE)["1"].marked_late
