"""Decides what a sandboxed runner may read: Python, its libraries and nothing else."""

import mimetypes
import os
import sys
import sysconfig
import zoneinfo
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from grader.model.errors import SandboxError
from grader.model.message import tr
from grader.runner import system
from grader.runner.sandbox import Policy

_PACKAGE = Path(__file__).resolve().parents[2]
# `mimetypes` fails if one of its files exists and cannot be read. Every Mac has Apache's.
_OF_THE_SYSTEM = ["/etc/ld.so.cache", "/etc/localtime", *mimetypes.knownfiles, *zoneinfo.TZPATH]
_OF_MACOS = ["/usr/lib", "/System/Library", "/opt/local/lib"]  # the last is MacPorts'


def import_path() -> list[str]:
    """The folders of installed packages. Others on sys.path may be a checkout or a course."""
    return [entry for entry in sys.path if entry and any(Path(entry).glob("*.dist-info"))]


def plan(private: Iterable[Path], folder: Path) -> Policy:
    """`private` stays hidden even if it lies among the libraries. `folder` is ours to fill."""
    if not system.HAS_SANDBOX:
        raise SandboxError(tr("there is none for this system. On Windows, run dsdrill in WSL"))
    standard = Path(sysconfig.get_path("stdlib"))
    packages = [Path(entry) for entry in import_path()]
    compiled = _compiled_libraries()
    named = [standard, *packages, *compiled, *map(Path, _OF_THE_SYSTEM), _PACKAGE / "runner"]
    named += [Path(entry) for entry in sys.path if Path(entry).name == "lib-dynload"]
    named = [path for path in dict.fromkeys(named) if path.exists()]
    # Any other installation of dsdrill holds the same solutions.
    copies = [path / "grader" for path in (standard / "site-packages", *packages)]
    copies += [copy for path in compiled for copy in path.glob("python*/*-packages/grader")]
    hidden = {path.resolve() for path in (*private, _PACKAGE, *copies) if path.exists()}
    roots = list(dict.fromkeys(path.resolve() for path in named))
    readable = list(dict.fromkeys(part for root in roots for part in _without(root, hidden)))
    jail = None
    if sys.platform == "linux" and not _has_landlock():
        from grader.runner.sandbox.jail import build

        jail = str(build(folder / "jail", named, hidden, compiled))
    return Policy(list(map(str, roots)), list(map(str, readable)), jail)


def _without(path: Path, hidden: Collection[Path]) -> Iterator[Path]:
    """The largest parts of `path` that hold nothing hidden."""
    if path in hidden:
        return
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():  # a link works if what it leads to is readable
            yield from _without(child, hidden)


def _compiled_libraries() -> list[Path]:
    """Where an extension module finds the shared libraries that it was built against."""
    folders = [Path(sys.base_prefix, "lib")] if Path(sys.base_prefix) != Path("/usr") else []
    if sys.platform == "darwin":
        return [*folders, *map(Path, _OF_MACOS), *_homebrew_libraries()]
    import psutil

    loaded = (Path(region.path) for region in psutil.Process().memory_maps())
    libc = [path.parent for path in loaded if path.name.startswith(("libc.", "libc-", "ld-musl"))]
    return [*folders, *libc, Path("/lib", libc[0].name), Path("/lib64")] if libc else folders


def _homebrew_libraries() -> Iterator[Path]:
    for prefix in ("/opt/homebrew", "/usr/local"):
        yield from Path(prefix).glob("opt/*/lib")


def _has_landlock() -> bool:
    from grader.runner.sandbox.linux import has_landlock

    if has_landlock():
        return True
    if os.geteuid() != 0:
        raise SandboxError(tr("this kernel does not offer Landlock (Linux 5.13 and later do)"))
    return False
