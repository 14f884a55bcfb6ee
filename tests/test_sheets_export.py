"""Our own CSV rounds once, and nothing in it runs."""

import pytest

from grader.services.classroom.sheets import csv_bytes, rounded


@pytest.mark.parametrize(
    ("points", "text"),
    [
        (3.0000000000000004, "3"),
        (2.675, "2.68"),
        (2.6749999999999994, "2.68"),
        (2.6749, "2.67"),
        (0.125, "0.13"),
        (99.995, "100"),
        (7.5, "7.5"),
        (10, "10"),
        (0.0, "0"),
        (-0.001, "0"),
        (-1.005, "-1.01"),
    ],
)
def test_points_are_rounded_as_a_person_would(points, text):
    assert rounded(points) == text


def test_the_file_starts_with_its_first_header():
    rows = [("student_id", "name", "late", "total"), ("00123", "Núñez, J", None, -0.5)]
    assert csv_bytes(rows) == 'student_id,name,late,total\n00123,"Núñez, J",,-0.5\n'.encode()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "  =1+1", "＝1+1"])
def test_a_formula_stays_text(text):
    assert csv_bytes([[text]]).decode() == f"'{text}\n"


def test_control_characters_are_spelled_out():
    assert csv_bytes([["\t=1\r\x1b[2J\udc80"]]) == rb"\t=1\r\x1b[2J\udc80" + b"\n"
