"""Fills the days until an interview, from the goal and the progress so far.

Nothing is owed for a missed day: what matters most simply moves forward, and the rest drops off.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from grader.bank import Bank
from grader.services.practice import discussion
from grader.services.practice.coach import ExerciseState
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace
from grader.services.study import items
from grader.services.study.goal import StudyGoal, stored_goal
from grader.services.study.items import PlanDay, PlanItem
from grader.services.study.priorities import new_work, weakness
from grader.services.study.syllabus import syllabus_in

DAYS_AHEAD = 3  # enough to know which exercise is next
_REVIEW_SHARE, _DISCUSSION_SHARE = 0.25, 0.2  # of a day, on average
_FIRST_REVIEW = timedelta(2)  # about when FSRS brings back an exercise that was passed
_MOCK_EVERY, _LAST_MOCK = timedelta(7), timedelta(2)
_SHORTEST_MOCK = 20
_QUIZ_EVERY = 2  # days
_TIGHT = 0.6  # of the time left. If covering the core takes more, it comes before all else
_OVERRUN = 1.1
_LOOK_AHEAD = 6  # past an item that is too long for what is left of a day


class StudyPlan(Struct):
    """The days from today until the interview."""

    track: str
    until: date
    minutes: int
    days: list[PlanDay]
    core_topics: list[str]
    uncovered: list[str]  # core topics that there is no time for

    @property
    def next_item(self) -> PlanItem | None:
        """Today's first that is not done."""
        return next((item for day in self.days[:1] for item in day.items if not item.done), None)

    @property
    def exercises(self) -> list[str]:
        """The ids of those to solve or to review, in order."""
        coming = (item for day in self.days for item in day.items if not item.done)
        return [item.id for item in coming if item.kind in ("exercise", "review")]


def current_plan(
    bank: Bank,
    workspace: Workspace,
    progress: Progress,
    states: Sequence[ExerciseState],
    days: int | None = None,
) -> StudyPlan | None:
    """None without a goal, or once its day has passed. `days` cuts the plan short."""
    goal = stored_goal(workspace)
    if goal is None or goal.until < date.fromtimestamp(progress.clock()):
        return None
    return Planner(goal, bank, progress, states).plan(days)


class Planner:
    """Hands out the work, one day after another, as if each day's were then done."""

    def __init__(
        self, goal: StudyGoal, bank: Bank, progress: Progress, states: Sequence[ExerciseState]
    ) -> None:
        self._goal, self._bank, self._progress = goal, bank, progress
        self._today = date.fromtimestamp(progress.clock())
        self._syllabus = syllabus_in(bank, goal.track)
        self._states = {state.exercise.id: state for state in states}
        counts = progress.event_counts()
        self._weak = weakness(states, counts, progress.quiz_answers())
        self._new = new_work(bank, self._syllabus, states, set(counts), self._weak)
        self._reviews = [
            (date.min if state.in_review else date.fromtimestamp(state.due), state.exercise)
            for state in states
            if state.due and state.exercise.topic in self._syllabus.weights
        ]
        midnight = datetime.combine(self._today, time()).timestamp()
        self._done = list(self._done_since(midnight))
        # What is solved today brings no follow-up or quiz until tomorrow, so today's list holds.
        solved_today = progress.solved_since(midnight)
        self._questions = self._open_questions(solved_today)
        self._begun = [
            s.exercise.topic for s in states if s.due and s.exercise.id not in solved_today
        ]
        self._quizzes = Counter(id.partition("/")[0] for id in progress.quiz_answers())
        self._last_mock = date.min
        if at := progress.last_time("interview"):
            self._last_mock = date.fromtimestamp(at)

    def plan(self, most_days: int | None = None) -> StudyPlan:
        goal = self._goal
        count = max((goal.until - self._today).days, 1)  # the interview's own day is left free
        days = [PlanDay(self._today + timedelta(n), []) for n in range(count)][:most_days]
        days[0].items += self._done
        for day in days:
            self._fill(day, (count - (day.date - self._today).days) * goal.minutes)
        left_out = {work.item.topic for work in self._new if work.covers_core}
        core = list(self._syllabus.core)
        uncovered = [topic for topic in core if topic in left_out]
        return StudyPlan(goal.track, goal.until, goal.minutes, days, core, uncovered)

    def _fill(self, day: PlanDay, minutes_left: int) -> None:
        core_minutes = sum(work.item.minutes for work in self._new if work.covers_core)
        is_tight = core_minutes > _TIGHT * minutes_left
        if not is_tight:
            self._add_mock(day)
            self._add_reviews(day, _REVIEW_SHARE)
        extras = [] if is_tight else self._extras(day)
        room = self._goal.minutes * _OVERRUN - sum(item.minutes for item in extras)
        self._add_new_work(day, room)
        day.items += extras
        self._add_reviews(day, 1)  # with whatever time is left
        self._begun += [item.topic for item in day.items if item.kind == "exercise"]

    def _fits(self, day: PlanDay, item: PlanItem, minutes: float) -> bool:
        """A day has at least one item, however long that is."""
        return not day.items or day.minutes + item.minutes <= minutes

    def _add_mock(self, day: PlanDay) -> None:
        goal, since = self._goal, day.date - self._last_mock
        is_weekly = min(since, day.date - goal.started + timedelta(1)) >= _MOCK_EVERY
        is_last = goal.until - day.date <= _LAST_MOCK < since
        is_too_near_the_last = goal.until - day.date <= 2 * _LAST_MOCK
        mock = items.mock_item(goal)
        is_wanted = is_last or (is_weekly and not is_too_near_the_last)
        if is_wanted and goal.minutes >= _SHORTEST_MOCK and self._fits(day, mock, goal.minutes):
            day.items.append(mock)
            self._last_mock = day.date

    def _add_reviews(self, day: PlanDay, share: float) -> None:
        for due in sorted(self._reviews, key=lambda pair: (not pair[1].entry.often_asked, pair[0])):
            spent = sum(item.minutes for item in day.items if item.kind == "review")
            if spent >= share * self._goal.minutes:
                return
            if due[0] <= day.date:
                review = items.review_item(due[1])
                if self._fits(day, review, self._goal.minutes):
                    day.items.append(review)
                    self._reviews.remove(due)

    def _add_new_work(self, day: PlanDay, minutes: float) -> None:
        skipped: list[str] = []  # topics, whose later items must wait too
        for work in list(self._new):
            item = work.item
            if item.topic in skipped or not self._fits(day, item, minutes):
                skipped.append(item.topic)
                if len(skipped) > _LOOK_AHEAD:
                    return
                continue
            day.items.append(item)
            self._new.remove(work)
            if item.kind == "exercise":
                self._reviews.append((day.date + _FIRST_REVIEW, self._states[item.id].exercise))

    def _extras(self, day: PlanDay) -> list[PlanItem]:
        """Open questions and a quiz. On a short day they take turns with the rest."""
        number, extras = (day.date - self._goal.started).days, list[PlanItem]()
        spent = sum(item.minutes for item in day.items if item.kind == "discuss")
        allowance = _DISCUSSION_SHARE * self._goal.minutes
        room = self._goal.minutes * _OVERRUN - day.minutes
        for due, item in [pair for pair in self._questions if pair[0] <= day.date]:
            # A long one waits for its day. Shorter ones must not pass it, or that would never come.
            every = -(-item.minutes // max(round(allowance), 1))
            is_its_day = not spent and number % every == every - 1
            has_room = sum(extra.minutes for extra in extras) + item.minutes <= room
            if not (has_room and (is_its_day or spent + item.minutes <= allowance)):
                break
            extras.append(item)
            spent += item.minutes
            self._questions.remove((due, item))
        wants_quiz = number % _QUIZ_EVERY and all(item.kind != "quiz" for item in day.items)
        topics = sorted(dict.fromkeys(self._begun), key=self._need_of_a_quiz) if wants_quiz else []
        if topic := next(filter(self._bank.questions_on, topics), None):
            quiz = items.quiz_item(topic)
            if sum(extra.minutes for extra in extras) + quiz.minutes <= room:
                extras.append(quiz)
                self._quizzes[quiz.topic] += items.QUIZ_QUESTIONS
        return extras

    def _need_of_a_quiz(self, topic: str) -> float:
        return (1 + self._quizzes[topic]) / (1 + 2 * self._weak.get(topic, 0))

    def _open_questions(self, solved_today: set[str]) -> list[tuple[date, PlanItem]]:
        """Each with the first day on which it may be asked. Those that come back are first."""
        cases = (case for case in self._bank.cases if case.group in self._syllabus.cases)
        follow_ups = (
            one
            for one in self._bank.follow_ups
            if one.group in self._syllabus.weights and one.exercise not in solved_today
        )
        states = discussion.question_states([*cases, *follow_ups], self._progress)
        again = sorted((state for state in states if state.due), key=lambda state: state.due or 0)
        new = (state for state in discussion.in_turn(states, False) if state.due is None)
        return [
            (date.fromtimestamp(due) if due else date.min, items.discuss_item(question))
            for question, _, due, *_ in (*again, *new)
        ]

    def _done_since(self, midnight: float) -> Iterator[PlanItem]:
        """So that today's list stays as it was while it is worked through."""
        events = self._progress.events_since(midnight)
        read = {id for id, kind in events if kind == "lesson"}
        known = {one.id: items.lesson_item(one) for one in self._bank.lessons if one.id in read}
        asked = {id for id, kind in events if kind == "self_marked"}
        questions = (*self._bank.cases, *self._bank.follow_ups) if asked else ()
        known |= {one.id: items.discuss_item(one) for one in questions if one.id in asked}
        answered = sum(kind == "quiz" for _, kind in events)
        done: dict[str, PlanItem] = {}
        for at, (id, kind) in enumerate(events):
            if kind in ("lesson", "self_marked") and id in known:
                done[id] = known[id]
            elif kind == "passed" and id in self._states:
                made = items.review_item if (id, "review") in events[:at] else items.exercise_item
                done[id] = made(self._states[id].exercise)
            elif kind == "quiz" and answered >= items.QUIZ_QUESTIONS:
                done.setdefault(kind, items.quiz_item(id.partition("/")[0]))
            elif kind == "mock":
                minutes = ceil(self._progress.mock_minutes_since(midnight))
                done[kind] = replace(items.mock_item(self._goal), minutes=minutes)
        return (replace(item, done=True) for item in done.values())
