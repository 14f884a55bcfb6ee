"""Work that passed in a notebook or an interview counts in the workspace."""

import json

from interviews import FIRST, RIGHT, SECOND, Clock, begin, save
from practising import command, log_of, said

from grader.languages.notebooks import of_cells
from grader.services.interview.scoring import finish


def statuses(workspace, *words):
    found = json.loads(command(workspace, *words, "--json").stdout)
    return {one["id"]: one["status"] for one in (found if "list" in words else found["exercises"])}


def test_an_answer_that_passed_in_an_interview_is_solved(workspace, bank):
    interview = begin(workspace, bank, Clock())
    save(interview, RIGHT, after=5)
    interview.take_hint(bank.find(FIRST))
    finish(interview, bank)
    listed, checked = statuses(workspace, "list"), statuses(workspace, "check")
    assert (listed[FIRST], listed[SECOND]) == ("solved", "new")
    assert (checked[FIRST], checked[SECOND]) == ("passed", "not_started")
    assert log_of(workspace).cards()[FIRST].grade == "Hard"
    assert log_of(workspace).event_counts()[FIRST]["passed"].times == 1


def test_a_notebooks_answer_stands_in_until_the_file_is_edited_or_reset(workspace, bank):
    (workspace / "work.ipynb").write_bytes(of_cells([RIGHT.decode()]))
    said(workspace, "check", "work.ipynb")
    assert "passed in a notebook" in said(workspace, "check", "sample_variance")
    own = workspace / bank.find(FIRST).relative_path
    own.write_text("def sample_variance(v): return 0", encoding="utf-8")
    assert statuses(workspace, "check", "sample_variance") == {FIRST: "failed"}
    said(workspace, "reset", "sample_variance")
    assert statuses(workspace, "check", "sample_variance") == {FIRST: "not_started"}
