"""Advice on the errors that no reading in another dialect can mend."""

import re

from grader.languages.explainer import advice_on_punctuation
from grader.languages.sql.text import code_of
from grader.model.message import Text, message

MISPLACED_WINDOW = "cannot contain window"
_OF_MYSQL = r"\b(DATE_FORMAT|TIMESTAMPDIFF|SUBSTRING_INDEX|(DATEDIFF|DATE_SUB)(?!\s*\(''))\s*\("
_OF_POSTGRES = r"::|\b(ILIKE|DATE_TRUNC|TO_CHAR|FILTER|NULLS\s+(FIRST|LAST))\b"


def advice(source: str, error: str) -> Text:
    if MISPLACED_WINDOW in error:
        return message(
            "A window is computed after WHERE and HAVING. Compute it in a subquery, "
            "and filter outside it."
        )
    code = code_of(source)
    if re.search(_OF_MYSQL, code, re.I) and re.search(_OF_POSTGRES, code, re.I):
        return message(
            "The query mixes MySQL's forms with PostgreSQL's. Keep to one. If you name it in a "
            "line such as `-- dialect: mysql`, the error points at what does not belong."
        )
    return advice_on_punctuation(code)
