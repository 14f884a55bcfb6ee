"""A class's download is read as a person would read it."""

import json
import os
import re
import stat
import struct
import zipfile
from datetime import datetime
from io import BytesIO
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.model.errors import DsdrillError
from grader.runner.limits import MB, SOURCE_BYTES
from grader.services.classroom.intake import Download, limits

MERGE, QUICK, EARNERS = "sorting/merge_sort", "sorting/quick_sort", "sql/top_earners"
WORK = b"def merge_sort(items):\n    return items\n"
LATER_WORK = WORK.replace(b"return items", b"return items[:]")
QUICK_WORK = b"def quick_sort(items):\n    return items\n"
QUERY = b"SELECT 1"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            info = name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name)
            if isinstance(name, str):
                info.filename = name  # ZipInfo would tidy backslashes on Windows
            archive.writestr(info, data, method)
    return buffer.getvalue()


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes(data)
    return folder


def notebook(*sources):
    output = {"output_type": "stream", "text": "noise" * 1000}
    cells = [{"cell_type": "code", "source": s.decode(), "outputs": [output]} for s in sources]
    return json.dumps({"cells": cells, "nbformat": 4}).encode()


def special(name, kind):
    info = zipfile.ZipInfo(name)
    info.external_attr = (kind | 0o644) << 16
    return info


def with_header_field(data, offset, layout, value):
    """The zip with one field of its last entry's record overwritten."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


class Reading:
    def __init__(self, path, exercises, ignore=()):
        with Download(path, exercises, ignore) as download:
            self.layout, self.notes = download.layout, " ".join(download.notes)
            self.students = {student.id: student for student in download}
            assert len(download) == len(self.students)
        self.ids = list(self.students)

    def __getitem__(self, student):
        return self.students[student]


def data_of(student):
    return {exercise: answer.data for exercise, answer in student.answers.items()}


def notes_of(student):
    return " ".join(student.notes)


@pytest.fixture
def read_zip(tmp_path, bank):
    def read(files, *exercises):
        path = tmp_path / "download.zip"
        path.write_bytes(files if isinstance(files, bytes) else zipped(files))
        return Reading(path, bank.select_all(exercises or [MERGE]))

    return read


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path, bank, read_zip):
    def read_folder(files, *exercises):
        return Reading(write(tmp_path / "download", files), bank.select_all(exercises or [MERGE]))

    return read_folder if request.param == "folder" else read_zip


@pytest.fixture
def hand_in(read):
    """Reads one student's files, in a class of two."""

    def one(files, *exercises):
        own = {f"jane/{name}": data for name, data in files.items()}
        return read(own | {"bo/merge_sort.py": WORK}, *exercises)["jane"]

    return one


@pytest.fixture
def stub(bank):
    return lambda name: bank.find(name).stub.encode()


class TestFolders:
    def test_names_are_literal_and_sorted(self, read):
        ids = ["00123", "123", "=1+1", "Doe, Jane [2] (x)", "José", "张三"]
        reading = read({f"{name}/merge_sort.py": WORK + name.encode() for name in reversed(ids)})
        assert (reading.layout, reading.ids, reading.notes) == ("folders", ids, "")
        for name in ids:
            assert reading[name].name == name
            assert data_of(reading[name]) == {MERGE: WORK + name.encode()}
            assert reading[name].submitted is None

    def test_an_empty_folder_is_a_student_who_handed_in_nothing(self, read):
        reading = read({"ann/": b"", "bo/.DS_Store": b"", "cy/merge_sort.py": WORK})
        for student in reading["ann"], reading["bo"]:
            assert (student.answers, student.unreadable, student.notes) == ({}, False, [])

    def test_a_zip_is_a_student_and_joins_a_folder_of_its_name(self, read):
        files = {
            "j.doe.ZIP": zipped({"hw/merge_sort.py": WORK}),
            "bo.zip": zipped({"merge_sort.py": WORK}),
            "bo/quick_sort.py": QUICK_WORK,
        }
        reading = read(files, MERGE, QUICK)
        assert data_of(reading["j.doe"]) == {MERGE: WORK}
        assert data_of(reading["bo"]) == {MERGE: WORK, QUICK: QUICK_WORK}

    @pytest.mark.parametrize("wrapper", ["CS101/", "a/b/c/", "submissions/hw1/", "sql/"])
    def test_wrappers_are_looked_through(self, read, wrapper):
        files = {f"{wrapper}{name}/merge_sort.py": WORK for name in ("ann", "bo")}
        reading = read(files | {"__MACOSX/x/._y": b"", "roster.csv": b"", f"{wrapper}run.py": b""})
        assert reading.ids == ["ann", "bo"]
        assert "roster.csv, run.py" in reading.notes

    @pytest.mark.parametrize("beside", ["data/x.csv", "submissions/ann/merge_sort.py", "go.py"])
    def test_a_wrapper_may_be_a_zip_among_other_things(self, read, beside):
        inner = zipped({"ann/merge_sort.py": WORK, "bo/merge_sort.py": WORK})
        files = {"submissions.zip": inner, beside: WORK}
        if beside.startswith("submissions"):
            files["submissions/bo/merge_sort.py"] = WORK
        assert read(files).ids == ["ann", "bo"]

    @pytest.mark.parametrize("wrapper", ["", "CS101/"])
    @pytest.mark.parametrize(
        "paths",
        [
            ["merge_sort.py"],
            ["hw1/merge_sort.py"],
            ["hw_1_2_merge_sort.py"],
            ["merge_sort/solution.py"],
            ["exercises/sorting/merge_sort.py"],
            ["practice/exercises/sorting/merge_sort.py", "practice/sql/q.sql", "practice/pics/a"],
            ["merge_sort.py", "pics/a.png", "stuff/more/b.txt"],
            ["src/merge_sort.py", "pics/a.png"],
        ],
    )
    def test_a_class_of_one_is_not_a_wrapper(self, read, wrapper, paths):
        reading = read({f"{wrapper}jane/{path}": WORK for path in paths})
        assert reading.ids == ["jane"]
        assert data_of(reading["jane"]) == {MERGE: WORK}
        assert "one student, jane" in reading.notes

    @pytest.mark.parametrize(
        "paths",
        [
            [],
            ["merge_sort.py", "quick_sort.py"],
            ["merge_sort.py", "schemas/hr.sql", "pics/a.png"],
            ["submissions/merge_sort.py"],
            ["exercises/sorting/merge_sort.py", "sql/top_earners.sql"],
        ],
    )
    def test_loose_files_are_no_class(self, read, paths):
        with pytest.raises(DsdrillError, match=r"no students.*folder or zip named"):
            read(dict.fromkeys(paths, WORK))

    def test_what_is_ignored_is_neither_student_nor_stray(self, tmp_path, bank):
        files = ["ann/merge_sort.py", "bo/", "out/run/grades.csv", "roster.csv", "env/pyvenv.cfg"]
        root = write(tmp_path / "class", dict.fromkeys(files, WORK))
        reading = Reading(root, [bank.find(MERGE)], [root / "out/run", root / "bo/../roster.csv"])
        assert (reading.ids, reading.notes) == (["ann", "bo"], "")

    def test_a_student_is_read_only_when_reached(self, tmp_path, bank):
        root = write(tmp_path / "class", {"ann/merge_sort.py": WORK, "bo/merge_sort.py": WORK})
        with Download(root, [bank.find(MERGE)]) as download:
            students = iter(download)
            next(students)
            write(root, {"bo/merge_sort.py": LATER_WORK})
            assert data_of(next(students)) == {MERGE: LATER_WORK}

    def test_a_download_that_cannot_be_opened_says_why(self, tmp_path, read_zip):
        with pytest.raises(DsdrillError, match="no folder or zip at"):
            Download(tmp_path / "absent", [])
        with pytest.raises(DsdrillError, match=r"damaged.*Download it again"):
            read_zip(b"PK half a download")
        with pytest.raises(DsdrillError, match=r"submissions\.zip was refused.*damaged"):
            read_zip({"submissions.zip": b"PK"})


class TestCanvas:
    def test_ids_names_and_lateness(self, read):
        reading = read(
            {
                "doejane_00123_9001_merge_sort.py": WORK,
                "doejane_LATE_00124_9002_merge_sort-1.py": LATER_WORK,
                "张三_00125_9003_hw.zip": zipped({"hw/merge_sort.py": WORK}),
                "roebo_00126_text.html": b"<p>sorry</p>",
                "poeed_LATE_00127_link.html": b"",
                "rubric.pdf": b"",
            }
        )
        assert reading.layout == "canvas"
        assert [(s.id, s.name, s.marked_late, data_of(s)) for s in reading.students.values()] == [
            ("00123", "doejane", False, {MERGE: WORK}),
            ("00124", "doejane", True, {MERGE: LATER_WORK}),
            ("00125", "张三", False, {MERGE: WORK}),
            ("00126", "roebo", False, {}),
            ("00127", "poeed", True, {}),
        ]
        assert reading["00124"].answers[MERGE].filename == "merge_sort-1.py"
        assert not reading["00126"].unreadable
        assert "not graded" in notes_of(reading["00126"])
        assert "rubric.pdf" in reading.notes

    @pytest.mark.parametrize("others", [{}, {"roebo_124_457_merge_sort.py": WORK}])
    @pytest.mark.parametrize("name", ["doejane", "doe_jane2", "team_2", "doe_3_jane", "group_1_2"])
    @pytest.mark.parametrize("file", ["hw_1_2_merge_sort.py", "2024_merge_sort.py", "1_2_hw.py"])
    def test_numbers_in_either_name(self, read_zip, name, file, others):
        student = read_zip({f"{name}_123_456_{file}": WORK} | others)["123"]
        assert (student.name, student.answers[MERGE].filename) == (name, file)

    def test_anonymous(self, read):
        files = {"anon_aB3x9_77_merge_sort.py": WORK, "LATE_anon_00912_78_merge_sort.py": WORK}
        students = read(files).students.values()
        assert [(s.id, s.name, s.marked_late) for s in students] == [
            ("00912", "00912", True),
            ("aB3x9", "aB3x9", False),
        ]

    def test_the_latest_attachment_counts(self, read):
        files = {"doe_1_999_merge_sort (3).py": WORK, "doe_1_1000_merge_sort.py": LATER_WORK}
        assert data_of(read({"submissions.zip": zipped(files)})["1"]) == {MERGE: LATER_WORK}

    @pytest.mark.parametrize("ending", ["/merge_sort.py", ".zip"])
    def test_plain_names_that_look_like_its_own_stay_apart(self, read, ending):
        ids = ["ann_2025_10_hw", "bo_2025_10_hw"]
        assert read({name + ending: zipped({}) for name in ids}).ids == ids

    def test_a_dated_stray_does_not_make_a_canvas_download(self, read):
        assert read({"ann/merge_sort.py": WORK, "grades_2025_10_01.csv": b""}).ids == ["ann"]


class TestMoodle:
    @pytest.mark.parametrize("joint", ["/", "_/", "_"])
    def test_folders_or_flat(self, read, joint):
        reading = read(
            {
                f"HW/Jane Doe_007_assignsubmission_file{joint}merge_sort.py": WORK,
                f"HW/Jane Doe_8_assignsubmission_file{joint}hw_1_2_merge_sort.py": LATER_WORK,
                f"HW/Participant_9_assignsubmission_onlinetext{joint}onlinetext.html": b"",
            }
        )
        assert reading.layout == "moodle"
        assert [(s.id, s.name, data_of(s), s.unmatched) for s in reading.students.values()] == [
            ("007", "Jane Doe", {MERGE: WORK}, []),
            ("8", "Jane Doe", {MERGE: LATER_WORK}, []),
            ("9", "Participant", {}, []),
        ]
        assert reading["007"].answers[MERGE].filename == "merge_sort.py"


class TestBlackboard:
    @staticmethod
    def attempt(user, day, files, name=None):
        start = f"HW_1_2_sorting_{user}_attempt_2025-03-{day:02}-23-59-01"
        receipt = {f"{start}.txt": f"Name: {name} ({user})\r\nAssignment: HW\r\n".encode()}
        return {f"{start}_{file}": data for file, data in files.items()} | (receipt if name else {})

    def test_a_receipt_tells_the_title_from_the_username(self, read):
        reading = read(
            self.attempt("s_doe", 1, {"merge_sort.py": WORK}, "Jane (JJ) Döe")
            | self.attempt("s_poe", 2, {"merge_sort.py": WORK})
            | self.attempt("s_roe", 3, {}, "Bo Roe")
        )
        assert reading.layout == "blackboard"
        assert [(s.id, s.name, s.submitted, s.unmatched) for s in reading.students.values()] == [
            ("s_doe", "Jane (JJ) Döe", datetime(2025, 3, 1, 23, 59, 1), []),
            ("s_poe", "s_poe", datetime(2025, 3, 2, 23, 59, 1), []),
            ("s_roe", "Bo Roe", None, []),
        ]

    def test_without_receipts_the_title_is_what_all_share(self, read):
        files = self.attempt("j_doe", 1, {"a.py": WORK}) | self.attempt("jroe", 1, {"a.py": WORK})
        assert read(files).ids == ["j_doe", "jroe"]

    def test_the_time_is_that_of_the_latest_work_that_counts(self, read, stub):
        files = (
            self.attempt("jdoe", 1, {"merge_sort (5).py": WORK}, "Jane Doe")
            | self.attempt("jdoe", 2, {"merge_sort.py": LATER_WORK}, "Jane Doe")
            | self.attempt("jdoe", 3, {"essay.pdf": b"", "quick_sort.py": stub(QUICK)}, "Jane Doe")
        )
        student = read(files, MERGE, QUICK)["jdoe"]
        assert student.answers[MERGE].data == LATER_WORK
        assert student.submitted == datetime(2025, 3, 2, 23, 59, 1)
        assert "attempt of 2025-03-02" in notes_of(student)


class TestNames:
    @pytest.mark.parametrize(
        "name",
        [
            "Merge_Sort.py", "merge_sort (1).py", "merge_sort-2.py", "merge_sort_Jane.py",
            "merge sort.py", "merge-sort.py", "mergeSort.py", "MERGESORT.py", "张三merge_sort.py",
            "José Doe - MergeSort - Copy.py", "00123_merge_sort.py", "merge_sort（1）.py",
        ],
    )  # fmt: skip
    def test_matched(self, hand_in, name):
        student = hand_in({name: WORK})
        assert student.answers[MERGE].filename == name
        assert (student.notes, student.unmatched) == ([], [])

    @pytest.mark.parametrize("suffix", [".py.txt", ".PY", ".py.py"])
    def test_the_real_suffix_is_kept(self, hand_in, suffix):
        assert hand_in({f"merge_sort{suffix}": WORK}).answers[MERGE].filename == "merge_sort.py"

    @pytest.mark.parametrize(
        "name",
        ["test_merge_sort.py", "merge_sort_test.py", "conftest.py", "random.py", "merge_sort.pdf"],
    )
    def test_never_an_answer(self, hand_in, name):
        student = hand_in({name: WORK})
        assert (student.answers, student.unmatched) == ({}, [name])

    def test_junk_is_not_listed(self, hand_in):
        junk = [
            ".DS_Store", "Thumbs.db", "._merge_sort.py", "__MACOSX/merge_sort.py",
            ".ipynb_checkpoints/merge_sort-checkpoint.py", "__pycache__/merge_sort.pyc",
            "sandbox/pyvenv.cfg", "sandbox/lib/merge_sort.py", "pyvenv.cfg", "bin/activate",
        ]  # fmt: skip
        student = hand_in(dict.fromkeys(junk, LATER_WORK) | {"merge_sort.py": WORK})
        assert (data_of(student), student.notes, student.unmatched) == ({MERGE: WORK}, [], [])

    def test_the_list_of_unmatched_files_is_capped(self, hand_in):
        student = hand_in({f"{n}.png": b"" for n in range(50)} | {"z.py": b""})
        assert (len(student.unmatched), student.unmatched[0]) == (limits.NAMES_LISTED, "z.py")
        assert "51 unmatched" in notes_of(student)

    def test_a_surname_that_is_an_exercise_too(self, hand_in):
        assert list(hand_in({"merge_sort_Hunt.py": WORK}, MERGE, "hunt").answers) == [MERGE]

    @given(data=st.data())
    def test_no_exercise_of_the_bank_passes_for_another(self, bank, tmp_path_factory, data):
        exercises = data.draw(st.lists(st.sampled_from(bank.exercises), min_size=1, max_size=30))
        owners = {}
        for number, exercise in enumerate(exercises):
            stem = data.draw(st.sampled_from(["_", "-", " ", ""])).join(
                map(
                    data.draw(st.sampled_from([str, str.title, str.upper])),
                    exercise.name.split("_"),
                )
            )
            before = data.draw(st.sampled_from(["", "Jane_", "00123 ", "hw_1_2_", "张三"]))
            after = data.draw(st.sampled_from(["", " (1)", "-2", "_José", " - Copy", "_v3"]))
            suffix = exercise.stub_path.suffix + data.draw(st.sampled_from(["", ".txt"]))
            owners[f"s{number:02}/{before}{stem}{after}{suffix}"] = exercise
        path = tmp_path_factory.getbasetemp() / "names.zip"
        path.write_bytes(zipped(dict.fromkeys(owners, b"x = 1")))
        students = Reading(path, bank.exercises).students.values()
        assert [list(s.answers) for s in students] == [[e.id] for e in owners.values()]

    def test_nor_for_one_that_is_assigned_without_it(self, read_zip, bank):
        files = {f"jane/{e.filename}": e.solution.encode() for e in bank.exercises}
        for name in "kmeans", "preorder", "entropy", "id3", "running_variance", "moving_average":
            others = {path: data for path, data in files.items() if f"/{name}." not in path}
            assert read_zip(others, name)["jane"].answers == {}


class TestSeveralFiles:
    @pytest.mark.parametrize(
        ("earlier", "later"),
        [
            ("merge_sort.py", "merge_sort (1).py"),
            ("merge_sort (9).py", "merge_sort (10).py"),
            ("merge_sort-1.py", "merge_sort-2.py"),
            ("merge_sort.py", "merge_sort copy.py"),
            ("merge_sort.py.txt", "merge_sort.py (1).txt"),
        ],
    )
    def test_the_latest_copy_counts(self, hand_in, earlier, later):
        student = hand_in({later: LATER_WORK, earlier: WORK})
        assert (data_of(student), student.unmatched) == ({MERGE: LATER_WORK}, [])
        assert student.notes == [f"Of 2 files for merge_sort, {later} counts as the latest."]

    def test_the_latest_copy_of_a_zip_counts(self, hand_in):
        zips = {"hw (1).zip": LATER_WORK, "hw.zip": WORK}
        student = hand_in({name: zipped({"merge_sort.py": data}) for name, data in zips.items()})
        assert data_of(student) == {MERGE: LATER_WORK}

    @pytest.mark.parametrize("newer", ["merge_sort.py", "merge_sort_00123.py"])
    def test_then_the_date_decides(self, tmp_path, bank, read_zip, newer):
        years = {"merge_sort.py": 2020, "merge_sort_00123.py": 2020, newer: 2021}
        root = write(tmp_path / "class", {f"jane/{name}": WORK for name in years})
        for name, year in years.items():
            os.utime(root / "jane" / name, (0, datetime(year, 1, 1).timestamp()))
        dated = {zipfile.ZipInfo(f"jane/{n}", (y, 1, 1, 0, 0, 0)): WORK for n, y in years.items()}
        for reading in Reading(root, [bank.find(MERGE)]), read_zip(dated):
            assert reading["jane"].answers[MERGE].filename == newer

    def test_a_later_file_without_work_does_not_count(self, hand_in, stub):
        student = hand_in(
            {
                "merge_sort.py": WORK,
                "merge_sort (1).py": stub(MERGE).replace(b"\n", b"\r\n"),
                "merge_sort (2).py": b"",
                "merge_sort_plots (3).py": b"print(1)",
                "merge_sort (4).ipynb": notebook(b"1 + 1"),
            }
        )
        assert data_of(student) == {MERGE: WORK}
        assert "Of 5 files for merge_sort, merge_sort.py counts because" in notes_of(student)

    def test_a_stub_or_a_misspelt_function_is_still_graded(self, hand_in, stub):
        files = {"merge_sort.py": stub(MERGE), "quick_sort_Jane.py": b"def quicksort(x): ..."}
        assert list(data_of(hand_in(files, MERGE, QUICK)).values()) == list(files.values())


class TestContents:
    @pytest.mark.parametrize("name", ["hw1.py", "statistics.py", "merge_sort.py"])
    def test_one_file_answers_several_exercises(self, hand_in, stub, name):
        both = b"\xef\xbb\xbf" + QUICK_WORK + WORK
        student = hand_in({name: both, "quick_sort.py": stub(QUICK)}, MERGE, QUICK, "heap_sort")
        assert (data_of(student), student.unmatched) == ({MERGE: both, QUICK: both}, [])
        assert f"{name} counts for quick_sort because of what it holds." in student.notes

    def test_only_a_top_level_definition_counts(self, hand_in):
        source = (
            b"from x import merge_sort\nclass A:\n  def merge_sort(s): ...\ndef merge_sort2(): 1"
        )
        assert hand_in({"hw1.py": source}).unmatched == ["hw1.py"]

    def test_a_helper_in_another_exercise_is_no_answer(self, hand_in, bank):
        files = {
            "merge_sort.py": WORK + b"def merge(a, b): ...",
            "iterative_traversals.py": bank.find("iterative_traversals").solution.encode(),
        }
        student = hand_in(files, MERGE, "running_variance", "iterative_traversals", "inorder")
        assert list(student.answers) == [MERGE, "binary_trees/iterative_traversals"]

    @pytest.mark.parametrize("name", ["hw1.ipynb", "hw1.ipynb.txt", "merge_sort.ipynb"])
    def test_a_notebook_answers_several_without_its_outputs(self, hand_in, name):
        student = hand_in({name: notebook(WORK, QUICK_WORK)}, MERGE, QUICK, "heap_sort")
        assert list(student.answers) == [MERGE, QUICK]
        assert student.answers[QUICK].filename == name.removesuffix(".txt")
        assert b"noise" not in student.answers[QUICK].data

    def test_an_invalid_notebook(self, hand_in):
        student = hand_in({"hw1.ipynb": b"{", "quick_sort.ipynb": b"["}, MERGE, QUICK)
        assert (data_of(student), student.unreadable) == ({QUICK: b"["}, True)
        assert student.notes == ["hw1.ipynb is not a valid notebook."]

    def test_the_only_query_answers_the_only_sql_exercise(self, hand_in, stub, bank):
        schema = (bank.root / "sql/schemas/hr.sql").read_bytes()
        files = {"q.sql": QUERY, "top_earners.sql": stub(EARNERS), "hr.sql": schema}
        student = hand_in(files, MERGE, EARNERS)
        assert (data_of(student), student.unmatched) == ({EARNERS: QUERY}, [])

    def test_queries_are_not_guessed_at(self, hand_in):
        assert hand_in({"q1.sql": QUERY}, EARNERS, "total_pay").answers == {}
        assert hand_in({"q1.sql": QUERY, "q2.sql": QUERY}, EARNERS).answers == {}

    def test_the_query_left_over_answers_the_exercise_left_over(self, hand_in):
        student = hand_in({"total_pay.sql": b"FROM t", "q2.sql": QUERY}, EARNERS, "total_pay")
        assert data_of(student)[EARNERS] == QUERY

    def test_a_query_may_be_named_by_its_folder(self, hand_in):
        student = hand_in({"top_earners/query.sql": QUERY}, EARNERS, "total_pay")
        assert data_of(student) == {EARNERS: QUERY}

    def test_a_whole_workspace(self, hand_in, bank):
        files = {e.relative_path.as_posix(): e.stub.encode() for e in bank.exercises}
        files |= dict.fromkeys([".dsdrill/backups/merge_sort.py", "data/titanic.csv"], LATER_WORK)
        files |= {"sql/schemas/hr.sql": b"", "exercises/sorting/merge_sort.py": WORK}
        student = hand_in(files, MERGE)
        assert (data_of(student), student.notes, student.unmatched) == ({MERGE: WORK}, [], [])

    def test_a_whole_bundle(self, hand_in):
        files = dict.fromkeys(["README.md", "schemas/hr.sql", ".dsdrill/merge_sort.py"], b"-")
        bundle = zipped(files | {"merge_sort.py": WORK, "mine.sql": QUERY})
        student = hand_in({"hw1.zip": bundle}, MERGE, EARNERS)
        assert (data_of(student), student.unmatched) == ({MERGE: WORK, EARNERS: QUERY}, [])


class TestZips:
    def test_paths_from_other_systems(self, read_zip):
        files = {"ann\\hw\\merge_sort.py": WORK, "./bo//merge_sort.py": WORK, "./": b""}
        reading = read_zip(files | {normalize("NFD", "José/merge_sort.py"): WORK})
        assert reading.ids == ["José", "ann", "bo"]
        assert all(data_of(student) == {MERGE: WORK} for student in reading.students.values())

    def test_names_without_the_utf8_flag(self, read_zip):
        data = zipped({f"{name}/merge_sort.py": WORK for name in ("AAAAAA", "BBBB", "CCCC")})
        data = data.replace(b"AAAAAA", "张三".encode())
        data = data.replace(b"BBBB", "李四".encode("gbk")).replace(b"CCCC", "王五".encode("gbk"))
        reading = read_zip(data)
        assert "张三" in reading.ids
        assert [data_of(student) for student in reading.students.values()] == [{MERGE: WORK}] * 3

    @pytest.mark.parametrize("depth", [limits.ZIP_DEPTH, limits.ZIP_DEPTH + 1])
    def test_zips_in_zips(self, hand_in, depth):
        files = {"merge_sort.py": WORK}
        for _ in range(depth):
            files = {"hw.zip": zipped(files)}
        student = hand_in(files)
        is_too_deep = depth > limits.ZIP_DEPTH
        assert (not student.answers, student.unreadable) == (is_too_deep, is_too_deep)

    @given(data=st.data())
    def test_no_damage_stops_the_class(self, bank, tmp_path_factory, data):
        damaged = bytearray(zipped({"é/merge_sort.py": WORK, "merge_sort.py": WORK}))
        places = st.integers(0, len(damaged) - 1)
        for place, byte in data.draw(st.dictionaries(places, st.integers(0, 255))).items():
            damaged[place] = byte
        path = tmp_path_factory.getbasetemp() / "damaged.zip"
        path.write_bytes(zipped({"ann.zip": bytes(damaged), "bo/merge_sort.py": WORK}))
        assert data_of(Reading(path, [bank.find(MERGE)])["bo"]) == {MERGE: WORK}


GOOD_ZIP = zipped({"merge_sort.py": WORK})
REFUSALS = {
    "cut short": (GOOD_ZIP[:-30], "hw.zip was refused because it is damaged"),
    "encrypted": (with_header_field(GOOD_ZIP, 8, "<H", 1), "merge_sort.py.*password"),
    "bzip2": (with_header_field(GOOD_ZIP, 10, "<H", 12), "merge_sort.py.*Deflate"),
    "large": (zipped({"merge_sort.py": bytes(SOURCE_BYTES + 1)}), "merge_sort.py.*than 1 MB"),
    "understated": (
        with_header_field(zipped({"merge_sort.py": bytes(5 * MB)}), 24, "<I", 10),
        "merge_sort.py.*damaged",
    ),
    "large notebook": (
        with_header_field(zipped({"hw.ipynb": b""}), 24, "<I", 51 * MB),
        "hw.ipynb.*than 50 MB",
    ),
    "large zip": (
        with_header_field(zipped({"in.zip": GOOD_ZIP}), 24, "<I", limits.ZIP_BYTES + 1),
        "in.zip.*than 100 MB",
    ),
    "upwards": (zipped({"a/../../merge_sort.py": WORK}), r"a/\.\./\.\./merge_sort.py.*leads out"),
    "absolute": (zipped({"/tmp/merge_sort.py": WORK}), "/tmp/merge_sort.py.*leads out"),
    "drive": (zipped({"C:\\merge_sort.py": WORK}), "C:/merge_sort.py.*leads out"),
    "link": (zipped({special("merge_sort.py", stat.S_IFLNK): b"x"}), "merge_sort.py.*a link"),
    "device": (zipped({special("merge_sort.py", stat.S_IFCHR): b""}), "merge_sort.py.*ordinary"),
    "deep": (zipped({"a/" * 30 + "merge_sort.py": WORK}), "folders deep"),
    "long": (zipped({"a/" * 30_000 + "merge_sort.py": WORK}), "too long"),
    "rar": (zipped({"hw.rar": b"Rar!"}), "hw.rar.*only zip"),
}


class TestRefusals:
    @pytest.mark.parametrize("case", REFUSALS)
    def test_by_name_and_for_that_student_alone(self, read, case):
        data, pattern = REFUSALS[case]
        reading = read({"ann/hw.zip": data, "bo/merge_sort.py": WORK})
        assert (reading["ann"].answers, reading["ann"].unreadable) == ({}, True)
        assert re.search(pattern, notes_of(reading["ann"]))
        assert (data_of(reading["bo"]), reading["bo"].unreadable) == ({MERGE: WORK}, False)

    def test_an_archive_that_cannot_be_opened_is_still_a_student(self, read):
        reading = read({"ann.zip": b"", "bo.7z": b"", "cy.tar.gz": b""})
        assert reading.ids == ["ann", "bo", "cy"]
        assert all(student.unreadable for student in reading.students.values())

    def test_nothing_is_hidden_when_every_answer_is_there(self, hand_in):
        student = hand_in({"merge_sort.py": WORK, "extras.rar": b""})
        assert not student.unreadable
        assert "extras.rar" in notes_of(student)

    def test_a_path_out_of_a_folder_never_reaches_another_student(self, read_zip):
        files = {"ann/../bo/merge_sort.py": LATER_WORK, "bo/merge_sort.py": WORK, "../x.py": b""}
        reading = read_zip(files)
        assert reading["ann"].unreadable
        assert data_of(reading["bo"]) == {MERGE: WORK}
        assert "../x.py was refused" in reading.notes

    @pytest.mark.parametrize(
        ("limit", "value", "words"),
        [
            ("ZIP_ENTRIES", 5, "more than 5 entries"),
            ("STUDENT_ENTRIES", 5, "more than 5 files"),
            ("STUDENT_BYTES", 2 * MB, "more than 2 MB in all"),
        ],
    )
    def test_totals(self, hand_in, monkeypatch, limit, value, words):
        monkeypatch.setattr(limits, limit, value)
        student = hand_in({"hw.zip": zipped({f"{n}.py": bytes(MB) for n in range(6)})})
        assert student.unreadable
        assert words in notes_of(student)

    @pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")
    def test_links_and_pipes_on_disk(self, tmp_path, bank):
        secret = write(tmp_path / "secret", {"merge_sort.py": WORK})
        root = write(tmp_path / "class", dict.fromkeys(["ann/", "bo/", "cy/"]))
        (root / "ann/merge_sort.py").symlink_to(secret / "merge_sort.py")
        (root / "bo/hw").symlink_to(secret)
        os.mkfifo(root / "cy/merge_sort.py")
        (root / "di").symlink_to(secret)
        students = Reading(root, [bank.find(MERGE)]).students.values()
        assert all(student.unreadable and not student.answers for student in students)
        assert [notes_of(student) for student in students] == [
            "merge_sort.py was refused because it is a link.",
            "hw was refused because it is a link.",
            "merge_sort.py was refused because it is not an ordinary file.",
            "di was refused because it is a link.",
        ]
