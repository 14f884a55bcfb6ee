"""TF-IDF

Turn a text into weights that are high for words that it uses often and that
other texts seldom use.

- `tokenize(text)`: its words in order, in lower case. A word is a run of one
  or more letters and digits; anything else separates words. Texts are ASCII.
- `fit_idf(corpus)`: a dict with the inverse document frequency of each word in
  a list of N texts, `ln((1 + N) / (1 + df)) + 1`. df is the number of texts
  that contain the word. Texts with no words count towards N.
- `tfidf(text, idf)`: a dict with a weight for each word of the text that `idf`
  has. The weight is the word's count times its idf, which is positive, and the
  weights are then scaled so that their squares add up to 1. With no such words,
  return {}.

Rules: besides the standard library, use only numpy, pandas and scipy.

    >>> tokenize("It's 2 o'clock!")
    ['it', 's', '2', 'o', 'clock']
    >>> idf = fit_idf(["Tea, tea and cake", "tea"])
    >>> idf["tea"], round(idf["cake"], 3)  # ln(3/3) + 1 and ln(3/2) + 1
    (1.0, 1.405)
    >>> tfidf("Tea? Tea, tea and cake!", {"tea": 1.0, "cake": 4.0, "jam": 2.0})
    {'tea': 0.6, 'cake': 0.8}
"""


def tokenize(text: str) -> list[str]:
    raise NotImplementedError


def fit_idf(corpus: list[str]) -> dict[str, float]:
    raise NotImplementedError


def tfidf(text: str, idf: dict[str, float]) -> dict[str, float]:
    raise NotImplementedError
