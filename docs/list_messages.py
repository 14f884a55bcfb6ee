"""Writes the template of a translation: python docs/list_messages.py > dsdrill.pot"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click
from babel.messages import Catalog, extract, pofile

import grader
from grader.ui.cli import COMMANDS, dsdrill

METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
OPTIONS = {"**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}}
KEYWORDS = {**extract.DEFAULT_KEYWORDS, "tr": None, "message": None, "trn": (1, 2)}


def help_texts(command: click.Command) -> Iterator[str]:
    for part in command, *command.params:
        for paragraph in re.split(r"\n\s*\n", getattr(part, "help", None) or ""):
            yield " ".join(paragraph.split())
    for subcommand in getattr(command, "commands", {}).values():
        yield from help_texts(subcommand)


def catalogue() -> Catalog:
    found = Catalog(project="dsdrill", version=grader.__version__, fuzzy=False)
    folder = Path(grader.__file__).parent
    for file, line, id, *_ in extract.extract_from_dir(folder, METHODS, OPTIONS, KEYWORDS):
        found.add(id, locations=[(file, line)])
    for command in dsdrill, *(lazy.load() for lazy in COMMANDS.values()):
        for text in filter(None, help_texts(command)):
            found.add(text)
    return found


if __name__ == "__main__":
    pofile.write_po(sys.stdout.buffer, catalogue())
