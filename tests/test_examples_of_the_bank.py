"""With no suite to ask, as in a bundle, the examples accept other right answers."""

import re

import pytest

from grader import languages
from grader.judge.declarations import Alternative, variants
from grader.judge.subjects import InProcessSubject
from grader.languages.source import Source

WITH_SEVERAL_RIGHT_ANSWERS = (
    "agglomerative dbscan impute_missing k_fold kmeans merge_tables reshape_table tree_rules"
)


@pytest.mark.parametrize("name", WITH_SEVERAL_RIGHT_ANSWERS.split())
def test_each_alternative_passes_the_examples(judges, bank, name):
    exercise, python = bank.find(name), languages.get("python")
    suite = next(iter(judges.values())).suite(exercise, 0)
    for variant in None, *variants(suite.module, Alternative):
        subject = InProcessSubject(exercise, variant)
        found = python.examples(exercise, subject, python.explainer(exercise, Source("")))
        assert [f.in_short for f in found if f and not f.missing_package] == []


def test_a_statement_declares_the_order_that_its_suite_checks(bank):
    for exercise in filter(lambda exercise: exercise.has_schema, bank.exercises):
        checked = re.findall(r"ordered_by=\[(.*?)\]", exercise.suite_path.read_text("utf-8"))
        declared = re.findall(r"\(ordered by (.*)\)", exercise.statement)
        assert {names.replace('"', "") for names in checked} == set(declared), exercise.id
