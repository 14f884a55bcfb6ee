"""What is handed in for one exercise, and the database that a query runs on."""

from msgspec import Struct
from msgspec.structs import replace

from grader.model.errors import DsdrillError
from grader.model.message import tr

NOTEBOOK = ".ipynb"
DIALECTS = ("duckdb", "mysql", "postgres", "sqlite", "tsql")


class Submission(Struct, frozen=True):
    """The files of one answer, and the language that it is written in."""

    language: str
    files: dict[str, bytes]  # by name; the first is the answer itself
    dialect: str = ""  # for a query that names none

    @property
    def data(self) -> bytes:
        return next(iter(self.files.values()))

    @property
    def helpers(self) -> dict[str, bytes]:
        """By their paths from the answer's folder."""
        return dict(list(self.files.items())[1:])

    def with_files(self, helpers: dict[str, bytes]) -> "Submission":
        return replace(self, files=self.files | helpers)

    @property
    def is_notebook(self) -> bool:
        return next(iter(self.files)).endswith(NOTEBOOK)


class Schema(Struct, frozen=True):
    """The tables of an exercise that is set on a database."""

    name: str
    definition: str
    changes: str | None = None  # the table to change, where the answer is not a query


def default_dialect(setting: object) -> str:
    """The `dialect` of a workspace or an assignment, which may be empty."""
    if setting not in ("", *DIALECTS):
        why = tr("The dialect must be one of {known}, not {name}.")
        raise DsdrillError(why.format(known=", ".join(DIALECTS), name=setting))
    return str(setting)
