"""Marking in an app: a copy of a run's answers, with the marks as they stand."""
