"""A bank: a folder of exercises, described by a catalogue for each topic or SQL schema."""

import glob
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from grader.bank import layout
from grader.bank.exercise import Entry, Exercise
from grader.bank.reading import read_toml
from grader.bank.terms import english_for
from grader.model.errors import BankError, DsdrillError, did_you_mean
from grader.model.message import tr
from grader.model.results import Suggestion

if TYPE_CHECKING:
    from grader.bank.lessons import Lesson
    from grader.bank.open_questions import OpenQuestion
    from grader.bank.questions import Question
    from grader.bank.themes import Themes


class _Catalogue(msgspec.Struct, forbid_unknown_fields=True):
    position: int
    exercise: list[Entry]
    banned: tuple[str, ...] = ()
    allowed: tuple[str, ...] | None = None
    data: tuple[str, ...] = ()
    pandas: bool | None = None

    def with_rules(self, entry: Entry) -> Entry:
        """An exercise adds to its topic's bans and data, and may replace its topic's packages."""
        allowed = self.allowed if entry.allowed is None else entry.allowed
        data = tuple(dict.fromkeys(self.data + entry.data))
        pandas = self.pandas if entry.pandas is None else entry.pandas
        banned = self.banned + entry.banned
        return replace(entry, banned=banned, allowed=allowed, data=data, pandas=pandas)


class _Topic(NamedTuple):
    position: int
    exercises: list[Exercise]
    manual: list[Exercise]


class Bank:
    """A folder of exercises and concept questions."""

    def __init__(
        self, root: Path | None = None, dialect: str = "", with_manual: bool = False
    ) -> None:
        """The bank at `root`, or else the one that comes with dsdrill.

        Questions marked by hand count among its exercises only `with_manual`, since practice and
        interviews need a verdict.
        """
        self._with_manual = with_manual
        self.root = (root or _bundled_root()).resolve()
        self.dialect = dialect  # of the learner's queries that name none
        self.is_bundled = root is None or self.root == _bundled_root().resolve()
        self._catalogues = layout.catalogue_paths(self.root)
        self.topics = sorted(self._catalogues)
        if not self.topics:
            raise BankError(
                tr("{root} is not a bank: it has no exercises/<topic>/topic.toml.", root=self.root)
            )
        self._read_topics: dict[str, _Topic] = {}
        self._read_quizzes: dict[str, list[Question]] = {}

    @cached_property
    def exercises(self) -> list[Exercise]:
        """All of them, in the order in which they are best learned."""
        topics = sorted(map(self._topic, self.topics), key=lambda topic: topic.position)
        found = [exercise for topic in topics for exercise in topic.exercises]
        if not found and self.manual_questions:
            raise DsdrillError(
                tr("Every question here is marked by hand, so none has tests to run.")
            )
        return found

    def with_manual(self) -> "Bank":
        return Bank(self.root, self.dialect, with_manual=True)

    @cached_property
    def manual_questions(self) -> list[Exercise]:
        """Those that are marked by hand, whether or not they count among the exercises."""
        return [question for topic in self.topics for question in self._topic(topic).manual]

    @cached_property
    def questions(self) -> "list[Question]":
        return [question for topic in self.topics for question in self.questions_on(topic)]

    def questions_on(self, topic: str) -> "list[Question]":
        from grader.bank.questions import Question

        if topic not in self._read_quizzes:
            path = self.root / layout.stub_folder(topic) / "quiz.toml"
            file = read_toml(path, dict[str, list[Question]]) if path.is_file() else {}
            self._read_quizzes[topic] = [replace(q, topic=topic) for q in file.get("question", [])]
        return self._read_quizzes[topic]

    @cached_property
    def lessons(self) -> "list[Lesson]":
        """Those of no topic first, and then in the order of the topics."""
        from grader.bank.lessons import Lesson

        order = ["", *sorted(self.topics, key=lambda topic: self._topic(topic).position)]
        found = [Lesson(path, self.topics) for path in (self.root / layout.LESSONS).glob("*.md")]
        return sorted(found, key=lambda lesson: (order.index(lesson.topic), lesson.name))

    @cached_property
    def cases(self) -> "list[OpenQuestion]":
        from grader.bank.open_questions import read_cases

        return read_cases(self)

    @cached_property
    def follow_ups(self) -> "list[OpenQuestion]":
        """Those that have a model answer."""
        from grader.bank.open_questions import read_follow_ups

        return read_follow_ups(self)

    @cached_property
    def themes(self) -> "Themes":
        from grader.bank.themes import Themes

        path = self.root / layout.THEMES
        return read_toml(path, Themes) if path.is_file() else {}

    def lookup(self, text: str) -> Exercise | None:
        """The exercise with this id or bare name."""
        topic, _, name = text.casefold().replace("\\", "/").rpartition("/")
        if not name.isidentifier() or len(name) > 100:
            return None
        # The stub's place tells which catalogue to read; reading them all would be slow.
        for candidate in self.topics:
            kinds = {False, self._with_manual}
            stubs = (layout.stub_file(candidate, name, kind) for kind in kinds)
            if topic in ("", candidate) and any((self.root / stub).exists() for stub in stubs):
                return next((e for e in self._topic(candidate).exercises if e.name == name), None)
        return None

    def find(self, text: str) -> Exercise:
        """The exercise with this id, name or file name. `top_earners.py` means it in pandas."""
        path = Path(text)
        is_file = path.suffix in (*layout.SUFFIXES.values(), layout.MANUAL_SUFFIX)
        if exercise := self.lookup(path.stem if is_file else text):
            return exercise.for_file(text)
        self.refuse_manual(path.stem)
        if text in self.topics:
            names = ", ".join(exercise.name for exercise in self._topic(text).exercises)
            raise DsdrillError(
                tr("{text} is a topic. Its exercises are {names}.", text=text, names=names)
            )
        names_known = [*(exercise.name for exercise in self.exercises), *self.topics]
        advice = did_you_mean(path.stem, names_known) or tr(" `dsdrill list` shows them all.")
        nearby = Path().glob(f"*/tests/hidden/*/test_{glob.escape(path.stem)}.py")
        if self.is_bundled and (suite := next(nearby, None)):
            advice = tr(
                ' Name its bank: --bank {bank}, or `bank = "…"` in an assignment.',
                bank=suite.parts[0],
            )
        raise DsdrillError(
            tr("There is no exercise named {text}.{advice}", text=text, advice=advice)
        )

    def refuse_manual(self, name: str) -> None:
        """Say why a question marked by hand was not found, if this is the name of one."""
        for question in self.manual_questions:
            if question.name == name.casefold():
                _ = question.stub  # which says so if the file is missing
                why = tr("{name} is marked by hand, so it has no tests to run.", name=question.name)
                raise DsdrillError(why)

    def find_topic(self, text: str) -> str:
        topic = text.casefold().replace("-", "_").replace(" ", "_")
        if topic in self.topics:
            return topic
        if translated := english_for(text, self.topics, self.root):
            return translated
        tagged = Counter(e.topic for e in self.exercises if topic in e.entry.tags).most_common(1)
        if tagged:
            advice = tr(" Did you mean {names}?", names=tagged[0][0])
        elif not (advice := did_you_mean(topic, self.topics)):
            advice = tr(" The topics are {names}.", names=", ".join(self.topics))
        raise DsdrillError(tr("There is no topic named {text}.{advice}", text=text, advice=advice))

    def select(self, text: str) -> list[Exercise]:
        """The exercise, or all those of the topic, that `text` names."""
        if text in self.topics and not self.lookup(text):
            topic = self._topic(text)
            if topic.manual and not topic.exercises:
                self.refuse_manual(topic.manual[0].name)
            return topic.exercises
        return [self.find(text)]

    def select_all(self, targets: Iterable[str]) -> list[Exercise]:
        """The exercises that the targets name, each once; with no targets, the whole bank."""
        chosen = (exercise.original for target in targets for exercise in self.select(target))
        return list(dict.fromkeys(chosen)) or self.exercises

    def faults(self) -> list[str]:
        """What is wrong with the bank as a whole, as opposed to one of its exercises."""
        from grader.bank.open_questions import open_question_faults
        from grader.bank.questions import question_faults

        names = Counter(exercise.name for exercise in self.exercises)
        repeated = [name for name in names if names[name] > 1]
        stubs = {path.relative_to(self.root) for path in layout.stub_paths(self.root)}
        unlisted = stubs - {exercise.relative_path for exercise in self.exercises}
        return [
            *(tr("More than one exercise is named {name}.", name=name) for name in repeated),
            *(Suggestion(tr("No catalogue lists {path}.", path=path)) for path in sorted(unlisted)),
            *(
                Suggestion(
                    tr("{path} lists {name}, which is no exercise.", path=layout.THEMES, name=name)
                )
                for name in sorted(set().union(*self.themes.values()) - names.keys())
            ),
            *question_faults(self.questions),
            *open_question_faults(self),
            *(fault for lesson in self.lessons for fault in lesson.faults(self)),
        ]

    def _topic(self, name: str) -> _Topic:
        if name not in self._read_topics:
            files = [(read_toml(path, _Catalogue), path) for path in self._catalogues[name]]
            files.sort(key=lambda pair: pair[0].position)
            exercises = [
                Exercise(self.root, name, file.with_rules(entry), path, self.dialect)
                for file, path in files
                for entry in file.exercise
            ]
            exercises = _linked(exercises)
            manual = [exercise for exercise in exercises if exercise.is_manual]
            counted = [e for e in exercises if self._with_manual or not e.is_manual]
            self._read_topics[name] = _Topic(files[0][0].position, counted, manual)
        return self._read_topics[name]


def _linked(exercises: list[Exercise]) -> list[Exercise]:
    """Each with those that it builds on."""
    linked: dict[str, Exercise] = {}
    result = []
    for exercise in exercises:
        if names := exercise.entry.builds_on:
            for name in names:
                if name not in linked or linked[name].is_manual or exercise.has_schema:
                    why = tr(
                        "{path}: {name} builds on {other}, which must be a Python exercise that "
                        "this catalogue lists before it."
                    )
                    where = {"path": exercise.catalogue, "name": exercise.name}
                    raise BankError(why.format(**where, other=name))
            needed = {*names, *(e.name for name in names for e in linked[name].earlier)}
            exercise = exercise.building_on([e for e in linked.values() if e.name in needed])
        linked[exercise.name] = exercise
        result.append(exercise)
    return result


def _bundled_root() -> Path:
    package = Path(__file__).parents[1]
    in_wheel = package / "_bundled"
    return in_wheel if in_wheel.is_dir() else package.parent
