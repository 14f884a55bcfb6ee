"""dsdrill: data-science interview practice with an autograder."""

__version__ = "0.2.0"


def load_ipython_extension(shell: object) -> None:
    """What `%load_ext grader` calls."""
    from grader.ui.notebook import register

    register(shell)
