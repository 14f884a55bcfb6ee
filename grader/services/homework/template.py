"""Fits the instructor's own notebook out with a check cell for each question."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader import languages
from grader.bank import Exercise
from grader.languages import notebooks, source
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.model.results import Failure
from grader.services.classroom.assignment import AssignedExercise
from grader.services.homework import cells
from grader.services.homework.cells import NotebookCell, text_of

_SECRET = re.compile(
    r"(?m)^\W*(BEGIN (SOLUTION|HIDDEN TESTS)|# HIDDEN *$)|# SOLUTION( NO PROMPT)? *$"
)
_END_OF_ANSWER = re.compile(r"<!-- *(dsdrill: *end|END QUESTION) *-->")
_BLANK = re.compile(r"\.\.\.|NotImplementedError")


def read_template(path: Path) -> dict[str, Any]:
    """Without outputs, which may be those of the solutions, and without an older set-up cell."""
    if not path.is_file():
        raise DsdrillError(tr("The assignment's notebook, {path}, is missing.", path=path))
    if isinstance(failure := notebooks.cells_of(data := path.read_bytes()), Failure):
        raise DsdrillError(f"{path}: {failure.explanation}")
    notebook: dict[str, Any] = json.loads(source.text_of(data)[0])
    for number, cell in enumerate(notebook["cells"], 1):
        if found := _SECRET.search(text_of(cell)):
            why = tr(
                '{path}: cell {n} has "{mark}", so this seems to be your own copy. Name the '
                "students' notebook, or use `dsdrill author import`."
            )
            raise DsdrillError(why.format(path=path, n=number, mark=found[0].strip("# \n")))
        cell.setdefault("metadata", {})
        if cell["cell_type"] == "code":
            cell |= {"execution_count": None, "outputs": []}
    older = (notebooks.SET_UP_MARK, text_of(cells.set_up("")[0]))
    notebook["cells"] = [c for c in notebook["cells"] if not any(x in text_of(c) for x in older)]
    for key in ("widgets", "otter"):  # which hold outputs, and tests that may be hidden
        notebook.setdefault("metadata", {}).pop(key, None)
    return notebook


def with_checks(given: list[NotebookCell], parts: Sequence[AssignedExercise]) -> list[NotebookCell]:
    """A question that the notebook does not have is added at its end."""
    body, claimed = list(given), list[NotebookCell]()
    for number, (exercise, points, _) in enumerate(parts, 1):
        checked_at = _place_of_check(body, exercise)
        unclaimed = [cell for cell in body[:checked_at] if not any(cell is c for c in claimed)]
        if checked_at is not None:
            if not exercise.is_manual and (own := _answer_cell(unclaimed, exercise)):
                claimed.append(own)
            continue
        find = _end_of_written_answer if exercise.is_manual else _answer_cell
        if (last := find(unclaimed, exercise)) is None:
            body += cells.question(number, exercise, points)
            claimed += body[-2:]
            continue
        claimed.append(last)
        at = next(at for at, cell in enumerate(body) if cell is last)
        body.insert(at + 1, cells.check(exercise))
    for cell in body:  # otter's checks of questions that were not assigned
        if cell["cell_type"] == "code":
            cell["source"] = notebooks.CHECK_CALL.sub(_own_check_only, text_of(cell))
    return body


def _own_check_only(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith("dsdrill") else ""


def _place_of_check(body: list[NotebookCell], exercise: Exercise) -> int | None:
    """One of otter's becomes dsdrill's."""
    own = text_of(cells.check(exercise))

    def renamed(call: re.Match[str]) -> str:
        return own if exercise.is_called(call["name"]) else call[0]

    places = []
    for at, cell in enumerate(body):
        if cell["cell_type"] == "code":
            cell["source"] = notebooks.CHECK_CALL.sub(renamed, text_of(cell))
            places += [at] if own in cell["source"].split("\n") else []
    return min(places, default=None)


def _answer_cell(body: list[NotebookCell], exercise: Exercise) -> NotebookCell | None:
    code = [cell for cell in body if cell["cell_type"] == "code"]
    for cell in code:
        marks = notebooks.ANSWER_MARK.finditer(text_of(cell))
        if _is_named(cell, exercise) or any(exercise.is_called(mark["name"]) for mark in marks):
            return cell
    language = languages.get(exercise.language)
    defining = [
        cell
        for cell in code
        if not notebooks.ANSWER_MARK.search(text_of(cell))
        and language.is_answered_in(exercise, [notebooks.Cell("code", text_of(cell))])
    ]
    blank = [cell for cell in defining if _BLANK.search(text_of(cell))]
    # Its names may be spread over cells, and a later question may use one of them again.
    left = set(exercise.to_write)
    for cell in blank:
        left -= language.defined_in(text_of(cell)) | language.assigned_in(text_of(cell))
        if not left:
            return cell
    return next(reversed(blank or defining), None)


def _end_of_written_answer(body: list[NotebookCell], exercise: Exercise) -> NotebookCell | None:
    mark, prompt = f"dsdrill: {exercise.name} -->", " ".join(exercise.statement.split())
    for cell in body:
        if _is_named(cell, exercise):
            return cell
    starts = [at for at, cell in enumerate(body) if mark in text_of(cell)] or [
        at for at, cell in enumerate(body) if prompt[:200] in " ".join(text_of(cell).split())
    ]
    if not starts:
        return None
    for cell in body[starts[0] + 1 :]:
        if _END_OF_ANSWER.search(text_of(cell)):
            return cell
    why = tr(
        "The notebook does not show where the answer to {name} goes. Put <!-- dsdrill: {name} --> "
        "in the cell of its prompt, and <!-- dsdrill: end --> in a cell after the answer."
    )
    raise DsdrillError(why.format(name=exercise.name))


def _is_named(cell: NotebookCell, exercise: Exercise) -> bool:
    return exercise.is_called(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))
