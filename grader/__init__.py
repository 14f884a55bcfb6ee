"""dsdrill: data-science interview practice with an autograder."""

__version__ = "0.1.0"
