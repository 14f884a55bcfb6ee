"""Reads a class's submissions. Extracts nothing to disk and runs no code."""

from grader.services.classroom.intake.download import Download, read_one
from grader.services.classroom.intake.student import ChosenAnswer, StudentWork

__all__ = ["ChosenAnswer", "Download", "StudentWork", "read_one"]
