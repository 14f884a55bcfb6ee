"""The cells of a released notebook."""

from typing import Any

from grader import languages
from grader.bank import Exercise
from grader.languages.notebooks import Cell
from grader.model.message import tr, trn
from grader.services.classroom.sheets import rounded
from grader.services.homework.prompts import as_markdown, escaped

NotebookCell = dict[str, Any]  # as Jupyter stores it
_BLANK_ANSWER = "_Type your answer here, replacing this text._"


def markdown(text: str, **metadata: object) -> NotebookCell:
    return {"cell_type": "markdown", "metadata": metadata, "source": text}


def code(text: str, **metadata: object) -> NotebookCell:
    return markdown(text, **metadata) | {
        "cell_type": "code",
        "execution_count": None,
        "outputs": [],
    }


def text_of(cell: NotebookCell) -> str:
    return Cell(cell["cell_type"], cell.get("source", "")).text


def set_up(text: str) -> list[NotebookCell]:
    advice = tr(
        "**Run the next cell first**, and again whenever the kernel or runtime restarts. The first "
        "time, it needs the internet. Then answer each question and run its check cell.\n\n"
        "A check runs your notebook afresh from the top down to that cell, as the grade will. "
        "So keep your cells in order, and keep the check cells and the `dsdrill:` comments. The "
        "grade may have hidden tests too. Save the notebook and hand in the `.ipynb` file (in "
        "Colab: File, Download)."
    )
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    return [markdown(advice), code(text, **folded, deletable=False, editable=False)]


def check(exercise: Exercise) -> NotebookCell:
    return code(f'dsdrill_check("{exercise.name}")', deletable=False)


def answer_mark(exercise: Exercise) -> str:
    return f"{languages.get(exercise.language).line_comment} dsdrill: {exercise.name}"


def question(number: int, exercise: Exercise, points: float) -> list[NotebookCell]:
    title, worth = exercise.entry.title, rounded(points)
    heading = "## " + trn(
        "Question {number}: {title} ({worth} point)",
        "Question {number}: {title} ({worth} points)",
        1 if points == 1 else 2,
        number=number,
        title=escaped(title),
        worth=worth,
    )
    if exercise.is_manual:
        end = tr("End of your answer. You may add cells of text or code above this line.")
        return [
            markdown(f"{heading}\n\n<!-- dsdrill: {exercise.name} -->\n\n{exercise.statement}"),
            markdown(_BLANK_ANSWER),
            markdown(f"<!-- dsdrill: end -->\n\n*{end}*", deletable=False),
            check(exercise),
        ]
    magic = languages.get(exercise.language).cell_magic
    lines = [f"%%{magic}"] if magic else []
    lines += [answer_mark(exercise), exercise.without_statement(exercise.stub).rstrip()]
    statement = as_markdown(exercise.statement.removeprefix(f"{title}\n"))
    answer = "\n".join(lines) + ("\n" if magic else "")
    return [markdown(f"{heading}\n\n{statement}"), code(answer), check(exercise)]
