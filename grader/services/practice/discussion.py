"""Open questions: which to ask next, and how a learner's own marks are recorded."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from msgspec import Struct

from grader.bank import Bank
from grader.bank.open_questions import OpenQuestion
from grader.model.errors import DsdrillError, did_you_mean
from grader.model.message import tr
from grader.services.practice.progress import Progress
from grader.services.study.syllabus import SYLLABUSES


class OpenQuestionState(NamedTuple):
    """How a learner last marked their own answer to one question."""

    question: OpenQuestion
    score: float | None = None
    due: float | None = None
    is_due: bool = False
    is_ready: bool = True  # a follow-up is once its exercise is solved


class SelfMarks(Struct):
    """A learner's own marks for the follow-ups, or for one kind of case."""

    group: str
    questions: int
    answered: int
    mean: float | None
    due: int


def question_states(
    questions: Iterable[OpenQuestion], progress: Progress
) -> list[OpenQuestionState]:
    scores, cards, now = progress.self_marks(), progress.cards(), progress.clock()
    return [
        OpenQuestionState(question, scores.get(question.id), card.due, card.due <= now)
        if (card := cards.get(question.id))
        else OpenQuestionState(question, is_ready=question.is_case or question.exercise in cards)
        for question in questions
    ]


def select_questions(bank: Bank, targets: Sequence[str]) -> list[OpenQuestion]:
    """A target is `cases`, a kind of case, a case, a topic, an exercise, or a question's id."""
    everything = [*bank.cases, *bank.follow_ups]
    if not everything:
        raise DsdrillError(tr("This bank has no open questions."))
    chosen = (question for target in targets for question in _named(everything, target))
    return list(dict.fromkeys(chosen)) or everything


def in_turn(
    states: Sequence[OpenQuestionState], are_named: bool, track: str | None = None
) -> list[OpenQuestionState]:
    """Those that are due, and then new cases and follow-ups by turns, the most asked first.

    Unless they were named, that leaves out the follow-ups of unsolved exercises, and whatever has
    been answered and is not due. It also leaves out new cases of other kinds than the `track`'s.
    """
    due = sorted((state for state in states if state.is_due), key=lambda state: state.due or 0)
    # Those that were answered keep their turns, or every sitting would begin with the same kind.
    ranked = sorted(states, key=lambda state: (state.due is None, not state.question.often_asked))
    groups: dict[str, list[OpenQuestionState]] = {
        state.question.group: [] for state in states if state.question.is_case
    }
    for state in ranked:
        if state.question.is_case:
            groups[state.question.group].append(state)
    if track and not are_named:
        groups = {
            kind: groups[kind] for kind in groups if kind in SYLLABUSES[track].cases
        } or groups
    follow_ups = [state for state in ranked if state.is_ready and not state.question.is_case]
    turns = _by_turns([follow_ups, _by_turns(groups.values())])
    ready = [state for state in turns if state.due is None]
    known = sorted((s for s in states if s.due and not s.is_due), key=lambda s: s.due or 0)
    rest = [*(state for state in ranked if not state.is_ready), *known] if are_named else []
    return [*due, *ready, *rest]


def record_marks(
    question: OpenQuestion, made: Collection[int], typed: str, progress: Progress
) -> float:
    """`made` has the positions of the points that the learner made. Gives their share."""
    score = sum(at in made for at in range(len(question.points))) / len(question.points)
    progress.record_self_mark(question.id, score, typed.strip())
    return score


def self_marks(bank: Bank, progress: Progress) -> list[SelfMarks]:
    """The follow-ups are counted from the catalogues, since their answers are slow to read."""
    scores, cards, now = progress.self_marks(), progress.cards(), progress.clock()
    groups: dict[str, list[str]] = {}
    for case in bank.cases:
        groups.setdefault(case.group, []).append(case.id)
    groups["follow_ups"] = [
        f"{exercise.id}/{number}"
        for exercise in bank.exercises
        for number, _ in enumerate(exercise.entry.follow_ups, 1)
    ]
    found = []
    for group, ids in groups.items():
        marks = [scores[id] for id in ids if id in scores]
        due = sum(cards[id].due <= now for id in ids if id in cards)
        mean = sum(marks) / len(marks) if marks else None
        found += [SelfMarks(group, len(ids), len(marks), mean, due)] if ids else []
    return found


def _named(questions: list[OpenQuestion], target: str) -> list[OpenQuestion]:
    name = target.casefold().replace("-", "_").replace(" ", "_")
    if found := [question for question in questions if name in _names_of(question)]:
        return found
    known = {known for question in questions for known in _names_of(question) if "/" not in known}
    advice = did_you_mean(name, sorted(known)) or tr(" `dsdrill discuss --list` shows the cases.")
    raise DsdrillError(
        tr("There is no open question on {text}.{advice}", text=target, advice=advice)
    )


def _names_of(question: OpenQuestion) -> set[str]:
    kind = "cases" if question.is_case else "follow_ups"
    own = question.exercise or question.id
    return {kind, question.group, question.id, own, own.partition("/")[2]}


def _by_turns(lists: Iterable[list[OpenQuestionState]]) -> list[OpenQuestionState]:
    return [state for state in chain.from_iterable(zip_longest(*lists)) if state]
