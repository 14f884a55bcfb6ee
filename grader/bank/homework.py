"""Where a bank keeps the other files of an imported pytest homework.

Each of the three folders has the layout of the homework's own. Together they are that folder.
"""

from pathlib import Path, PurePosixPath

from grader.bank.exercise import Exercise


def homework_folders(topic: str) -> dict[str, Path]:
    """By who may have their files, and relative to the bank."""
    return {
        "given": Path("exercises", topic, "given"),  # students get these
        "withheld": Path("solutions", topic, "helpers"),  # an answer may import these
        "hidden": Path("tests", "hidden", topic, "homework"),
    }


def hidden_folder(exercise: Exercise) -> Path:
    return exercise.root / homework_folders(exercise.topic)["hidden"]


def given_files(exercise: Exercise) -> dict[str, bytes]:
    return _files_in(exercise, "given")


def withheld_files(exercise: Exercise) -> dict[str, bytes]:
    return _files_in(exercise, "withheld")


def hidden_files(exercise: Exercise) -> dict[str, bytes]:
    return _files_in(exercise, "hidden")


def beside_the_stub(exercise: Exercise) -> dict[str, bytes]:
    """The given files as students get them, whose answer is in the top folder."""
    folder = f"{PurePosixPath(exercise.entry.module or '').parent}/"
    return {name.removeprefix(folder): data for name, data in given_files(exercise).items()}


def paths_in(exercise: Exercise, part: str) -> list[Path]:
    if not exercise.entry.module:
        return []
    found = (exercise.root / homework_folders(exercise.topic)[part]).rglob("*")
    return sorted(path for path in found if path.is_file() and path.parent.name != "__pycache__")


def _files_in(exercise: Exercise, part: str) -> dict[str, bytes]:
    folder = exercise.root / homework_folders(exercise.topic)[part]
    paths = paths_in(exercise, part)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
