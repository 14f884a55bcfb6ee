"""Writes out the assertions that nbgrader's AUTOTEST lines stand for."""

import hashlib
import io
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec
import yaml
from jinja2 import Template
from msgspec import Struct
from msgspec.structs import replace

from grader.bank.copying import write_files
from grader.languages.masters import Master
from grader.languages.python.imported import stand_ins
from grader.languages.python.imported.code import code_of
from grader.languages.python.imported.masters.cells import MasterCell, fault_in
from grader.languages.python.imported.modules import as_a_kernel
from grader.model.message import tr

_LINE = re.compile(r"(?m)^[ \t]*#(.*?)AUTOTEST(.*)")
_FILENAME = "autotests.yml"


class _Check(Struct):
    test: str
    fail: str


class _Templates(Struct):
    dispatch: str
    normalize: str
    check: str
    templates: dict[str, list[_Check]]
    setup: str = ""
    hash: str = "{{snippet}}"
    success: str = ""


def with_autotests(cells: list[MasterCell], path: Path, master: Master) -> list[MasterCell]:
    """The expected values are the solution's, so this runs the notebook, in a folder of its own."""
    if not (first := next((c for c in cells if c.is_code and _LINE.search(c.text)), None)):
        return cells
    templates, module = _templates(first, path), ModuleType("__main__")
    vars(module).update(stand_ins.KERNEL_NAMES)
    os.environ["MPLBACKEND"] = "Agg"
    with tempfile.TemporaryDirectory(prefix="dsdrill-", ignore_cleanup_errors=True) as folder:
        write_files(Path(folder), {name: file.read_bytes() for name, file in master.files.items()})
        with chdir(folder), as_a_kernel(module), redirect_stdout(io.StringIO()):
            return [
                replace(cell, source="\n".join(_lines(cell, templates, vars(module))))
                if cell.is_code
                else cell
                for cell in cells
            ]


def _templates(cell: MasterCell, notebook: Path) -> _Templates:
    places = [folder / _FILENAME for folder in notebook.parents[:3]]
    if not (path := next((place for place in places if place.is_file()), None)):
        why = tr("AUTOTEST needs {file}, beside the notebook or in the course's folder.")
        raise fault_in(cell, why.format(file=_FILENAME))
    try:
        kernels = yaml.safe_load(path.read_text(encoding="utf-8-sig"))
        return msgspec.convert(kernels.get("python3") or kernels["python"], _Templates)
    except (yaml.YAMLError, msgspec.ValidationError, AttributeError, KeyError) as error:
        raise fault_in(cell, tr("{path} cannot be used: {why}.", path=path, why=error)) from None


def _lines(cell: MasterCell, templates: _Templates, names: dict[str, Any]) -> Iterator[str]:
    pending: list[str] = []
    is_first = True
    for line in cell.text.split("\n"):
        if not (found := _LINE.match(line)):
            pending.append(line)
            yield line
            continue
        _run("\n".join([*pending, templates.setup]), names)
        yield from [templates.setup] if is_first else []
        pending, is_first = [], False
        for snippet in filter(None, map(str.strip, found[2].split(";"))):
            salt = hashlib.sha256(f"{cell.text}{snippet}".encode()).hexdigest()[:6]
            try:
                yield from _assertions(templates, snippet, salt * ("HASHED" in found[1]), names)
            except Exception as error:
                why = tr("your solution fails `AUTOTEST {code}`: {why!r}.", code=snippet, why=error)
                raise fault_in(cell, why) from None
    _run("\n".join(pending), names)
    yield from [] if is_first else [templates.success]


def _assertions(
    templates: _Templates, snippet: str, salt: str, names: dict[str, Any]
) -> Iterator[str]:
    kind = _shown(eval(_filled(templates.dispatch, snippet=snippet), names))
    for check in templates.templates.get(kind) or templates.templates["default"]:
        code = _filled(templates.normalize, snippet=_filled(check.test, snippet=snippet))
        code = _filled(templates.hash, snippet=code, salt=salt) if salt else code
        said = _filled(check.fail, snippet=snippet).replace('"', '\\"')
        yield _filled(templates.check, snippet=code, value=_shown(eval(code, names)), message=said)


def _filled(template: str, **values: str) -> str:
    return str(Template(template).render(**values))


def _shown(value: object) -> str:
    """As a notebook shows it, without the quotes."""
    if isinstance(value, type):
        return f"{value.__module__}.{value.__qualname__}".removeprefix("builtins.")
    return repr(value)[1:-1].replace('"', '\\"') if isinstance(value, str) else repr(value)


def _run(text: str, names: dict[str, Any]) -> None:
    with suppress(Exception, SystemExit):
        exec(compile(code_of(text).tree, "cell", "exec", dont_inherit=True), names)
