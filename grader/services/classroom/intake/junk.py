"""What systems and tools leave in a folder, and a person would not look at."""

from collections.abc import Sequence

from grader.services.classroom.intake.entries import DownloadEntry

_NAMES = {
    "__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin",
    "node_modules", "site-packages", "venv",
}  # fmt: skip
_ENDINGS = (".pyc", "~", ":zone.identifier", "-checkpoint.ipynb")
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_PARTS = _ENVIRONMENT_MARKS | {
    "bin", "dlls", "etc", "include", "lib", "lib64", "library", "man", "scripts", "share", "ssl",
    "tools", "cachedir.tag",
}  # fmt: skip


def is_junk(name: str) -> bool:
    name = name.lower()
    is_hidden = name.startswith((".", "~$")) and name.partition("/")[0] != ".."
    return is_hidden or name in _NAMES or name.endswith(_ENDINGS)


def is_environment(entries: Sequence[DownloadEntry]) -> bool:
    return any(entry.name in _ENVIRONMENT_MARKS for entry in entries)


def without_junk(entries: Sequence[DownloadEntry]) -> list[DownloadEntry]:
    """The rest, sorted by name, since a disk lists them in any order."""
    if is_environment(entries):
        # Only its own parts go: `python -m venv .` puts them beside the answers.
        entries = [entry for entry in entries if entry.name.lower() not in _ENVIRONMENT_PARTS]
    return sorted((e for e in entries if not is_junk(e.name)), key=lambda entry: entry.name)
