"""A course with a question that is marked by hand, graded in this process."""

import base64
import csv
import io
import json

from test_grade_support import BANK, Output, write

from grader.services.classroom.assignment import read_assignment
from grader.services.classroom.publishing import publish
from grader.services.classroom.run import GradeOptions, GradingRun
from grader.ui.reports import class_files

PROMPT = "Plot the residuals, and say what they show."
CATALOGUE = """position = 2
[[exercise]]
name = "residuals"
title = "The residuals"
manual = true
cell_id = "Q-2"
rubric = [
    { id = "axes", text = "The axes are labelled", points = 1 },
    { id = "curve", text = "It names the curve", points = 3 },
]
[[exercise]]
name = "advice"
title = "Your advice"
manual = true
"""
WRITTEN_BANK = BANK | {
    "bank/exercises/written/topic.toml": CATALOGUE,
    "bank/exercises/written/residuals.md": f"{PROMPT}\n",
    "bank/exercises/written/advice.md": "Which model should the shop use?\n",
    "bank/solutions/written/residuals.md": "They bend like a parabola.\n",
}
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
PLOT = {"data": {"image/png": base64.b64encode(PNG).decode(), "text/plain": "<Figure>"}}
HEADER = "student_id,exercise,points,reason,rubric,adjust\n"


def assignment(top="", **points):
    lines = "".join(f"{name} = {worth}\n" for name, worth in points.items())
    return {"hw.toml": f'bank = "bank"\n{top}\n[exercises]\n{lines}'}


def text(source, **more):
    return {"cell_type": "markdown", "source": source, **more}


def code(source, *outputs, **more):
    return {"cell_type": "code", "source": source, "outputs": outputs, **more}


def notebook(*cells):
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})


def between_markers(*cells, name="residuals"):
    return [text(f"<!-- dsdrill: {name} -->\n{PROMPT}"), *cells, text("<!-- dsdrill: end -->")]


def essays(**texts):
    return {f"class/{student}/residuals.md": essay for student, essay in texts.items()}


def graded(folder, files=None, is_sandboxed=False, **options):
    """With nothing for a suite to grade, no worker is started."""
    write(folder, files or {})
    task = read_assignment(folder / "hw.toml", None)
    if not task.tested:
        options["scheduler"] = "unused"
    options = GradeOptions(folder / "class", task, folder / "out", **options)
    options = options._replace(assignment_file=folder / "hw.toml", is_sandboxed=is_sandboxed)
    with GradingRun(options) as run:
        if len(run.queue):
            list(run.grade())
        report = publish(run, class_files)
    output = Output(folder / "out", " ".join(report.notes))
    output.report = report
    return output


def fill_in(output, **marks):
    """As someone would in a spreadsheet: the cells to type, by the rows' student_id."""
    rows = [row | marks.get(row["student_id"], {}) for row in output.sheet("overrides.csv")]
    saved = io.StringIO()
    writer = csv.DictWriter(saved, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    write(output.folder, {"overrides.csv": saved.getvalue()})
