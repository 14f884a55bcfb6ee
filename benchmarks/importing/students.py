"""Makes students: right, blank, wrong in one place, and partly done."""

import ast
import copy
import json
from random import Random
from typing import NamedTuple

from python_mutants import mutants

from importing.outline import OtherAnswer
from importing.tools import Notebook


class MadeStudent(NamedTuple):
    answers: dict[int, str]  # by the cell's place in the notebook. The others stay blank
    why_it_differs: str = ""


def make_students(
    solutions: dict[int, str], others: list[OtherAnswer], wrong: int, random: Random
) -> dict[str, MadeStudent]:
    students = {"right": MadeStudent(solutions), "blank": MadeStudent({})}
    changed = [(at, text) for at, code in solutions.items() for _, text in mutants(code)]
    changed = [(at, text) for at, text in changed if _ends(text)]
    for n, (at, text) in enumerate(random.sample(changed, min(wrong, len(changed)))):
        students[f"wrong{n}"] = MadeStudent(solutions | {at: text})
    for n, at in enumerate(solutions if len(solutions) > 1 else ()):
        students[f"partial{n}"] = MadeStudent({k: v for k, v in solutions.items() if k != at})
    if solutions:
        at = random.choice(list(solutions))
        students["syntax"] = MadeStudent(solutions | {at: f"{solutions[at]}\nif x = 1:"})
        students["error"] = MadeStudent(solutions | {at: f"{solutions[at]}\n1 / 0"})
        students["noisy"] = MadeStudent({k: f"%time print({k})\n{v}" for k, v in solutions.items()})
    for n, other in enumerate(others):
        own = {list(solutions)[other.position]: other.text}
        students[f"other{n}"] = MadeStudent(solutions | own, other.why_it_differs)
    return students


def filled_in(given: Notebook, answers: dict[int, str]) -> Notebook:
    notebook = copy.deepcopy(given)
    for at, text in answers.items():
        notebook["cells"][at]["source"] = text
    return notebook


def places_in(released: Notebook, given: Notebook, places: list[int]) -> dict[int, int]:
    """Where each of the original tool's answer cells is in dsdrill's notebook, word for word."""
    texts = [cell["source"].strip() for cell in released["cells"]]
    found, start = {}, 0
    for at in places:
        found[at] = texts.index(given["cells"][at]["source"].strip(), start)
        start = found[at] + 1
    return found


def leaks(master: Notebook, given: Notebook, released: str) -> list[str]:
    """The lines that the original tool keeps from students, but which dsdrill hands out."""
    public = json.dumps(given).replace("\\", "").replace("'", '"')
    handed_out = released.replace("\\", "").replace("'", '"')
    cells = (cell["source"] for cell in master["cells"] if cell["cell_type"] != "raw")
    lines = {line.partition("#")[0].strip() for text in cells for line in text.split("\n")}
    plain = {line.replace("\\", "").replace("'", '"') for line in lines if len(line) > 10}
    squeezed = public.replace(" ", "")
    return sorted(x for x in plain if x in handed_out and x.replace(" ", "") not in squeezed)


def _ends(code: str) -> bool:
    """otter has no time limit."""
    return not any(isinstance(node, ast.While) for node in ast.walk(ast.parse(code)))
