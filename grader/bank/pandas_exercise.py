"""A query exercise in pandas: the same suite, with a stub, a reference and mistakes of its own."""

from functools import cached_property
from pathlib import Path
from textwrap import fill

from grader.bank.examples import listed_tables
from grader.bank.exercise import Exercise
from grader.bank.layout import PANDAS, SUFFIXES, pandas_files

_HOW = (
    "In pandas: each table is a DataFrame with the columns listed above. NULL is NaN, or NaT "
    "in a date. Dates and times are datetime64. Decimals are floats, and so are whole numbers "
    "that may be NULL. Return the result as a DataFrame; its index does not matter.",
    "Rules: besides the standard library, use only pandas and numpy.",
)
_WIDTH = 80
_HINT_PARAGRAPHS = ("Trap", "Idea")


class PandasExercise(Exercise):
    """Has the id of the query exercise, so that either answer solves it."""

    def __init__(self, query: Exercise) -> None:
        vars(self).update({k: v for k, v in vars(query).items() if not hasattr(Exercise, k)})
        self._query = query
        self.language = PANDAS
        self.relative_path = query.relative_path.with_suffix(SUFFIXES[PANDAS])
        self.filename = self.target = self.relative_path.name
        self.address = f"{self.topic}/{self.filename}"
        self.solution_path, self.variants_path = self.paths.values()

    @cached_property
    def suite_path(self) -> Path:
        return self._query.suite_path

    @property
    def paths(self) -> dict[str, Path]:
        return {part: self.root / at for part, at in pandas_files(self.name).items()}

    @property
    def original(self) -> Exercise:
        return self._query

    @cached_property
    def hints(self) -> tuple[str, ...]:
        """The query's later hints spell out SQL, so the reference's trap and idea replace them."""
        of_query = self._query.hints
        if len(of_query) <= len(_HINT_PARAGRAPHS) or not self.solution_path.is_file():
            return of_query
        paragraphs = (" ".join(text.split()) for text in self.explained_solution[0].split("\n\n"))
        by_label = {text.partition(":")[0]: text for text in paragraphs}
        own = [by_label[label] for label in _HINT_PARAGRAPHS if label in by_label]
        return *of_query[: len(of_query) - len(own)], *own

    @cached_property
    def stub(self) -> str:
        statement = "\n\n".join([self._query.statement, *(fill(p, _WIDTH) for p in _HOW)])
        quotes = 'r"""' if "\\" in statement else '"""'
        parameters = [f"{table}: pd.DataFrame" for table in listed_tables(statement)]
        heading = f"def {self.name}({', '.join(parameters)}) -> pd.DataFrame:"
        if len(heading) > _WIDTH:
            lines = "".join(f"    {parameter},\n" for parameter in parameters)
            heading = f"def {self.name}(\n{lines}) -> pd.DataFrame:"
        body = f"{heading}\n    raise NotImplementedError"
        return f'{quotes}{statement}\n"""\n\nimport pandas as pd\n\n\n{body}\n'
