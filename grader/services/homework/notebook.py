"""Puts an assignment's notebook together, from nothing but what students may have."""

import json
import re
import tempfile
from pathlib import Path
from typing import Any

from grader import languages
from grader.bank import Bank
from grader.bank.copying import Files, write_files
from grader.languages.analysis import WorkLevel
from grader.languages.source import Source
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.model.submission import NOTEBOOK
from grader.services import workers
from grader.services.classroom.assignment import Assignment
from grader.services.homework import cells, template
from grader.services.homework.packing import set_up_code
from grader.services.homework.prompts import escaped

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def notebook_of(assignment: Assignment, bank: Files, terms: str, data_lies_beside: bool) -> bytes:
    """`bank` is the students' own, and `terms` says when the work is due."""
    _require_order(assignment)
    set_up = cells.set_up(set_up_code(assignment, bank, data_lies_beside))
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), bank)
        given = Bank(Path(folder), with_manual=True)
        parts = [p._replace(exercise=given.find(p.exercise.id)) for p in assignment.parts]
        notebook: dict[str, Any] = {"metadata": {}}
        if assignment.notebook:
            notebook = template.read_template(assignment.notebook)
            body = template.with_checks(notebook["cells"], parts)
        else:
            body = [cells.markdown(f"# {escaped(assignment.title)}\n\n{terms}".rstrip())]
            for number, (exercise, points, _) in enumerate(parts, 1):
                body += cells.question(number, exercise, points)
    at = int(bool(re.match(r"\s*# ", cells.text_of(body[0]))) and body[0]["cell_type"] != "code")
    notebook["cells"] = _with_ids([*body[:at], *set_up, *body[at:]])
    notebook["metadata"] |= {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    notebook |= {"nbformat": 4, "nbformat_minor": 5}
    data = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode("utf-8", "replace")
    if assignment.notebook:
        _require_no_answers(assignment, data)
    return data


def _with_ids(body: list[cells.NotebookCell]) -> list[cells.NotebookCell]:
    return [
        cell | {"id": f"cell-{number}", "source": cells.text_of(cell).splitlines(keepends=True)}
        for number, cell in enumerate(body, 1)
    ]


def _require_order(assignment: Assignment) -> None:
    if assignment.notebook:  # whose own cells may do the earlier work
        return
    asked: set[str] = set()
    for exercise in assignment.exercises:
        if lacking := next((e for e in exercise.earlier if e.id not in asked), None):
            why = tr("{name} builds on {other}, so the assignment must list {other} before it.")
            raise DsdrillError(why.format(name=exercise.name, other=lacking.name))
        asked.add(exercise.id)


def _require_no_answers(assignment: Assignment, notebook: bytes) -> None:
    with workers.Worker() as worker:
        # The import has told of any points that a blank notebook earns.
        for exercise in (e for e in assignment.tested if not e.entry.imported_from):
            submission = exercise.submission(notebook, NOTEBOOK)
            source = languages.read(exercise, submission)
            analyzer = languages.get(exercise.language).analyzer(exercise)
            if not isinstance(source, Source):
                continue
            is_work = analyzer.completion(source.text).level is WorkLevel.WORK
            if is_work and worker.run(workers.grade, exercise, submission).status == "passed":
                why = tr("{path} holds a right answer to {name}. Take it out, and release again.")
                raise DsdrillError(why.format(path=assignment.notebook, name=exercise.name))
