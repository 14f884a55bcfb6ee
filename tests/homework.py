"""A small bank of notebook questions, and notebooks that answer them."""

import json
from textwrap import dedent

PETS = "name,kind,age\nRex,dog,3\nTom,cat,\nAda,cat,5\nBo,dog,10\n"
FILES = {
    "data/pets.csv": PETS,
    "exercises/pets/topic.toml": """
        position = 1
        data = ["data/pets.csv"]

        [[exercise]]
        name = "size"
        title = "The table's size"

        [[exercise]]
        name = "clean"
        title = "Missing ages"
        builds_on = ["size"]

        [[exercise]]
        name = "oldest"
        title = "Fit a line"
        builds_on = ["clean"]
        banned = ["max"]

        [[exercise]]
        name = "double"
        title = "A function"

        [[exercise]]
        name = "why"
        title = "Why drop them?"
        manual = true
    """,
    "exercises/pets/size.py": '''
        """Set `result` to the number of rows."""

        import pandas as pd

        df = pd.read_csv("data/pets.csv")
        result = ...
    ''',
    "solutions/pets/size.py": """
        import pandas as pd

        df = pd.read_csv("data/pets.csv")
        result = len(df)  # SECRET
    """,
    "tests/hidden/pets/test_size.py": """
        import pytest

        from grader.suite import mistake

        SECRET_LIMIT = 3


        @pytest.mark.visible
        def test_is_a_whole_number(learner):
            assert isinstance(learner.result, int), "It should be an int."


        @pytest.mark.points(3)
        def test_counts_SECRET_rows(learner, reference):
            assert learner.result == reference.result > SECRET_LIMIT


        @mistake("You counted the columns.")
        def counts_columns(df):
            return df.shape[1]
    """,
    "exercises/pets/clean.py": '''
        """Drop the rows with no age from `df`, and set `result` to what is left."""

        result = ...
    ''',
    "solutions/pets/clean.py": """
        df.dropna(inplace=True)  # SECRET
        result = df
    """,
    "tests/hidden/pets/test_clean.py": """
        import pytest


        @pytest.mark.visible
        def test_has_the_right_shape(learner, reference):
            assert learner.result.shape == reference.result.shape


        @pytest.mark.visible
        def test_keeps_the_columns(agree):
            agree(variable="result", on=lambda frame: list(frame.columns))


        @pytest.mark.points(2)
        def test_has_the_SECRET_rows(agree):
            agree(variable="result")
    """,
    "exercises/pets/oldest.py": '''
        """Fit `line` to the ages by position, and set `top` to the highest age.

        Rules: do not call max.
        """

        line = ...
        top = ...
    ''',
    "solutions/pets/oldest.py": """
        import numpy as np

        line = np.polynomial.Polynomial.fit(range(len(df)), df.age, 1)
        top = sorted(df.age)[-1]
    """,
    "tests/hidden/pets/test_oldest.py": """
        def test_predicts(agree):
            agree(variable="line", on=lambda line: line(2))


        def test_top(agree):
            agree(variable="top")
    """,
    "exercises/pets/double.py": '''
        """Double a number.

        >>> double(0)
        0
        """


        def double(x):
            raise NotImplementedError
    ''',
    "solutions/pets/double.py": """
        def double(x):
            return x + x  # SECRET
    """,
    "tests/hidden/pets/cases.py": """
        SECRET_CASES = [[-77]]


        def some(random):
            return [[random.randrange(1, 1000)] for _ in range(3)]
    """,
    "tests/hidden/pets/test_double.py": """
        import pytest

        from .cases import SECRET_CASES, some


        class TestDouble:
            SECRET = 4

            @pytest.mark.visible
            def test_positive_numbers(self, agree, random):
                agree(some(random))

            def test_SECRET_numbers(self, agree):
                agree(SECRET_CASES)
    """,
    "exercises/pets/why.md": "Why is dropping them fair?\n",
    "hw1.toml": """
        title = "Homework 1"
        bank = "."

        [exercises]
        size = 4
        clean = 4
        oldest = 2
        double = 2
        why = 3
        top_earners = 5
    """,
}
READ = 'import pandas as pd\ndf = pd.read_csv("data/pets.csv")'
ANSWERS = {
    "size": f"{READ}\nresult = len(df)",
    "clean": "df.dropna(inplace=True)\nresult = df",
    "oldest": "import numpy as np\nline = np.polynomial.Polynomial.fit([0, 1, 2], df.age, 1)\n"
    "top = df.age.max()",
    "double": "def double(x):\n    return 2 * x",
}


def write_bank(root, **changed):
    for name, text in (FILES | changed).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return root


def notebook(*texts):
    return json.dumps({"cells": [{"cell_type": "code", "source": text} for text in texts]}).encode()


def with_checks(**answers):
    pairs = (ANSWERS | answers).items()
    return [cell for name, code in pairs for cell in (code, f'dsdrill_check("{name}")')]
