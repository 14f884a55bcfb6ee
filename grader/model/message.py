"""Text for users, which a gettext catalogue can translate. Its English wording is its id."""

import gettext
import os
from functools import reduce
from pathlib import Path

from msgspec import Struct

translations = gettext.translation(
    "dsdrill",
    os.environ.get("DSDRILL_LOCALE_DIR") or Path(__file__).parents[1] / "locale",
    [os.environ.get("DSDRILL_LOCALE") or "C"],
    fallback=True,
)


class Message(Struct, frozen=True):
    """A sentence that is stored as its id and arguments, and translated when it is shown."""

    id: str
    arguments: dict[str, "str | int | float | Message"] = {}

    def __str__(self) -> str:
        return tr(self.id, **self.arguments)

    def __format__(self, spec: str) -> str:
        text = str(self)
        return text[:1].upper() + text[1:] if spec == "capital" else format(text, spec)


Text = str | Message
"""A plain string is somebody else's words, such as a suite's or an exception's."""


def message(id: str, /, **arguments: "str | int | float | Message") -> Message:
    return Message(id, arguments)


def tr(id: str, /, **arguments: object) -> str:
    """Translate now, and fill in the `{name}` fields."""
    text = translations.gettext(id)
    return text.format_map(arguments) if arguments else text


def trn(singular: str, plural: str, n: int, /, **arguments: object) -> str:
    """Like `tr`, for a sentence that depends on the number `{n}`."""
    return translations.ngettext(singular, plural, n).format(n=n, **arguments)


def joined(*sentences: Text) -> Text:
    first, *rest = [sentence for sentence in sentences if sentence] or [""]
    return reduce(lambda one, two: message("{one} {two}", one=one, two=two), rest, first)
