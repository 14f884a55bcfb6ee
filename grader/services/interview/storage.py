"""Where a workspace keeps its interviews."""

from typing import TypeVar

from msgspec import DecodeError, json

from grader.model.message import tr
from grader.services.interview.records import Scorecard
from grader.services.practice.workspace import Workspace
from grader.services.store import Store

T = TypeVar("T")

# `latest` is the latest time seen, and `setback` how far the system's clock has been put back.
_MIGRATIONS = [
    """CREATE TABLE interviews (
       id INTEGER PRIMARY KEY AUTOINCREMENT, terms BLOB NOT NULL,
       latest REAL NOT NULL, setback REAL NOT NULL DEFAULT 0, closed REAL, scorecard BLOB);
       CREATE TABLE moments (
       id INTEGER PRIMARY KEY, interview INTEGER NOT NULL, at REAL NOT NULL,
       question TEXT NOT NULL, kind TEXT NOT NULL, score REAL, data BLOB);
       CREATE INDEX moments_by_question ON moments (interview, question, kind)"""
]
_IF_DAMAGED = tr(
    "If it is damaged, move it away to start a new one. Your answers stay in interviews/."
)


def store_of(workspace: Workspace) -> Store:
    return Store(workspace.state / "interviews.sqlite3", _MIGRATIONS, _IF_DAMAGED)


def decoded(data: bytes, kind: type[T], workspace: Workspace) -> T:
    try:
        return json.decode(data, type=kind)
    except (DecodeError, UnicodeError) as error:
        raise store_of(workspace).error(error) from None


def scorecards(workspace: Workspace) -> list[Scorecard]:
    """Of the finished interviews, the oldest first."""
    query = "SELECT scorecard FROM interviews WHERE scorecard NOT NULL ORDER BY id"
    return [decoded(card, Scorecard, workspace) for (card,) in store_of(workspace).rows(query)]
