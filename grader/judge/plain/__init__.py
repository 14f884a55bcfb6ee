"""Runs an imported homework's own pytest files, unchanged, on an answer in a runner."""
