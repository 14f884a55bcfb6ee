"""One exercise: its catalogue entry, and where its files lie."""

import ast
import copy
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.bank.layout import (
    PANDAS,
    SCHEMAS,
    SQL_TOPIC,
    SUFFIXES,
    VISIBLE_SUITES,
    database_file,
    exercise_files,
    language_of,
    stub_file,
    syntax_of,
)
from grader.model.errors import BankError, DsdrillError
from grader.model.message import tr
from grader.model.submission import NOTEBOOK, Schema, Submission

_STATEMENT = re.compile(r'r?""".*?"""\r?\n|(--[^\n]*\n)*', re.DOTALL)
_Name = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]*$")]
_LOAD_SECONDS = 30.0
ALL_ITEMS, NO_ITEMS = "all", "none"  # what a mark may say in place of a rubric's ids


class RubricItem(Struct, frozen=True, forbid_unknown_fields=True):
    """One thing that a question marked by hand gives points for."""

    id: _Name
    text: str
    points: Annotated[float, Meta(gt=0, le=1e6)] = 1


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """An `[[exercise]]` table of a catalogue."""

    name: _Name
    title: str
    difficulty: Literal["easy", "medium", "hard"] = "medium"
    minutes: Annotated[int, Meta(gt=0)] = 10
    tags: tuple[str, ...] = ()
    often_asked: bool = False  # in real interviews
    broken: bool = False  # the stub is a wrong program, which the learner mends
    hints: tuple[str, ...] = ()
    follow_ups: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    allowed: tuple[str, ...] | None = None
    requires: tuple[str, ...] = ()  # packages that dsdrill does not depend on, as pip names them
    changes: str | None = None
    pandas: bool | None = None  # a query may be answered in pandas; None leaves it to the catalogue
    data: tuple[str, ...] = ()  # the files that learners are given
    manual: bool = False  # it has no suite, and is marked by hand
    rubric: tuple[RubricItem, ...] = ()
    cell_id: str | None = None  # nbgrader's grade_id or otter's name, where that is not the name
    variables: tuple[str, ...] | None = None  # asked for, though the stub has no `name = ...`
    builds_on: tuple[str, ...] | None = None  # earlier exercises, whose references are run first
    load_seconds: Annotated[float, Meta(gt=0, le=600)] | None = None  # for a top-level statement
    imported_from: Literal["otter", "nbgrader"] | None = None  # whose way of running cells it keeps
    module: str | None = None  # of an imported homework: the file that its pytest tests import

    def __post_init__(self) -> None:
        ids = [ALL_ITEMS, NO_ITEMS, *(item.id for item in self.rubric)]
        if len(set(ids)) < len(ids):
            why = tr("Each rubric item of {name} needs an id of its own, other than all and none")
            raise ValueError(why.format(name=self.name))
        if self.rubric and not self.manual:
            raise ValueError(tr("{name} has a rubric, so it needs manual = true", name=self.name))


class Exercise:
    """One task of a bank: its statement, its reference and its suite."""

    def __init__(
        self, root: Path, topic: str, entry: Entry, catalogue: Path, dialect: str = ""
    ) -> None:
        self._dialect = dialect
        self.root = root
        self.topic = topic
        self.entry = entry
        self.catalogue = catalogue
        self.name = entry.name
        self.id = f"{topic}/{entry.name}"
        self.is_manual = entry.manual
        self.has_schema = (
            topic == SQL_TOPIC and catalogue.parent == root / SCHEMAS and not entry.manual
        )
        self.language = language_of(topic)  # of its stub and its reference
        self.relative_path = stub_file(topic, entry.name, entry.manual)  # in a bank or a workspace
        self.filename = self.relative_path.name
        self.target, self.address = self.name, self.id  # in a command, and in the browser app
        self.variants_path: Path | None = None  # of its mistakes, if the suite does not hold them
        self.stub_path = root / self.relative_path
        self.earlier: Sequence[Exercise] = ()  # all that it builds on, in order
        self.data_paths = {name: root / name for name in entry.data}

    # Most commands list every exercise and use few, and paths are slow to make.
    @cached_property
    def solution_path(self) -> Path:
        return self.root / exercise_files(self.topic, self.name, self.is_manual)["reference"]

    @cached_property
    def suite_path(self) -> Path:
        return self.root / exercise_files(self.topic, self.name, self.is_manual)["suite"]

    @property
    def paths(self) -> dict[str, Path]:
        """The files that it must have, by what they are."""
        if self.is_manual:
            return {"stub": self.stub_path}
        files = exercise_files(self.topic, self.name)
        schema = {"schema": self.schema_path} if self.has_schema else {}
        return {part: self.root / path for part, path in files.items()} | schema

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that can answer it."""
        entry, own = self.entry, language_of(self.topic)
        is_query = self.has_schema and not (entry.changes or entry.broken)
        return (own, PANDAS) if is_query and entry.pandas else (own,)

    @property
    def hints(self) -> tuple[str, ...]:
        """For an answer in this language."""
        return self.entry.hints

    @property
    def syntax(self) -> str:
        return syntax_of(self.language)

    @property
    def original(self) -> "Exercise":
        """The exercise in the language that it was written for."""
        return self

    def in_language(self, language: str) -> "Exercise":
        if language == self.language:
            return self
        from grader.bank.pandas_exercise import PandasExercise

        return PandasExercise(self.original) if language == PANDAS else self.original

    @property
    def in_each_language(self) -> list["Exercise"]:
        return list(map(self.in_language, self.languages))

    def for_file(self, filename: str) -> "Exercise":
        """In the language that the ending of this name shows, if it shows one."""
        fitting = (name for name in self.languages if filename.lower().endswith(SUFFIXES[name]))
        return self.in_language(next(fitting, self.language))

    def without_pandas(self) -> Self:
        plain = copy.copy(self)
        plain.entry = replace(self.entry, pandas=False)
        return plain

    def with_data(self, paths: Mapping[str, Path]) -> Self:
        """With more files for learners, by their names in a bank and where they really lie."""
        more = copy.copy(self)
        more.data_paths = self.data_paths | {**paths}
        more.entry = replace(self.entry, data=tuple(more.data_paths))
        return more

    def with_visible_suite(self) -> Self:
        """With the suite that `release` gives to students in the place of the whole one."""
        released = copy.copy(self)
        released.suite_path = self.root / VISIBLE_SUITES / self.topic / self.suite_path.name
        return released

    def within(self, root: Path) -> "Exercise":
        """The same exercise in a copy of its bank."""
        catalogue = root / self.catalogue.relative_to(self.root)
        return Exercise(root, self.topic, self.entry, catalogue, self._dialect)

    def building_on(self, earlier: Sequence["Exercise"]) -> Self:
        more = self.with_data({name: at for e in earlier for name, at in e.data_paths.items()})
        more.earlier = earlier
        entries = [self.entry, *(each.entry for each in earlier)]
        seconds = max(entry.load_seconds or _LOAD_SECONDS for entry in entries)
        more.entry = replace(more.entry, load_seconds=seconds)
        return more

    @cached_property
    def stub(self) -> str:
        return self._read(self.stub_path)

    @cached_property
    def solution(self) -> str:
        if self.is_manual and not self.solution_path.exists():  # a model answer is optional
            return ""
        return "\n".join(self._read(each.solution_path) for each in (*self.earlier, self))

    @property
    def own_solution(self) -> str:
        """With the lines of the references that it builds on left blank."""
        own = self._read(self.solution_path) if self.earlier else self.solution
        return "\n" * self.solution.removesuffix(own).count("\n") + own

    @cached_property
    def schema(self) -> Schema:
        if not self.has_schema:
            raise DsdrillError(tr("{id} is a Python exercise, and has no database.", id=self.id))
        return Schema(self.catalogue.stem, self._read(self.schema_path), self.entry.changes)

    @property
    def schema_path(self) -> Path:
        return self.catalogue.with_suffix(".sql")

    @property
    def database_path(self) -> Path | None:
        """The real data that its test databases are sampled from, if it stands on any."""
        name = database_file(self.catalogue.stem)
        return self.root / name if self.has_schema and name in self.entry.data else None

    def submission(self, data: bytes, filename: str = "") -> Submission:
        """A file as an answer. Only the ending of its name matters."""
        is_notebook = filename.lower().endswith(NOTEBOOK)
        language = self.for_file(filename).language
        return Submission(
            language,
            {self.name + (NOTEBOOK if is_notebook else SUFFIXES[language]): data},
            self._dialect,
        )

    @property
    def statement(self) -> str:
        if self.is_manual:
            return self.stub.strip()
        return self._head_of(self.stub)

    @property
    def explained_solution(self) -> tuple[str, str]:
        """The text at the reference's head, and its code without that."""
        return self._head_of(self.solution), _STATEMENT.sub("", self.solution, count=1)

    def _head_of(self, text: str) -> str:
        if self.syntax == "python":
            return ast.get_docstring(ast.parse(text)) or ""
        comments = takewhile(lambda line: line.startswith("--"), text.splitlines())
        return "\n".join(line[3:] for line in comments)

    def without_statement(self, answer: str) -> str:
        """The answer's text, less the stub's statement if it still begins with it."""
        statement = self.stub.removesuffix(_STATEMENT.sub("", self.stub, count=1))
        return answer.removeprefix(statement).lstrip("\n")

    def differs_only_in_statement(self, text: str) -> bool:
        """Whether this is the stub, but for blank space and the statement at its head."""
        theirs, ours = (_STATEMENT.sub("", one, count=1).split() for one in (text, self.stub))
        return theirs == ours

    @cached_property
    def to_write(self) -> list[str]:
        """The names of the functions, classes and variables that the stub leaves unwritten."""
        if self.has_schema:
            return [self.name]
        return list(dict.fromkeys([*(node.name for node in self._unwritten()), *self.variables]))

    @cached_property
    def variables(self) -> list[str]:
        if self.has_schema or self.is_manual:
            return []
        found = (name for node in ast.parse(self.stub).body for name in placeholders(node))
        return list(dict.fromkeys([*found, *(self.entry.variables or ())]))

    @property
    def runs_whole(self) -> bool:
        """Whether all of an answer's top level is run, as in a notebook."""
        return bool(self.variables or self.entry.load_seconds or self.entry.module)

    @property
    def load_seconds(self) -> float:
        """What one top-level statement may take, if that is more than a test may."""
        return self.entry.load_seconds or (_LOAD_SECONDS if self.variables else 0)

    def is_called(self, name: str) -> bool:
        """Whether a notebook means this exercise by the name, which may be another tool's."""
        ours = {_plain(own) for own in (self.name, self.entry.cell_id) if own}
        return _plain(name) in ours

    def is_variable(self, name: str) -> bool:
        """Whether a suite reads this name of an answer's, and does not call it."""
        return self.runs_whole and name not in self._defined

    @cached_property
    def _defined(self) -> set[str]:
        return {getattr(node, "name", "") for node in ast.parse(self.stub).body}

    @property
    def signatures(self) -> list[str]:
        lines = []
        for node in self._unwritten() if self.syntax == "python" else []:
            lines.append(_heading(node))
            methods = (part for part in node.body if isinstance(part, ast.FunctionDef))
            lines += [f"    {_heading(method)}" for method in methods]
        return lines + [f"{name} = ..." for name in self.variables]

    def _unwritten(self) -> list[ast.FunctionDef | ast.ClassDef]:
        if self.is_manual:
            return []
        return [
            node
            for node in ast.parse(self.stub).body
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
            # An instructor's own starter file may mark its gaps in any way.
            if self.entry.module
            or (self.entry.broken and not node.name.startswith("_"))
            or any(getattr(part, "id", "") == "NotImplementedError" for part in ast.walk(node))
        ]

    def _read(self, path: Path) -> str:
        try:
            return path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise BankError(
                tr("{id}: cannot read {path}: {why}", id=self.id, path=path, why=error)
            ) from None


def _plain(name: str) -> str:
    return re.sub(r"\W", "_", name.lower())


def placeholders(node: ast.stmt) -> list[str]:
    """The names in `n_rows = ...`, if the statement is of that form."""
    if not (isinstance(node, ast.Assign | ast.AnnAssign) and node.value):
        return []
    values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
    if not values or any(getattr(value, "value", None) is not ... for value in values):
        return []
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    parts = (part for target in targets for part in getattr(target, "elts", [target]))
    return [part.id for part in parts if isinstance(part, ast.Name)]


def _heading(node: ast.FunctionDef | ast.ClassDef) -> str:
    if isinstance(node, ast.ClassDef):
        return f"class {node.name}"
    returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    return f"def {node.name}({ast.unparse(node.args)}){returns}"
