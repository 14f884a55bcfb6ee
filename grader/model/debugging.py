"""What `run` shows and what `debug` replays, as plain data."""

from msgspec import Struct

from grader.model.illustration import Illustration
from grader.model.message import Text
from grader.model.results import Exhibits, Failure, Table


class RunStep(Struct, kw_only=True):
    """One call or query that `run` made, and what came of it."""

    code: list[str] = []
    is_titled: bool = False  # `code` only names the step
    printed: str = ""
    exhibits: Exhibits = []  # the learner's value, and the one to compare it with
    remark: Text = ""
    is_same: bool = False  # as the value that it was compared with
    failure: Failure | None = None  # if the learner's code gave no value
    illustration: Illustration | None = None


class ColumnPreview(Struct):
    """One column of a table."""

    name: str
    type: str
    is_key: bool
    is_nullable: bool
    refers_to: str  # a table, or ""


class TablePreview(Struct):
    """One table of an exercise's database, with its first rows."""

    name: str
    columns: list[ColumnPreview]
    rows: Table


class Replay(Struct, kw_only=True):
    """Source text that repeats some calls on an answer, with their whole input."""

    setup: str = ""  # makes the input, and runs none of the answer
    inputs: list[str] = []  # the variables that it sets
    earlier: list[str] = []  # calls that only leave behind the state that the steps need
    steps: list[str] = []
    raises: bool = False  # the last step is known to end in an exception
    database: str | None = None  # the statements that fill the tables, where the input is one
