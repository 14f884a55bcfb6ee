"""Starts an exercise as a small one that already passes `verify`, to be changed bit by bit."""

import builtins
import keyword
import re
import sys
from pathlib import Path
from string import Template

from grader.bank import Bank
from grader.bank.copying import write_files
from grader.bank.databases import NAME
from grader.bank.layout import SCHEMAS, SQL_TOPIC, database_file, exercise_files, stub_folder
from grader.model.errors import BankError, DsdrillError
from grader.model.message import tr

_TEMPLATES = Path(__file__).with_name("templates")
_WIDTH = 78
# A function or a file of such a name would hide the real thing from the student's own code.
_TAKEN = {*vars(builtins), *sys.stdlib_module_names, "numpy", "pandas", "scipy", "sklearn"}


def scaffold(root: Path, name: str, group: str, language: str) -> dict[str, Path]:
    """`group` is the topic, or for SQL the schema. Gives the files to edit, by what they are."""
    check_names(root, name, group, language)
    kind, words = language, {"name": name, "title": name.replace("_", " ").capitalize()}
    if language == "sql":
        shared = {"catalogue": SCHEMAS / f"{group}.toml", "schema": SCHEMAS / f"{group}.sql"}
        paths = exercise_files(SQL_TOPIC, name) | shared
        if (root / database_file(group)).is_file() and (root / shared["schema"]).is_file():
            definition = (root / shared["schema"]).read_text(encoding="utf-8-sig")
            kind, words = (
                "data",
                words | _tables_in(definition) | {"database": database_file(group)},
            )
    else:
        paths = exercise_files(group, name) | {"catalogue": stub_folder(group) / "topic.toml"}
    files = {}
    for part, relative in paths.items():
        existing = (root / relative).read_bytes() if (root / relative).exists() else None
        if part == "schema" and existing is not None:
            continue
        template = Template((_TEMPLATES / f"{kind}_{part}.txt").read_text(encoding="utf-8"))
        data = template.substitute(words).encode()
        if part == "catalogue":
            files[relative.as_posix()] = (existing or b"position = 1\n") + b"\n" + data
        elif existing is None:
            files[relative.as_posix()] = data
        else:
            raise DsdrillError(
                tr("{path} exists already. Choose another name.", path=root / relative)
            )
    write_files(root, files)
    to_edit = ("stub", "reference") if kind == "data" else paths
    return {part: root / paths[part] for part in to_edit}


def _tables_in(definition: str) -> dict[str, str]:
    """For a statement: the first table's name, and the lines that list them all."""
    tables = re.findall(
        rf"^CREATE TABLE ({NAME}) \((.*?)^\);", definition, re.DOTALL | re.MULTILINE
    )
    lines = []
    for table, body in tables:
        columns = re.findall(rf"^ +(?!PRIMARY KEY|UNIQUE \()({NAME}) ", body, re.MULTILINE)
        lines.append(f"--   {table}(")
        for column in columns:
            if len(lines[-1]) + len(column) > _WIDTH and not lines[-1].endswith("("):
                lines[-1:] = [lines[-1].rstrip(), "--     "]
            lines[-1] += f"{column}, "
        lines[-1] = lines[-1].removesuffix(", ") + ")"
    return {"table": tables[0][0] if tables else "", "tables": "\n".join(lines)}


def check_name(name: str, language: str = "python") -> None:
    _check_spelling(name)
    if name.startswith("test_"):
        raise DsdrillError(tr("A name cannot start with test_, which marks a suite."))
    if name in _TAKEN and language == "python":
        raise DsdrillError(
            tr("{name} would hide Python's own {name}. Choose another name.", name=name)
        )


def _check_spelling(word: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,79}", word) or keyword.iskeyword(word):
        raise DsdrillError(
            tr("{word!r} will not do as a name. Write one like running_total.", word=word)
        )


def check_names(root: Path, name: str, group: str, language: str) -> None:
    check_name(name, language)
    _check_spelling(group)
    if group == SQL_TOPIC and language == "python":
        raise DsdrillError(tr("The topic sql is for SQL exercises. Add --sql, or choose another."))
    if name in (group, SQL_TOPIC):
        raise DsdrillError(
            tr("{name} names a topic or schema too. Choose another name.", name=name)
        )
    try:
        bank = Bank(root, with_manual=True)
    except BankError:  # this is its first
        return
    if name in (*bank.topics, *(exercise.name for exercise in bank.exercises)):
        raise DsdrillError(
            tr("{root} already has an exercise or topic named {name}.", root=root, name=name)
        )
