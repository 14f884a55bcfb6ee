"""Records whose grade each run has changed, and keeps the grades of every run."""

import re
from datetime import datetime

from grader.services.classroom.batches import bank_digest
from grader.services.classroom.grade_changes import GradeChange, differences
from grader.services.classroom.grade_states import ClassState, recovered_state, state_of
from grader.services.classroom.marking import Grade
from grader.services.classroom.output_folder import HISTORY
from grader.services.classroom.run import GradingRun


class Trail:
    """Compares a run's grades with those of the last run that was finished."""

    def __init__(self, run: GradingRun) -> None:
        self._run, settings, out = run, run.settings, run.options.out
        self.changes: list[GradeChange] = []
        self.earlier_changes = run.store.fact("changes", list[GradeChange]) or []
        stored = run.store.fact("grades", ClassState)
        self._last = stored or recovered_state(run)
        self.is_first = self._last is None
        # By the files too, so that none is written over if the store was lost.
        names = (re.fullmatch(r"\D+-(\d+)\.\w+", path.name) for path in (out / HISTORY).glob("*"))
        self._latest = max([stored.number if stored else 0, *(int(n[1]) for n in names if n)])
        self._files: dict[str, bytes] = {}
        if self._last and not self._latest and (out / "grades.csv").is_file():
            self._latest = 1  # which an earlier release wrote
            self._files[f"{HISTORY}/grades-1.csv"] = (out / "grades.csv").read_bytes()
        self._now = ClassState(
            settings.seed,
            {part.exercise.id: part.points for part in run.assignment.parts},
            {exercise.id: bank_digest(exercise).hex() for exercise in run.assignment.tested},
            repr((settings.limits.seconds, settings.limits.memory_mb, settings.dialect)),
            number=self._latest,
        )

    def add(self, grade: Grade) -> None:
        self._now.grades[grade.student.id] = state_of(grade, self._run)

    def finish(self, grades_csv: bytes) -> dict[str, bytes]:
        """Once every grade has been added. Gives the history's new files, by their paths."""
        last, now, number = self._last, self._now, self._latest + 1
        time = datetime.now().astimezone().isoformat(" ", "seconds")
        for id, state in (last.grades | now.grades).items() if last else ():
            if last and (found := differences(last, now, id)):
                before, after = (
                    s.grades[id].score if id in s.grades else None for s in (last, now)
                )
                causes = list(dict.fromkeys(cause for one in found for cause in one.causes))
                why = "; ".join(one.text for one in found)
                change = GradeChange(number, time, id, state.name, before, after, causes, why)
                self.changes.append(change)
        if self.changes or not last or last.points != now.points:
            now.number, marks = number, self._run.marks
            self._files[f"{HISTORY}/grades-{number}.csv"] = grades_csv
            if marks.lines:
                self._files[f"{HISTORY}/{marks.path.stem}-{number}{marks.path.suffix}"] = marks.data
        return self._files

    def remember(self) -> None:
        """Only once the files are in place, so that a run that fails hides no change."""
        self._run.store.set_facts(grades=self._now, changes=self.changes + self.earlier_changes)
