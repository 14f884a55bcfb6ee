"""Sentences as data, so that a stored result can be shown in any language."""

from functools import reduce

from msgspec import Struct

from grader.model.translation import tr, translations, trn

__all__ = ["Message", "Text", "joined", "message", "tr", "translations", "trn"]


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


def joined(*sentences: Text) -> Text:
    first, *rest = [sentence for sentence in sentences if sentence] or [""]
    return reduce(lambda one, two: message("{one} {two}", one=one, two=two), rest, first)
