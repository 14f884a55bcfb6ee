"""Describes an exception as data that can leave a runner."""

import re
import traceback
from collections.abc import Collection
from itertools import groupby
from types import ModuleType

from grader.model.errors import close_matches
from grader.model.message import tr
from grader.runner import codec
from grader.runner.protocol import Error

_FRAMES_KEPT = 6
_MESSAGE_KEPT = 1500


class CallFailed(Exception):
    """A call ended in a way that is already described."""

    def __init__(self, error: Error) -> None:
        self.error = error


def describe_error(error: BaseException, filenames: Collection[str]) -> Error:
    if isinstance(error, CallFailed):
        return error.error
    if isinstance(error, codec.TooLarge):
        return Error("too_large")
    frames = collapse(
        [
            (line or 0, frame.f_code.co_name)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in filenames
        ]
    )
    if type(error) is NotImplementedError and not error.args:
        return Error(
            "not_started", tr("Not written yet: it raises NotImplementedError."), frames=frames
        )
    if isinstance(error, MemoryError):
        return Error("memory", frames=frames)
    if isinstance(error, SystemExit):
        return Error("crash", tr("it called exit() instead of returning"), frames=frames)
    try:
        message = printable(str(error))
    except Exception:
        message = ""
    errno = error.errno if isinstance(error, OSError) and type(error.errno) is int else None
    module = str(error.name).partition(".")[0] if isinstance(error, ImportError) else ""
    types = [kind.__name__ for kind in type(error).__mro__]
    undefined = printable(_undefined_name(error))
    return Error("raised", message, types, frames, errno, printable(module), undefined=undefined)


def missing_name(owner: object, name: str, is_module: bool) -> Error:
    text = tr("Your file does not define {name}.", name=name)
    if not is_module:
        text = tr("Your {kind} does not define {name}.", kind=type(owner).__name__, name=name)
    if is_module and _is_a_method_in(vars(owner), name):
        text += tr(" It is inside a class. Move it out, and remove its `self` parameter.")
    elif close := close_matches(name, (n for n in dir(owner) if not n.startswith("_"))):
        text += tr(" Did you misspell it as {names}?", names=close)
    return Error("missing", text, undefined=name if is_module else "")


def _is_a_method_in(namespace: dict[str, object], name: str) -> bool:
    classes = (value for value in namespace.values() if isinstance(value, type))
    return any(c.__module__ == namespace.get("__name__") and name in vars(c) for c in classes)


def _undefined_name(error: BaseException) -> str:
    if isinstance(error, ImportError):
        found = re.match(r"cannot import name '(\w+)'", str(error.msg))
        return found[1] if found else ""
    is_of_module = isinstance(error, AttributeError) and isinstance(error.obj, ModuleType)
    return (
        str(getattr(error, "name", "") or "")
        if is_of_module or isinstance(error, NameError)
        else ""
    )


def collapse(frames: list[tuple[int, str]]) -> list[tuple[int, str, int]]:
    """The innermost frames, with each run of one repeated frame counted."""
    return [(*frame, len(list(run))) for frame, run in groupby(frames)][-_FRAMES_KEPT:]


def printable(message: str) -> str:
    return message[:_MESSAGE_KEPT].encode("utf-8", "backslashreplace").decode("utf-8")
