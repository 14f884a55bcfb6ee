"""What each kind of interview asks about."""

_STATISTICS = ("statistics", "inference", "probability")
_MODELS = ("linear_models", "decision_trees", "knn", "naive_bayes", "ensembles", "svm")
_UNSUPERVISED = ("clustering", "reduction", "association")

# Questions are drawn from a track's groups of topics in turn.
# A share code holds the position of a track and of a level, so add new ones at the end.
TRACKS: dict[str, list[tuple[str, ...]]] = {
    "data-analyst": [("sql",), ("wrangling",), _STATISTICS],
    "data-scientist": [_STATISTICS, (*_MODELS, "evaluation"), ("sql", "wrangling", "case_studies")],
    "ml-engineer": [_MODELS, ("sorting", "binary_trees"), ("evaluation", *_UNSUPERVISED)],
    "algorithms": [("binary_trees",), ("sorting",)],
}
# The difficulties asked for in turn, and the minutes that a coding question then takes.
LEVELS = {
    "junior": (("easy", "easy", "medium"), 11),
    "mid": (("medium", "medium", "easy"), 14),
    "senior": (("medium", "hard"), 20),
}
MOST_MINUTES = 240
