"""Brightspace's downloads, and what a download shows about teams and anonymity."""

from datetime import datetime

import pytest
from test_intake import LATER_WORK, MERGE, WORK, Reading, data_of, zipped

from grader.model.errors import DsdrillError
from grader.services.classroom.intake import Download


@pytest.fixture
def read(tmp_path, bank):
    def read_zip(files):
        (tmp_path / "download.zip").write_bytes(zipped(files))
        return Reading(tmp_path / "download.zip", [bank.find(MERGE)])

    return read_zip


def teams_in(reading):
    return [(s.id, s.name, s.is_team) for s in reading.students.values()]


class TestBrightspace:
    @pytest.mark.parametrize("joint", ["/", " - "])
    def test_the_latest_submission_of_a_student_counts(self, read, joint):
        reading = read(
            {
                f"71-33 - Ida Voss - Jan 31, 2027 905 PM{joint}merge_sort (2).py": WORK,
                f"71-33 - Ida Voss - Feb 1, 2027 1205 AM{joint}IV - merge_sort.py": LATER_WORK,
                f"72-33 - Ida Voss - Jan 15, 2027 310 PM{joint}merge_sort.py": WORK,
                "index.html": b"",
            }
        )
        assert (reading.layout, reading.notes) == ("brightspace", "")
        assert teams_in(reading) == [("71", "Ida Voss", False), ("72", "Ida Voss", False)]
        assert data_of(reading["71"]) == {MERGE: LATER_WORK}
        assert reading["71"].answers[MERGE].submitted == datetime(2027, 2, 1, 0, 5)

    @pytest.mark.parametrize("name", ["ivoss01 Ida Voss", "N012 - Ida Voss-Tal", "Voss, Ida"])
    @pytest.mark.parametrize(
        "time",
        [
            "Sep 5, 2027 120 PM", "Sept. 5, 2027 0120 p.m.", "5 September, 2027 120 PM",
            "05 September 2027 1320", "2027-09-05 1320", "Sep 5, 2027 1_20\u202fPM",
        ],
    )  # fmt: skip
    def test_names_and_times_vary_by_site(self, read, name, time):
        student = read({f"71-33 - {name} - {time} - hw 2027 101 - merge_sort.py": WORK})["71"]
        assert (student.name, student.submitted) == (name, datetime(2027, 9, 5, 13, 20))

    def test_an_unknown_date_stops_the_run_only_if_the_order_matters(self, read):
        files = {"71-33 - Ida Voss - 5 maart 2027 1320/merge_sort.py": WORK}
        assert read(files)["71"].submitted is None
        with pytest.raises(DsdrillError, match="latest submission of Ida Voss is not known"):
            read(files | {"71-33 - Ida Voss - 9 mei 2027 1320/merge_sort.py": WORK})

    def test_several_people_under_one_id_are_a_team(self, read):
        names = ["Otters - Ida Voss - Jan 4, 2027 905 PM", "Otters - Mo Li - Jan 5, 2027 905 PM"]
        reading = read({f"9-33 - {name}/merge_sort.py": WORK for name in names})
        assert teams_in(reading) == [("9", "Otters", True)]


@pytest.mark.parametrize("joint", ["/", "_"])
def test_moodles_default_group_shows_that_all_are_teams(read, joint):
    names = ["Otters 1_2", "Default group"]
    reading = read({f"{name}_assignsubmission_file{joint}merge_sort.py": WORK for name in names})
    assert teams_in(reading) == [("2", "Otters 1", True), ("Default group", "Default group", True)]


def test_an_older_moodle_gives_each_member_a_folder(read):
    reading = read({"Otters-Ida Voss_11_assignsubmission_file_/merge_sort.py": WORK})
    assert teams_in(reading) == [("11", "Otters-Ida Voss", False)]


@pytest.mark.parametrize(
    ("signed", "in_file", "name", "is_team"),
    [
        ("Otters", "Otters", "Otters", True),
        ("Lab_A (2)", "Lab_A (2)", "Lab_A (2)", True),
        ("Team 1: Otters", "Team_1_Otters", "Team 1: Otters", True),
        ("Ida Voss (ivoss)", "ivoss", "Ida Voss", False),
    ],
)
def test_blackboards_receipt_shows_a_team(read, signed, in_file, name, is_team):
    start = f"HW_1_{in_file}_attempt_2027-01-15-09-05-00"
    files = {f"{start}.txt": f"Name: {signed}\r\nAssignment: HW".encode(), f"{start}_a.py": WORK}
    assert teams_in(read(files)) == [(in_file, name, is_team)]


@pytest.mark.parametrize(("start", "is_anonymous"), [("anon_aB3x9", True), ("doejane_123", False)])
def test_canvas_may_be_anonymous(tmp_path, bank, start, is_anonymous):
    (tmp_path / f"{start}_9001_merge_sort.py").write_bytes(WORK)
    with Download(tmp_path, [bank.find(MERGE)]) as download:
        assert download.is_anonymous is is_anonymous
