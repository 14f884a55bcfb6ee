"""Finds the id of a mistake from its sentence, which is all that version 0.2.0 stored."""

import ast
import tomllib
from pathlib import Path

from grader.bank import Exercise

_REWORDED = Path(__file__).with_name("reworded_mistakes.toml")


def mistake_ids(exercise: Exercise | None) -> dict[str, str]:
    """By sentence. The suite is only read, because running it is slow and could fail."""
    reworded: dict[str, str] = tomllib.loads(_REWORDED.read_text("utf-8"))
    return reworded | (_declared_in(exercise.suite_path) if exercise else {})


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
