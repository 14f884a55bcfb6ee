"""Ends an interview and marks it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from grader.bank import Bank, Exercise
from grader.bank.questions import PosedQuestion
from grader.model.errors import StoreError
from grader.model.message import tr
from grader.model.results import Result
from grader.services.interview.records import (
    CODING_SHARE,
    HINT_COST,
    CodingOutcome,
    ConceptOutcome,
    Moment,
    OpenOutcome,
    Scorecard,
)
from grader.services.interview.session import Interview
from grader.services.interview.storage import scorecards
from grader.services.practice import solved_elsewhere
from grader.services.practice.checking import Answer, grade
from grader.services.practice.progress import Progress
from grader.services.practice.workspace import Workspace, read_answer

Grading = Callable[[list[Answer]], Iterable[Result]]


def seen_exercises(bank: Bank, workspace: Workspace) -> set[str]:
    tried: Iterable[str] = ()
    with suppress(StoreError):  # then the files must tell
        tried = Progress(workspace).event_counts()
    each = (one for exercise in bank.exercises for one in exercise.in_each_language)
    touched = (exercise.id for exercise in each if workspace.holds_work(exercise))
    asked = (id for card in scorecards(workspace) for id in card.terms.files)
    return {*tried, *touched, *asked}


def _grade_here(answers: list[Answer]) -> Iterable[Result]:
    return grade(answers, seed=0)


def finish(interview: Interview, bank: Bank, grading: Grading = _grade_here) -> Scorecard:
    exercises, seconds_used = interview.exercises(bank), interview.close()
    interview.restore_deleted()
    terms, timeline, replies = interview.terms, interview.timeline(), interview.replies()
    coding_share = CODING_SHARE if terms.concepts else 1.0
    minutes = sum(exercise.entry.minutes for exercise in exercises)
    spent = _seconds_by_question(timeline)
    coding, solved = [], []
    answers = [interview.as_answer(e, interview.version(e.id), False) for e in exercises]
    results = list(grading(answers))
    for (exercise, saved, *_), last_result in zip(answers, results, strict=True):
        last_save = saved.data
        submission = _better_submission(interview, exercise, last_result.score, grading)
        answer, result = submission or (last_save, last_result)
        if result.status == "passed":
            solved.append((interview.as_answer(exercise, answer), result))
        text = answer.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        kinds = [moment.kind for moment in timeline if moment.question == exercise.id]
        path = interview.paths[exercise.id]
        coding.append(
            CodingOutcome(
                id=exercise.id,
                title=exercise.entry.title,
                weight=coding_share * exercise.entry.minutes / minutes,
                score=max(0.0, round(result.score - HINT_COST * kinds.count("hint"), 9)),
                result=result,
                hints=kinds.count("hint"),
                attempts=kinds.count("submit"),
                seconds=spent[exercise.id],
                statement=exercise.statement,
                answer=exercise.without_statement(text),
                reference=exercise.solution,
                edited_late=path.is_file() and read_answer(path) not in (last_save, b""),
                submitted=interview.last_submissions().get(exercise.id),
                counted="submission" if submission else "last_save",
                last_save_score=last_result.score,
            )
        )
    concepts = [
        ConceptOutcome(
            question=question,
            weight=(1 - coding_share) / len(terms.concepts),
            reply=question.spelled_out(replies[number]) if number in replies else None,
            is_right=number in replies and question.is_right(replies[number]),
            seconds=spent[str(number)],
        )
        for number, question in enumerate(terms.concepts, 1)
    ]
    earned = [one.weight * one.score for one in coding] + [c.weight * c.is_right for c in concepts]
    score = round(sum(earned), 9)
    earlier = [(card.terms.started, card.score) for card in scorecards(interview.workspace)]
    scorecard = Scorecard(
        terms=terms,
        score=score,
        seconds_used=seconds_used,
        coding=coding,
        concepts=concepts,
        timeline=timeline,
        trend=[*earlier, (terms.started, score)],
        to_practise=[*_to_practise(coding, concepts), *_to_mark(terms.open_questions)],
        open_questions=[
            OpenOutcome(question, replies.get(number))
            for number, question in enumerate(terms.open_questions, len(terms.concepts) + 1)
        ],
    )
    if not interview.keep(scorecard):
        kept = scorecards(interview.workspace)
        return next((card for card in kept if card.terms == terms), scorecard)
    _add_to_progress(scorecard, progress := Progress(interview.workspace, interview.clock))
    for passing, result in solved:
        _count_as_solved(interview, passing, result)
    with suppress(StoreError):  # last, since it marks the end of this interview's events
        progress.record(terms.track, "mock", seconds_used / 60)
    return scorecard


def _count_as_solved(interview: Interview, answer: Answer, result: Result) -> None:
    with suppress(StoreError, OSError):  # the scorecard is safe
        progress = Progress(interview.workspace, interview.clock)
        for _ in range(interview.hints_taken(result.id)):  # which bring its review nearer
            progress.record(result.id, "hint")
        progress.record_attempt(result, answer.submission.data)
        solved_elsewhere.keep(interview.workspace, answer.exercise, answer.submission)


def _better_submission(
    interview: Interview, exercise: Exercise, score_to_beat: float, grading: Grading
) -> tuple[bytes, Result] | None:
    """The best submission and its result, if it beats that score when it is graded again."""
    score, versions = interview.best_submission(exercise.id)
    if score <= score_to_beat or not versions:
        return None
    helpers = interview.helpers_of_best_submission(exercise.id)
    results = grading([Answer.of(exercise, v, False).with_files(helpers) for v in versions])
    graded = list(zip(versions, results, strict=True))
    answer, result = next((pair for pair in graded if pair[1].score == score), graded[0])
    return (answer, result) if result.score > score_to_beat else None


def _seconds_by_question(timeline: list[Moment]) -> Counter[str]:
    """The time before each save, run or answer goes to the question that it was for."""
    spent: Counter[str] = Counter()
    previous = 0
    for moment in timeline:
        spent[moment.question] += round(moment.seconds) - previous
        previous = round(moment.seconds)
    return spent


def _to_practise(
    coding: list[CodingOutcome], concepts: list[ConceptOutcome]
) -> Iterator[tuple[str, str]]:
    for outcome in sorted(coding, key=lambda outcome: outcome.score):
        topic, _, name = outcome.id.partition("/")
        if outcome.result.status != "passed":
            yield f"dsdrill show {name}", tr("Solve it without the clock.")
        elif outcome.hints:
            yield f"dsdrill next {topic}", tr("You needed a hint for {name}.", name=name)
    for topic in dict.fromkeys(one.question.topic for one in concepts if not one.is_right):
        yield f"dsdrill quiz {topic}", tr("You missed a concept question here.")


def _to_mark(questions: list[PosedQuestion]) -> Iterator[tuple[str, str]]:
    return (
        (f"dsdrill discuss {one.id}", tr("Mark your answer to this open question."))
        for one in questions
    )


def _add_to_progress(scorecard: Scorecard, progress: Progress) -> None:
    with suppress(StoreError):  # the scorecard is safe, and `progress` will report the damage
        for outcome in scorecard.coding:
            progress.record(outcome.id, "interview", outcome.score, outcome.result)
        for concept in scorecard.concepts:
            if concept.reply is not None:
                progress.record(concept.question.id, "quiz", concept.is_right)
        for asked in scorecard.open_questions:
            if asked.reply:
                earlier = progress.draft(asked.question.id)
                progress.keep_draft(asked.question.id, f"{earlier}\n{asked.reply}".strip())
