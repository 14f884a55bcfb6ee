"""The file of marks is shared by a spreadsheet, a run and an app, and none loses another's edit."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from marking_support import HEADER, WRITTEN_BANK, assignment, essays, fill_in, graded
from openpyxl import Workbook
from test_grade_support import write

from grader.model.errors import DsdrillError
from grader.services.classroom import marks_file
from grader.services.classroom.marks_file import read_marks, set_mark
from grader.services.classroom.sheets import MarkLine


@pytest.fixture
def course(tmp_path):
    return write(tmp_path, WRITTEN_BANK | assignment(residuals=8) | essays(ann="A", bo="B"))


@pytest.mark.parametrize(
    ("encoding", "sign"), [("cp1252", ";"), ("utf-16", "\t"), ("utf-8-sig", ","), ("gbk", ",")]
)
def test_lines_are_added_in_the_form_that_the_file_was_saved_in(course, encoding, sign):
    words = "写得很好，但是坐标轴没有标签" if encoding == "gbk" else "Très bien, élève appliquée"
    header = HEADER.strip().replace(",", sign) + f"{sign}name{sign}version{sign}marker\r\n"
    saved = header + sign.join(["ann", "residuals", '"7,5"', f'"{words}\nNext"', *[""] * 4, "TA"])
    output = graded(course, {"out/overrides.csv": saved.encode(encoding)})
    assert output.column("score")["ann"] == "7.5"
    assert f"{words}\nNext" in output.page("ann")
    now = (output.folder / "overrides.csv").read_bytes().decode(encoding)
    assert now.startswith(f"{saved}\r\nbo{sign}residuals{sign}")


def test_an_old_file_gains_columns_and_keeps_a_reason_that_holds_a_comma(course):
    old = "student_id,exercise,points,reason\nann,,5,Late, but excused\n"
    output = graded(course, {"out/overrides.csv": old})
    first, *added = output.sheet("overrides.csv")
    assert (first["reason"], first["rubric"]) == ("Late, but excused", "")
    assert [row["student_id"] for row in added] == ["ann", "bo"]
    once = output.text("overrides.csv")
    assert graded(course).text("overrides.csv") == once


def test_no_id_is_written_as_a_number_a_date_or_a_formula(course):
    ids = ["007", "123456789012345", "=1+1", "mar1", "1-2"]
    output = graded(course, essays(**dict.fromkeys(ids, "C")))
    rows = {row["student_id"]: row for row in output.sheet("overrides.csv")}
    assert rows.keys() == {"ann", "bo", *(f"id:{id}" for id in ids)}
    fill_in(output, **{f"id:{id}": {"points": "2"} for id in ids})
    assert [graded(course).student(id)["score"] for id in ids[::2]] == [2, 2, 2]


def test_a_name_is_not_written_as_a_formula(course):
    write(course, {"roster.csv": "student_id,name\nann,=A1\nbo,Bo Chen\n"})
    output = graded(course, roster=course / "roster.csv")
    assert [row["name"] for row in output.sheet("overrides.csv")] == ["'=A1", "Bo Chen"]


def test_an_id_that_lost_its_zeros_counts_unless_it_could_be_two(course):
    files = essays(**{"007": "C"}) | {"out/overrides.csv": f"{HEADER}7,residuals,2"}
    assert graded(course, files).column("score")["007"] == "2"
    with pytest.raises(DsdrillError, match=r"no student has the id 7\. Did you mean"):
        graded(course, essays(**{"07": "D"}))


def test_an_accent_may_be_spelled_in_either_way(course):
    files = essays(**{"Jose\u0301": "C"}) | {"out/overrides.csv": f"{HEADER}Jos\u00e9,residuals,2"}
    assert "2" in graded(course, files).column("score").values()


def test_a_workbook_takes_the_files_place_and_no_mark_is_passed_over(course):
    output = graded(course)
    book = Workbook()
    for row in HEADER.strip().split(","), ["ann", "residuals", 6.5], ["bo", "residuals"]:
        book.active.append(row)
    book.save(output.folder / "overrides.xlsx")
    assert graded(course).column("score") == {"ann": "6.5", "bo": ""}
    fill_in(output, bo={"points": "1"})
    with pytest.raises(DsdrillError, match=r"line 3, has a mark that overrides\.xlsx lacks"):
        graded(course)


@pytest.mark.parametrize("name", ["overrides.CSV", "Overrides.csv"])
def test_the_name_may_have_capitals(course, name):
    output = graded(course, {f"out/{name}": f"{HEADER}ann,residuals,2"})
    assert output.column("score") == {"ann": "2", "bo": ""}


def test_a_file_that_cannot_be_written_does_not_stop_the_run(course, monkeypatch):
    def refuse(path, data):
        raise PermissionError(13, "It is used by another process")

    monkeypatch.setattr(marks_file, "replace_file", refuse)
    output = graded(course, {"out/overrides.csv": f"{HEADER}ann,residuals,2"})
    assert output.column("score") == {"ann": "2", "bo": ""}
    assert "were not added" in output.said


def test_an_app_fills_in_the_blank_line_and_writes_no_formula(course):
    out = graded(course).folder
    mark = MarkLine("bo", "residuals", reason='=A1, "b"\nc', rubric=("axes",), adjust=-1.125)
    set_mark(out, mark)
    output = graded(course)
    assert [row["reason"] for row in output.sheet("overrides.csv")] == ["", f"'{mark.reason}"]
    assert output.student("bo")["exercises"][0]["override"]["reason"] == mark.reason
    assert output.column("score")["bo"] == "0.88"


def test_an_app_does_not_write_over_an_edit_that_it_has_not_read(course):
    output = graded(course)
    seen = read_marks(output.folder).lines[0]
    fill_in(output, ann={"points": "7"})
    for earlier in seen, None:
        with pytest.raises(DsdrillError, match="has been changed"):
            set_mark(output.folder, MarkLine("ann", "residuals", 1), earlier)
    set_mark(output.folder, MarkLine("ann", "residuals", 1), read_marks(output.folder).lines[0])
    assert graded(course).column("score")["ann"] == "1"
    write(output.folder, {"~$overrides.csv": ""})
    with pytest.raises(DsdrillError, match="open in a spreadsheet"):
        set_mark(output.folder, MarkLine("bo", "residuals", 1))


def test_marks_that_are_set_at_once_are_all_kept(tmp_path):
    marks = [MarkLine(f"s{n}", "residuals", n) for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda mark: set_mark(tmp_path, mark), marks))
    assert sorted(line.points for line in read_marks(tmp_path).lines) == list(range(12))
