"""Finds the id of a mistake from its sentence, which is all that version 0.2.0 stored."""

import ast
from pathlib import Path

from grader.bank import Exercise

# What 0.2.0 said, where no bundled suite says it now.
_IN_NO_SUITE = {
    "Your code keeps state between calls. Look for a mutable default argument, "
    "such as `result=[]`, or a global that is never reset.": "keeps_state",
    "Only the nearest row has a say. Count the votes of all k.": "ignores_k",
    "You compare mean prices, which one dear bottle can sway. Use the median.": "compares_means",
}


def mistake_ids(exercise: Exercise | None) -> dict[str, str]:
    """By sentence. The suite is only read, because running it is slow and could fail."""
    return _IN_NO_SUITE | (_declared_in(exercise.suite_path) if exercise else {})


def _declared_in(suite: Path) -> dict[str, str]:
    try:
        statements = ast.parse(suite.read_bytes()).body
    except (OSError, SyntaxError, ValueError):
        return {}
    constants: dict[str, str] = {}
    ids = {}
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], value):
                constants[name] = _text(value, constants)
            case ast.FunctionDef() | ast.ClassDef():
                for decorator in statement.decorator_list:
                    match decorator:
                        case ast.Call(
                            ast.Name("mistake") | ast.Attribute(_, "mistake"), [text, *_]
                        ):
                            ids[_text(text, constants)] = statement.name
    return ids


def _text(node: ast.expr, constants: dict[str, str]) -> str:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.Name(name):
            return constants.get(name, "")
        case ast.FormattedValue(value):
            return _text(value, constants)
        case ast.JoinedStr(parts):
            return "".join(_text(part, constants) for part in parts)
    return ""
