"""A student's files as a notebook, for the peers that grade in a Jupyter kernel."""

import json
from pathlib import Path
from typing import Any

from grader.bank import Exercise
from peers.contestant import write

Cell = tuple[str, dict[str, Any]]
"""A code cell's source and metadata."""

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def answer_source(exercise: Exercise, student: Path) -> str:
    text = (student / exercise.filename).read_text(encoding="utf-8")
    return f'{exercise.name} = r"""\n{text}"""' if exercise.has_schema else text


def write_notebook(path: Path, cells: list[Cell]) -> Path:
    unrun: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    notebook = {
        "cells": [
            unrun | {"id": f"cell{number}", "source": source, "metadata": metadata}
            for number, (source, metadata) in enumerate(cells)
        ],
        "metadata": {"kernelspec": _KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return write(path, json.dumps(notebook, indent=1))


def jupyter_variables(home: Path) -> dict[str, str]:
    """Keep the user's own kernels, settings and history out of it."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    return {name: str(home / name.lower()) for name in names}
