"""What every page can rely on from its template engine."""

import pytest

from grader.model.message import message
from grader.ui.reports.html import _environment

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
    page = _environment().from_string(template).render(name=name)
    assert page == r"Hello, &lt;b&gt;\x1b\u202e"
