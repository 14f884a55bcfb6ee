"""Runs an exercise's hidden suite against a submission and gives the verdict."""

from grader.judge.judge import Judge

__all__ = ["Judge"]
