"""What each kind of interview asks about."""

from typing import NamedTuple


class Level(NamedTuple):
    """How hard and how long an interview's questions are."""

    difficulties: tuple[str, ...]  # a short interview has only the first few
    usual_minutes: int  # of a coding question


_STATISTICS = ("statistics", "inference", "probability")
_MODELS = ("linear_models", "decision_trees", "knn", "naive_bayes", "ensembles", "svm")
_UNSUPERVISED = ("clustering", "reduction", "association")

# Questions are drawn from a track's groups of topics in turn, starting with the first.
# A share code holds the position of a track and of a level, so add new ones at the end.
TRACKS: dict[str, list[tuple[str, ...]]] = {
    "data-analyst": [("sql",), ("wrangling",), _STATISTICS],
    "data-scientist": [_STATISTICS, (*_MODELS, "evaluation"), ("sql", "wrangling", "case_studies")],
    "ml-engineer": [_MODELS, ("sorting", "binary_trees"), ("evaluation", *_UNSUPERVISED)],
    "algorithms": [("binary_trees", "sorting")],
}
LEVELS = {
    "junior": Level(("easy", "easy", "medium"), 11),
    "mid": Level(("medium", "medium", "easy", "medium", "medium", "hard"), 14),
    "senior": Level(("hard", "medium"), 22),
}
MOST_MINUTES = 240
