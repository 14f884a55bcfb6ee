"""Runs tests that were written as cells of a notebook, for otter-grader or nbgrader.

Such a test shares its names with the answer. So the judge walks its statements itself. It works
out whatever does not need the answer, makes the comparisons, and asks the runner for the rest.
"""
