"""Starts an exercise as a small one that already passes `verify`, to be changed bit by bit."""

import builtins
import keyword
import re
import sys
from pathlib import Path
from string import Template

from grader.bank import Bank
from grader.bank.copying import write_files
from grader.bank.exercise import SQL_TOPIC
from grader.model.errors import BankError, DsdrillError

_TEMPLATES = Path(__file__).with_name("templates")
# A function or a file of such a name would hide the real thing from the student's own code.
_TAKEN = {*vars(builtins), *sys.stdlib_module_names, "numpy", "pandas", "scipy", "sklearn"}


def scaffold(root: Path, name: str, group: str, is_sql: bool) -> dict[str, Path]:
    """`group` is the topic, or for SQL the schema. Gives the files to edit, by what they are."""
    _check_names(root, name, group, is_sql)
    kind, topic = ("sql", SQL_TOPIC) if is_sql else ("py", group)
    paths = {
        "stub": f"sql/{name}.sql" if is_sql else f"exercises/{topic}/{name}.py",
        "reference": f"solutions/{topic}/{name}.{kind}",
        "suite": f"tests/hidden/{topic}/test_{name}.py",
        "catalogue": f"sql/schemas/{group}.toml" if is_sql else f"exercises/{topic}/topic.toml",
        **({"schema": f"sql/schemas/{group}.sql"} if is_sql else {}),
    }
    files = {}
    for part, relative in paths.items():
        template = Template((_TEMPLATES / f"{kind}_{part}.txt").read_text(encoding="utf-8"))
        text = template.substitute(name=name, title=name.replace("_", " ").capitalize())
        existing = (root / relative).read_bytes() if (root / relative).exists() else None
        if part == "catalogue":
            files[relative] = (existing or b"position = 1\n") + b"\n" + text.encode("utf-8")
        elif existing is None:
            files[relative] = text.encode("utf-8")
        elif part != "schema":
            raise DsdrillError(f"{root / relative} exists already. Choose another name.")
    write_files(root, files)
    return {part: root / relative for part, relative in paths.items()}


def _check_names(root: Path, name: str, group: str, is_sql: bool) -> None:
    for word in (name, group):
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,79}", word) or keyword.iskeyword(word):
            raise DsdrillError(f"{word!r} will not do as a name. Write one like running_total.")
    if name.startswith("test_"):
        raise DsdrillError("A name cannot start with test_, which marks a suite.")
    if name in _TAKEN and not is_sql:
        raise DsdrillError(f"{name} would hide Python's own {name}. Choose another name.")
    if group == SQL_TOPIC and not is_sql:
        raise DsdrillError("The topic sql is for SQL exercises. Add --sql, or choose another.")
    if name in (group, SQL_TOPIC):
        raise DsdrillError(f"{name} names a topic or schema too. Choose another name.")
    try:
        bank = Bank(root)
    except BankError:  # this is its first
        return
    if name in (*bank.topics, *(exercise.name for exercise in bank.exercises)):
        raise DsdrillError(f"{root} already has an exercise or topic named {name}.")
