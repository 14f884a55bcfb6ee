"""For root on a kernel without Landlock: a mirror of the libraries, for a runner to see as /."""

import os
import shutil
import stat
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

_DEVICES = {"null": (1, 3), "zero": (1, 5), "random": (1, 8), "urandom": (1, 9)}


def build(
    jail: Path, roots: Iterable[Path], hidden: Collection[Path], flat: Collection[Path]
) -> Path:
    """Of the `flat` roots, which hold shared libraries, subfolders are left out."""
    umask = os.umask(0o022)
    try:
        secrets = set(map(str, hidden))
        for root in roots:
            real = root.resolve()
            _mirror(str(real), str(jail), secrets, deep=root not in flat)
            _link_like(root, jail)
        (jail / "dev").mkdir(exist_ok=True)
        for name, number in _DEVICES.items():
            with suppress(PermissionError):  # few answers need them
                os.mknod(jail / "dev" / name, stat.S_IFCHR, os.makedev(*number))
                (jail / "dev" / name).chmod(0o666)
        # scikit-learn looks here for thread pools to limit. Those of a runner are limited already.
        (jail / "proc/self").mkdir(parents=True)
        (jail / "proc/self/maps").touch()
        (jail / "tmp").mkdir(exist_ok=True)
        # So that a path which the judge gives for a file in here is right inside too.
        (link := Path(f"{jail}{jail}")).parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(os.path.relpath(jail, link.parent))
    finally:
        os.umask(umask)
    return jail


def _mirror(path: str, jail: str, hidden: Collection[str], deep: bool) -> None:
    if path in hidden:
        return
    if Path(path).is_file():
        Path(jail + path).parent.mkdir(parents=True, exist_ok=True)
        _add_file(path, jail)
        return
    Path(jail + path).mkdir(parents=True, exist_ok=True)
    with os.scandir(path) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                if deep:
                    _mirror(entry.path, jail, hidden, deep)
            elif entry.path not in hidden:
                _add_file(entry.path, jail)


def _add_file(path: str, jail: str) -> None:
    try:
        os.link(path, jail + path, follow_symlinks=False)
    except FileExistsError:
        pass
    except OSError:  # another file system
        shutil.copy2(path, jail + path, follow_symlinks=False)


def _link_like(path: Path, jail: Path) -> None:
    """Repeat the links on the way to `path`, such as /lib to /usr/lib."""
    for step in (*reversed(path.parents), path):
        if step.is_symlink():
            link = jail / (step.parent.resolve() / step.name).relative_to("/")
            link.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                link.symlink_to(step.resolve())
