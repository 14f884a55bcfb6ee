"""Statements are drawn as paragraphs, lists and tables, and lose nothing by it."""

import html
import re

import pytest

from grader.ui.web.statements import markdown, prose


def characters(text):
    return re.sub(r"[\s`]", "", text)


def test_every_statement_and_explanation_of_the_bank_keeps_all_its_text(bank):
    changed = []
    for exercise in bank.exercises:
        for text in (exercise.statement, exercise.explained_solution[0]):
            # Marks that become the page's own: bullets, numbers and the rulers of tables.
            plain = re.sub(r"^([-*] |\d\. | *-+( +-+)*$)", "", text, flags=re.MULTILINE)
            drawn = html.unescape(re.sub(r"<[^>]*>", "", prose(text)))
            if characters(drawn) != characters(plain):
                changed.append(exercise.name)
    assert changed == []


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Title\n\nOne\ntwo.", "<p>One two.</p>"),
        ("a*b*c, x**2 + y**2, __init__", "<p>a*b*c, x**2 + y**2, __init__</p>"),
        ("<b>![a](b)</b> `<i>`", "<p>&lt;b&gt;![a](b)&lt;/b&gt; <code>&lt;i&gt;</code></p>"),
        ("- a\n  b\n- c", "<ul> <li>a b</li> <li>c</li> </ul>"),
        ("1. a\n\n   b c\n\n2. d", "<li> <p>a</p> <p>b c</p> </li>"),
        ("So:\n\n  t\n  a  b\n  -  ---\n  1  x y", "<tr><td>1</td><td>x y</td></tr>"),
        ("So:\n\n  `a`   one\n  `bc`  two", "<dt><code>bc</code></dt><dd>two</dd>"),
        ("So:\n\n    >>> f()\n    <3>", '<span class="go">&lt;3&gt;</span>'),
        ("So:\n\n      5\n    ┌─┴─┐\n    0   8", '<pre class="drawing"> 5 ┌─┴─┐ 0 8</pre>'),
    ],
)
def test_each_kind_of_block(text, drawn):
    found = " ".join(prose(text, "Title").split())
    assert drawn in found
    assert "Title" not in found


def test_rows_of_numbers_are_not_taken_for_terms_and_their_meanings():
    drawn = prose("The p-values:\n\n    0.01  0.02  0.03\n    0.04  0.05  0.06")
    assert "0.01  0.02  0.03\n0.04  0.05  0.06" in drawn


def test_a_written_questions_prompt_is_markdown_that_loads_nothing():
    page = markdown("**Q1.** Is $a*b*c < 1$? <img src=x> ![](http://a/b.png) [c](http://a)")
    assert "<strong>Q1.</strong>" in page
    assert "$a*b*c &lt; 1$" in page
    assert "<img" not in page
    assert "<a" not in page
