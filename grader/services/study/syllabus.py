"""What each role's interviews ask about, and how much."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.bank import Bank, Exercise


class Syllabus(NamedTuple):
    """The topics of one track, each with its share of the practice."""

    core: Mapping[str, float]  # which nearly every interview for the role touches
    further: tuple[str, ...]
    cases: tuple[str, ...]  # the kinds of open case

    @property
    def weights(self) -> dict[str, float]:
        return {**self.core, **dict.fromkeys(self.further, 0.5)}


SYLLABUSES = {
    "data-analyst": Syllabus(
        {"sql": 6, "wrangling": 2, "analytics": 2, "statistics": 1.5, "inference": 1.5},
        ("probability", "causal", "time_series", "puzzles", "case_studies"),
        ("product_metrics", "experiment_design"),
    ),
    "data-scientist": Syllabus(
        {"sql": 4, "inference": 2, "probability": 1.5, "wrangling": 1.5, "linear_models": 1.5}
        | {"evaluation": 1.5, "causal": 1.5, "statistics": 1, "decision_trees": 1, "ensembles": 1},
        (
            *("analytics", "puzzles", "coding", "estimation", "features", "clustering"),
            *("reduction", "time_series", "case_studies", "models", "knn", "naive_bayes"),
            *("debugging", "svm", "association"),
        ),
        ("product_metrics", "experiment_design", "modelling"),
    ),
    "ml-engineer": Syllabus(
        {"coding": 4, "neural_nets": 2.5, "transformers": 2, "linear_models": 1.5}
        | {"evaluation": 1.5, "optimisers": 1, "ranking": 1, "ensembles": 1, "clustering": 1},
        (
            *("debugging", "decision_trees", "features", "text", "knn", "binary_trees", "arrays"),
            *("models", "reduction", "probability", "svm", "naive_bayes"),
        ),
        ("system_design", "modelling"),
    ),
    "algorithms": Syllabus(
        {"coding": 4, "binary_trees": 1.5, "sorting": 1}, ("arrays",), ("scalable_algorithms",)
    ),
}
# A lesson that belongs to no topic comes in a plan with this one.
OVERVIEWS = {"machine_learning": "linear_models", "exploring_data": "wrangling"}


def syllabus_in(bank: Bank, track: str) -> Syllabus:
    """A private bank that has none of the track's topics is studied whole."""
    core, further, cases = SYLLABUSES[track]
    own = {topic: weight for topic, weight in core.items() if topic in bank.topics}
    if not own:
        return Syllabus(dict.fromkeys((e.topic for e in bank.exercises), 1), (), cases)
    return Syllabus(own, tuple(topic for topic in further if topic in bank.topics), cases)


def of_track(exercises: Iterable[Exercise], bank: Bank, track: str | None) -> list[Exercise]:
    """All of them, if no known track is named."""
    topics = syllabus_in(bank, track).weights if track and track in SYLLABUSES else bank.topics
    return [exercise for exercise in exercises if exercise.topic in topics]
