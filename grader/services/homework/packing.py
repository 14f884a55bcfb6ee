"""The set-up cell: the judge, the students' bank and its data, packed into one line of text.

dsdrill cannot be installed by name, and a second, simpler checker could disagree with the grade.
"""

import base64
import io
import re
import zipfile
import zlib
from importlib import metadata
from pathlib import Path

import msgspec

from grader import languages
from grader.bank.copying import Files
from grader.languages.notebooks import SET_UP_MARK
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.runner.limits import MB
from grader.services.classroom.assignment import Assignment
from grader.services.homework.checking import CheckSettings, Requirement

MOST_DATA_BYTES = 10 * MB  # once compressed; browsers are slow to open a larger cell
_PACKAGE = Path(__file__).parents[2]
_CARRIED = """
    __init__.py suite.py model/**/*.py bank/**/*.py runner/**/*.py languages/**/*.py judge/**/*.py
    services/__init__.py services/homework/__init__.py services/homework/checking.py
    services/classroom/written_answer.py services/classroom/intake/written_cells.py
    services/classroom/intake/filenames.py
    ui/__init__.py ui/homework/*.py ui/reports/__init__.py ui/reports/terminal.py ui/reports/text.py
"""
_JUDGES_PACKAGES = ("click", "msgspec", "psutil", "pytest", "rich")
_ANY_VERSION = ("numpy", "pandas", "scipy")  # the student's own are used, if there are any
_SET_UP = """# @title {title}
{mark}. {advice}
if __name__ == "__main__":
    def dsdrill_check(packed):
        import base64, io, tempfile, zipfile, zlib
        archive = zipfile.ZipFile(io.BytesIO(zlib.decompress(base64.b64decode(packed))))
        archive.extractall(folder := tempfile.mkdtemp(prefix="dsdrill-homework-"))
        exec(archive.read("lib/grader/ui/homework/kernel.py"), names := {{"FOLDER": folder}})
        return names["set_up"](get_ipython())
    dsdrill_check = dsdrill_check("{packed}")"""


def set_up_code(assignment: Assignment, bank: Files, data_lies_beside: bool) -> str:
    data = {name: content for name, content in bank.items() if name.startswith("data/")}
    if _is_too_large(data):
        if not data_lies_beside:
            why = tr(
                "The data is past the {n} MB, once compressed, that a notebook can carry. Release "
                "a zip with --notebook, in which the data lies beside the notebook."
            )
            raise DsdrillError(why.format(n=MOST_DATA_BYTES // MB))
        bank = {name: content for name, content in bank.items() if name not in data}
    files = {f"bank/{name}": content for name, content in bank.items()}
    files["settings.json"] = msgspec.json.encode(_settings(assignment, bank, list(data)))
    for pattern in _CARRIED.split():
        for path in sorted(_PACKAGE.glob(pattern)):
            files[f"lib/grader/{path.relative_to(_PACKAGE).as_posix()}"] = path.read_bytes()
    return _SET_UP.format(
        title=tr("Set-up: run this cell first"),
        mark=SET_UP_MARK,
        advice=tr("It holds the checks (MIT licence) and the data. Do not edit it."),
        packed=_packed(files),
    )


def _is_too_large(data: Files) -> bool:
    compressor, size = zlib.compressobj(), 0
    for content in data.values():
        for start in range(0, len(content), MB):
            if (
                size := size + len(compressor.compress(content[start : start + MB]))
            ) > MOST_DATA_BYTES:
                return True
    return False


def _settings(assignment: Assignment, bank: Files, data: list[str]) -> CheckSettings:
    used = [languages.get(name) for name in sorted({e.language for e in assignment.tested})]
    versions = {
        found[1]: found[2]
        for line in metadata.requires("dsdrill") or ()
        if (found := re.fullmatch(r"([\w-]+)([^;]*)", line))
    }
    names = [*_JUDGES_PACKAGES, *(name for language in used for name in language.packages)]
    requirements = [Requirement(name, versions[name]) for name in names]
    code = b"\n".join(content for name, content in bank.items() if name.endswith(".py"))
    code += b" numpy" if re.search(rb"\brng\b", code) else b""
    # Whatever the reference takes pandas for, so will most answers.
    code += b" pandas" if any("pandas" in e.solution for e in assignment.tested) else b""
    libraries = [name for name in _ANY_VERSION if name.encode() in code]
    return CheckSettings(
        assignment.limits,
        assignment.dialect,
        [*requirements, *map(Requirement, libraries)],
        metadata.version("pandas") if "pandas" in libraries else "",
        data,
        [language.cell_magic for language in used if language.cell_magic],
    )


def _packed(files: Files) -> str:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:  # compressed as a whole, which is smaller
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return base64.b64encode(zlib.compress(buffer.getvalue())).decode("ascii")
