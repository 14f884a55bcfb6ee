"""What every page can rely on from its template engine."""

from types import SimpleNamespace

import pytest

from grader.model.message import message, translations
from grader.model.results import Result
from grader.ui.reports.html import environment_of

TYPED = "<b>\x1b\u202e"


@pytest.mark.parametrize(
    ("template", "name"),
    [
        ("Hello, {{ name }}", TYPED),
        ("Hello, {{ name }}", message("{text}", text=TYPED)),
        ("{% trans %}Hello, {{ name }}{% endtrans %}", TYPED),
        ('{{ _("Hello, %(name)s", name=name) }}', TYPED),
    ],
)
def test_a_users_text_stays_text_in_a_translated_sentence(template, name):
    page = environment_of().from_string(template).render(name=name)
    assert page == r"Hello, &lt;b&gt;\x1b\u202e"


def test_a_page_takes_its_words_from_the_catalogue(monkeypatch):
    catalogue = SimpleNamespace(gettext={"Not started.": "未开始。"}.get)
    monkeypatch.setattr(translations, "_fallback", catalogue)
    page = environment_of().from_string(
        '{% from "parts.html" import verdict %}{{ verdict(result) }}'
    )
    assert "未开始。" in page.render(result=Result(id="a/b", status="not_started", score=0, seed=0))
