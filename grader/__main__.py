import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the current folder first, where a learner's random.py would hide Python's.
    if sys.path and Path(sys.path[0]) == Path.cwd():
        sys.path.append(sys.path.pop(0))

    from grader.ui.cli import main

    main()
