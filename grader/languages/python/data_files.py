"""Puts the declared data where an answer looks for it, whichever machine it was written on."""

import ast
import builtins
import importlib
import io
import os
import re
import sys
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # a runner does not need the bank
    from grader.bank import Exercise

_ELSEWHERE = re.compile(r"/[^/]+/|~[/\\]|[A-Za-z]:[/\\]|https?://")
_COLAB = re.compile(r"/content(/drive/My ?Drive)?(?=/|$)")


def is_read(exercise: "Exercise", code: str) -> bool:
    """False if there is no data, or the code shows no sign of reading it."""
    if not exercise.entry.data or exercise.runs_whole:
        return bool(exercise.entry.data)
    names = "|".join(re.escape(PurePosixPath(name).name) for name in exercise.entry.data)
    return bool(re.search(rf"""["'/]data["'/\\]|(?:{names})["'?]""", code))


def has_own_paths(exercise: "Exercise", code: str) -> bool:
    """Whether a string in the code begins as a full path or a web address does."""
    if not re.search(rf"""["'](?:/content["']|{_ELSEWHERE.pattern})""", code):
        return False
    solution = exercise.solution if exercise.solution_path.is_file() else ""  # a bundle has none
    return not re.search(r"""["']https?://""", solution)  # the tests may ask for that address


def paths_of(names: Collection[str]) -> dict[str, str]:
    """Each file's name, by the paths that lead to it from an answer's folder."""
    bare = [PurePosixPath(name).name for name in names]
    unique = {short: name for short, name in zip(bare, names, strict=True) if bare.count(short) < 2}
    # An imported homework's files lie in data/<homework>/ as they lay beside its notebook.
    inner = {name.split("/", 2)[2]: name for name in names if name.count("/") > 1}
    return inner | unique | {name: name for name in names}


def lay_out(root: Path, files: Mapping[str, bytes], folder: str) -> Path:
    """Copies, where a workspace has them and beside the answer. Gives the answer's folder."""
    (root / folder).mkdir(parents=True, exist_ok=True)
    places = {root / folder / path: name for path, name in paths_of(files).items()}
    for path, name in (places | {root / name: name for name in files}).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(files[name])
    return root / folder


class DataLocator(ast.NodeTransformer):
    """Turns a path or address from the learner's own machine into that of the copy here."""

    def __init__(self, names: Collection[str], folder: Path) -> None:
        self._paths = sorted(paths_of(names), key=len, reverse=True)
        self._folder = folder

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        if isinstance(text := node.value, str) and "\n" not in text:
            if _ELSEWHERE.match(text) and (copy := self._copy_of(text)):
                node.value = copy
            elif colab := _COLAB.match(text):
                node.value = self._folder.as_posix() + text[colab.end() :]
        return node

    def redirect_open(self) -> None:
        """For a path that is put together as the code runs, and leads nowhere."""
        usual = io.open

        def locating(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
            is_read = isinstance(file, str | os.PathLike) and mode.startswith("r")
            if (
                is_read
                and (copy := self._copy_of(os.fsdecode(file)))
                and not os.access(file, os.R_OK)
            ):
                file = copy
            return usual(file, mode, *args, **kwargs)

        vars(builtins)["open"] = vars(io)["open"] = locating

    def stand_in_for_colab(self) -> None:
        """`files.upload()` gives the data, and `drive.mount()` has nothing to do."""
        bare = [path for path in self._paths if "/" not in path]
        colab, files, drive = (ModuleType(f"google.colab{end}") for end in ("", ".files", ".drive"))
        vars(files)["upload"] = lambda *_, **__: {n: (self._folder / n).read_bytes() for n in bare}
        vars(files)["download"] = vars(drive)["mount"] = lambda *_, **__: None
        vars(colab).update(files=files, drive=drive)
        try:
            google = importlib.import_module("google")
        except ImportError:
            google = sys.modules["google"] = ModuleType("google")
        vars(google)["colab"] = colab
        sys.modules.update({module.__name__: module for module in (colab, files, drive)})

    def _copy_of(self, text: str) -> str | None:
        text = text.replace("\\", "/").partition("?")[0]
        found = next((path for path in self._paths if text.endswith(f"/{path}")), None)
        return found and (self._folder / found).as_posix()


class GivenFileLocator(DataLocator):
    """For imported pytest homework, where a path that a test passes in must be left as it is."""

    def __init__(self, names: Collection[str], folder: Path) -> None:
        data = [name for name in names if not name.endswith(".py")]
        super().__init__(data, folder)
        self._names = paths_of(data)
        self._spelled: set[str] = set()

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        if isinstance(text := node.value, str) and (_ELSEWHERE.match(text) or _COLAB.match(text)):
            self._spelled.add(text.replace("\\", "/").rstrip("/"))
            node.value = self._copy_of(text) or text
        return node

    # What is joined to the end of a folder may look like a full path, and is not one.
    def visit_BinOp(self, node: ast.BinOp) -> ast.BinOp:
        self.visit(node.left)
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.JoinedStr:
        for part in node.values[:1]:
            self.visit(part)
        return node

    def _copy_of(self, text: str) -> str | None:
        text = text.replace("\\", "/").partition("?")[0]
        if not any(f"{text}/".startswith(f"{start.partition('?')[0]}/") for start in self._spelled):
            return None
        found = next((path for path in self._paths if text.endswith(f"/{path}")), None)
        return found and (self._folder / self._names[found]).as_posix()
