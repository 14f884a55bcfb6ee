"""Fills the templates. A page is one file, with no script, and fetches nothing."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.model.escaping import escape_controls_in_lines
from grader.model.results import Failure
from grader.services.classroom.sheets.numbers import rounded
from grader.ui.reports.text import clock_time, counted, failure_lines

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
        finalize=lambda value: escape_controls_in_lines(value) if type(value) is str else value,
    )
    environment.filters.update(
        percent="{:.0%}".format,
        points=lambda points: "?" if points is None else rounded(points),
        clock=clock_time,
        counted=counted,
        explained=_explained,
        highlighted=_highlighted,
    )
    return environment


def _explained(failure: Failure) -> str:
    return "\n".join(failure_lines(failure, _FAILURE_WIDTH))


def _highlighted(source: str, exercise_id: str) -> Markup:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name("sql" if exercise_id.startswith("sql/") else "python")
    return Markup(highlight(escape_controls_in_lines(source), lexer, HtmlFormatter(nowrap=True)))
