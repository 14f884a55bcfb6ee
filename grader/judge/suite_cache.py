"""Keeps suites loaded between answers, and has the warm parent do once what each runner would."""

from pathlib import Path

from grader import languages
from grader.bank import Exercise
from grader.judge.loaded_suite import LoadedSuite, load_suite
from grader.judge.pytest_session import PytestSession
from grader.runner.host.launcher import Launcher
from grader.runner.protocol import Preload

_SUITES_KEPT = 32


class SuiteCache:
    """The suites that were used last, with the cases and answers that each has remembered."""

    def __init__(self, session: PytestSession, launcher: Launcher) -> None:
        self._session = session
        self._launcher = launcher
        self._suites: dict[tuple[Path, str, int], LoadedSuite] = {}
        self._last: LoadedSuite | None = None
        self._preloaded: tuple[tuple[LoadedSuite, str, int], Preload] | None = None

    def suite(self, exercise: Exercise, seed: int) -> LoadedSuite:
        suite = self._suites.pop(key := (exercise.suite_path, exercise.language, seed), None)
        if suite is None or suite.state.has_changed():
            suite = load_suite(self._session, exercise, seed)
        self._suites[key] = suite
        if len(self._suites) > _SUITES_KEPT:
            del self._suites[next(iter(self._suites))]
        return suite

    def preload(
        self,
        suite: LoadedSuite,
        language: str,
        libraries: list[str],
        is_expected_again: bool = False,
    ) -> None:
        """It pays only from a suite's second answer on."""
        last, self._last = self._last, suite
        if suite is last or is_expected_again:
            key = suite, language, len(cases := suite.cases_made())
            if not self._preloaded or self._preloaded[0] != key:
                self._preloaded = key, languages.get(language).preload(suite.exercise, cases)
            self._launcher.preload(libraries, self._preloaded[1])
