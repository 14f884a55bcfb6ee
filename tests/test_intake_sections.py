"""Sections, repositories and other nested folders give the right students, or an error."""

import pytest
from test_intake import LATER_WORK, MERGE, QUICK, QUICK_WORK, WORK, Reading, notebook, write, zipped

from grader.model.errors import DsdrillError


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path, bank):
    def read_files(files):
        path = tmp_path / "download"
        if request.param == "zip":
            path.write_bytes(zipped(files))
        else:
            write(path, files)
        return Reading(path, bank.select_all([MERGE, QUICK]))

    return read_files


def work_in(*folders):
    return {f"{folder}/merge_sort.py": WORK for folder in folders}


class TestSections:
    @pytest.mark.parametrize("wrapper", ["", "CS101/"])
    @pytest.mark.parametrize(
        "names", [("Section A", "Section B"), ("01", "02"), ("Smith", "Li"), ("Lab 1", "Lab 2")]
    )
    def test_their_students_are_one_class(self, read, wrapper, names):
        one, two = (wrapper + name for name in names)
        files = work_in(f"{one}/ann", f"{one}/bo/hw1") | {
            f"{two}/cy.zip": zipped({"merge_sort.py": WORK}),
            f"{two}/di/mine.ipynb": notebook(WORK),
            f"{two}/ed/": b"",
            f"{wrapper}solution/merge_sort.py": WORK,
        }
        reading = read(files)
        assert reading.ids == ["ann", "bo", "cy", "di", "ed"]
        assert [len(s.answers) for s in reading.students.values()] == [1, 1, 1, 1, 0]
        assert f"{names[1]} (3)" in reading.notes
        assert "no student: solution" in reading.notes

    def test_a_section_may_be_a_zip_or_have_one_student(self, read):
        files = work_in("Section A/ann") | {"Section B.zip": zipped(work_in("Section B/bo"))}
        assert read(files).ids == ["ann", "bo"]

    @pytest.mark.parametrize(
        ("layout", "name"),
        [
            ("canvas", "doe{0}_{0}_900{0}_merge_sort.py"),
            ("moodle", "Jane Doe_{0}_assignsubmission_file/merge_sort.py"),
            ("brightspace", "{0}-33 - Jane Doe - Jan 4, 2027 905 PM/merge_sort.py"),
        ],
    )
    def test_each_may_hold_a_download(self, read, layout, name):
        files = {
            f"Smith/{name.format(101)}": WORK,
            "Li/submissions.zip": zipped({name.format(102): WORK}),
            "CS101-HW1.zip": zipped({name.format(id): WORK for id in (103, 104)}),
        }
        reading = read(files)
        assert (reading.layout, reading.ids) == (layout, ["101", "102", "103", "104"])

    def test_an_earlier_and_a_later_download_are_joined_by_the_lms_id(self, read):
        first = {"doe_1_100_merge_sort.py": WORK, "roe_2_101_merge_sort.py": WORK}
        later = {"doe_LATE_1_200_merge_sort-1.py": WORK, "roe_LATE_2_201_merge_sort.py": LATER_WORK}
        reading = read({"submissions.zip": zipped(first), "submissions (1).zip": zipped(later)})
        assert [s.marked_late for s in reading.students.values()] == [False, True]
        assert "In more than one download" in reading.notes

    @pytest.mark.parametrize(
        ("folders", "cause"),
        [
            (["Section A/ann", "Section A/bo", "Section B/Bo"], "Bo is in both Section A and Sec"),
            (["hw1/ann", "hw1/bo", "hw2/ann", "hw2/bo"], "ann is in both hw1 and hw2"),
            (["Section A/ann", "Section B/Jo_7_assignsubmission_file"], "in different ways"),
            (["Section A/ann", "Section B"], "Section B is named as a section, but no students"),
            (["ann", "bo", "late/cy"], "late could be one student's work.*cy.*ann, bo"),
            (["ann", "bo", "Li/cy", "Li/di", "Li/ed"], "Li could be one student's"),
            (["Smith/ann", "Smith/bo", "Li/cy"], "Smith could be one student's"),
            (["team1/ann", "team1/bo", "team2/cy", "team2/di"], "team1 could be one student's"),
            (["Jo_7_assignsubmission_file", "late/cy"], "late could be one student's"),
        ],
    )
    def test_what_is_unclear_stops_the_run(self, read, folders, cause):
        with pytest.raises(DsdrillError, match=cause):
            read(work_in(*folders))

    @pytest.mark.parametrize(
        "inside",
        [
            ("v1", "v2"),
            ("Section 1", "Section 2"),
            ("final", "backup"),
            ("{}_hw", "{}_hw_again"),
            ("sorts", "sorts (1)"),
        ],
    )
    def test_versions_in_every_students_folder_are_not_students(self, read, inside):
        folders = [f"{id}/{name.format(id)}" for id in ("ann", "carl") for name in inside]
        assert read(work_in(*folders)).ids == ["ann", "carl"]

    def test_one_untidy_student_does_not_stop_the_class(self, read):
        files = work_in("ann/monday", "ann/sunday", "bo") | {"cy/cy_3_9001_merge_sort.py": WORK}
        assert read(files).ids == ["ann", "bo", "cy"]

    def test_a_team_that_shared_out_the_exercises_is_one_entry(self, read):
        files = work_in("t1/ann", "t2/cy") | {
            f"{folder}/quick_sort.py": QUICK_WORK for folder in ("t1/bo", "t2/di")
        }
        assert read(files).ids == ["t1", "t2"]


REPOSITORY = {"README.md": b"", "tests/test_merge_sort.py": b"", "docs/conf.py": b""}


class TestRepositories:
    @pytest.mark.parametrize(
        "files",
        [
            REPOSITORY | work_in("src"),
            REPOSITORY | work_in("src/algos"),
            REPOSITORY | work_in("algos") | {"fast/quick_sort.py": QUICK_WORK},
            work_in("algos") | {"pyproject.toml": b""},
            work_in("q1") | {"q2/quick_sort.py": QUICK_WORK},
            work_in("misc") | {"merge_sort.py": WORK},
        ],
    )
    def test_one_is_not_a_class(self, read, files):
        with pytest.raises(DsdrillError, match=r"no students.*one repository.*dsdrill check"):
            read(files)

    def test_one_for_each_student_is(self, read):
        clones = {
            f"hw1-submissions/hw1-{name}/{path}": data
            for name in ("ann", "bo", "starter")
            for path, data in (REPOSITORY | work_in("algos") | {".git/HEAD": b""}).items()
        }
        reading = read(clones)
        assert reading.ids == ["hw1-ann", "hw1-bo"]
        assert all(MERGE in student.answers for student in reading.students.values())

    def test_the_instructors_folders_are_not_students(self, read):
        reading = read(REPOSITORY | work_in("ann", "bo", "solutions", "My", "test1"))
        assert reading.ids == ["My", "ann", "bo", "test1"]
        assert "docs, solutions, tests" in reading.notes
