"""Fills the templates. A page is one file, with no script, and fetches nothing.

Templates mark their text with `{% trans %}` or `_("...")`, whose fields are written `%(name)s`.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.bank.layout import syntax_of
from grader.model.escaping import escape_controls, escape_controls_in_lines
from grader.model.message import Message, translations
from grader.services.classroom.sheets.numbers import rounded
from grader.ui.reports.text import clock_time, explains_first, printed_exhibit

if TYPE_CHECKING:
    from grader.services.classroom.listings import CodeLine, Listing

_BACKTICKS = re.compile(r"`([^`\n]+)`")
_DEEPEST_INDENT = 24  # that a wrapped line keeps


def render(template: str, **values: Any) -> bytes:
    return environment_of().get_template(f"{template}.html").render(values).encode("utf-8")


@cache
def environment_of(*folders: Path) -> Environment:
    """A template is looked for in these folders, and then among those of the reports."""
    environment = Environment(
        loader=FileSystemLoader([*folders, Path(__file__).with_name("templates")], "utf-8"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_without_controls,
        extensions=["jinja2.ext.i18n"],
    )
    environment.install_gettext_translations(translations, newstyle=True)  # type: ignore[attr-defined]
    environment.filters.update(
        percent="{:.0%}".format,
        points=lambda points: "?" if points is None else rounded(points),
        clock=clock_time,
        count="{:,}".format,
        with_code=_with_code,
        printed=printed_exhibit,
        highlighted_lines=_highlighted_lines,
        highlighted=highlighted,
        numbered=_numbered,
        remembered=_remembered,
        labels=lambda tests: tuple((test.name, test.is_visible) for test in tests),
    )
    environment.tests["explained_first"] = explains_first
    return environment


def _without_controls(value: object) -> object:
    if isinstance(value, Markup):  # such as a translated sentence, with a user's text in a field
        safe = escape_controls_in_lines(text := str(value))
        return value if safe is text else Markup(safe)
    return escape_controls_in_lines(str(value)) if isinstance(value, str | Message) else value


def _with_code(text: object) -> Markup:
    """A sentence, with what it has between backticks set as code."""
    return Markup(_BACKTICKS.sub(r"<code>\1</code>", str(escape(_without_controls(text)))))


# A student's page and the instructor's show the same code, and each question the cells above it.
@lru_cache(maxsize=256)
def highlighted(source: str, language: str) -> Markup:
    """No element spans a line break, so the result may be split into lines."""
    from pygments import highlight

    return Markup(highlight(escape_controls_in_lines(source), *_highlighter(language)))


@cache
def _highlighter(language: str) -> tuple[Any, Any]:
    # From its own module: the package lacks the name while another thread is importing it.
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(syntax_of(language), stripnl=False), HtmlFormatter(nowrap=True)


def _highlighted_lines(code: "Listing") -> list[Markup]:
    """A file or a cell is read whole, since a string may begin in one block and end in the next."""
    before = code.before.split("\n")[:-1]
    parts = [list(before)]
    for at, block in enumerate(code.blocks):
        if at and block.heading:
            parts.append([])
        parts[-1] += (line.text for line in block.lines)
    texts = ("".join(f"{escape_controls(line)}\n" for line in part) for part in parts)
    lines = [line for text in texts for line in highlighted(text, code.language).split("\n")[:-1]]
    return lines[len(before) :]


def _numbered(lines: "Sequence[CodeLine]", texts: Sequence[Markup]) -> Markup:
    """Not a macro, since a class has tens of thousands of lines."""
    parts = []
    for line, text in zip(lines, texts, strict=False):
        tag = "mark" if line.is_marked else "span"
        style = f' style="--indent: {line.indent}ch"' if 0 < line.indent <= _DEEPEST_INDENT else ""
        parts.append(f'<{tag} data-n="{line.number}"{style}>{text}\n</{tag}>')
    return Markup(f"<pre>{''.join(parts)}</pre>")


@lru_cache(maxsize=4096)
def _remembered(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """For a part that is the same on many pages."""
    return macro(*arguments)
