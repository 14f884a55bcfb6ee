"""Runs in otter's environment: grades notebooks through its API, and prints their scores.

python otter_loop.py AUTOgrader.zip NOTEBOOK...
"""

import json
import sys
from pathlib import Path

from otter.api import grade_submission  # type: ignore[import-not-found]

if __name__ == "__main__":
    autograder, *notebooks = sys.argv[1:]
    scores = {}
    for notebook in notebooks:
        results = grade_submission(notebook, autograder, quiet=True)
        scores[Path(notebook).stem] = {
            name: round(results.get_score(name)) for name in results.test_files
        }
    print(json.dumps(scores))
