"""Advice on the errors that no reading in another dialect can mend."""

from grader.languages.explainer import advice_on_punctuation
from grader.languages.sql.text import code_of
from grader.model.message import Text, message


def advice(source: str, error: str) -> Text:
    if "cannot contain window" in error:
        return message(
            "A window is computed after WHERE and HAVING. Compute it in a subquery, "
            "and filter outside it."
        )
    return advice_on_punctuation(code_of(source))
