"""Fills the templates. A page is one file, with no script, and fetches nothing.

Templates mark their text with `{% trans %}` or `_("...")`, whose fields are written `%(name)s`.
"""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.model.escaping import escape_controls_in_lines
from grader.model.message import Message, translations
from grader.model.results import Failure
from grader.services.classroom.sheets.numbers import rounded
from grader.ui.reports.text import clock_time, failure_lines

_FAILURE_WIDTH = 100


def render(template: str, **values: Any) -> bytes:
    return _environment().get_template(f"{template}.html").render(values).encode("utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates"), encoding="utf-8"),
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
        explained=_explained,
        highlighted=_highlighted,
    )
    return environment


def _without_controls(value: object) -> object:
    if isinstance(value, Markup):  # such as a translated sentence, with a user's text in a field
        return Markup(escape_controls_in_lines(str(value)))
    return escape_controls_in_lines(str(value)) if isinstance(value, str | Message) else value


def _explained(failure: Failure) -> str:
    return "\n".join(failure_lines(failure, _FAILURE_WIDTH))


def _highlighted(source: str, language: str) -> Markup:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(language)
    return Markup(highlight(escape_controls_in_lines(source), lexer, HtmlFormatter(nowrap=True)))
