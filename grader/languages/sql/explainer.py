"""Shows a failed query on the smallest database that it fails on."""

import re
from functools import cached_property

from grader.bank import Exercise
from grader.bank.databases import Database, inserts, reversed_rows
from grader.bank.examples import listed_tables
from grader.judge.context import Attempt, WrongAnswers
from grader.judge.loaded_suite import Run
from grader.judge.subjects import Subject
from grader.languages import Source
from grader.languages.comparators import Exhibits
from grader.languages.display import sql_table
from grader.languages.python.explainer import Explainer
from grader.languages.sql import constraints
from grader.languages.sql.database import open_schema
from grader.languages.sql.shrinking import shrink
from grader.languages.sql.text import code_of, sorts_rows
from grader.model.results import Failure

_CHEAP_TO_REPEAT = {"wrong", "order", "raised", "refused"}


class SqlExplainer(Explainer):
    def __init__(self, exercise: Exercise, source: Source) -> None:
        super().__init__(exercise, source)
        assert exercise.sql_task
        self._schema = open_schema(exercise.sql_task.schema, exercise.sql_task.definition)
        self._source = source.text

    def failed_test(self, run: Run, look_closer: bool = True) -> Failure:
        failure = super().failed_test(run, look_closer=False)
        if failure.reason == "order" and not sorts_rows(self._source):
            failure.explanation = (
                "The rows are right, but without an ORDER BY they may come in any order. "
                "One inside OVER (...) orders only that window."
            )
        return failure

    def at_its_clearest(self, run: Run, failure: Failure, mistake: Subject | None) -> Failure:
        if not isinstance(run.setback, WrongAnswers):
            return failure
        attempt, first_words = self.smallest_counterexample(run, mistake), failure.explanation
        failure, database = self._attempt(attempt, run.setback.standard), database_of(attempt)
        if failure.reason == "raised" and not constraints.size(database):  # whatever the data
            failure.exhibits = [pair for pair in failure.exhibits if pair[0] in ("error", "at")]
        elif failure.reason == "order":
            failure.explanation = first_words
        elif failure.reason == "wrong" and not self._fails(run, reversed_rows(database)):
            failure.explanation = (
                f"{failure.explanation} With the same rows stored in another order it is right, "
                "but a table's rows have no order to rely on."
            ).strip()
        return failure

    def smallest_counterexample(self, run: Run, mistake: Subject | None = None) -> Attempt:
        """A query may have two faults, and a smaller database may show only the other one."""
        assert isinstance(run.setback, WrongAnswers)
        standard = run.setback.standard

        def shows_mistake(attempt: Attempt) -> bool:
            return mistake is None or run.trial.is_wrong(mistake, attempt.case, standard)

        by_size = sorted(run.setback.wrong.values(), key=lambda attempt: len(attempt.case.packed))
        alike = (attempt for attempt in by_size if attempt.fault.reason == run.reason)
        smallest = next(filter(shows_mistake, alike), run.smallest)
        can_go_on = run.reason in _CHEAP_TO_REPEAT

        def still_fails(database: Database) -> bool:
            nonlocal smallest, can_go_on
            attempt = self._fails(run, database) if can_go_on else None
            if attempt is None:
                return False
            can_go_on = attempt.fault.reason in _CHEAP_TO_REPEAT
            if attempt.fault.reason == run.reason and shows_mistake(attempt):
                smallest = attempt
            return smallest is attempt

        def repair(database: Database) -> Database:
            return constraints.without_orphans(database, self._schema.constraints, self._mentioned)

        shrink(database_of(smallest), repair, still_fails)
        return smallest

    def _fails(self, run: Run, database: Database) -> Attempt | None:
        assert isinstance(run.setback, WrongAnswers)
        return run.trial.try_one_more([inserts(database)], run.setback.standard)

    @cached_property
    def _listed(self) -> dict[str, list[str]]:
        return listed_tables(self._exercise.statement)

    @cached_property
    def _learners_words(self) -> set[str]:
        quoted = re.findall(r'"(\w+)"', self._source)
        return {word.casefold() for word in re.findall(r"\w+", code_of(self._source)) + quoted}

    @cached_property
    def _mentioned(self) -> set[str]:
        return self._learners_words.union(*self._listed.values())

    def _inputs(self, attempt: Attempt) -> tuple[list[str], Exhibits]:
        """The tables and columns that the statement lists or the learner names."""
        exhibits: Exhibits = []
        for table, rows in database_of(attempt).items():
            if table in self._listed or table in self._learners_words:
                wanted = self._learners_words.union(self._listed.get(table, ()))
                names = self._schema.columns[table]
                names = [name for name in names if name in wanted] or names
                shown = sql_table(names, [[row.get(name) for name in names] for row in rows])
                exhibits.append((table, shown if rows else "(no rows)"))
        return [], exhibits


def database_of(attempt: Attempt) -> Database:
    database: Database = attempt.case.args[0].database
    return database
