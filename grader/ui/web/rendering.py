"""Fills the app's templates, which may also import those of the reports."""

from pathlib import Path
from typing import Any

from grader.ui.reports.html import environment_of
from grader.ui.web import verdict

ENVIRONMENT = environment_of(Path(__file__).with_name("templates"))
ENVIRONMENT.filters.update(verdict.FILTERS)


def render(template: str, **values: Any) -> str:
    return ENVIRONMENT.get_template(f"{template}.html").render(values)
