"""The packages that an exercise needs beyond dsdrill's own dependencies."""

import sys
from collections.abc import Iterable

from grader.bank.exercise import Exercise
from grader.model.errors import BankError
from grader.model.message import tr

# The usual packages whose names are not those of their modules.
_PACKAGES = {
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "imblearn": "imbalanced-learn",
    "PIL": "pillow",
    "cv2": "opencv-python",
    "bs4": "beautifulsoup4",
    "gradescope_utils": "gradescope-utils",
}


def missing_packages(exercise: Exercise) -> list[str]:
    if not exercise.entry.requires:
        return []
    from importlib import metadata  # slow to import, and few exercises need it

    return [name for name in exercise.entry.requires if not any(metadata.distributions(name=name))]


def install_command(packages: Iterable[str]) -> str:
    """For the Python that runs dsdrill, which is often not the one that the user works in."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return " ".join([python, "-m pip install", *packages])


def package_of(module: str) -> str:
    top = module.partition(".")[0]
    return _PACKAGES.get(top, top)


def how_to_install(exercise: Exercise, packages: list[str]) -> str:
    return tr(
        "{id} needs {names}, which is not installed where dsdrill runs. Install it with: {command}",
        id=exercise.id,
        names=", ".join(packages),
        command=install_command(packages),
    )


def require_packages(exercise: Exercise) -> None:
    """Without them there can be no verdict, since the reference cannot run either."""
    if packages := missing_packages(exercise):
        raise BankError(how_to_install(exercise, packages))
