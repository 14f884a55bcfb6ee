"""The kinds of mistake that a learner makes in more than one exercise. Only ids are read."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from grader.bank.themes import Theme, Themes
from grader.model.message import tr
from grader.services.practice.coach import ExerciseState
from grader.services.practice.progress import MistakeCount

_FEWEST_EXERCISES = 2


class _About(NamedTuple):
    title: str
    advice: str
    general_causes: str = ""  # their ids. They need nothing from a bank


_ABOUT: dict[Theme, _About] = {
    "missing_values": _About(
        tr("NULLs and missing values"),
        tr("For each column, ask what happens to a row in which it is missing."),
        "when_null when_missing_value null_order missing_for_value value_for_missing "
        "zero_for_missing",
    ),
    "ties": _About(
        tr("Ties"),
        tr("Whenever you rank or pick the best, ask what happens if two values are equal."),
        "when_ties",
    ),
    "boundaries": _About(
        tr("Limits and off-by-one errors"),
        tr("Try a value that lies exactly on the limit, and the first and the last item."),
        "when_at_limit off_by_one one_too_few one_too_many first_missing last_missing shifted",
    ),
    "joins": _About(
        tr("Joins and rows without a match"),
        tr("For each join, decide whether a row without a match should stay."),
        "when_unmatched empty_rows_missing empty_rows_extra",
    ),
    "duplicates": _About(
        tr("Repeated rows and names"),
        tr("After each step, say what one row stands for. Group by a key, and not by a name."),
        "when_duplicates when_several_matches repeated repeats_dropped",
    ),
    "dates": _About(
        tr("Dates and times"),
        tr("Try a time late in the day, a day with no rows, and the end of a year."),
        "when_time_of_day when_same_day when_dates_span time_of_day text_for_date",
    ),
    "order": _About(
        tr("Sorting"),
        tr("Check which order is asked for, and do not assume that the input is sorted."),
        "other_order reversed not_sorted when_unsorted",
    ),
    "changed_input": _About(
        tr("Modifying the input"),
        tr("Copy an argument before you sort it or assign to it."),
        "changes_input returns_argument",
    ),
    "empty_input": _About(
        tr("Empty input and division by zero"),
        tr("Try the smallest input, and ask of each divisor whether it can be 0."),
        "when_empty when_empty_part when_one_item when_none",
    ),
    "divisor": _About(
        tr("n or n - 1"),
        tr("Decide first whether the data is a sample or the whole population."),
    ),
    "precision": _About(
        tr("Floating point and rounding"),
        tr("Do not round on the way, compare floats with a tolerance, and try extreme values."),
        "rounded truncated imprecise when_huge_numbers when_tiny_numbers",
    ),
    "index": _About(
        tr("The index in pandas"),
        tr("Try a frame whose index is shuffled, and check the index of your result."),
        "other_index misaligned when_shuffled_index when_repeated_labels",
    ),
    "leakage": _About(
        tr("Data leakage"),
        tr("Use only what would be known at the time of the prediction."),
    ),
    "seeds": _About(
        tr("Random seeds"),
        tr("Make one generator from the seed, and take every draw from it."),
    ),
    "tails": _About(
        tr("One tail or two"),
        tr("Sketch the distribution, and shade the area that you need."),
    ),
}
GENERAL_CAUSES = {id: theme for theme, one in _ABOUT.items() for id in one.general_causes.split()}


class Habit(Struct):
    """A theme of the mistakes that a learner has made in several exercises."""

    theme: Theme
    title: str
    advice: str
    exercises: dict[str, str]  # each one's latest diagnosis, with the most recent first
    times: int
    practise: str | None  # an unsolved exercise that invites the same mistake


def habits(
    mistakes: Sequence[MistakeCount], themes: Themes, states: Sequence[ExerciseState]
) -> list[Habit]:
    """The one in the most exercises first, and then the most recent."""
    declared = {
        (name, id): theme
        for theme, exercises in themes.items()
        for name, ids in exercises.items()
        for id in ids
    }
    known = {state.exercise.id: state.exercise.name for state in states}
    made: dict[Theme, list[MistakeCount]] = {}
    for one in sorted(mistakes, key=lambda one: -one.last_event):
        if one.mistake and one.exercise in known:
            theme = declared.get((known[one.exercise], one.mistake))
            if theme := theme or GENERAL_CAUSES.get(one.mistake):
                made.setdefault(theme, []).append(one)
    found = []
    for theme, counts in made.items():
        exercises: dict[str, str] = {}
        for one in counts:
            exercises.setdefault(one.exercise, one.diagnosis)
        if len(exercises) >= _FEWEST_EXERCISES:
            title, advice, _ = _ABOUT[theme]
            practise = _to_practise(themes.get(theme, {}), exercises, states)
            times = sum(one.times for one in counts)
            found.append(Habit(theme, title, advice, exercises, times, practise))
    return sorted(found, key=lambda habit: -len(habit.exercises))


def _to_practise(
    inviting: dict[str, list[str]], failed: dict[str, str], states: Sequence[ExerciseState]
) -> str | None:
    """A new one before one that is started, and from a topic in which the mistake was made."""
    topics = {state.exercise.topic for state in states if state.exercise.id in failed}
    unsolved = [s for s in states if s.due is None and s.exercise.name in inviting]
    unsolved.sort(key=lambda state: (state.exercise.topic not in topics, state.status != "new"))
    return unsolved[0].exercise.id if unsolved else None
