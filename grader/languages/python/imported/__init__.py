"""Homework that was written for otter-grader or nbgrader, which is run as those tools run it."""
