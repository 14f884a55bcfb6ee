"""Translates text for users with gettext. The English wording is its id."""

import gettext
import os
from pathlib import Path

translations = gettext.translation(
    "dsdrill",
    os.environ.get("DSDRILL_LOCALE_DIR") or Path(__file__).parents[1] / "locale",
    [os.environ.get("DSDRILL_LOCALE") or "C"],
    fallback=True,
)


def tr(id: str, /, **arguments: object) -> str:
    """Translate now, and fill in the `{name}` fields."""
    text = translations.gettext(id)
    return text.format_map(arguments) if arguments else text


def trn(singular: str, plural: str, n: int, /, **arguments: object) -> str:
    """Like `tr`, for a sentence that depends on the number `{n}`."""
    return translations.ngettext(singular, plural, n).format(n=n, **arguments)
