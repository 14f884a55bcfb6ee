"""Finds a query among a notebook's cells."""

import re
from collections.abc import Sequence

from grader.bank import Exercise
from grader.languages.notebooks import QUERY, Cell, code_cells
from grader.languages.source import Source
from grader.model.message import message
from grader.model.results import Failure


def read_cells(exercise: Exercise, cells: Sequence[Cell]) -> Source | Failure:
    queries = _queries_named(exercise, cells) or {
        number: cell.body for number, cell in code_cells(cells).items() if cell.magic == "sql"
    }
    if not queries:
        return Failure(reason="missing", explanation=message("No cell starts with %%sql."))
    number, text = queries.popitem()
    places = [(number, line) for line in range(1, text.count("\n") + 2)]
    note = message("Of the cells that hold a query, the last counts: cell {n}.", n=number)
    return Source(text, places, [note] if queries else [])


def is_answered_in(exercise: Exercise, cells: Sequence[Cell]) -> bool:
    return bool(_queries_named(exercise, cells))


def _queries_named(exercise: Exercise, cells: Sequence[Cell]) -> dict[int, str]:
    """The queries whose magic or comments name the exercise, or else whose heading does."""
    name = re.compile(rf"\b({exercise.name}|{re.escape(exercise.entry.title)})\b", re.I)
    by_label, by_heading = {}, {}
    for number, cell in code_cells(cells).items():
        if cell.magic != "dsdrill" and not cell.is_query:
            continue
        comments = "\n".join(re.findall(r"--.*", cell.body)) if cell.magic == "sql" else ""
        above = cells[max(number - 2, 0)]
        if name.search(f"{'' if QUERY.match(cell.arguments) else cell.arguments}\n{comments}"):
            by_label[number] = cell.body
        elif cell.magic == "sql" and above.cell_type == "markdown" and name.search(above.text):
            by_heading[number] = cell.body
    return by_label or by_heading
