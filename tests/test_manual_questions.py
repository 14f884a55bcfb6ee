"""What the commands other than `grade` make of a question that is marked by hand."""

import json

import pytest
from marking_support import PROMPT, WRITTEN_BANK, assignment
from test_grade_support import RIGHT, write

from grader.bank import Bank
from grader.model.errors import DsdrillError
from grader.services.classroom.assignment import read_assignment
from grader.services.classroom.gradescope import autograder, grade_submission
from grader.services.classroom.release import bundle
from grader.services.interview.planning import make_plan


@pytest.fixture
def course(tmp_path):
    return write(tmp_path, WRITTEN_BANK | assignment(spread=10, residuals=8, advice=2))


def test_practice_and_interviews_never_draw_one(course):
    bank = Bank(course / "bank")
    assert [
        exercise.name for exercise in make_plan(bank, "data-analyst", "mid", 60, 1).exercises
    ] == ["spread"]
    with pytest.raises(DsdrillError, match="residuals is marked by hand"):
        bank.find("residuals")
    (course / "bank/exercises/trial/topic.toml").unlink()
    with pytest.raises(DsdrillError, match="Every question here is marked by hand"):
        make_plan(Bank(course / "bank"), "data-analyst", "mid", 60, 1)


@pytest.mark.slow
def test_a_bundle_has_the_prompt_alone_and_its_commands_name_it(course, dsdrill):
    files = bundle(read_assignment(course / "hw.toml", None))
    assert PROMPT.encode() in files["residuals.md"]
    assert not any(b"parabola" in data or b"labelled" in data for data in files.values())
    folder = write(course / "student", files)

    def said(*words, status=0):
        done = dsdrill(*words, cwd=folder)
        assert done.returncode == status, done.stderr
        return " ".join((done.stdout + done.stderr).split())

    assert "residuals marked by hand The residuals" in said("list")
    assert len(json.loads(said("list", "--json"))) == 1
    assert PROMPT in said("show", "residuals")
    assert "residuals is marked by hand" in said("check", "residuals.md", status=2)
    assert "not checked: residuals, advice" in said("check", status=1)


@pytest.mark.slow
def test_verify_asks_only_for_the_prompt(course, dsdrill):
    (course / "bank/exercises/written/advice.md").write_text("\n", encoding="utf-8")
    done = dsdrill("verify", "written", "--bank", course / "bank")
    assert done.returncode == 1
    assert all(words in done.stdout for words in ("no suite", "prompt is empty", "1 of 2"))


@pytest.mark.slow
def test_gradescope_leaves_it_out_of_the_score(course):
    files = autograder(read_assignment(course / "hw.toml", None), "visible", is_sandboxed=False)
    write(course / "root/source", {n: d for n, d in files.items() if not n.startswith("lib/")})
    write(course / "root/submission", {"spread.py": RIGHT, "residuals.md": "They bend."})
    report = grade_submission(course / "root")
    assert report.score == sum(test.most for test in report.tests) == 10
    residuals, advice = report.remarks
    assert "out of 8, and is not in this score. Your answer is in residuals.md" in residuals
    assert "No answer to it was found" in advice
