"""Fills the app's templates, which may also import those of the reports."""

from datetime import datetime
from typing import Any

from grader.languages.source import text_of
from grader.ui.reports.html import environment_of
from grader.ui.web import verdict
from grader.ui.web.chart_layout import lay_out_chart
from grader.ui.web.statements import TEMPLATES, markdown, prose

_TOPIC_NAMES = {
    "knn": "k-NN",
    "sql": "SQL",
    "svm": "SVM",
    "naive_bayes": "Naive Bayes",
    "follow_ups": "Follow-ups",
}

ENVIRONMENT = environment_of(TEMPLATES)
ENVIRONMENT.filters.update(
    verdict.FILTERS,
    markdown=markdown,
    prose=prose,
    chart_layout=lay_out_chart,
    decoded=lambda data: text_of(data)[0],
    moment=lambda at: f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}",
    topic_name=lambda topic: _TOPIC_NAMES.get(topic, topic.replace("_", " ").capitalize()),
)
ENVIRONMENT.tests["ascii"] = str.isascii  # other tags are a name in another language, for search


def load_ahead(is_marking: bool) -> None:
    """What a page would otherwise load on its first visit, the likeliest pages first."""
    own = [name for name in ENVIRONMENT.list_templates() if (TEMPLATES / name).exists()]
    marking = [name for name in own if name.startswith("marking/")]
    marking += ["marks.html", "parts.html", "likeness.html"]
    shared = [name for name in own if name.startswith("verdict")]
    for name in [*marking, *shared] if is_marking else [one for one in own if one not in marking]:
        ENVIRONMENT.get_template(name)
    prose(">>> 1")
    for name in *own, *marking:
        ENVIRONMENT.get_template(name)


def render(template: str, **values: Any) -> str:
    return ENVIRONMENT.get_template(f"{template}.html").render(values)
