"""A round of the quiz: which concept questions it has, and how a reply is marked."""

import random
from collections.abc import Iterable, Mapping, Sequence

from grader.bank import Bank
from grader.bank.questions import PosedQuestion, Question
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.practice.progress import Progress
from grader.services.study.syllabus import syllabus_in

USUAL_COUNT = 10


class QuizRound:
    """The questions that were drawn, and the replies so far.

    With no topics named, it keeps to those of the `track`, if that has any questions.
    """

    def __init__(
        self,
        bank: Bank,
        progress: Progress,
        topics: Iterable[str] = (),
        count: int = USUAL_COUNT,
        seed: int | None = None,
        track: str | None = None,
    ) -> None:
        self.topics = sorted(set(map(bank.find_topic, topics)))
        wanted = self.topics or quiz_topics(bank, track)
        self.track = track if wanted and not self.topics else None
        in_order = (topic for topic in bank.topics if topic in wanted or not wanted)
        pool = [question for topic in in_order for question in bank.questions_on(topic)]
        if not pool:
            raise DsdrillError(tr("This bank has no quiz questions on that."))
        self.questions = draw_round(pool, progress.quiz_answers(), count, random.Random(seed))
        self.replies: list[str] = []
        self.marks: list[bool] = []
        self._progress = progress

    def answer(self, reply: str) -> bool:
        """To the next question. An empty reply is a miss, and an unreadable one is refused."""
        question = self.questions[len(self.marks)]
        is_right = bool(reply) and question.is_right(reply)
        self._progress.record(question.id, "quiz", is_right)
        self.replies.append(reply)
        self.marks.append(is_right)
        return is_right


def quiz_topics(bank: Bank, track: str | None) -> list[str]:
    """Those of a track that have questions."""
    return list(filter(bank.questions_on, syllabus_in(bank, track).weights)) if track else []


def draw_round(
    questions: Sequence[Question], answers: Mapping[str, bool], count: int, rng: random.Random
) -> list[PosedQuestion]:
    """Up to half are those last answered wrongly. New ones follow, and then the longest unasked."""
    by_id = {question.id: question for question in questions}
    asked = [by_id[id] for id in answers if id in by_id]
    missed = [question for question in asked if not answers[question.id]]
    new = [question for question in questions if question.id not in answers]
    rng.shuffle(new)
    known = [question for question in asked if answers[question.id]]
    half = (count + 1) // 2
    chosen = [*missed[:half], *new, *missed[half:], *known][:count]
    rng.shuffle(chosen)
    return [question.pose(rng) for question in chosen]
