"""Reads source notebooks: those with the solutions and all the tests."""
