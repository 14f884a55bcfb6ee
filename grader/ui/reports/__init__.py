"""Renders result data. Nothing here grades."""
