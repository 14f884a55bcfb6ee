"""A made-up class to mark: notebooks with code, text and a plot, and a query."""

import base64
import io
import json
import random
import subprocess
import sys
from pathlib import Path

from matplotlib.figure import Figure

from grader.bank import Bank

ATTEMPTS = Path(__file__).parents[1] / "grader" / "services" / "practice" / "attempts" / "wrong"
PROMPT = "Plot the residuals against the fitted values, and say what they show."
COURSE = {
    "hw.toml": 'title = "Homework 3"\nbank = "bank"\n[exercises]\nmerge_sort = 10\n'
    "sample_variance = 5\ncustomers_without_orders = 5\nresiduals = 8\nadvice = 4\n",
    "bank/exercises/written/topic.toml": """position = 1
[[exercise]]
name = "residuals"
title = "What the residuals show"
manual = true
rubric = [
    { id = "axes", text = "The axes are labelled", points = 1 },
    { id = "curve", text = "It says that the residuals bend", points = 2 },
    { id = "remedy", text = "It suggests a squared term or a transformation", points = 1 },
]
[[exercise]]
name = "advice"
title = "Your advice to the shop"
manual = true
""",
    "bank/exercises/written/residuals.md": PROMPT,
    "bank/exercises/written/advice.md": "Which model should the shop use, and why?",
    "bank/solutions/written/residuals.md": "They bend like a parabola, so add a squared term.",
}
FIRST = ["Ana", "Bo", "Chloé", "Dev", "Emeka", "Fatima", "Goran", "Hana", "Ivan", "Mei"]
LAST = ["Adeyemi", "Berg", "Chen", "Díaz", "Haddad", "Ito", "Kumar", "Novak", "Okafor", "Silva"]


def plot(rng: random.Random) -> str:
    figure, saved = Figure((5, 3)), io.BytesIO()
    fitted = [rng.uniform(-3, 3) for _ in range(80)]
    axes = figure.subplots()
    axes.scatter(fitted, [x * x - 3 + rng.gauss(0, 1) for x in fitted], s=12)
    axes.set(xlabel="fitted", ylabel="residual")
    figure.savefig(saved, format="png", bbox_inches="tight")
    return base64.b64encode(saved.getvalue()).decode("ascii")


def notebook(code: list[str], image: str, number: int) -> str:
    def text(source: str) -> dict[str, object]:
        return {"cell_type": "markdown", "source": source}

    def run(source: str, *outputs: object) -> dict[str, object]:
        return {"cell_type": "code", "source": source, "outputs": outputs}

    cells = [
        *(run(f"{source}\nprint({number})", {"text": str(number)}) for source in code),
        text(f"<!-- dsdrill: residuals -->\n{PROMPT}"),
        run("plt.scatter(fitted, y - fitted)", {"data": {"image/png": image}}),
        text(f"The {number + 40} residuals form a U, so a straight line misses the curvature."),
        text("<!-- dsdrill: advice -->"),
        text(f"The quadratic model, whose error on the test set is {number % 30 + 5}% lower."),
        text("<!-- dsdrill: end -->"),
    ]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})


def graded_class(folder: Path, size: int) -> Path:
    """Gives the results folder. Two thirds of the answers to one question are marked."""
    rng, bank, files = random.Random(0), Bank(), dict(COURSE)
    plots, marks = [plot(rng) for _ in range(5)], ["student_id,exercise,points,reason,rubric"]

    def answer(name: str) -> str:
        exercise = bank.find(name)
        wrong = (ATTEMPTS / exercise.filename).read_text(encoding="utf-8")
        return wrong if rng.random() < 0.4 else exercise.without_statement(exercise.solution)

    for number in range(size):
        id = f"{rng.choice(FIRST)} {rng.choice(LAST)} {number}"
        code = [answer("merge_sort"), answer("sample_variance")]
        files[f"class/{id}/hw3.ipynb"] = notebook(code, rng.choice(plots), number)
        files[f"class/{id}/customers_without_orders.sql"] = answer("customers_without_orders")
        if number % 3:
            marks.append(f"{id},residuals,,Say what you would change in the model,axes curve")
    for name, content in (files | {"results/overrides.csv": "\n".join(marks)}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    command = [sys.executable, "-m", "grader", "grade", "class", "-a", "hw.toml", "--out=results"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / "results"
