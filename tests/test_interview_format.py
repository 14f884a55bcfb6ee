"""Every release must open what an earlier one stored. Add a new format here; edit no old one."""

import json
import sqlite3
from contextlib import closing

from interviews import FIRST, RIGHT, store_path
from msgspec import to_builtins

from grader.services.interview import scoring
from grader.services.interview.session import Interview
from grader.services.interview.storage import scorecards
from grader.services.practice.workspace import Workspace
from grader.ui.reports.pages import scorecard_page

FORMAT_1 = r"""
PRAGMA user_version = 1;
CREATE TABLE interviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT, terms BLOB NOT NULL,
    latest REAL NOT NULL, setback REAL NOT NULL DEFAULT 0, closed REAL, scorecard BLOB);
CREATE TABLE moments (
    id INTEGER PRIMARY KEY, interview INTEGER NOT NULL, at REAL NOT NULL,
    question TEXT NOT NULL, kind TEXT NOT NULL, score REAL, data BLOB);
CREATE INDEX moments_by_question ON moments (interview, question, kind);

INSERT INTO interviews VALUES (1, CAST('{
  "track": "data-analyst", "level": "junior", "code": "OLD", "folder": "interviews/2026-01-01-1",
  "started": 1767268800.0, "bell": 1767269400.0, "files": {"sql/total_pay": "total_pay.sql"},
  "concepts": [], "bank": null}' AS BLOB), 1767269100.0, 0.0, 1767269100.0, CAST('{
  "terms": {
    "track": "data-analyst", "level": "junior", "code": "OLD", "folder": "interviews/2026-01-01-1",
    "started": 1767268800.0, "bell": 1767269400.0, "files": {"sql/total_pay": "total_pay.sql"},
    "concepts": [], "bank": null},
  "score": 0.52, "seconds_used": 300.0,
  "coding": [{
    "id": "sql/total_pay", "title": "Total pay", "weight": 0.8, "score": 0.4,
    "result": {
      "id": "sql/total_pay", "status": "failed", "score": 0.5, "seed": 0,
      "tests": [{"name": "adds", "failure": null}, {"name": "nulls", "failure": {
        "reason": "wrong", "calls": ["a call"],
        "exhibits": [
          ["input", "text"], ["drawn", {"type": "Drawing", "lines": ["a line"]}],
          ["got", {"type": "Table", "columns": ["pay"], "rows": [["NULL"]],
                   "rows_left_out": 2, "marks": ["extra"]}]],
        "explanation": "A row differs.", "printed": "noise"}}],
      "cases": 9, "diagnosis": "NULL spreads.", "lead_test": "nulls", "of_examples": false,
      "notes": ["A note."]},
    "hints": 1, "attempts": 2, "seconds": 250.0, "statement": "Add it up.",
    "answer": "SELECT 1\n", "reference": "SELECT 2\n", "edited_late": true, "submitted": 1.0}],
  "concepts": [{
    "question": {"id": "sql/rows", "text": "How many?", "choices": [], "answer": 4, "why": "Sum."},
    "weight": 0.2, "reply": "4", "is_right": true, "seconds": 50.0}],
  "timeline": [{"seconds": 250.0, "question": "sql/total_pay", "kind": "submit", "score": 1.0}],
  "trend": [[1767268800.0, 0.52]],
  "to_practise": [["dsdrill show total_pay", "Solve it."]]}' AS BLOB));

INSERT INTO interviews VALUES (2, CAST('{
  "track": "data-scientist", "level": "mid", "code": "NEW", "folder": "interviews/2026-01-02-2",
  "started": 1767355200.0, "bell": 1767357000.0,
  "files": {"statistics/sample_variance": "sample_variance.py"},
  "concepts": [{"id": "statistics/robust", "text": "Which?", "choices": ["mean", "median"],
                "answer": 1, "why": "Ranks."}],
  "bank": null}' AS BLOB), 1767355500.0, 100.0, NULL, NULL);
INSERT INTO moments VALUES
  (1, 2, 1767355200.0, 'statistics/sample_variance', 'stub', NULL, CAST('a stub' AS BLOB)),
  (2, 2, 1767355260.0, 'statistics/sample_variance', 'save', NULL, CAST('a draft' AS BLOB)),
  (3, 2, 1767355270.0, 'statistics/sample_variance', 'examples', 0.0, NULL),
  (4, 2, 1767355280.0, 'statistics/sample_variance', 'submit', 0.25, NULL),
  (5, 2, 1767355290.0, 'statistics/sample_variance', 'hint', NULL, NULL),
  (6, 2, 1767355500.0, '1', 'answer', NULL, CAST('b' AS BLOB));
"""


def leaves(value, path=()):
    if isinstance(value, dict | list | tuple):
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        return {leaf for key, part in pairs for leaf in leaves(part, (*path, key))}
    return {(path, value)}


def test_format_1_opens_whole(workspace, bank):
    with closing(sqlite3.connect(store_path(workspace))) as store:
        store.executescript(FORMAT_1)
        (stored,) = store.execute("SELECT scorecard FROM interviews WHERE id = 1").fetchone()

    (card,) = scorecards(Workspace(workspace))
    assert leaves(json.loads(stored)) <= leaves(to_builtins(card))
    assert b"NULL spreads." in scorecard_page(card)
    assert b"scored 100%, but saved again" in scorecard_page(card)

    interview = Interview.unfinished(Workspace(workspace), lambda: 1767355700.0)
    assert (interview.observe(), interview.last_submissions()) == (1200, {FIRST: 0.25})
    assert interview.restore_deleted()[0].read_bytes() == b"a draft"
    interview.paths[FIRST].write_bytes(RIGHT)
    finished = scoring.finish(interview, bank)
    assert [score for _, score in finished.trend] == [0.52, 0.92]
    assert [moment.seconds for moment in finished.timeline] == [60, 70, 80, 90, 300, 600]
