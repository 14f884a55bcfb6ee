"""Turns a statement, which is plain text with `code` in it, into Markdown that shows the same."""

import re
from itertools import groupby
from textwrap import dedent

# Code and formulas are left as they are. So is a star that begins an item of a list.
_MARKUP = re.compile(
    r"`[^`]+`|\$\$[^$]+\$\$|\$(?=\S)[^$\n]*[^\s$]\$(?!\d)|^ *\* |https?://\S+"
    r"|(?P<plain>[*<$~]|(?<![^\W_])_|_(?![^\W_]))",
    re.MULTILINE,
)


def as_markdown(statement: str) -> str:
    paragraphs = re.split(r"\n\s*\n", statement.strip("\n"))
    blocks = []
    for is_code, group in groupby(paragraphs, key=lambda text: text.startswith(("  ", ">>>"))):
        text = "\n\n".join(group)
        blocks.append(f"```text\n{dedent(text)}\n```" if is_code else escaped(text))
    return "\n\n".join(blocks)


def escaped(text: str) -> str:
    def literal(found: re.Match[str]) -> str:
        if not (mark := found["plain"]):
            return found[0]
        # Jupyter looks for formulas after Markdown's own escapes are gone.
        return {"<": "&lt;", "$": "<span>&#36;</span>"}.get(mark, f"\\{mark}")

    return _MARKUP.sub(literal, text)
