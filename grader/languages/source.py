"""Turns the bytes of a submitted file into source text."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from grader.model.message import Message, Text, message, tr
from grader.model.results import Failure
from grader.runner import limits
from grader.runner.protocol import Error

_ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "gb18030", "big5hkscs", "cp932", "cp949"),
)
_NOT_ASCII_BEFORE_A_COMMENT = re.compile(r"^(?:(?!#|--).)*?[^\x00-\x7f]", re.MULTILINE)


class HelperFile(NamedTuple):
    """A file that the answer imports, and where its lines lie in the source's text."""

    name: str
    start: int
    stop: int


class Source(Struct, frozen=True):
    """The code of an answer. Its helper files follow it, so that a line's number tells its file."""

    text: str
    places: list[tuple[int, int]] | None = None  # in a notebook: each line's cell and line
    notes: list[Text] = []
    helpers: list[HelperFile] = []
    stopped: dict[int, Error] = {}  # top-level statements that ended an earlier runner, by number
    is_untouched: bool = False  # it is known to be as it was handed out

    @property
    def runnable(self) -> str:
        """The text, without whatever is not run."""
        return self.text

    def without_helpers(self, text: str) -> str:
        """The answer's own file, out of `text` or another form that has the same lines."""
        return "\n".join(text.split("\n")[: self.helpers[0].start - 1]) if self.helpers else text

    def position(self, line: int) -> tuple[int | str | None, int]:
        """The cell or the helper file that a line is in, if any, and its number there."""
        if self.places and 0 < line <= len(self.places):
            return self.places[line - 1]
        if helper := next((file for file in self.helpers if file.start <= line < file.stop), None):
            return helper.name, line - helper.start + 1
        return None, line

    @property
    def own_text(self) -> str:
        """The text, with the lines that are other questions' work left blank."""
        return self.text

    def place(self, filename: str, line: int) -> str:
        part, line = self.position(line)
        if isinstance(part, int):
            return tr("cell {cell}, line {line}", cell=part, line=line)
        return tr("{file}, line {line}", file=part or filename, line=line)


def decode_utf8(data: bytes) -> str:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()


def text_of(data: bytes, decoder: Callable[[bytes], str] = decode_utf8) -> tuple[str, str]:
    """The text, and its encoding if that had to be guessed. What is not text becomes U+FFFD."""
    with suppress(SyntaxError, UnicodeError, LookupError):
        if b"\0" not in data:
            return decoder(data), ""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace").read()
    return text.removeprefix("\ufeff"), encoding


def read_source(
    file: str, data: bytes, decoder: Callable[[bytes], str] = decode_utf8
) -> Source | Failure:
    """The file's text, or the failure that says why there is none."""
    if len(data) > limits.SOURCE_BYTES:
        return unreadable(message("{file} is past the size limit of 1 MB.", file=file))
    text, guessed = text_of(data, decoder)
    if "\0" in text:
        why = message(
            "{file}, line {n}: a null byte is not text. Save the file as plain text, in UTF-8.",
            file=file,
            n=text.count("\n", 0, text.index("\0")) + 1,
        )
        return unreadable(why)
    if guessed and not guessed.startswith("utf-16") and _NOT_ASCII_BEFORE_A_COMMENT.search(text):
        note = message(
            "{file} was read as {encoding}. If its text looks wrong, save it as UTF-8.",
            file=file,
            encoding=guessed,
        )
        return Source(text, notes=[note])
    return Source(text)


def decode(file: str, data: bytes) -> str | Failure:
    source = read_source(file, data)
    return source if isinstance(source, Failure) else source.text


def unreadable(explanation: Message) -> Failure:
    return Failure(reason="syntax", explanation=explanation)
