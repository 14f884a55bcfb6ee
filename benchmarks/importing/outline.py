"""Makes a source notebook of a short outline. A line such as `--- test ID 2` begins each part.

Both tools: md, code, file NAME, and other [WHY], which is a student's version of the answer
above it. WHY says why dsdrill marks that version differently on purpose.
otter: config, question, solution, written, check. In a check, `=> text` is saved output.
nbgrader: answer ID, locked ID, test ID POINTS, essay ID POINTS.
"""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
Cell = dict[str, Any]


class OtherAnswer(NamedTuple):
    position: int  # among the answer cells that hold code
    text: str
    why_it_differs: str


def write_master(outline: str, path: Path) -> list[OtherAnswer]:
    """With its files beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    cells: list[Cell] = []
    others: list[OtherAnswer] = []
    ends: list[str] = []  # of otter's blocks that are open
    answers = 0

    def close(depth: int) -> None:
        while len(ends) > depth:
            cells.append(cell("raw", f"# END {ends.pop()}"))

    def begin(block: str, depth: int, settings: str = "") -> None:
        close(depth)
        cells.append(cell("raw", f"# BEGIN {block}\n{settings}".strip()))
        ends.append(block)

    for head, body in re.findall(r"(?ms)^--- ([^\n]*)\n(.*?)(?=^--- |\Z)", outline):
        (kind, *words), text = head.split(), body.rstrip("\n")
        answers += kind in ("solution", "answer")
        if kind == "file":
            (path.parent / words[0]).parent.mkdir(parents=True, exist_ok=True)
            (path.parent / words[0]).write_text(body, encoding="utf-8")
        elif kind == "other":
            others.append(OtherAnswer(answers - 1, text, " ".join(words)))
        elif kind == "config":
            cells.append(cell("raw", f"# ASSIGNMENT CONFIG\n{text}"))
        elif kind == "question":
            begin("QUESTION", 0, text)
        elif kind in ("solution", "written"):
            begin("SOLUTION", 1)
            cells.append(cell("code" if kind == "solution" else "markdown", text))
        elif kind == "check":
            if ends[-1] != "TESTS":
                begin("TESTS", 1)
            cells.append(_check(text))
        elif kind in ("md", "code"):
            close(0 if len(ends) > 1 else 1)
            cells.append(cell("markdown" if kind == "md" else "code", text))
        else:
            cells.append(_nbgrader_cell(kind, text, *words))
    close(0)
    write_notebook(path, {"cells": cells, "metadata": {"kernelspec": KERNEL}})
    return others


def cell(kind: str, text: str) -> Cell:
    made: Cell = {"cell_type": kind, "metadata": {}, "source": text}
    return made | {"execution_count": None, "outputs": []} if kind == "code" else made


def write_notebook(path: Path, notebook: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"nbformat": 4, "nbformat_minor": 4} | notebook), encoding="utf-8")


def _check(text: str) -> Cell:
    code, *shown = re.split(r"\n=> ?", text)
    output = {"output_type": "stream", "name": "stdout", "text": "\n".join(shown)}
    return cell("code", code) | {"outputs": [output] if shown else []}


def _nbgrader_cell(kind: str, text: str, name: str, points: str = "") -> Cell:
    role = {"schema_version": 3, "grade_id": name, "task": False, "grade": bool(points)}
    role |= {"solution": kind in ("answer", "essay"), "locked": kind in ("locked", "test")}
    role |= {"points": float(points)} if points else {}
    return cell("markdown" if kind == "essay" else "code", text) | {"metadata": {"nbgrader": role}}
