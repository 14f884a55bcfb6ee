"""Model-written answers, and mechanical disguises, on which the similarity search is measured.

Each file in honest_answers/ holds answers divided by `====`. The first is a pattern for the
textbook answer, with the small choices that independent authors make: `«a¦b»` is a or b, the
earlier the likelier; `«X:a¦b»` also remembers the choice, and `«X»` repeats it.
"""

import ast
import builtins
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random

from grader.bank import Exercise

FOLDER = Path(__file__).parent / "honest_answers"
NAMES = sorted(path.stem for path in FOLDER.glob("*.txt"))

_IDLE_PYTHON = ["unused = 0", "assert True", "flag = False", "print('here')", "steps = [1, 2]"]
_IDLE_SQL = ["1 = 1 AND", "TRUE AND", "2 > 1 AND", "NOT FALSE AND"]


def distinct_answers(exercise: Exercise) -> list[str]:
    return [_in_stub(exercise, answer) for answer in _sections(exercise.name)[1:]]


def textbook_answer(exercise: Exercise, random: Random) -> str:
    pieces = re.split("([«¦»])", _sections(exercise.name)[0].replace("\\n", "\n"))
    return _in_stub(exercise, _choose(_parse(pieces[::-1]), random, {}))


def renamed(exercise: Exercise, source: str, random: Random) -> str:
    """With new names, layout, quotes, letter case and annotations, and without its comments."""
    if exercise.has_schema:
        return _renamed_sql(exercise, source, random)
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own -= {"self", *vars(builtins), *re.findall(r"def (\w+)", exercise.stub)}
    new = {name: f"v{random.randrange(10**6)}" for name in sorted(own)}
    for node in nodes:
        for field in ("id", "arg", "name"):
            if getattr(node, field, None) in new and not isinstance(node, ast.keyword | ast.alias):
                setattr(node, field, new[getattr(node, field)])
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns = ast.Name("object")
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef):
            node.body = node.body[bool(ast.get_docstring(node)) :] or [ast.Pass()]
    return ast.unparse(tree)


def reworked(exercise: Exercise, source: str, random: Random) -> str:
    """Renamed, with its functions in another order, and with two idle lines or conditions."""
    source = renamed(exercise, source, random)
    if exercise.has_schema:
        return re.sub(
            r"(?i)\b(where|having)\b",
            lambda m: f"{m[0]} {random.choice(_IDLE_SQL)}",
            source,
            count=2,
        )
    tree = ast.parse(source)
    functions: list[ast.stmt] = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    tree.body = [node for node in tree.body if node not in functions] + functions[::-1]
    blocks = [
        n.body for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.For | ast.While)
    ]
    for block in random.choices(blocks, k=2):
        block.insert(random.randrange(len(block)), ast.parse(random.choice(_IDLE_PYTHON)).body[0])
    return ast.unparse(tree)


DISGUISES: dict[str, Callable[[Exercise, str, Random], str]] = {
    "verbatim": lambda exercise, source, random: source,
    "renamed": renamed,
    "reworked": reworked,
}


@cache
def _sections(name: str) -> list[str]:
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8").split("====\n")


def _in_stub(exercise: Exercise, answer: str) -> str:
    return exercise.stub.partition("\ndef ")[0] + "\n" + answer


_Options = list[list["str | _Options"]]


def _parse(pieces: list[str]) -> _Options:
    options: _Options = [[]]
    while pieces and (piece := pieces.pop()) != "»":
        if piece == "¦":
            options.append([])
        else:
            options[-1].append(_parse(pieces) if piece == "«" else piece)
    return options


def _choose(options: _Options, random: Random, chosen: dict[str, str]) -> str:
    opening = str(options[0][0])
    if len(options) == 1 and opening in chosen:
        return chosen[opening]
    [option] = random.choices(options, [1 / rank for rank in range(1, len(options) + 1)])
    text = "".join(p if isinstance(p, str) else _choose(p, random, chosen) for p in option)
    if label := re.match("([A-Z]):", opening):
        text = chosen[label[1]] = text.removeprefix(label[0])
    return text


def _renamed_sql(exercise: Exercise, source: str, random: Random) -> str:
    assert exercise.has_schema
    query = re.sub("--.*", "", source)
    aliases = re.findall(r"(?i)\b([a-z]\w*)(?:\.|\s+AS\s+\()", query)
    aliases += re.findall(r"(?i)\bAS\s+(\w+)\b(?!\))", query)
    fixed = re.findall(r"\w+", re.sub("--.*", "", exercise.schema.definition))
    fixed += re.findall(r"`(\w+)`", exercise.stub)
    new = {alias: f"t{random.randrange(10**6)}" for alias in aliases if alias not in fixed}
    query = re.sub(
        r"'[^']*'|\w+", lambda m: m[0] if "'" in m[0] else new.get(m[0], m[0]).swapcase(), query
    )
    return " ".join(query.split()).replace(", ", "\n  , ")
