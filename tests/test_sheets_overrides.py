"""An overrides file is typed by hand, so a slip must be an error and never another grade."""

import pytest

from grader.model.errors import DsdrillError
from grader.services.classroom.sheets import MarkLine, MarksSheet

HEADER = "student_id,exercise,points,reason\n"


@pytest.fixture
def overrides(tmp_path):
    def read(text):
        path = tmp_path / "overrides.csv"
        path.write_bytes(text.encode())
        return MarksSheet(path).lines

    return read


@pytest.mark.parametrize(
    "text",
    [
        HEADER + '007,top_k,7.5,"Late, excused"\n8,,0,Copied\n',
        HEADER + "007, top_k, 7.50, Late, excused\n8,,0,Copied,,\n",
        HEADER + '007,top_k,"7,5","Late, excused"\n8,,０,Copied\n',
        "\ufeffReason;Points;Student ID;Exercise\r\nLate, excused;7,5;007;top_k\r\nCopied;0E+00;8",
    ],
)
def test_every_saved_form_gives_the_same_overrides(overrides, text):
    assert overrides(text) == [
        MarkLine("007", "top_k", 7.5, "Late, excused", 2),
        MarkLine("8", "", 0, "Copied", 3),
    ]


@pytest.mark.parametrize("text", ["", "\n", HEADER, HEADER + ",,,\n"])
def test_a_file_may_hold_none(overrides, text):
    assert overrides(text) == []


@pytest.mark.parametrize(
    ("delimiter", "text", "points"),
    [(",", "1.250", 1.25), (";", "1,250", 1.25), (";", "1.250,5", 1250.5), (";", "0.125", 0.125)],
)
def test_the_files_decimal_mark_settles_three_digits(overrides, delimiter, text, points):
    rows = HEADER + "1,,{},Appeal\n"
    assert overrides(rows.replace(",", delimiter).format(text))[0].points == points


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2,,-1,Late", "have a sign"),
        ("2,,+1,Bonus", "have a sign"),
        ("2,,nan,Why", "not a number"),
        ("2,,80%,Why", "not a number"),
        ("2,,7,#NAME?", "took the reason for a formula"),
        ('2,,"1,250",Why', r"Write 1250 or 1\.250"),
        ("2,,7,5,Why", "more cells than the header"),
        ("2,,7,5", "reason is missing"),
        (",,7,Why", "student_id is empty"),
    ],
)
def test_a_faulty_row_is_an_error_by_line(overrides, row, message):
    with pytest.raises(DsdrillError, match=rf"overrides\.csv, line 3: .*{message}"):
        overrides(f"{HEADER}1,top_k,5,Appeal\n{row}\n")


def test_a_misspelled_exercise_column_does_not_make_totals(overrides):
    with pytest.raises(DsdrillError, match="No column is headed exercise"):
        overrides("student_id,excercise,points,reason\n1,top_k,5,Appeal\n")
