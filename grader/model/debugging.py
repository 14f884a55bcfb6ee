"""What `run` shows and what `debug` replays, as plain data."""

from msgspec import Struct

from grader.model.illustration import Illustration
from grader.model.message import Text
from grader.model.results import Exhibits, Failure


class RunStep(Struct, kw_only=True):
    """One call or query that `run` made, and what came of it."""

    code: list[str] = []
    is_titled: bool = False  # `code` only names the step
    printed: str = ""
    exhibits: Exhibits = []  # the learner's value, and the one to compare it with
    remark: Text = ""
    failure: Failure | None = None  # if the learner's code gave no value
    illustration: Illustration | None = None


class Replay(Struct, kw_only=True):
    """Source text that repeats some calls on an answer, with their whole input."""

    setup: str = ""  # makes the input, and runs none of the answer
    inputs: list[str] = []  # the variables that it sets
    earlier: list[str] = []  # calls that only leave behind the state that the steps need
    steps: list[str] = []
    raises: bool = False  # the last step is known to end in an exception
    database: str | None = None  # the statements that fill the tables, where the input is one
