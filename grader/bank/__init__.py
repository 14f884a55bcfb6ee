"""Finds exercises and their files. Reads no suite and runs no code."""

from grader.bank.catalogue import Bank
from grader.bank.exercise import Exercise

__all__ = ["Bank", "Exercise"]
