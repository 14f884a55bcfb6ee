"""Multinomial naive Bayes

Build a text classifier. A document is a list of words, and each class draws
its words independently from a distribution of its own:

    P(word | class) = (count of the word in the class + alpha)
                      / (count of all words in the class + alpha V)

Counts include repeats. V is the number of distinct words in all the training
documents, at least 1, and alpha > 0. A class's prior is its share of the
documents.

- `fit` learns from the documents, forgets any earlier fit, and returns self.
- `log_scores` maps each class to ln(prior) plus ln P(word | class) for each
  word of the document, repeats included. Skip words not seen in training.
- `predict_proba` maps each class to its posterior probability.
- `predict` gives the most probable class (any one of them, in a tie).

A document may be empty, or so long that its probability is too small for a
float. No method may modify its arguments.

Rules: besides the standard library, use only numpy, pandas and scipy.

    >>> documents = [["win", "win", "cash"], ["lunch"]]
    >>> model = MultinomialNB(alpha=1).fit(documents, ["spam", "ham"])
    >>> round(model.log_scores(["win", "now"])["spam"], 3)  # ln(1/2 * 3/6)
    -1.386
    >>> round(model.predict_proba(["win", "now"])["spam"], 3)  # ham: 1/2 * 1/4
    0.667
    >>> model.predict(["lunch"])
    'ham'
"""

from typing import Self


class MultinomialNB:
    def __init__(self, alpha: float) -> None:
        raise NotImplementedError

    def fit(self, documents: list[list[str]], labels: list[str]) -> Self:
        raise NotImplementedError

    def log_scores(self, document: list[str]) -> dict[str, float]:
        raise NotImplementedError

    def predict_proba(self, document: list[str]) -> dict[str, float]:
        raise NotImplementedError

    def predict(self, document: list[str]) -> str:
        raise NotImplementedError
