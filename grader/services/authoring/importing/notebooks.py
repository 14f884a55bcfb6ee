"""Imports a source notebook, and tries its tests on its own solution until they hold."""

import re
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile
from pathlib import Path

from grader import languages
from grader.bank.layout import language_of
from grader.languages.masters import CellTest, Master, MasterQuestion
from grader.model.errors import DsdrillError
from grader.model.message import Text, tr
from grader.model.results import Failure, Result
from grader.services import workers
from grader.services.authoring.importing.draft import Draft
from grader.services.authoring.importing.notebook_draft import draft_of, identifier
from grader.services.authoring.importing.saving import staged
from grader.services.authoring.parallel import sandbox_fault
from grader.services.workers import Worker

# What a test may be allowed if the solution fails it, each giving the runner more than the last.
_CONCESSIONS = (
    (),
    ("objects",),
    ("earlier",),
    ("earlier", "objects"),
    ("in_runner",),
    ("earlier", "in_runner"),
)
_MARGIN = 4  # the solution has to fit in its time limits so many times
_MOST_SLOWNESS = 16
_OF_THE_MACHINE = re.compile(r"\b(ImportError|\w*(OS|Permission|FileNotFound|URL|Connection)Error)")


def import_notebook(path: Path, name: str | None = None) -> Draft:
    master = languages.get(language_of("")).read_master(path)
    topic = identifier(name or master.name) or "homework"
    topic = topic if topic[0].isalpha() and language_of(topic) == language_of("") else f"hw_{topic}"
    if not any(question.points for question in master.questions):
        raise DsdrillError(tr("{path}: none of its questions is worth points.", path=path))
    with Worker([path.resolve()] if _has_sandbox(master, topic) else None) as worker:
        trial = _Trial(master, topic, worker)
        for question in [question for question in master.questions if question.tests]:
            trial.settle(question)
        master.notes += (tr("In your solution: {note}", note=note) for note in trial.last_notes)
        master.notes += trial.points_for_nothing()
    master.notes += _remarks(master)
    return draft_of(master, topic, trial.slowness)


def _has_sandbox(master: Master, topic: str) -> bool:
    """Tests are tried where they will be run: with no network, for one."""
    with staged(draft_of(master, topic)) as bank:
        tested = (exercise for exercise in bank.exercises if not exercise.is_manual)
        return any(not sandbox_fault(exercise) for exercise in islice(tested, 1))


class _Trial:
    """Runs the tests of one question after another on the solution."""

    def __init__(self, master: Master, topic: str, worker: Worker) -> None:
        self._master = master
        self._topic = topic
        self._worker = worker
        self._is_slow = False  # the latest run may have failed for lack of time
        self.last_notes: list[Text] = []  # they name the solution's cells that ended in an error
        self.slowness = 1

    def settle(self, question: MasterQuestion) -> None:
        result = self._with_time_enough(question)
        for at, test in enumerate(question.tests):
            if not (failure := _failure(result, test)):
                continue
            usual = dict(test.options)
            _require_packages(result, test)
            for allowed in _CONCESSIONS[1:]:
                is_worth_trying = failure.reason != "timeout" or allowed == ("in_runner",)
                if is_worth_trying and (test.earlier or "earlier" not in allowed):
                    test.options = usual | _options(test, allowed)
                    if not _failure(tried := self._on_solution(question, at + 1), test):
                        break
            else:
                test.options = usual
                self._give_up(question, test, failure, result)
                if not question.tests:
                    return
                continue
            result = tried if at + 1 == len(question.tests) else self._on_solution(question)
        self.last_notes = result.notes

    def points_for_nothing(self) -> Iterator[str]:
        draft = draft_of(self._master, self._topic, self.slowness)
        notebook = draft.settings["notebook"]
        with staged(draft) as bank:
            points = {entry.name: worth for entry, worth in draft.exercises}
            for exercise in (e for e in bank.exercises if not e.is_manual):
                blank = exercise.submission(draft.files[notebook], notebook)
                if (
                    earned := self._worker.run(workers.grade, exercise, blank).score
                    * points[exercise.name]
                ):
                    why = tr("{name}: a blank notebook earns {points:g} points, as it did before.")
                    yield why.format(name=exercise.name, points=round(earned, 2))

    def _with_time_enough(self, question: MasterQuestion) -> Result:
        """The limits are raised only if that helps."""
        usual, first = self.slowness, self._on_solution(question)
        while self._is_slow and self.slowness < _MOST_SLOWNESS:
            self.slowness *= _MARGIN
            if (result := self._on_solution(question)).score > first.score:
                usual, first = self.slowness, result
        self.slowness = usual
        return first

    def _on_solution(self, question: MasterQuestion, count: int | None = None) -> Result:
        """No failure stops the run here: each test is taken to be unproven."""
        earlier = takewhile(lambda other: other is not question, self._master.questions)
        alone = replace(  # so that no other question's files need be written
            question,
            reference="\n".join(one.reference for one in (*earlier, question) if one.tests),
            tests=[replace(test, is_unproven=True) for test in question.tests[:count]],
        )
        master = replace(self._master, questions=[alone])
        with staged(draft_of(master, self._topic, self.slowness / _MARGIN)) as bank:
            (exercise,) = bank.exercises
            solution, began = exercise.submission(exercise.solution.encode()), time.monotonic()
            result = self._worker.run(workers.grade, exercise, solution)
        took_long = time.monotonic() - began > exercise.load_seconds
        may_have_lost_a_cell = took_long and bool(result.notes) and result.status != "passed"
        self._is_slow = may_have_lost_a_cell or _has_timed_out(result)
        return result

    def _give_up(
        self, question: MasterQuestion, test: CellTest, failure: Failure, result: Result
    ) -> None:
        """Nothing is imported that would cost a right answer its points unannounced."""
        said = {"test": test.title, "why": failure.in_short[:400]}
        is_ours = _OF_THE_MACHINE.search(" ".join([failure.in_short, *map(str, result.notes)]))
        if is_ours or failure.reason not in ("wrong", "raised", "not_started"):
            why = tr(
                'The test "{test}" cannot run on your solution here ({why}), so {name} is marked '
                "by hand. Graded code has no network. If it reads a file or an address, put a "
                "copy among the notebook's files, and import again."
            )
            self._master.left_out.append(why.format(**said, name=question.label))
            self._mark_by_hand(question)
        elif self._master.tool == "otter":
            why = tr(
                'Nothing was imported, because your solution fails the test "{test}": {why}\n'
                "otter takes what a test expects from its saved output. Run the whole notebook, "
                "see that its tests pass, and save it."
            )
            raise DsdrillError(why.format(**said))
        else:
            test.is_unproven = True
            why = tr(
                'Your own solution fails the test "{test}": {why}. nbgrader does not check that, '
                "so the test is kept. It may fail right answers too."
            )
            self._master.notes.append(why.format(**said))

    def _mark_by_hand(self, question: MasterQuestion) -> None:
        questions = self._master.questions
        at = next(at for at, other in enumerate(questions) if other is question)
        if following := next((other for other in questions[at + 1 :] if other.tests), None):
            following.reference = f"{question.reference}\n{following.reference}"
        code = "\n\n".join([question.reference, *(test.code for test in question.tests)])
        question.reference, question.tests = f"```python\n{code}\n```", []
        question.without_tests()


def _options(test: CellTest, allowed: tuple[str, ...]) -> dict[str, object]:
    options: dict[str, object] = {name: True for name in allowed if name != "earlier"}
    if "earlier" in allowed:
        options["setup"] = f"{test.options.get('setup', '')}\n{test.earlier}".strip("\n")
    return options


def _failure(result: Result, test: CellTest) -> Failure | None:
    return next(one.failure for one in result.tests if one.name == test.title)


def _has_timed_out(result: Result) -> bool:
    return any(test.failure and test.failure.reason == "timeout" for test in result.tests)


def _require_packages(result: Result, test: CellTest) -> None:
    failure = _failure(result, test)
    if failure and failure.missing_package:
        why = tr(
            "Nothing was imported, because the notebook needs {name}. Install that package where "
            "dsdrill runs or, if it is a file of yours, put it among the notebook's files."
        )
        raise DsdrillError(why.format(name=failure.missing_package))


def _remarks(master: Master) -> Iterator[str]:
    tests = [test for question in master.questions for test in question.tests]
    exposed = {"objects", "in_runner"}
    if beside := [t.title for t in tests if t.asserts_in_runner or t.options.keys() & exposed]:
        yield tr(
            "These tests are compared in the process that runs the student's code, as they were "
            "before, since they need more than its values: {tests}.",
            tests="; ".join(beside),
        )
    if master.grader_files:
        why = tr("Students do not get these files, but their code can read them: {names}.")
        yield why.format(names=", ".join(master.grader_files))
    if free := [question.label for question in master.questions if not question.points]:
        why = tr(
            "These questions are worth 0 points. The assignment file can change that: {names}."
        )
        yield why.format(names=", ".join(free))
