"""What a language has to offer, so that the layers above need not know which one they have."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from grader.bank import Bank, Exercise
from grader.languages.analysis import Analyzer
from grader.languages.cases import Case
from grader.languages.comparators import Comparator
from grader.languages.compare import Tolerance
from grader.languages.debugger import Debugger
from grader.languages.explainer import Explainer
from grader.languages.notebooks import Cell, cells_within_limit
from grader.languages.source import Source, decode_utf8, read_source
from grader.model.debugging import TablePreview
from grader.model.errors import BankError
from grader.model.message import Text, tr
from grader.model.results import Failure, Table
from grader.model.submission import Submission
from grader.runner.protocol import AskJudge, Preload, Program, Reset, Subject

if TYPE_CHECKING:
    from grader.languages.masters import Master


class Language(ABC):
    """Reads, loads, compares, explains and analyzes the answers in one language."""

    line_comment: str
    cell_magic = ""  # that a notebook's cell in this language begins with
    packages: tuple[str, ...] = ()  # that judging it needs, beyond those of the judge itself
    has_functions: bool  # an answer defines functions, which show what it answers and keep state

    # Reading. None of this runs the answer.

    def read(self, exercise: Exercise, submission: Submission) -> Source | Failure:
        """The code, or the failure that says why there is none."""
        if not submission.is_notebook:
            return read_source(exercise.filename, submission.data, self.decode)
        cells = cells_within_limit(submission.data)
        return cells if isinstance(cells, Failure) else self.read_cells(exercise, cells)

    def helper_files(
        self, submission: Submission, read: Callable[[str], bytes | None]
    ) -> dict[str, bytes]:
        """The files that the answer needs, of those that `read` finds from its folder."""
        return {}

    def decode(self, data: bytes) -> str:
        return decode_utf8(data)

    @abstractmethod
    def read_cells(self, exercise: Exercise, cells: Sequence[Cell]) -> Source | Failure: ...

    @abstractmethod
    def is_answered_in(self, exercise: Exercise, cells: Sequence[Cell]) -> bool:
        """Whether some cell of a notebook could be meant as an answer to the exercise."""

    def answered_in(self, exercises: Sequence[Exercise], cells: Sequence[Cell]) -> list[Exercise]:
        """Of a whole bank's exercises in this language, those that a notebook is meant for."""
        return [exercise for exercise in exercises if self.is_answered_in(exercise, cells)]

    def submit_cell(self, exercise: Exercise, cell: str, earlier: Sequence[str]) -> Submission:
        """One cell of a running notebook as an answer, given the cells that ran before it."""
        return exercise.submission(cell.encode("utf-8"))

    def defined_in(self, text: str) -> set[str]:
        """The top-level functions and classes, even of code that does not parse."""
        return set()

    def assigned_in(self, text: str) -> set[str]:
        """The same for variables."""
        return set()

    @abstractmethod
    def analyzer(self, exercise: Exercise) -> Analyzer: ...

    # Loading

    @abstractmethod
    def libraries(self, exercise: Exercise, text: str, nested: bool = False) -> list[str]:
        """What a runner should import first. `nested` adds what the answer may never need."""

    @abstractmethod
    def program(self, exercise: Exercise, source: Source) -> Callable[[AskJudge], Program]:
        """Makes the answer's program. It is pickled, and called in a runner."""

    @abstractmethod
    def reference(self, exercise: Exercise, swapped: Mapping[str, Any], ask: AskJudge) -> Program:
        """The reference, loaded here with no rules, and with these names given other code."""

    @abstractmethod
    def preload(self, exercise: Exercise, cases: Sequence[Case]) -> Preload:
        """Work to do before many answers to these cases."""

    def runner_reset(self) -> Reset | None:
        """What makes a used runner as good as new. None where an answer can change its process."""
        return None

    # Dialects, for a language that has them. `dialect` is what the runner said on loading.

    dialect_titles: Mapping[str, str] = {}  # by id

    def dialect_named_in(self, text: str) -> str:
        return ""

    def naming_dialect(self, exercise: Exercise, text: str, dialect: str) -> str:
        """The answer, changed so that it names this dialect, or with "" none."""
        return text

    def reread(self, source: Source, dialect: str) -> Source | None:
        """What a new runner should load in its place, if anything."""
        return None

    def note_on_dialect(self, source: Source, dialect: str) -> Text:
        return ""

    def other_readings(
        self, source: Source, dialect: str, failure: Failure
    ) -> Iterator[tuple[Source, Text]]:
        """What else the failed answer may have meant, and the cause to give if that passes."""
        return iter(())

    # Comparing and explaining

    @abstractmethod
    def comparison(
        self,
        cases: Iterable[Any],
        random: Callable[[], Random],
        tolerance: Tolerance,
        **options: Any,
    ) -> tuple[Iterable[Any], Comparator]:
        """The calls that `agree` makes for these cases, and how it compares their answers."""

    @abstractmethod
    def examples(
        self, exercise: Exercise, subject: Subject, explainer: Explainer
    ) -> Iterator[Failure | None]:
        """How each of the statement's worked examples goes. Needs no suite and no reference."""

    @abstractmethod
    def explainer(self, exercise: Exercise, source: Source) -> Explainer:
        """It also shrinks a failing case, where the language can."""

    @abstractmethod
    def debugger(self, exercise: Exercise, source: Source) -> Debugger: ...

    def try_out(self, bank: Bank, exercise: Exercise | None, text: str) -> Iterator[Table]:
        """What a cell that begins with its magic gives on the sample data."""
        raise NotImplementedError

    def notebook_fixture(self, exercise: Exercise, subject: Subject) -> object:
        """What runs the tests that were written as cells of a notebook."""
        raise BankError(tr("only a Python exercise can use the notebook fixture"))

    def tables(self, exercise: Exercise, database: str | None = None) -> list[TablePreview]:
        """Those of the first example, or of a replay's database. This runs nothing of an answer."""
        return []

    # Authoring

    def read_master(self, path: Path) -> "Master":
        """A source notebook of otter-grader's or nbgrader's."""
        raise NotImplementedError

    def samples(self, exercise: Exercise, random: Random) -> Any:
        """The `samples` fixture."""
        raise BankError(tr("`samples` needs an exercise that was made with --database"))

    def released_stub(self, exercise: Exercise) -> str:
        """The stub as students get it."""
        return exercise.stub

    def released_files(self, exercise: Exercise) -> dict[str, bytes]:
        """What their bank needs in place of the reference."""
        return {}

    @abstractmethod
    def lint(self, exercise: Exercise) -> Iterator[str]:
        """Faults in the exercise's files. Runs none of its Python."""

    @abstractmethod
    def lint_loaded(self, exercise: Exercise, cases: Sequence[Case]) -> Iterator[str]:
        """Faults that show once the suite has made its cases. This may import libraries."""
