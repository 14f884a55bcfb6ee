"""Finds answers that match after renaming and reformatting. Runs no code and changes no score."""

from grader.services.classroom.similarity.matches import Match, find_similar

__all__ = ["Match", "find_similar"]
