"""Reads a class's submissions. Extracts nothing to disk and runs no code."""

from grader.services.classroom.intake.download import Download, read_one
from grader.services.classroom.intake.student import Answer, Student

__all__ = ["Answer", "Download", "Student", "read_one"]
