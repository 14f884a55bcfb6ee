"""The visible tests as students get them: an excerpt of the suite, and a recording."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import msgspec

from grader.bank import Exercise
from grader.bank.copying import Files, declared_data, files_for_solving, write_files
from grader.judge.loaded_suite import LoadedSuite
from grader.judge.pytest_session import PytestSession
from grader.judge.recordings import RecordedCall, RecordedSubject, Recording, RecordingSubject
from grader.judge.runs import SuiteTest, TestRun
from grader.model.errors import BankError
from grader.model.message import tr
from grader.model.results import ReleasedTests
from grader.runner.limits import Limits
from grader.runner.protocol import Subject


class VisibleSuite(LoadedSuite):
    """A released suite. It runs as the whole suite does, with a recording for a reference."""

    def __init__(self, session: PytestSession, exercise: Exercise, recording: Recording) -> None:
        self.recording = recording
        self.recorded_from: Subject | None = None  # the reference, while the recording is made
        super().__init__(session, exercise.with_visible_suite(), 0)

    @classmethod
    def released_in(cls, session: PytestSession, exercise: Exercise) -> "VisibleSuite | None":
        if not (path := _recording_path(exercise)).is_file():
            return None
        return cls(session, exercise, msgspec.msgpack.decode(path.read_bytes(), type=Recording))

    def run(self, test: SuiteTest, subject: Subject, earlier: Sequence[TestRun] = ()) -> TestRun:
        return self._run(test, subject, earlier)

    def require_points(self, tests: list[SuiteTest]) -> None:
        """The points may all be the hidden tests'."""

    @property
    def forgives_rounding(self) -> bool:
        return self.recording.forgives_rounding

    def _is_marked_to_skip(self, test: SuiteTest) -> bool:
        return test.item.nodeid not in self.recording.tests

    def _reference_for(self, test: SuiteTest) -> Subject:
        calls = self.recording.tests[test.item.nodeid]
        if self.recorded_from:
            return RecordingSubject(self.recorded_from, calls)
        return RecordedSubject(calls)

    def _suite_fault(self, test: SuiteTest, what: str) -> BankError:
        why = tr('The test "{test}" cannot be run here, which is no verdict on the answer: {what}.')
        return BankError(why.format(test=test.name, what=what))


def released_tests(session: PytestSession, exercise: Exercise, limits: Limits) -> ReleasedTests:
    """For a bank that students hold. They are first shown to act as the suite's own tests do."""
    if exercise.entry.module:  # its tests are not in the suite's own file
        return ReleasedTests()
    if not any(b"visible" in path.read_bytes() for path in _sources(exercise)):
        return ReleasedTests()
    suite = LoadedSuite(session, exercise, 0)
    calls = _calls_of_visible_tests(suite)
    if not calls:
        return ReleasedTests()
    recording = Recording({id: [] for id in calls}, suite.forgives_rounding, limits)
    with tempfile.TemporaryDirectory() as folder:
        try:
            files = _excerpt(suite, calls)
            cells = {test.item.nodeid for test in suite.tests if test.is_cell}
            calls_to_repeat = {id: made for id, made in calls.items() if id not in cells}
            given = files_for_solving(exercise) | declared_data(exercise)
            write_files(root := Path(folder).resolve(), files | given)
            copy = exercise.within(root)
            for reference in (suite.subject(None), None):  # to record, then to try the recording
                visible = VisibleSuite(session, copy, recording)
                visible.recorded_from = reference
                _require_the_same(visible, suite.subject(None), calls_to_repeat)
        except BankError as error:
            why = tr("{id}: its visible tests cannot be given to students: {why}")
            raise BankError(why.format(id=exercise.id, why=str(error).rstrip(".") + ".")) from None
    name = _recording_path(exercise).relative_to(exercise.root).as_posix()
    recorded = {call.name for made in recording.tests.values() for call in made}
    values = [variable for variable in exercise.variables if variable in recorded]
    return ReleasedTests(files | {name: msgspec.msgpack.encode(recording)}, len(calls), values)


def _sources(exercise: Exercise) -> list[Path]:
    """To spare loading a suite that cannot have a visible test. A helper may hold the mark."""
    beside = exercise.suite_path.parent.rglob("*.py")
    return [exercise.suite_path, *(path for path in beside if not path.name.startswith("test_"))]


def _recording_path(exercise: Exercise) -> Path:
    return exercise.with_visible_suite().suite_path.with_suffix(".recording")


def _calls_of_visible_tests(suite: LoadedSuite) -> dict[str, list[RecordedCall]]:
    """Those that each makes on a right answer."""
    made: dict[str, list[RecordedCall]] = {}
    for test in suite.tests:
        calls: list[RecordedCall] = []
        if test.is_visible and test.is_cell:  # it asks nothing of the reference
            made[test.item.nodeid] = []
        elif test.is_visible:
            run = suite.run(test, RecordingSubject(suite.subject(None), calls))
            made |= {} if run.is_skipped else {test.item.nodeid: calls}
    return made


def _excerpt(suite: LoadedSuite, visible: dict[str, list[RecordedCall]]) -> Files:
    from grader.judge.excerpts import excerpt

    def name_of(test: SuiteTest) -> str:
        return ".".join(test.item.nodeid.partition("[")[0].split("::")[1:])

    names = {name_of(test) for test in suite.tests if test.item.nodeid in visible}
    for test in suite.tests:
        if name_of(test) in names and not test.is_visible:
            why = tr("only some cases of {name} are visible. Give those a test of their own")
            raise BankError(why.format(name=name_of(test)))
        if test.is_visible and test.checks_precision:
            why = tr("{name} uses `precise`, which looks back on hidden tests. Leave it hidden")
            raise BankError(why.format(name=name_of(test)))
    exercise = suite.exercise
    hidden = exercise.suite_path.parents[1]
    folder = exercise.with_visible_suite().suite_path.parents[1].relative_to(exercise.root)
    return {
        (folder / path.relative_to(hidden)).as_posix(): text.encode("utf-8")
        for path, text in excerpt(exercise, names).items()
    }


def _require_the_same(
    visible: VisibleSuite, right: Subject, expected: dict[str, list[RecordedCall]]
) -> None:
    advice = tr(
        "A visible test can read only the declared data, and must not depend on a hidden test"
    )
    tests = {test.item.nodeid: test for test in visible.tests}
    for id, wanted in expected.items():
        calls: list[RecordedCall] = []
        try:
            passes = id in tests and visible.run(tests[id], RecordingSubject(right, calls)).passed
        except BankError as error:
            raise BankError(f"{error} {advice}") from None
        is_same = len(calls) == len(wanted) and all(map(RecordedCall.is_like, calls, wanted))
        if not (passes and is_same):
            why = tr("{name} does not act the same without the rest of the suite. {advice}")
            raise BankError(why.format(name=id.partition("::")[2], advice=advice))
