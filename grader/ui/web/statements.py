"""Draws a statement, which is plain text wrapped at 80 columns, as paragraphs, lists and tables."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from textwrap import dedent, indent
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from grader.ui.reports.html import environment_of

TEMPLATES = Path(__file__).with_name("templates")
_RULER = re.compile(r" *-+( +-+)*")
_TERM = re.compile(r"(\S.*?) {2,}(?=\S)")
_CODE_OR_TEXT = re.compile(r"^(```.*?^```|.+?)(?:\n\s*\n|\Z)", re.DOTALL | re.MULTILINE)
_LEAD_WORD = re.compile(r"<p>(\w+:)(?= )")  # such as "Rules:" or "Idea:"
_NUMBERED_INDENT = 3


@lru_cache(maxsize=512)
def prose(text: str, title: str = "") -> Markup:
    """Without its first line, if that is the title."""
    first, _, rest = text.partition("\n")
    text = rest if first.strip().casefold() == title.casefold() else text
    blocks, margin = [], 0
    for block in _CODE_OR_TEXT.findall(text.strip("\n")):
        depth = len(block.partition("\n")[0]) - len(dedent(block).partition("\n")[0])
        if not depth:
            margin = _NUMBERED_INDENT if re.search(r"^\d\. ", block, re.MULTILINE) else 0
        if depth > margin or block.lstrip().startswith(">>>"):
            margin = margin if depth > _NUMBERED_INDENT + 1 else 0
            block = indent(f"~~~~\n{dedent(block)}\n~~~~", " " * margin)
        elif re.fullmatch(r"\w+( \d)?", block):
            block = f"### {block}"
        blocks.append(block)
    return Markup(_LEAD_WORD.sub(r"<p><b>\1</b>", _MARKDOWN.render("\n\n".join(blocks))))


@lru_cache(maxsize=64)
def markdown(text: str) -> Markup:
    """An instructor's own Markdown, without HTML, links or images. A formula stays as typed."""
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["image", "link", "autolink"])
    parser.use(
        dollarmath_plugin, renderer=lambda latex, _: escape(f"${latex}$"), allow_labels=False
    )
    parser.add_render_rule("fence", _set_off)
    return Markup(parser.render(text))


def _set_off(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """An indented block is a table, a session at the prompt, a list of terms or a drawing."""
    macros: Any = environment_of(TEMPLATES).get_template("statement.html").module
    text = tokens[at].content.rstrip()
    lines = text.splitlines()
    if text.startswith(">>>"):
        return str(macros.session(text))
    ruler = next((n for n, line in enumerate(lines) if n and _RULER.fullmatch(line)), 0)
    if ruler:
        starts = [found.start() for found in re.finditer("-+", lines[ruler])]
        body = lines[ruler + 1 :]
        remark = body.pop() if body and re.fullmatch(r"\(.*\)", body[-1]) else ""
        header, *rows = (
            [line[start:end].strip() for start, end in pairwise([*starts, None])]
            for line in (lines[ruler - 1], *body)
        )
        return str(macros.table(" ".join(lines[: ruler - 1]), header, rows, remark))
    width = max((found.end() for found in map(_TERM.match, lines) if found), default=0)
    is_aligned = all(line[width - 2 : width] == "  " and line[width:].strip() for line in lines)
    is_grid = all("  " in line[width:].strip() for line in lines)
    is_flush = not any(line.startswith(" ") for line in lines)
    if len(lines) > 1 and width and is_aligned and is_flush and not is_grid:
        return str(macros.terms([(line[:width].strip(), line[width:]) for line in lines]))
    return str(macros.drawing(text))


# No emphasis, since * and _ are arithmetic and names here. No HTML, links or images.
_MARKDOWN = MarkdownIt("zero").enable(["list", "backticks", "fence", "heading", "table"])
_MARKDOWN.add_render_rule("fence", _set_off)
