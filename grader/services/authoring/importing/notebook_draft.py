"""Lays a source notebook's questions out as the files of a bank."""

import json
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.bank import cell_rules
from grader.bank.copying import Files
from grader.bank.exercise import Entry
from grader.bank.layout import exercise_files
from grader.languages.masters import NAME_TO_COME, CellTest, Master, MasterQuestion
from grader.model.message import tr
from grader.services.authoring.importing.draft import Draft, DraftExercise

CELL_SECONDS = 30  # as nbgrader allows; otter has no limit
TEST_SECONDS = 12


def identifier(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "_", plain.lower()).strip("_")[:45]


def draft_of(master: Master, topic: str, slowness: float = 1) -> Draft:
    """`slowness` multiplies the time limits."""
    draft = Draft(topic, master.title, [], {}, {"notebook": f"{topic}.ipynb"})
    draft.left_out, draft.notes = list(master.left_out), list(master.notes)
    draft.is_proved = not any(t.is_unproven for q in master.questions for t in q.tests)
    data = {f"data/{topic}/{name}": path.read_bytes() for name, path in master.files.items()}
    names = _names(master, topic)
    before: tuple[str, ...] = ()
    for question, name in zip(master.questions, names, strict=True):
        title = _title(question)
        paths = [
            path.as_posix() for path in exercise_files(topic, name, not question.tests).values()
        ]
        if question.tests:
            entry = Entry(
                name,
                title,
                data=() if before else tuple(data),
                cell_id=question.cell_id,
                variables=question.variables,
                builds_on=before or None,
                load_seconds=CELL_SECONDS * slowness,
                imported_from=master.tool,
            )
            texts = [question.stub, question.reference, _suite(question, TEST_SECONDS * slowness)]
            before = (name,)
        else:
            entry = Entry(name, title, manual=True, cell_id=question.cell_id)
            texts = [f"{text}\n" for text in (question.prompt or title, question.reference) if text]
        draft.files |= {path: text.encode() for path, text in zip(paths, texts, strict=False)}
        draft.exercises.append(DraftExercise(entry, round(question.points, 10)))
    if before:
        draft.files |= _files_for_grading(master, topic)
    draft.files |= data | {f"{topic}.ipynb": _students_notebook(master, names)}
    return draft


def _names(master: Master, topic: str) -> list[str]:
    """They begin with the topic's, since every homework has a q1."""
    names: list[str] = []
    for number, question in enumerate(master.questions, 1):
        name = f"{topic}_{identifier(question.label) or number}"
        while name in names:
            name += f"_{number}"
        names.append(name)
    return names


def _title(question: MasterQuestion) -> str:
    return question.label.replace("_", " ")


def _files_for_grading(master: Master, topic: str) -> Files:
    folder = PurePosixPath(exercise_files(topic, topic)["suite"].parent.as_posix())
    files = {cell_rules.FILENAME: master.rules.encode()}
    for name, path in master.grader_files.items():
        files[f"{cell_rules.GRADER_FILES}/{name}"] = path.read_bytes()
    return {str(folder / name): data for name, data in files.items()}


def _students_notebook(master: Master, names: list[str]) -> bytes:
    named = {
        id(cell): name for q, name in zip(master.questions, names, strict=True) for cell in q.marks
    }
    cells = []
    for number, cell in enumerate(master.cells, 1):
        text = cell["source"]
        text = text.replace(NAME_TO_COME, named[id(cell)]) if id(cell) in named else text
        cells.append(cell | {"id": f"cell-{number}", "source": text.splitlines(True)})
    notebook = {"cells": cells, "metadata": master.metadata, "nbformat": 4, "nbformat_minor": 5}
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def _suite(question: MasterQuestion, seconds: float) -> str:
    head = ["import pytest", ""]
    head += ["from grader.suite import essential", ""] if question.is_all_or_nothing else []
    head.append(f"pytestmark = pytest.mark.seconds({seconds:g})")
    has_points = any(test.points for test in question.tests)
    tests = (
        _test(test, number, test.points if has_points else 1, question.is_all_or_nothing)
        for number, test in enumerate(question.tests, 1)
    )
    return "\n\n\n".join(["\n".join(head), *("\n".join(lines) for lines in tests)]) + "\n"


def _test(test: CellTest, number: int, points: float, is_essential: bool) -> Iterator[str]:
    yield from ["@pytest.mark.visible"] if test.is_visible else []
    yield from ["@pytest.mark.unproven"] if test.is_unproven else []
    yield f"@pytest.mark.points({points:.15g})"
    yield from ["@essential"] if is_essential else []
    yield f"def test_{number}(notebook):"
    yield f"    {json.dumps(test.title or tr('test {n}', n=number), ensure_ascii=False)}"
    yield f"    notebook.{test.method}("
    yield f"        {_code(test.code)},"
    yield from [] if test.expected is None else [f"        {test.expected!r},"]
    for key, value in test.options.items():
        yield f"        {key}={_code(value) if key == 'setup' else repr(value)},"
    yield "    )"


def _code(code: str) -> str:
    """As a string that is easy to edit, where one can hold it exactly."""
    indented = textwrap.indent(code, " " * 8)
    quotes = next((q for q in ('"""', "'''") if q not in code), None)
    if "\n" not in code or not quotes or textwrap.dedent(indented) != code:
        return repr(code)
    return f"r{quotes}\n{indented}\n        {quotes}"
