"""Works out which files `check` means, and grades them."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from grader import languages
from grader.bank import Bank, Exercise
from grader.bank.layout import MANUAL_SUFFIX, PRIVATE_FOLDERS, SUFFIXES
from grader.model.errors import DsdrillError, did_you_mean
from grader.model.message import tr
from grader.model.results import Failure, Result
from grader.model.submission import NOTEBOOK, Submission
from grader.runner import limits
from grader.runner.host.launch import open_launcher
from grader.services.practice.helper_files import with_helpers_in
from grader.services.practice.workspace import Workspace, is_untouched, read_answer

if TYPE_CHECKING:
    from grader.judge import Judge
    from grader.judge.failures import FailureAnalyser


class Answer(NamedTuple):
    """A learner's submission to an exercise, and how they named it."""

    exercise: Exercise
    submission: Submission
    named_alone: bool = True
    path: Path | None = None  # where the learner named a file or folder

    @classmethod
    def of(
        cls, exercise: Exercise, data: bytes, named_alone: bool = True, path: Path | None = None
    ) -> Self:
        submission = languages.submission(exercise, data, path.name if path else "")
        return cls(exercise.in_language(submission.language), submission, named_alone, path)

    @classmethod
    def in_file(cls, exercise: Exercise, path: Path, named_alone: bool = True) -> Self:
        return cls.of(exercise, read_answer(path), named_alone, path).beside(path)

    def beside(self, path: Path) -> Self:
        """With the files that it imports from the folder of this path."""
        private = [self.exercise.root / name for name in PRIVATE_FOLDERS]
        return self._replace(submission=with_helpers_in(path.parent, self.submission, private))

    def with_files(self, helpers: dict[str, bytes]) -> Self:
        return self._replace(submission=self.submission.with_files(helpers))

    def judged(self, judge: "Judge", seed: int = 0, examples_only: bool = False) -> Result:
        judge.printed_bytes = limits.PRINTED_BYTES_IN_PRACTICE
        if examples_only:
            return judge.run_examples(self.exercise, self.submission)
        return judge.grade(self.exercise, self.submission, seed)

    def illustrated(self, judge: "Judge", examples_only: bool = False) -> Result:
        """The same verdict, with the trees, plots and figures that a screen can draw."""
        from grader.judge.illustrating import add_illustrations

        judge.printed_bytes = limits.PRINTED_BYTES_IN_PRACTICE
        kept: list[FailureAnalyser] = []
        grade = judge.run_examples if examples_only else judge.grade
        result = grade(self.exercise, self.submission, keep=kept.append)
        add_illustrations(judge, self.exercise, self.submission, result, kept)
        return result


def find_answers(targets: Sequence[str], bank: Bank, folder: Path) -> list[Answer]:
    """The answers that ids, topics and paths name; with none, the whole workspace."""
    if not targets:
        return _in_workspace(bank.exercises, _workspace(folder))
    return [answer for target in targets for answer in _answers_to(target, bank, folder)]


@contextmanager
def judge_for(answer: Answer) -> Iterator["Judge"]:
    """One in this process, for a command that ends after it."""
    with open_launcher() as launcher:
        launcher.prepare(languages.libraries(answer.exercise, answer.submission))
        from grader.judge import Judge  # pytest loads while the runner starts

        yield Judge(launcher)


def grade(answers: Sequence[Answer], seed: int, examples_only: bool = False) -> Iterator[Result]:
    started = [
        a for a in answers if a.named_alone or not is_untouched(a.exercise, a.submission.data)
    ]
    with ExitStack() as stack:
        if started:
            judge = stack.enter_context(judge_for(started[0]))
        for answer in answers:
            if answer in started:
                with redirect_stdout(sys.stderr):  # a suite may print
                    result = answer.judged(judge, seed, examples_only)
                yield result
            else:
                yield Result(id=answer.exercise.id, status="not_started", score=0.0, seed=seed)


def _answers_to(target: str, bank: Bank, folder: Path) -> list[Answer]:
    path = folder / target
    if path.suffix.lower() == MANUAL_SUFFIX:
        bank.refuse_manual(path.stem)
    if path.suffix.lower() == NOTEBOOK:
        return _in_notebook(path, target, bank)
    if path.suffix.lower() in SUFFIXES.values() or (path.is_file() and not bank.lookup(target)):
        return [_in_file(path, target, bank, Workspace.around(folder))]
    names_part_of_bank = target in bank.topics or bank.lookup(target)
    if path.is_dir() and not (names_part_of_bank and Workspace.around(folder)):
        return _in_folder(path, target, bank)
    exercises = bank.select(target)
    workspace = _workspace(folder)
    if target in bank.topics and not bank.lookup(target):
        return _in_workspace(exercises, workspace)
    (exercise,) = exercises
    if workspace.notebook:
        return [answer._replace(named_alone=True) for answer in _in_workspace(exercises, workspace)]
    return [_own_answer(workspace.last_worked_on(exercise), workspace)]


def _own_answer(exercise: Exercise, workspace: Workspace) -> Answer:
    return Answer.of(exercise, workspace.read(exercise)).beside(workspace.path(exercise))


def _workspace(folder: Path) -> Workspace:
    if workspace := Workspace.around(folder):
        return workspace
    raise DsdrillError(
        tr(
            "There is no workspace here.\n"
            "Go to yours, make one with `dsdrill init DIR`, or give the path of a file."
        )
    )


def _in_workspace(exercises: Sequence[Exercise], workspace: Workspace) -> list[Answer]:
    if workspace.notebook:
        from grader.languages import notebooks

        _require_file(path := workspace.root / workspace.notebook, workspace.notebook)
        data = notebooks.slim(read_answer(path))
        return [Answer.of(exercise, data, False, path).beside(path) for exercise in exercises]
    paths = {one: workspace.path(one) for one in map(workspace.last_worked_on, exercises)}
    return [
        Answer.of(
            exercise, read_answer(path) if path.is_file() else exercise.stub.encode("utf-8"), False
        ).beside(path)
        for exercise, path in paths.items()
    ]


def _in_folder(path: Path, target: str, bank: Bank) -> list[Answer]:
    answers = [
        Answer.in_file(exercise, file, False)
        for file in _visible_files(path)
        if (exercise := _exercise_of(file, bank))
    ]
    if not answers:
        raise DsdrillError(tr("No file in {folder} is named after an exercise.", folder=target))
    return answers


def _visible_files(root: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(root):
        is_environment = "pyvenv.cfg" in names
        folders[:] = sorted(f for f in folders if not (is_environment or f.startswith((".", "__"))))
        yield from (Path(parent, name) for name in sorted(names))


def _in_file(path: Path, target: str, bank: Bank, workspace: Workspace | None) -> Answer:
    exercise = _exercise_of(path, bank)
    if exercise and not path.is_file():
        if workspace and not workspace.notebook and _is_own_file(target, exercise, workspace):
            return _own_answer(exercise, workspace)
        why = tr("There is no file {file}. In a workspace, try `dsdrill check {name}`.")
        raise DsdrillError(why.format(file=target, name=exercise.name))
    _require_file(path, target)
    if exercise is None and (named := bank.lookup(path.stem)):
        why = tr("{file} cannot answer {name}, which asks for {own}.")
        raise DsdrillError(why.format(file=path.name, name=named.name, own=named.filename))
    if exercise is None:
        advice = did_you_mean(path.name, (exercise.filename for exercise in bank.exercises))
        why = tr("A file's name must name its exercise, and {file} names none.", file=path.name)
        raise DsdrillError(why + advice)
    return Answer.in_file(exercise, path)


def _is_own_file(target: str, exercise: Exercise, workspace: Workspace) -> bool:
    """From any of its folders, a workspace's file goes by its name, or its path from the top."""
    own = workspace.path(exercise).relative_to(workspace.root)
    return Path(target.casefold()) in (own, Path(own.name), Path(exercise.topic, own.name))


def _in_notebook(path: Path, target: str, bank: Bank) -> list[Answer]:
    from grader.languages import notebooks

    _require_file(path, target)
    data = notebooks.slim(read_answer(path))
    named = bank.lookup(path.stem)
    found = [named] if named else notebooks.answered(bank.exercises, data)
    if isinstance(found, Failure):
        raise DsdrillError(f"{target}: {found.explanation}")
    if not found:
        raise DsdrillError(
            tr(
                "No answer was found in {file}. A notebook must define an exercise's function, "
                "name the exercise in a %%sql cell's comment, or be named after the exercise.",
                file=target,
            )
        )
    return [Answer.of(exercise, data, path=path).beside(path) for exercise in found]


def _require_file(path: Path, target: str) -> None:
    if not path.is_file():
        raise DsdrillError(tr("There is no file {file}.", file=target))


def _exercise_of(path: Path, bank: Bank) -> Exercise | None:
    exercise = (found := bank.lookup(path.stem)) and found.for_file(path.name)
    names = (exercise.filename, exercise.name + NOTEBOOK) if exercise else ()
    return exercise if path.name.casefold() in names else None
