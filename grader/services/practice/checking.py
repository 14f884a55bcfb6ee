"""Works out which files `check` means, and grades them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from grader import languages
from grader.bank import Bank, Exercise
from grader.model.errors import DsdrillError, did_you_mean
from grader.model.results import Failure, Result
from grader.model.submission import Submission
from grader.runner.host.launch import open_launcher
from grader.services.practice.workspace import Workspace, is_untouched, read_answer

_SUFFIXES = (".py", ".sql")
_NOTEBOOK = ".ipynb"


class Answer(NamedTuple):
    exercise: Exercise
    data: bytes
    named_alone: bool = True
    path: Path | None = None  # where the learner named a file or folder

    @property
    def is_notebook(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == _NOTEBOOK

    @property
    def submission(self) -> Submission:
        return self.exercise.submission(self.data, self.path.name if self.path else "")


def find_answers(targets: Sequence[str], bank: Bank, folder: Path) -> list[Answer]:
    """The answers that ids, topics and paths name; with none, the whole workspace."""
    if not targets:
        return _in_workspace(bank.exercises, _workspace(folder))
    return [answer for target in targets for answer in _answers_to(target, bank, folder)]


def grade(answers: Sequence[Answer], seed: int, examples_only: bool = False) -> Iterator[Result]:
    started = [a for a in answers if a.named_alone or not is_untouched(a.exercise, a.data)]
    with open_launcher() as launcher:
        if started:
            first = started[0]
            launcher.prepare(languages.libraries(first.exercise, first.submission))
            from grader.judge import Judge  # pytest loads while the runner starts

            judge = Judge(launcher)
        for answer in answers:
            if answer not in started:
                yield Result(id=answer.exercise.id, status="not_started", score=0.0, seed=seed)
            elif examples_only:
                yield judge.run_examples(answer.exercise, answer.submission)
            else:
                yield judge.grade(answer.exercise, answer.submission, seed)


def _answers_to(target: str, bank: Bank, folder: Path) -> list[Answer]:
    path = folder / target
    if path.suffix.lower() == _NOTEBOOK:
        return _in_notebook(path, target, bank)
    if path.suffix.lower() in _SUFFIXES or (path.is_file() and not bank.lookup(target)):
        return [_in_file(path, target, bank)]
    names_part_of_bank = target in bank.topics or bank.lookup(target)
    if path.is_dir() and not (names_part_of_bank and Workspace.around(folder)):
        return _in_folder(path, target, bank)
    exercises = bank.select(target)
    workspace = _workspace(folder)
    if target in bank.topics and not bank.lookup(target):
        return _in_workspace(exercises, workspace)
    (exercise,) = exercises
    return [Answer(exercise, workspace.read(exercise))]


def _workspace(folder: Path) -> Workspace:
    if workspace := Workspace.around(folder):
        return workspace
    raise DsdrillError(
        "There is no workspace here.\n"
        "Go to yours, make one with `dsdrill init DIR`, or give the path of a file."
    )


def _in_workspace(exercises: Sequence[Exercise], workspace: Workspace) -> list[Answer]:
    paths = {exercise: workspace.path(exercise) for exercise in exercises}
    return [
        Answer(
            exercise, read_answer(path) if path.is_file() else exercise.stub.encode("utf-8"), False
        )
        for exercise, path in paths.items()
    ]


def _in_folder(path: Path, target: str, bank: Bank) -> list[Answer]:
    visible = (
        Path(parent, name)
        for parent, names in _walk(path)
        for name in sorted(names)
        if name.lower().endswith((*_SUFFIXES, _NOTEBOOK))
    )
    found = ((_exercise_of(file, bank), file) for file in visible)
    answers = [
        Answer(exercise, read_answer(file), False, file) for exercise, file in found if exercise
    ]
    if not answers:
        raise DsdrillError(f"No file in {target} is named after an exercise.")
    return answers


def _walk(root: Path) -> Iterator[tuple[str, list[str]]]:
    for parent, folders, names in os.walk(root):
        is_environment = "pyvenv.cfg" in names
        folders[:] = sorted(f for f in folders if not (is_environment or f.startswith((".", "__"))))
        yield parent, names


def _in_file(path: Path, target: str, bank: Bank) -> Answer:
    exercise = _exercise_of(path, bank)
    if not path.is_file():
        advice = f" In a workspace, try `dsdrill check {exercise.name}`." if exercise else ""
        raise DsdrillError(f"There is no file {target}.{advice}")
    if exercise is None:
        advice = did_you_mean(path.name, (exercise.filename for exercise in bank.exercises))
        raise DsdrillError(
            f"A file's name must name its exercise, and {path.name} names none.{advice}"
        )
    return Answer(exercise, read_answer(path), path=path)


def _in_notebook(path: Path, target: str, bank: Bank) -> list[Answer]:
    from grader.languages import notebooks

    if not path.is_file():
        raise DsdrillError(f"There is no file {target}.")
    data = notebooks.slim(read_answer(path))
    named = bank.lookup(path.stem)
    found = [named] if named else notebooks.answered(bank.exercises, data)
    if isinstance(found, Failure):
        raise DsdrillError(f"{target}: {found.explanation}")
    if not found:
        raise DsdrillError(
            f"No answer was found in {target}. A notebook must define an exercise's function, "
            "name the exercise in a %%sql cell's comment, or be named after the exercise."
        )
    return [Answer(exercise, data, path=path) for exercise in found]


def _exercise_of(path: Path, bank: Bank) -> Exercise | None:
    exercise = bank.lookup(path.stem)
    names = (exercise.filename, exercise.name + _NOTEBOOK) if exercise else ()
    return exercise if path.name.casefold() in names else None
